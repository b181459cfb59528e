//! One manager's slots, pools, groups, tree and resources.
//!
//! The store keeps these consistent with each other, and knows nothing of hooks or commands. It is
//! compiled once for all registries. Methods that take an `id` look the type up and are safe; those
//! that take a `Kind` trust it, so that typed callers can pass a constant.
#![allow(unsafe_code)]

mod batch;
mod blueprint;
mod cargo;
mod components;
mod copy;
mod links;
mod listed;
mod ordering;
#[cfg(feature = "serde")]
mod restore;
mod rules;
mod running;
mod shape;
mod slots;
mod vacancies;

use alloc::boxed::Box;
use alloc::vec::Vec;

pub(crate) use blueprint::Plan;
#[cfg(feature = "templates")]
pub(crate) use blueprint::{Blueprint, Node, Prototype};
pub use cargo::Bundle;
pub(crate) use cargo::{Cargo, Loose, Typed};
pub(crate) use links::Links;
pub(crate) use listed::{cue_id, kind_of, resource_id};
#[cfg(feature = "serde")]
pub(crate) use restore::{Column, Restore};
pub(crate) use shape::{Access, Presence, Shape, Term, for_each_tuple};
pub(crate) use slots::Slots;
pub(crate) use vacancies::{Batch, Vacancies};

use crate::layout::{Kind, Table};
use crate::storage::{Arena, Block, Handle, Pool, ValueType, to_the_end};

/// Public only so that sealed traits can name it.
pub struct Store {
    pub(crate) table: &'static Table,
    pools: Box<[Pool]>,
    pub(crate) slots: Slots,
    pub(crate) links: Links,
    /// The resources made so far: all of them, once `new` has returned.
    resources: Vec<*mut u8>,
    /// For each cue type, an aligned place where a queued cue waits while it is delivered.
    cues: Box<[*mut u8]>,
    /// The step last given to a phase.
    pub(crate) dt: Option<f32>,
    /// The mask of the object that was last destroyed: only a guess at the next one's.
    last_stripped: Block<u64>,
    arena: Arena,
    values: Arena,
}

impl Store {
    /// The most that `new` allocates, with `extra` as it is given there.
    pub(crate) const fn memory(table: &Table, extra: usize) -> usize {
        let lists = table.components.len() * size_of::<Pool>()
            + (table.resources.len() + table.cues.len()) * size_of::<*mut u8>();
        let (bookkeeping, values) = Self::arena_sizes(table, extra);
        bookkeeping.saturating_add(values).saturating_add(lists)
    }

    const fn arena_sizes(table: &Table, extra: usize) -> (usize, usize) {
        const fn add_one(size: usize, value: &ValueType) -> usize {
            size.saturating_add(Arena::room(1, value.size, value.align))
        }

        let mask = Arena::room_for::<u64>(table.components.len().div_ceil(64));
        let mut bookkeeping =
            Slots::room(table).saturating_add(Links::room(table.objects) + mask + extra);
        let mut values = 0_usize;
        let (mut components, mut resources, mut cues) =
            (table.components, table.resources, table.cues);
        while let [kind, rest @ ..] = components {
            let room = Pool::room(&kind.format);
            (bookkeeping, values) =
                (bookkeeping.saturating_add(room.0), values.saturating_add(room.1));
            components = rest;
        }
        while let [resource, rest @ ..] = resources {
            (values, resources) = (add_one(values, &resource.value), rest);
        }
        while let [cue, rest @ ..] = cues {
            (values, cues) = (add_one(values, &cue.value), rest);
        }
        (bookkeeping, values)
    }

