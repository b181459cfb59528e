//! Values that are cloned onto new objects. Templates resolve to these.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::any::{Any, TypeId};
use core::marker::PhantomData;

use super::store::unbox;
use super::table::{AnyCast, ComponentInfo, Registry, TypeSet};
use super::{Handle, Invariant, Store};

#[derive(Clone)]
enum Original {
    /// A value that the registry has shown to be `Send` and `Sync`.
    /// The pointer is to that value, and saves reading its alignment at each use. The function clones it onto an object.
    Shared(Arc<dyn Any>, *const u8, unsafe fn(*mut (), *const u8)),
    /// Any other value is made anew each time, so that prototypes can always cross threads.
    Remade(Arc<dyn Fn() -> Box<dyn Any> + Send + Sync>),
}

// SAFETY: see the variants.
unsafe impl Send for Original {}
// SAFETY: see the variants.
unsafe impl Sync for Original {}

/// One component for objects of the registry `R`. It is cheap to clone.
pub(crate) struct Prototype<R> {
    info: &'static ComponentInfo,
    original: Original,
    registry: Invariant<R>,
}

impl<R> Clone for Prototype<R> {
    fn clone(&self) -> Self {
        Self { original: self.original.clone(), ..*self }
    }
}

impl<R: Registry> Prototype<R> {
    /// `remake` gives an equal value. It is kept only for a type that isn't `Send + Sync`.
    ///
    /// # Panics
    /// If `value` is of another type than the component `id`.
    pub(crate) fn new(
        id: usize,
        value: Box<dyn Any>,
        remake: impl Fn() -> Box<dyn Any> + Send + Sync + 'static,
    ) -> Self {
        let table = &R::__LAYOUT.table;
        let info = &table.components[id];
        // There may be no store, which would have checked the ids.
        assert!(info.id == id, "the registry's tables disagree");
        info.value.expect((*value).type_id());
        let original = match table.ability(R::__SHARED, id) {
            Some(shared) => {
                assert!(shared.pool == (TypeId::of::<R>(), id), "the registry's tables disagree");
                let value = Arc::<dyn Any>::from(value);
                let place = Arc::as_ptr(&value).cast();
                Original::Shared(value, place, shared.give)
            }
            None => Original::Remade(Arc::new(remake)),
        };
        Self { info, original, registry: PhantomData }
    }
}

/// The components of one object, in list order.
pub(crate) struct Prototypes<R>(Box<[Prototype<R>]>, TypeSet);

impl<R: Registry> Prototypes<R> {
    /// # Panics
    /// If two are of one type.
    pub(crate) fn new(mut all: Box<[Prototype<R>]>) -> Self {
        all.sort_unstable_by_key(|prototype| prototype.info.id);
        assert!(all.is_sorted_by(|a, b| a.info.id < b.info.id));
        let set = all.iter().map(|prototype| prototype.info.set).collect();
        Self(all, set)
    }

    #[inline]
    pub(crate) fn type_set(&self) -> TypeSet {
        self.1
    }

    fn find(&self, id: usize) -> Option<&Prototype<R>> {
        Some(&self.0[self.0.binary_search_by_key(&id, |prototype| prototype.info.id).ok()?])
    }

    pub(crate) fn has(&self, id: usize) -> bool {
        self.find(id).is_some()
    }

    pub(crate) fn infos(&self) -> impl Iterator<Item = &'static ComponentInfo> {
        self.0.iter().map(|prototype| prototype.info)
    }

    /// A clone of the component `id`, if it is here.
    pub(crate) fn make(&self, id: usize) -> Option<Box<dyn Any>> {
        let Prototype { info, original, .. } = self.find(id)?;
        let original = match original {
            Original::Shared(_, value, _) => *value,
            Original::Remade(make) => return Some(make()),
        };
        let clone = R::__LAYOUT.table.ability(R::__CLONES, id)?.one;
        let cast = AnyCast::of_listed::<R>(id)?;
        // SAFETY: `new` checked that the info and the original are of the type `id`, and `ability` that
        // the cloner is.
        Some(unsafe { cast.boxed(&info.value, |place| clone(original, place)) })
    }

    /// The component `id`, if it is here and is a `Send + Sync` `T`.
    pub(crate) fn get<T: 'static>(&self, id: usize) -> Option<&T> {
        match &self.find(id)?.original {
            Original::Shared(value, ..) => value.downcast_ref(),
            Original::Remade(_) => None,
        }
    }
}

impl<R: Registry> Store<R> {
    /// Gives clones of the prototypes to an object that has no components. If one panics, the object
    /// keeps those before.
    #[inline]
    pub(crate) fn clone_onto(&mut self, owner: Handle, prototypes: &Prototypes<R>) {
        let mut newborn = self.newborn(owner);
        for Prototype { info, original, .. } in &prototypes.0 {
            // SAFETY: the prototypes are of this registry and of distinct types. `new` checked a shared
            // value and its function, and `unbox` checks a remade one.
            unsafe {
                match original {
                    Original::Shared(_, value, give) => give((&raw mut newborn).cast(), *value),
                    Original::Remade(make) => {
                        newborn.give(info, 0, |place| unbox(info, make(), place))
                    }
                }
            }
        }
    }
}
