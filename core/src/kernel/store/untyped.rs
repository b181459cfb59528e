//! A store's memory, and all that can be read there without borrowing a value.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use super::trackers::AllTrackers;
use crate::kernel::bits::Ones;
use crate::kernel::hierarchy::Hierarchy;
use crate::kernel::memory::Memory;
use crate::kernel::pool::{Base, Pool};
use crate::kernel::table::{AnyTable, ComponentInfo, Table, TypeSet};
use crate::kernel::unwind::in_destructor;
use crate::kernel::{Handle, OutOfMemory, Slots, to_the_end};

/// Which objects exist, how they are related, and which values they have. Values sit behind raw
/// pointers, so a reference to it borrows none of them.
pub struct UntypedStore {
    pub(in crate::kernel) base: Base,
    pub(crate) slots: Slots,
    pub(crate) tree: Hierarchy,
    pub(crate) table: &'static Table,
    /// The step last given to a phase.
    pub(crate) step: Option<f32>,
    /// Leaked boxes: all the resources, once `new` has returned. Only an external one may be null.
    pub(in crate::kernel) resources: Vec<*mut dyn Any>,
    pub(in crate::kernel) trackers: AllTrackers,
    plain: Memory,
    zeroed: Memory,
}

// SAFETY: through `&self`, only the kernel reaches values, under a borrow of the store or a view.
unsafe impl Sync for UntypedStore {}

pub(super) const INCONSISTENT: &str =
    "the registry's table is inconsistent: it was not made by the macro";

impl UntypedStore {
    pub(super) const fn memory(table: &AnyTable) -> usize {
        let (extent, mut resources) = (table.extent(), table.resources);
        // An empty block takes a byte.
        let mut total = extent.plain.saturating_add(extent.zeroed).saturating_add(2);
        while let [resource, rest @ ..] = resources {
            total = total.saturating_add(resource.value.size + size_of::<*mut dyn Any>());
            resources = rest;
        }
        total = total.saturating_add(AllTrackers::memory(table));
        total.saturating_add(Slots::memory(table)).saturating_add(Hierarchy::memory(table.objects))
    }

    /// # Panics
    /// If the table isn't laid out as the macro does it.
    pub(super) fn new(table: &'static Table, manager: u16) -> Result<Self, OutOfMemory> {
        assert!(table.is_laid_out(), "{INCONSISTENT}");
        let extent = table.extent();
        let (plain, zeroed) =
            (Memory::uninit(extent.plain, extent.align)?, Memory::zeroed(extent.zeroed)?);
        let mut untyped = Self {
            base: Base { plain: plain.start(), zeroed: zeroed.start() },
            slots: Slots::new(table, manager)?,
            tree: Hierarchy::new(table.objects)?,
            table,
            step: None,
            resources: Vec::with_capacity(table.resources.len()),
            trackers: AllTrackers::new(table)?,
            plain,
            zeroed,
        };
        #[cfg(partwise_asan)]
        untyped.show_the_gaps();
        untyped.connect_pools();
        for resource in table.resources {
            untyped.resources.push(resource.leak(resource.default.map(|default| default())));
        }
        Ok(untyped)
    }

    /// Tells AddressSanitizer that only the arrays are in bounds.
    #[cfg(partwise_asan)]
    fn show_the_gaps(&mut self) {
        let headers = self.table.components.len() * crate::kernel::table::HEADER;
        let extent = self.table.extent();
        self.plain.set_in_bounds(0, extent.plain, false);
        self.zeroed.set_in_bounds(headers, extent.zeroed - headers, false);
        for (plain, zeroed) in self.table.components.iter().map(|info| info.layout.arrays()) {
            plain.iter().for_each(|it| self.plain.set_in_bounds(it.offset, it.size, true));
            zeroed.iter().for_each(|it| self.zeroed.set_in_bounds(it.offset, it.size, true));
        }
    }

    pub(super) fn prefault(&mut self) {
        self.plain.prefault();
        self.zeroed.prefault();
        self.slots.prefault();
        self.tree.prefault();
    }

