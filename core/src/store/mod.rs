//! One manager's slots, pools, groups, tree and resources.
//!
//! The store keeps these consistent with each other, and knows nothing of hooks or commands. It is
//! compiled once for all registries. Methods that take an `id` look the type up and are safe; those
//! that take a `Kind` trust it, so that typed callers can pass a constant.
#![allow(unsafe_code)]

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
pub(crate) use vacancies::Vacancies;

use crate::layout::{Kind, Table};
use crate::storage::{Arena, Handle, Pool, ValueType, to_the_end};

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
    arena: Arena,
}

impl Store {
    /// The most that `new` allocates, with `extra` as it is given there.
    pub(crate) const fn memory(table: &Table, extra: usize) -> usize {
        let lists = table.components.len() * size_of::<Pool>()
            + (table.resources.len() + table.cues.len()) * size_of::<*mut u8>();
        Self::arena_size(table, extra).saturating_add(lists)
    }

    const fn arena_size(table: &Table, extra: usize) -> usize {
        const fn one(value: &ValueType) -> usize {
            Arena::room(1, value.size, value.align)
        }

        let mut size = Slots::room(table).saturating_add(Links::room(table.objects) + extra);
        let (mut components, mut resources, mut cues) =
            (table.components, table.resources, table.cues);
        while let [kind, rest @ ..] = components {
            (size, components) = (size.saturating_add(Pool::room(&kind.format)), rest);
        }
        while let [resource, rest @ ..] = resources {
            (size, resources) = (size.saturating_add(one(&resource.value)), rest);
        }
        while let [cue, rest @ ..] = cues {
            (size, cues) = (size.saturating_add(one(&cue.value)), rest);
        }
        size
    }

    /// An empty store, whose arena has `extra` bytes left for the layers above.
    pub(crate) fn new(table: &'static Table, manager: u16, extra: usize) -> Self {
        rules::check_table(table);
        let mut arena = Arena::new(Self::arena_size(table, extra));
        // SAFETY: the store owns the arena and everything made from it, and the capacities were
        // just checked.
        let (slots, links, mut pools) = unsafe {
            let (slots, links) =
                (Slots::new(table, manager, &mut arena), Links::new(arena.block(table.objects)));
            let pools = table.components.iter().map(|kind| Pool::new(&kind.format, &mut arena));
            (slots, links, pools.collect::<Box<[Pool]>>())
        };
        for kind in table.components {
            for &required in kind.requires {
                pools[required].is_required |= required != kind.id;
            }
        }
        let cues = table.cues.iter().map(|cue| place_for(&cue.value, &mut arena)).collect();
        let resources = Vec::with_capacity(table.resources.len());
        let mut store = Self { table, pools, slots, links, resources, cues, dt: None, arena };
        for resource in table.resources {
            let place = place_for(&resource.value, &mut store.arena);
            // SAFETY: the place was made for this type.
            unsafe { (resource.default)(place) };
            store.resources.push(place);
        }
        store
    }

    pub(crate) fn arena(&mut self) -> &mut Arena {
        &mut self.arena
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
