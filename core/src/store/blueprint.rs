//! A subtree of objects, ready to be cloned into a store. Templates resolve to these.
#![allow(unsafe_code)]
#![cfg_attr(not(feature = "templates"), expect(dead_code, reason = "only templates make one"))]

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::Any;
use core::marker::PhantomData;

use super::Store;
use crate::layout::{Kind, Registry};
use crate::storage::Handle;

#[derive(Clone)]
enum Source {
    /// A value that the registry has shown to be `Send` and `Sync`.
    /// The pointer is to that value, and saves reading its alignment at each use.
    Shared(Arc<dyn Any>, *const u8),
    /// Any other value is made anew each time, so that blueprints can always cross threads.
    Remade(Arc<dyn Fn() -> Box<dyn Any> + Send + Sync>),
}

// SAFETY: see the variants.
unsafe impl Send for Source {}
// SAFETY: see the variants.
unsafe impl Sync for Source {}

#[derive(Clone)]
struct Part {
    kind: &'static Kind,
    source: Source,
    clone: unsafe fn(*const u8, *mut u8),
    /// Whether its object has the whole group.
    completes: bool,
}

impl Part {
    /// # Safety
    /// `place` is valid for writing a value of this kind.
    #[inline(always)]
    unsafe fn write(&self, place: *mut u8) {
        // SAFETY: the value's type was checked against the cloner's.
        unsafe {
            match &self.source {
                Source::Shared(_, value) => (self.clone)(*value, place),
                Source::Remade(make) => self.remake(&**make, place),
            }
        }
    }

    #[cold]
    unsafe fn remake(&self, make: &dyn Fn() -> Box<dyn Any>, place: *mut u8) {
        // SAFETY: as in `write`.
        unsafe { (self.clone)(checked(self.kind, &*make()), place) }
    }
}

fn checked(kind: &Kind, value: &dyn Any) -> *const u8 {
    assert!(value.type_id() == kind.format.value.id, "the registry's tables disagree");
    core::ptr::from_ref(value).cast()
}

/// One component of a blueprint. It is cheap to clone.
pub(crate) struct Prototype<R>(Part, PhantomData<fn(R) -> R>);

impl<R> Clone for Prototype<R> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

#[cfg(feature = "templates")]
impl<R: Registry> Prototype<R> {
    /// `remake` gives an equal value. It is kept only for a type that isn't `Send + Sync`.
    ///
    /// # Panics
    /// If the component `id` isn't `Clone`, or `value` is of another type.
    pub(crate) fn new(
        id: usize,
        value: Box<dyn Any>,
        remake: impl Fn() -> Box<dyn Any> + Send + Sync + 'static,
    ) -> Self {
        let table = &R::__LAYOUT.table;
        let kind = &table.components[id];
        checked(kind, &*value);
        let source = match table.ability(R::__SHARED, id) {
            Some(_) => {
                let value = Arc::<dyn Any>::from(value);
                let place = Arc::as_ptr(&value).cast();
                Source::Shared(value, place)
            }
            None => Source::Remade(Arc::new(remake)),
        };
        let clone = table.ability(R::__CLONES, id).expect("the component is `Clone`").one;
        Self(Part { kind, source, clone, completes: false }, PhantomData)
    }
}

/// One object of a blueprint.
pub(crate) struct Node<R> {
    /// 0 for the root, 1 for its children, and so on.
    pub(crate) depth: usize,
    pub(crate) allowed: bool,
    /// At most one of each type, with all that they require.
    pub(crate) parts: Vec<Prototype<R>>,
}

/// A [`Plan`] for the stores of the registry `R`. It is cheap to clone.
pub(crate) struct Blueprint<R>(pub(crate) Arc<Plan>, PhantomData<fn(R) -> R>);

impl<R> Clone for Blueprint<R> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<R: Registry> Blueprint<R> {
    /// `nodes` lists one tree, parents first and each subtree whole.
    pub(crate) fn new(nodes: impl IntoIterator<Item = Node<R>>) -> Self {
        let objects: Box<[Object]> = nodes.into_iter().map(Object::new).collect();
        let descends = |pair: &[Object]| (1..=pair[0].depth + 1).contains(&pair[1].depth);
        assert!(objects[0].depth == 0 && objects.windows(2).all(descends));

        let mut kinds: Vec<_> = objects.iter().flat_map(|it| &it.parts).map(|it| it.kind).collect();
        kinds.sort_unstable_by_key(|kind| kind.id);
        let needs = kinds.chunk_by(|a, b| a.id == b.id).map(|alike| Need {
            kind: alike[0],
            count: alike.len(),
            on_root: objects[0].part(alike[0].id).is_some(),
        });
        let needs = needs.collect();
        let has_hooks = kinds.iter().any(|kind| kind.has_hooks());
        Self(Arc::new(Plan { objects, needs, has_hooks }), PhantomData)
    }

    /// The root's component `id`, if it has one and that is a `Send + Sync` `T`.
    pub(crate) fn get<T: 'static>(&self, id: usize) -> Option<&T> {
        match &self.0.objects[0].part(id)?.source {
            Source::Shared(value, _) => value.downcast_ref(),
            Source::Remade(_) => None,
        }
    }
}

pub(crate) struct Object {
    pub(crate) depth: usize,
    pub(crate) allowed: bool,
    /// In list order.
    parts: Box<[Part]>,
}

impl Object {
    fn new<R>(node: Node<R>) -> Self {
        let mut parts: Box<[Part]> = node.parts.into_iter().map(|part| part.0).collect();
        parts.sort_unstable_by_key(|part| part.kind.id);
        assert!(parts.is_sorted_by(|a, b| a.kind.id < b.kind.id));
        let mut object = Self { depth: node.depth, allowed: node.allowed, parts };
        for at in 0..object.parts.len() {
            let group = object.parts[at].kind.group;
            object.parts[at].completes =
                !group.is_empty() && group.iter().all(|&id| object.part(id).is_some());
        }
        object
    }

    fn part(&self, id: usize) -> Option<&Part> {
        let at = self.parts.binary_search_by_key(&id, |part| part.kind.id).ok()?;
        Some(&self.parts[at])
    }

    /// Clones the components onto an object. If that panics, the object must be stripped.
    ///
    /// # Safety
    /// The store is of the blueprint's registry and has room, and the object is alive and empty.
    #[inline(always)]
    pub(crate) unsafe fn furnish(&self, store: &mut Store, handle: Handle, flags: u8) {
        for part in &self.parts {
            // SAFETY: the caller's promise; the parts are of distinct kinds.
            unsafe { store.attach(part.kind, handle, flags, part.completes, |at| part.write(at)) };
        }
    }
}

/// How many values of one type a plan has.
pub(crate) struct Need {
    pub(crate) kind: &'static Kind,
    pub(crate) count: usize,
    pub(crate) on_root: bool,
}

/// The objects of a subtree, and the room that they take.
pub(crate) struct Plan {
    pub(crate) objects: Box<[Object]>,
    /// In list order.
    pub(crate) needs: Box<[Need]>,
    pub(crate) has_hooks: bool,
}

impl Plan {
    pub(crate) fn need(&self, id: usize) -> Option<&Need> {
        let at = self.needs.binary_search_by_key(&id, |need| need.kind.id).ok()?;
        Some(&self.needs[at])
    }

    pub(crate) fn root_has(&self, id: usize) -> bool {
        self.need(id).is_some_and(|need| need.on_root)
    }
}
