//! The one way out of a pool, and the changes that take it.
//!
//! A value is first moved out or dropped where it is. [`exit`] then closes its gap, and runs none
//! of the user's code.

use super::{Store, Structure};
use crate::kernel::pool::{Blocks, Pool};
use crate::kernel::slots::Record;
use crate::kernel::table::{Has, Kind, Registry, Table, kind_of};
use crate::kernel::{Handle, Slots, Vacancies, guarded, to_the_end};

/// Takes a component off its object. If the object is `DYING`, the values that are grouped with it
/// go too.
///
/// # Safety
/// The record, the blocks and the kind are of one store, with this table. The record is the
/// owner's, and has the kind. The values that go are never used again.
#[inline(always)]
unsafe fn exit<const DYING: bool>(
    (table, blocks): (&Table, Blocks),
    (owner, record): (Handle, &mut Record<'_>),
    kind: &Kind,
) {
    // SAFETY: the caller's promise. All the values move before their chain does.
    unsafe {
        let pool = Pool::new(blocks, kind);
        if let Some(chain) = pool.chain()
            && let Some(position) = chain.find(owner, kind.format.level)
        {
            let depth = chain.depth_at(position);
            let levels = if DYING { 0 } else { kind.format.level }..depth;
            for member in chain.format.members.iter().map(|&id| &table.components[id]) {
                if member.format.level >= depth {
                } else if DYING || member.id == kind.id {
                    record.lose(member.id);
                    Pool::new(blocks, member).close(position, depth);
                } else {
                    Pool::new(blocks, member).demote(owner, position, levels.clone());
                }
            }
            chain.demote(owner, position, levels);
        } else {
            record.lose(kind.id);
            pool.remove_outside(owner);
        }
    }
}

impl Structure {
    fn discard(&mut self, id: usize, handle: Handle) -> bool {
        let (kind, Some(position)) = (self.kind(id), self.find(id, handle)) else { return false };
        // SAFETY: the object has this value, which is forgotten whether or not its drop panics.
        unsafe {
            let forget = |structure: &mut Self| {
                let (table, blocks) = (structure.table, structure.blocks);
                exit::<false>(
                    (table, blocks),
                    (handle, &mut structure.slots.record(handle.index())),
                    kind,
                );
            };
            if let Some(drop) = kind.value.drop {
                guarded(self, |structure| drop(structure.pool(id).value(position)), forget);
            }
            forget(self);
        }
        true
    }

    /// Drops a living object's values where they are, also if some panic.
    ///
    /// # Safety
    /// They are never used again.
    #[inline(never)]
    unsafe fn drop_components(&self, owner: Handle) {
        let mut ids = self.slots.components(owner.index());
        to_the_end(|| {
            let Some(pool) = ids.next().map(|id| self.pool(id)) else { return false };
            if let Some((drop, position)) = pool.kind.value.drop.zip(pool.find(owner)) {
                // SAFETY: the caller's promise, and each component comes up once.
                unsafe { drop(pool.value(position)) };
            }
            true
        });
    }

    /// Ends a living object's life, and frees its slot.
    ///
    /// # Safety
    /// Its values are never used again.
    #[inline(never)]
    pub(super) unsafe fn erase(&mut self, owner: Handle, vacancies: &mut Vacancies) {
        let (table, blocks) = (self.table, self.blocks);
        let record = &mut self.slots.record(owner.index());
        for word in 0..record.mask().len() {
            while record.mask()[word] != 0 {
                let kind =
                    &table.components[word * 64 + record.mask()[word].trailing_zeros() as usize];
                // SAFETY: the caller's promise, and the mask says that the object has this kind.
                unsafe { exit::<true>((table, blocks), (owner, record), kind) };
            }
        }
        if self.slots.vacate(owner) {
            vacancies.free(owner.index());
        }
    }
}

impl<R: Registry> Store<R> {
    /// Takes a component off an object.
    #[inline(always)]
    pub(crate) fn remove<T: 'static>(&mut self, handle: Handle) -> Option<T>
    where
        R: Has<T>,
    {
        let (kind, table, blocks) =
            (kind_of::<R, T>(), self.structure.table, self.structure.blocks);
        // SAFETY: the kind is of this registry, and its values are `T`s. This one is moved out.
        unsafe {
            let pool = Pool::new(blocks, kind);
            let Some(position) = pool.find(handle) else { return None };
            let value = (pool.value(position) as *const T).read();
            let record = &mut self.structure.slots.record(handle.index());
            exit::<false>((table, blocks), (handle, record), kind);
            Some(value)
        }
    }

    /// Removes and drops an object's component. False if it has none.
    pub(crate) fn discard(&mut self, id: usize, handle: Handle) -> bool {
        self.structure.discard(id, handle)
    }

    /// Drops an object's components and frees its slot, also if some of those panic. Its place in
    /// the tree is left to the caller.
    ///
    /// # Panics
    /// If it isn't alive.
    #[inline(always)]
    pub(crate) fn destroy(&mut self, handle: Handle) {
        let flags = self.slots.flags(handle).expect("the object is alive");
        // SAFETY: the object is alive, and is erased whether or not a drop panics.
        unsafe {
            let erase = |store: &mut Self| store.structure.erase(handle, &mut store.vacancies);
            if flags & Slots::DROPS != 0 {
                guarded(self, |store| store.drop_components(handle), erase);
            }
            erase(self);
        }
    }

    /// Starts to fetch what destroying an object will need first. Any handle will do.
    #[inline(always)]
    pub(crate) fn prepare_destroy(&self, handle: Handle) {
        self.slots.prefetch(handle.index());
    }

    /// Makes every object a root.
    pub(crate) fn unlink_all(&mut self) {
        self.structure.links.clear();
    }
}
