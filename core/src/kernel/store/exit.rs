//! The one way out of a pool, and the changes that take it.
//!
//! A value is first moved out or dropped where it is. [`exit`] then closes its gap, and runs none
//! of the user's code.

use core::ops::Range;

use super::favourites::for_favourites;
use super::members::{Known, Listed, Members, Type};
use super::untyped::drop_values;
use super::{Store, UntypedStore};
use crate::kernel::pool::{Blocks, Pool};
use crate::kernel::slots::Record;
use crate::kernel::table::{ComponentInfo, Has, Registry, info_of};
use crate::kernel::{Handle, Slots, guarded};

/// Takes a component off its object. If the object is `DYING`, the values that are grouped with it
/// go too.
///
/// # Safety
/// The blocks, the record, the type and its members are of one store. The record is the owner's,
/// and has the type. The values that go are never used again.
#[inline(always)]
unsafe fn exit<const DYING: bool>(
    blocks: Blocks,
    owner: Handle,
    record: &mut Record<'_>,
    info: &ComponentInfo,
    members: impl Members,
) {
    // SAFETY: the caller's promise. All the values move before their chain does.
    unsafe {
        let pool = Pool::new(blocks, info);
        if let Some(chain) = pool.chain()
            && let Some(position) = chain.find(owner, info.format.level)
        {
            let (kept, depth) =
                (if DYING { 0 } else { info.format.level }, chain.depth_at(position));
            members.each(
                #[inline(always)]
                |member| {
                    if member.format.level >= depth {
                    } else if DYING || member.id == info.id {
                        record.lose(member.id);
                        Pool::new(blocks, member).close(owner, position, depth);
                    } else {
                        Pool::new(blocks, member).demote(owner, position, kept..depth);
                    }
                },
            );
            chain.demote(owner, position, kept..depth);
        } else {
            record.lose(info.id);
            pool.remove_outside(owner);
        }
    }
}

impl UntypedStore {
    fn discard(&mut self, id: usize, handle: Handle) -> bool {
        let (info, Some(position)) = (self.info(id), self.find(id, handle)) else { return false };
        let (blocks, members) = (self.blocks, Listed(self.table, info));
        // SAFETY: the object has this value, which is forgotten whether or not its drop panics.
        unsafe {
            let forget = |untyped: &mut Self| {
                exit::<false>(
                    blocks,
                    handle,
                    &mut untyped.slots.record(handle.index()),
                    info,
                    members,
                );
            };
            if let Some(drop) = info.value.drop {
                guarded(self, |untyped| drop(untyped.pool(id).value(position)), forget);
            }
            forget(self);
        }
        true
    }

    /// Where a living object's values are, of those that have a destructor.
    fn droppable(&self, owner: Handle) -> impl Iterator<Item = (Pool<'_>, Range<usize>)> {
        let pools = self.slots.components(owner.index()).map(|id| self.pool(id));
        pools
            .filter(|pool| pool.info.value.needs_drop())
            .filter_map(move |pool| pool.find(owner).map(|at| (pool, at..at + 1)))
    }

    /// Takes all that is left off a living object.
    ///
    /// # Safety
    /// Its values are never used again.
    #[inline(never)]
    unsafe fn strip(&mut self, owner: Handle) {
        let (table, blocks) = (self.table, self.blocks);
        let record = &mut self.slots.record(owner.index());
        for word in 0..record.mask().len() {
            while record.mask()[word] != 0 {
                let info =
                    &table.components[word * 64 + record.mask()[word].trailing_zeros() as usize];
                // SAFETY: the caller's promise, and the mask says that the object has this type.
                unsafe { exit::<true>(blocks, owner, record, info, Listed(table, info)) };
            }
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
        let (info, blocks) = (info_of::<R, T>(), self.untyped.blocks);
        // SAFETY: the type is of this registry, and its values are `T`s. This one is moved out.
        unsafe {
            let pool = Pool::new(blocks, info);
            let Some(position) = pool.find(handle) else { return None };
            let value = (pool.value(position) as *const T).read();
            let record = &mut self.slots_mut().record(handle.index());
            exit::<false>(blocks, handle, record, info, Known::<R, Type<T>>::MEMBERS);
            Some(value)
        }
    }

    /// Removes and drops an object's component. False if it has none.
    pub(crate) fn discard(&mut self, id: usize, handle: Handle) -> bool {
        self.untyped.discard(id, handle)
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
            if flags & Slots::DROPS != 0 {
                guarded(
                    self,
                    |store| drop_values(store.droppable(handle)),
                    |store| store.erase(handle),
                );
            }
            self.erase(handle);
        }
    }

    /// Ends a living object's life, and frees its slot.
    ///
    /// # Safety
    /// Its values are never used again.
    #[inline(never)]
    pub(super) unsafe fn erase(&mut self, owner: Handle) {
        let blocks = self.untyped.blocks;
        let record = &mut self.slots_mut().record(owner.index());
        // SAFETY: the caller's promise. The types are of this registry, and the mask has them.
        unsafe {
            for_favourites!(|_, It, info| if !record.has(info.id) {
            } else if const { Known::<R, It>::LEADS_CHAIN } {
                exit::<true>(blocks, owner, record, info, Known::<R, It>::MEMBERS);
            } else {
                // Its chain's first member came before it, and took all that was grouped along.
                record.lose(info.id);
                Pool::new(blocks, info).remove_outside(owner);
            });
            if !record.is_empty() {
                self.untyped.strip(owner);
            }
        }
        self.each_object_log(|log| log.note_exit(owner, owner.index()));
        self.break_links(owner);
        if self.slots_mut().vacate(owner) {
            self.vacancies.free(owner.index());
        }
    }

    /// Starts to fetch what destroying an object needs first. Any handle will do.
    #[inline(always)]
    pub(crate) fn prepare_destroy(&self, handle: Handle) {
        self.slots.prefetch(handle.index());
        for_favourites!(|_, It, info| if const { Known::<R, It>::LEADS_CHAIN } {
            self.blocks.prefetch_grouped(info, handle);
        });
    }

    /// Starts to fetch the places that destroying it fills, which takes what was fetched first.
    #[inline(always)]
    pub(crate) fn prepare_gaps(&self, handle: Handle) {
        for_favourites!(|_, It, info| if self.slots.has(handle.index(), info.id) {
            // SAFETY: the type is of this registry.
            unsafe { Pool::new(self.blocks, info) }.prefetch(handle, Known::<R, It>::LEADS_CHAIN);
        });
    }

    /// Makes every object a root.
    pub(crate) fn detach_all(&mut self) {
        self.untyped.tree.clear();
    }
}
