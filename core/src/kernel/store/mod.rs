//! One manager's objects, values and resources.
//!
//! [`Store`] knows its registry as a type, so a typed call finds its pool at compile time. The
//! [`UntypedStore`] inside doesn't, and is compiled once. Neither knows of hooks or commands.

mod carry;
mod copy;
mod enter;
mod exit;
#[cfg(feature = "serde")]
mod load;
mod resources;
mod trackers;
mod untyped;
mod values;

use core::marker::PhantomData;
use core::ops::Deref;

pub(crate) use self::enter::Source;
#[cfg(feature = "templates")]
pub(super) use self::enter::unbox;
#[cfg(feature = "serde")]
pub(crate) use self::load::{Loader, Staging};
use self::untyped::INCONSISTENT;
pub use self::untyped::UntypedStore;
use super::pool::{Pool, Pools};
use super::slots::Record;
use super::table::{AnyTable, KnownToSend, KnownToShare, Registry, Sendable, Shareable, TypeSet};
use super::{Handle, Invariant, Slots, Vacancies};
use crate::kernel::OutOfMemory;

/// The objects of the registry `R`. Borrowing it borrows every value, in the same way.
///
/// It derefs to its [`UntypedStore`], but never lends that mutably, or two could be swapped.
pub struct Store<R> {
    pub(super) untyped: UntypedStore,
    pub(crate) vacancies: Vacancies,
    registry: Invariant<R>,
}

// SAFETY: it owns only plain data and values of the registry's types, which `new` checked against
// `__Threads`. `Threads` can only be that; the bound on `Types` is for the error message.
unsafe impl<R: KnownToSend<Types: Send, Threads: Sendable>> Send for Store<R> {}
// SAFETY: the same, and `&self` writes nothing.
unsafe impl<R: KnownToShare<Types: Sync, Threads: Shareable>> Sync for Store<R> {}

impl<R> Deref for Store<R> {
    type Target = UntypedStore;

    #[inline(always)]
    fn deref(&self) -> &UntypedStore {
        &self.untyped
    }
}

impl<R> Store<R> {
    /// The most that `new` allocates.
    pub(crate) const fn memory(table: &AnyTable) -> usize {
        UntypedStore::memory(table).saturating_add(Vacancies::memory(table.objects))
    }
}

impl<R: Registry> Store<R> {
    /// An empty store, with default resources.
    pub(crate) fn new(manager: u16) -> Result<Self, OutOfMemory> {
        let table = &R::__LAYOUT.table;
        assert!(table.meets::<R::__Threads>(), "{INCONSISTENT}");
        let untyped = UntypedStore::new(table, manager)?;
        Ok(Self { untyped, vacancies: Vacancies::new(table.objects)?, registry: PhantomData })
    }

    /// Makes the system commit all the store's memory now.
    pub(crate) fn prefault(&mut self) {
        self.untyped.prefault();
        self.vacancies.prefault();
        self.prefault_trackers();
    }

    /// The handle for the next object that is created with these types. The caller has seen that there is room.
    #[inline(always)]
    pub(crate) fn issue(&mut self, set: TypeSet) -> Handle {
        self.vacancies.take(&self.untyped.slots, set)
    }

    /// The pools, and the slots with the size of their records known to the compiler.
    #[inline(always)]
    fn pools_and_slots(&mut self) -> (Pools<'_, R>, &mut Slots) {
        let UntypedStore { base, slots, .. } = &mut self.untyped;
        // SAFETY: `new` made both from this registry's table.
        unsafe {
            #[cfg(not(debug_assertions))]
            core::hint::assert_unchecked(
                slots.stride == const { Slots::stride(&R::__LAYOUT.table) },
            );
            (Pools::new(*base), slots)
        }
    }

    #[inline(always)]
    fn slots_mut(&mut self) -> &mut Slots {
        self.pools_and_slots().1
    }

    /// The pool of the component `id`, and beside it the record of a living object.
    #[inline(always)]
    fn pool_and_record(&mut self, id: usize, owner: Handle) -> (Pool<'_>, Record<'_>) {
        let (pools, slots) = self.pools_and_slots();
        (pools.get(id), slots.record(owner.index()))
    }

    /// Leaves a slot vacant, after an object of this generation. With 0 it has had none.
    #[cfg(any(test, feature = "serde"))]
    #[inline]
    pub(crate) fn skip_past(&mut self, slot: usize, generation: u32) {
        self.untyped.slots.vacant(slot).skip_past(generation);
    }

    /// Turns a living object's [`DISALLOWED`](Slots::DISALLOWED) or [`STOPPED`](Slots::STOPPED) on
    /// or off.
    #[inline]
    pub(crate) fn switch_object(&mut self, slot: usize, flags: u64, on: bool) {
        self.note_object(slot, |store| store.slots.is(slot, flags) != on);
        self.untyped.slots.switch(slot, flags, on);
    }

    /// Sets the [`Flags`](super::Flags) of the value at a position.
    pub(crate) fn set_flags(&mut self, id: usize, position: usize, flags: u8) {
        let pool = self.untyped.pool(id);
        assert!(pool.is_in_use(position));
        // SAFETY: `&mut self` rules out other uses.
        unsafe { pool.flags_mut() }.set(position, flags);
    }

    /// Turns some of those flags on or off.
    pub(crate) fn switch_value(&mut self, id: usize, position: usize, flags: u8, on: bool) {
        let others = self.flags(id, position) & !flags;
        self.set_flags(id, position, if on { others | flags } else { others });
    }

    /// Makes one living object the last child of another. False, with nothing changed, if that is
    /// within its own subtree.
    #[inline]
    pub(crate) fn attach(&mut self, child: usize, parent: usize) -> bool {
        let UntypedStore { slots, tree, .. } = &mut self.untyped;
        let moves = tree.last_child(parent) != Some(child);
        slots.switch(child, Slots::IN_TREE, true);
        slots.switch(parent, Slots::IN_TREE, true);
        let is_attached = tree.attach(child, parent);
        self.note_object(child, |_| is_attached && moves);
        is_attached
    }

    /// Puts a child just before one of its siblings.
    #[cfg(feature = "serde")]
    pub(crate) fn put_before(&mut self, child: usize, sibling: usize) {
        self.note_object(child, |store| store.tree.next_sibling(child) != Some(sibling));
        self.untyped.tree.put_before(child, sibling);
    }

    /// Makes an object a root.
    #[inline]
    pub(crate) fn detach(&mut self, child: usize) {
        self.note_object(child, |store| store.tree.parent(child).is_some());
        self.untyped.tree.detach(child);
    }

    /// Gives the objects that are created from now on another birth mark.
    #[cfg(feature = "serde")]
    pub(crate) fn start_epoch(&mut self) {
        self.untyped.slots.start_epoch();
    }

    pub(crate) fn set_step(&mut self, step: Option<f32>) {
        self.untyped.step = step;
    }
}
