//! One pool's part in a query.
#![allow(unsafe_code)]

use core::ptr;

use super::View;
use crate::layout::{Kind, Table};
use crate::storage::{Finder, Flags, Format, Handle, Pool};
use crate::store::{Access, Presence, Shape, Term};

const NOT_LENT: usize = usize::MAX;

/// How a query finds its objects. It is decided at compile time.
#[derive(Clone, Copy)]
pub(super) enum Walk {
    /// Nothing is required, so every slot is tried.
    Slots,
    /// One type or one group and nothing else: the same range of each pool.
    Dense,
    /// The shortest required pool or group leads, and the other terms are looked up.
    Join,
}

/// What is known of a whole query at compile time.
pub struct Strategy {
    pub(super) walk: Walk,
    /// Whether only one pool or group could lead.
    one_leader: bool,
    /// Whether every term is required, so that neighbours in all the pools can go as slices.
    pub(super) all_required: bool,
    pub(super) skips_stopped: bool,
}

impl Strategy {
    pub(super) const fn new(table: &Table, shape: &Shape, includes_stopped: bool) -> Self {
        let (mut first, mut one_leader, mut all_required) = (None, true, true);
        let mut at = 0;
        while at < shape.len() {
            let term = shape.get(at);
            all_required &= term.is_required();
            if term.is_required() {
                let unit = unit(table, shape, term.id);
                match first {
                    None => first = Some(unit),
                    Some(first) => one_leader &= first == unit,
                }
            }
            at += 1;
        }
        let walk = match first {
            None => Walk::Slots,
            Some(_) if one_leader && all_required => Walk::Dense,
            Some(_) => Walk::Join,
        };
        Self { walk, one_leader, all_required, skips_stopped: !includes_stopped }
    }
}

/// Names the pools that move in step with this one: its group, if the query requires all of it.
const fn unit(table: &Table, shape: &Shape, id: usize) -> usize {
    let group = table.components[id].group;
    if shape.covers(group) { group[0] } else { id }
}

/// What is known of one term at compile time.
pub struct Role {
    pub(super) id: usize,
    pub(super) unit: usize,
    pub(super) required: bool,
    pub(super) format: Format,
    in_group: bool,
    always_leads: bool,
    borrows: bool,
    skips_stopped: bool,
}

impl Role {
    pub(super) const fn new(table: &Table, term: Term, shape: &Shape, whole: &Strategy) -> Self {
        let kind = &table.components[term.id];
        Self {
            id: term.id,
            unit: unit(table, shape, term.id),
            required: term.is_required(),
            format: kind.format,
            in_group: shape.covers(kind.group),
            always_leads: term.is_required() && whole.one_leader,
            borrows: !matches!(term.access, Access::None),
            skips_stopped: whole.skips_stopped && !matches!(term.presence, Presence::Excluded),
        }
    }
}

/// An object that a query tries.
#[derive(Clone, Copy)]
pub struct Candidate {
    /// It may be stale or foreign, unless it has a position.
    pub(super) handle: Handle,
    /// Its dense index in the leading pools, if it was found by walking them.
    pub(super) position: Option<usize>,
    /// Whether any value may be stopped or lent.
    pub(super) careful: bool,
}

/// What a loop needs of one pool, copied out so that it can stay in registers.
///
/// Its methods are `unsafe` because the store must still be borrowed, and `role` must be this
/// column's.
#[derive(Clone, Copy)]
pub struct Column {
    pool: *const Pool,
    pub(super) values: *mut u8,
    pub(super) finder: Finder,
    /// The dense index of the lent value, or `NOT_LENT`.
    lent: usize,
    /// The pool's flags, or null if none of its values is stopped.
    flags: *const u8,
    pub(super) leads: bool,
}

impl Column {
    /// # Safety
    /// `kind` is from the store's table.
    #[inline(always)]
    pub(super) unsafe fn open(view: View<'_>, kind: &Kind) -> Self {
        // SAFETY: the caller's promise.
        let pool = unsafe { view.store.pool_of(kind) };
        let lent = if view.lent.id == kind.id { view.lent.dense } else { NOT_LENT };
        let flags = if pool.flags.any_stopped() { pool.flags.bytes() } else { ptr::null() };
        Self { pool, values: pool.values(), finder: pool.finder(), lent, flags, leads: false }
    }

    #[inline(always)]
    pub(super) unsafe fn pool(&self) -> &Pool {
        // SAFETY: the store is still borrowed.
        unsafe { &*self.pool }
    }

    /// How many objects the query would try if this column led.
    #[inline(always)]
    pub(super) unsafe fn len(&self, role: &Role) -> usize {
        // SAFETY: the caller's promise.
        let pool = unsafe { self.pool() };
        if role.in_group { pool.grouped() } else { pool.len() }
    }

    #[inline(always)]
    pub(super) fn hides_any(&self, role: &Role) -> bool {
        (role.skips_stopped && !self.flags.is_null()) | (role.borrows && self.lent != NOT_LENT)
    }

    /// A bit for each hidden value among the 64 from `64 * word`.
    #[inline(always)]
    pub(super) unsafe fn hidden(&self, role: &Role, word: usize) -> u64 {
        // SAFETY: the caller's promise.
        let flags = unsafe { &self.pool().flags };
        let stopped = if role.skips_stopped { flags.stopped_word(word) } else { 0 };
        stopped | u64::from(role.borrows && self.lent / 64 == word) << (self.lent % 64)
    }

    /// The dense index of the candidate's value, unless the query mustn't see it.
    #[inline(always)]
    pub(super) unsafe fn locate(&self, role: &Role, candidate: Candidate) -> Option<usize> {
        // SAFETY: the caller's promise.
        unsafe {
            let dense = match candidate.position {
                Some(position) if role.always_leads || (role.required && self.leads) => position,
                _ => self.finder.find(&role.format, candidate.handle)?,
            };
            // Tells the compiler that no value is `NOT_LENT`, so that it drops the test for a manager.
            core::hint::assert_unchecked(dense < Handle::MAX_OBJECTS);
            let hidden = candidate.careful
                && ((role.borrows && dense == self.lent)
                    || (role.skips_stopped
                        && !self.flags.is_null()
                        && *self.flags.add(dense) & Flags::STOPPED != 0));
            if hidden { None } else { Some(dense) }
        }
    }
}
