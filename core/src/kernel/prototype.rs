//! Values that are cloned onto new objects. Templates resolve to these.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::any::Any;
use core::marker::PhantomData;

use super::pool::Pool;
use super::store::unbox;
use super::table::{ComponentInfo, Registry, TypeSet};
use super::{Handle, Invariant, Store};

#[derive(Clone)]
enum Original {
    /// A value that the registry has shown to be `Send` and `Sync`.
    /// The pointer is to that value, and saves reading its alignment at each use.
    Shared(Arc<dyn Any>, *const u8),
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
    clone: unsafe fn(*const u8, *mut u8),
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
    /// If the component `id` isn't `Clone`, or `value` is of another type.
    pub(crate) fn new(
        id: usize,
        value: Box<dyn Any>,
        remake: impl Fn() -> Box<dyn Any> + Send + Sync + 'static,
    ) -> Self {
        let table = &R::__LAYOUT.table;
        let info = &table.components[id];
        info.value.expect((*value).type_id());
        let original = match table.ability(R::__SHARED, id) {
            Some(_) => {
                let value = Arc::<dyn Any>::from(value);
                let place = Arc::as_ptr(&value).cast();
                Original::Shared(value, place)
            }
            None => Original::Remade(Arc::new(remake)),
        };
        let clone = table.ability(R::__CLONES, id).expect("the component is `Clone`").one;
        Self { info, original, clone, registry: PhantomData }
    }

    /// # Safety
    /// `place` is valid for writing a value of this type.
    #[inline(always)]
    unsafe fn write(&self, place: *mut u8) {
        // SAFETY: a shared value is of the cloner's type, and a remade one is checked. That is moved, and
        // only its box is freed.
        unsafe {
            match &self.original {
                Original::Shared(_, value) => (self.clone)(*value, place),
                Original::Remade(make) => unbox(self.info, make(), place),
            }
        }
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

    /// The component `id`, if it is here and is a `Send + Sync` `T`.
    pub(crate) fn get<T: 'static>(&self, id: usize) -> Option<&T> {
        match &self.find(id)?.original {
            Original::Shared(value, _) => value.downcast_ref(),
            Original::Remade(_) => None,
        }
    }
}

impl<R: Registry> Store<R> {
    /// Gives clones of the prototypes to an object that has no components. If one panics, the object
    /// keeps those before.
    #[inline]
    pub(crate) fn clone_onto(&mut self, owner: Handle, prototypes: &Prototypes<R>) {
        let (base, mut newborn) = (self.base, self.newborn(owner));
        for prototype in &prototypes.0 {
            // SAFETY: the prototypes are of this registry and of distinct types, and each writes its own.
            unsafe {
                newborn.give(Pool::new(base, prototype.info), 0, |place| prototype.write(place))
            }
        }
    }
}