    #[inline(always)]
    pub(crate) fn info(&self, id: usize) -> &'static ComponentInfo {
        &self.table.components[id]
    }

    #[inline(always)]
    pub(in crate::kernel) fn pool(&self, id: usize) -> Pool<'_> {
        // SAFETY: the type is from this store's table.
        unsafe { Pool::new(self.base, self.info(id)) }
    }

    /// How many objects have this component.
    #[inline]
    pub(crate) fn len(&self, id: usize) -> usize {
        self.pool(id).len()
    }

    /// The most objects that have had it at once.
    pub(crate) fn peak(&self, id: usize) -> usize {
        self.pool(id).peak()
    }

    /// The set of an object's types.
    #[inline]
    pub(crate) fn type_set(&self, slot: usize) -> TypeSet {
        self.slots.components(slot).map(|id| self.info(id).set).collect()
    }

    /// The positions of a pool that have a value, in order.
    #[inline]
    pub(crate) fn positions(
        &self,
        id: usize,
    ) -> impl ExactSizeIterator<Item = usize> + DoubleEndedIterator + Clone {
        self.pool(id).positions(self.slots.used())
    }

    /// The first of those from `from` on.
    pub(crate) fn next_position(&self, id: usize, from: usize) -> Option<usize> {
        let occupied = self.pool(id).occupied(self.slots.used());
        Ones::new(occupied, from..occupied.end).next()
    }

    /// The object whose component `id` is at a position.
    ///
    /// # Panics
    /// If there is none.
    #[inline]
    pub(crate) fn owner(&self, id: usize, position: usize) -> Handle {
        self.slots.living_handle(self.pool(id).owner(position).expect("the position has a value"))
    }

    /// The objects that have a component, in the order of its pool.
    #[inline]
    pub(crate) fn owners(
        &self,
        id: usize,
    ) -> impl ExactSizeIterator<Item = Handle> + DoubleEndedIterator + Clone {
        self.positions(id).map(move |position| self.owner(id, position))
    }

    /// The slots of those objects as ranges, if the pool is direct.
    #[cfg(feature = "serde")]
    pub(crate) fn owner_ranges(
        &self,
        id: usize,
    ) -> Option<impl Iterator<Item = core::ops::Range<usize>>> {
        self.info(id).is_direct().then(|| self.pool(id).positions(self.slots.used()).runs())
    }

    /// The position of an object's component in its pool.
    #[inline]
    pub(crate) fn find(&self, id: usize, handle: Handle) -> Option<usize> {
        self.pool(id).find(&self.slots, handle)
    }

    /// Whether any value of this component has [`Flags`](crate::kernel::Flags).
    #[cfg(feature = "serde")]
    pub(crate) fn any_flags(&self, id: usize) -> bool {
        self.pool(id).any_flags()
    }

    #[inline]
    pub(crate) fn flags(&self, id: usize, position: usize) -> u8 {
        self.pool(id).flags(position)
    }

    /// Whether the object has this component, with none of these flags.
    pub(crate) fn is_clear(&self, id: usize, handle: Handle, flags: u8) -> bool {
        self.find(id, handle).is_some_and(|position| self.flags(id, position) & flags == 0)
    }

    pub(super) fn pools(&self) -> impl Iterator<Item = Pool<'_>> + Clone {
        (0..self.table.components.len()).map(|id| self.pool(id))
    }
}

/// Drops the values at some positions of some pools, also if several panic.
///
/// # Safety
/// Those positions hold values, which are never used again.
#[inline(never)]
pub(super) unsafe fn drop_values<'s>(
    all: impl IntoIterator<Item = (Pool<'s>, impl IntoIterator<Item = usize>)>,
) {
    let all = all
        .into_iter()
        .filter_map(|(pool, positions)| Some((pool.info.value.drop?, pool, positions)));
    let mut values = all.flat_map(|(drop, pool, positions)| {
        positions.into_iter().map(move |at| (drop, pool.value(at)))
    });
    // SAFETY: each place holds a value of its pool's type, and comes up once even after a panic.
    to_the_end(|| values.next().map(|(drop, value)| unsafe { drop(value) }).is_some());
}

impl Drop for UntypedStore {
    fn drop(&mut self) {
        let (mut has_values, mut resources) =
            (true, self.resources.iter().filter(|it| !it.is_null()));
        // SAFETY: the pools and the boxes are ours, and each comes up once.
        let mut step = || unsafe {
            if core::mem::take(&mut has_values) {
                drop_values(self.pools().map(|pool| (pool, self.positions(pool.info.id))));
                return true;
            }
            resources.next().map(|&resource| drop(Box::from_raw(resource))).is_some()
        };
        in_destructor(&mut || to_the_end(&mut step));
    }
}
