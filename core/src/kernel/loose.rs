//! Components that belong to no object yet.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use super::table::{
    ComponentInfo, Has, KnownToSend, KnownToShare, Registry, Sendable, Shareable, info_of,
};
use super::unwind::in_destructor;
use super::{Bundle, BundleInfo, Handle, Store, UntypedStore, to_the_end};

/// The place for a value of one type, whatever that is.
trait AnyCell<R> {
    /// The `Option` that holds the value.
    fn place(&mut self) -> &mut dyn Any;

    fn value(&self) -> Option<&dyn Any>;

    /// Drops the value, or with an owner gives it away.
    fn empty(&mut self, owner: Option<(&mut Store<R>, Handle)>);
}

struct Cell<R, T: Bundle<R>>(Option<T>, BundleInfo<R, T>);

impl<R: Registry, T: Bundle<R>> AnyCell<R> for Cell<R, T> {
    fn place(&mut self) -> &mut dyn Any {
        &mut self.0
    }

    fn value(&self) -> Option<&dyn Any> {
        self.0.as_ref().map(|value| value as &dyn Any)
    }

    fn empty(&mut self, owner: Option<(&mut Store<R>, Handle)>) {
        if let (Some(value), Some((store, owner))) = (self.0.take(), owner) {
            store.insert(owner, self.1, value);
        }
    }
}

/// At most one value of each of `R`'s component types. It keeps the memory for each type that it has held.
pub(crate) struct Loose<R> {
    /// By id.
    cells: Vec<Option<Box<dyn AnyCell<R>>>>,
    /// The types whose cells have a value.
    infos: Vec<&'static ComponentInfo>,
}

// SAFETY: it holds only values of types that `insert` checked against `__Threads`. `Threads` can only be that.
unsafe impl<R: KnownToSend<Types: Send, Threads: Sendable>> Send for Loose<R> {}
// SAFETY: the same, and `&self` writes nothing.
unsafe impl<R: KnownToShare<Types: Sync, Threads: Shareable>> Sync for Loose<R> {}

impl<R> Default for Loose<R> {
    fn default() -> Self {
        Self { cells: Vec::new(), infos: Vec::new() }
    }
}

impl<R> Loose<R> {
    pub(crate) fn infos(&self) -> impl Iterator<Item = &'static ComponentInfo> {
        self.infos.iter().copied()
    }

    /// Drops the values, also if several panic.
    pub(crate) fn clear(&mut self) {
        to_the_end(|| self.empty_last(None));
    }

    /// False if there was none.
    #[inline]
    fn empty_last(&mut self, owner: Option<(&mut Store<R>, Handle)>) -> bool {
        let cell = self.infos.pop().and_then(|info| self.cells[info.id].as_mut());
        cell.map(|cell| cell.empty(owner)).is_some()
    }
}

impl<R: Registry> Loose<R> {
    /// Gives back the value that it replaces.
    #[inline]
    pub(crate) fn insert<T: Bundle<R>>(&mut self, infos: BundleInfo<R, T>, value: T) -> Option<T>
    where
        R: Has<T>,
    {
        let info = info_of::<R, T>();
        if self.place::<T>().is_none() {
            assert!(info.value.meets::<R::__Threads>(), "the registry's tables disagree");
            self.cells.resize_with(self.cells.len().max(info.id + 1), || None);
            self.cells[info.id] = Some(Box::new(Cell::<R, T>(None, infos)));
        }
        let replaced = self.place().and_then(|place| place.replace(value));
        if replaced.is_none() {
            self.infos.push(info);
        }
        replaced
    }

    #[inline]
    fn place<T: 'static>(&mut self) -> Option<&mut Option<T>>
    where
        R: Has<T>,
    {
        self.cells.get_mut(R::__ID)?.as_mut()?.place().downcast_mut()
    }

    #[inline]
    pub(crate) fn get<T: 'static>(&self) -> Option<&T>
    where
        R: Has<T>,
    {
        self.cells.get(R::__ID)?.as_ref()?.value()?.downcast_ref()
    }

    #[inline]
    pub(crate) fn get_mut<T: 'static>(&mut self) -> Option<&mut T>
    where
        R: Has<T>,
    {
        self.place()?.as_mut()
    }

    pub(crate) fn remove<T: 'static>(&mut self) -> Option<T>
    where
        R: Has<T>,
    {
        let value = self.place()?.take()?;
        self.infos.retain(|info| info.id != R::__ID);
        Some(value)
    }

    /// Where its links point.
    pub(crate) fn targets(&self, store: &UntypedStore) -> impl Iterator<Item = Handle> {
        let links = self.infos().filter(|info| info.is_link());
        links.filter_map(|info| store.target_of(info.id, self.cells[info.id].as_ref()?.value()?))
    }

    /// Gives all the values to a living object that lacks their types, and for which there is room.
    #[inline]
    pub(crate) fn give(&mut self, store: &mut Store<R>, owner: Handle) {
        while self.empty_last(Some((store, owner))) {}
    }
}

impl<R> Drop for Loose<R> {
    fn drop(&mut self) {
        in_destructor(&mut || self.clear());
    }
}