    /// An empty store, whose zeroed arena has `extra` bytes left for the layers above.
    pub(crate) fn new(table: &'static Table, manager: u16, extra: usize) -> Self {
        rules::check_table(table);
        let sizes = Self::arena_sizes(table, extra);
        let (mut arena, mut values) = (Arena::new(sizes.0, true), Arena::new(sizes.1, false));
        // SAFETY: the store owns the arenas and everything made from them, and the capacities were
        // just checked.
        let (slots, links, last_stripped, mut pools) = unsafe {
            let slots = Slots::new(table, manager, &mut arena);
            let links = Links::new(arena.block(table.objects));
            let mask = arena.block(table.components.len().div_ceil(64));
            let pool = |kind: &Kind| Pool::new(&kind.format, &mut arena, &mut values);
            (slots, links, mask, table.components.iter().map(pool).collect::<Box<[Pool]>>())
        };
        for kind in table.components {
            for &required in kind.requires {
                pools[required].is_required |= required != kind.id;
            }
        }
        let cues = table.cues.iter().map(|cue| place_for(&cue.value, &mut values)).collect();
        let resources = Vec::with_capacity(table.resources.len());
        let mut store = Self {
            table,
            pools,
            slots,
            links,
            resources,
            cues,
            dt: None,
            last_stripped,
            arena,
            values,
        };
        for resource in table.resources {
            let place = place_for(&resource.value, &mut store.values);
            // SAFETY: the place was made for this type.
            unsafe { (resource.default)(place) };
            store.resources.push(place);
        }
        store
    }

    pub(crate) fn arena(&mut self) -> &mut Arena {
        &mut self.arena
    }

    /// # Safety
    /// Nothing in the arenas is borrowed, by this layer or those above.
    pub(crate) unsafe fn prefault(&mut self) {
        // SAFETY: the caller's promise.
        unsafe {
            self.arena.prefault();
            self.values.prefault();
        }
    }

    #[inline(always)]
    pub(crate) fn kind(&self, id: usize) -> &'static Kind {
        &self.table.components[id]
    }

    #[inline(always)]
    pub(crate) fn pool(&self, id: usize) -> &Pool {
        &self.pools[id]
    }

    #[inline(always)]
    pub(crate) fn pool_mut(&mut self, id: usize) -> &mut Pool {
        &mut self.pools[id]
    }

    /// # Safety
    /// `kind` is from this store's table.
    #[inline(always)]
    pub(crate) unsafe fn pool_of(&self, kind: &Kind) -> &Pool {
        // SAFETY: the table's ids were checked to be its positions.
        unsafe { &*(&raw const *self.pools).cast::<Pool>().add(kind.id) }
    }

    /// # Safety
    /// As for [`pool_of`](Self::pool_of).
    #[inline(always)]
    unsafe fn pool_of_mut(&mut self, kind: &Kind) -> &mut Pool {
        // SAFETY: as in `pool_of`.
        unsafe { &mut *(&raw mut *self.pools).cast::<Pool>().add(kind.id) }
    }

    /// The dense index of an object's component.
    #[inline]
    pub(crate) fn find(&self, id: usize, handle: Handle) -> Option<usize> {
        // SAFETY: the format is this pool's.
        unsafe { self.pools[id].find(&self.kind(id).format, handle) }
    }

    /// Where an object's component is.
    #[inline]
    pub(crate) fn value(&self, id: usize, handle: Handle) -> Option<*mut u8> {
        let dense = self.find(id, handle)?;
        // SAFETY: the format is this pool's, and the index is in use.
        Some(unsafe { self.pools[id].value(&self.kind(id).format, dense) })
    }

    /// The spare place of a pool.
    pub(crate) fn spare(&self, id: usize) -> *mut u8 {
        // SAFETY: the format is this pool's.
        unsafe { self.pools[id].spare(&self.kind(id).format) }
    }

    #[inline(always)]
    pub(crate) fn resource(&self, id: usize) -> *mut u8 {
        self.resources[id]
    }

    pub(crate) fn cue_place(&self, id: usize) -> *mut u8 {
        self.cues[id]
    }
}

fn place_for(value: &ValueType, arena: &mut Arena) -> *mut u8 {
    arena.take(1, value.size, value.align).as_ptr()
}

impl Drop for Store {
    fn drop(&mut self) {
        let mut pools = self.pools.iter().zip(self.table.components);
        let mut resources = self.resources.iter().zip(self.table.resources);
        to_the_end(|| {
            if let Some((pool, kind)) = pools.next() {
                // SAFETY: these are the pool's values, and it comes up once.
                unsafe { pool.drop_values(&kind.format, 0..pool.len()) };
            } else if let Some((&place, resource)) = resources.next() {
                // SAFETY: only resources that were made are listed, and each comes up once.
                unsafe { resource.value.drop_at(place) };
            } else {
                return false;
            }
            true
        });
    }
}
