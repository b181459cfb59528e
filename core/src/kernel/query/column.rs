//! One pool's share in a query.

use super::strategy::Role;
use crate::kernel::pool::{Blocks, Lengths, Pool};
use crate::kernel::view::Lent;
use crate::kernel::{Flags, Handle};

const NOT_LENT: usize = usize::MAX;

/// An object that a query tries.
#[derive(Clone, Copy)]
pub struct Candidate {
    /// It may be stale or foreign, unless it has a position.
    pub(super) handle: Handle,
    /// Its position in the leading pools, if it was found by walking them.
    pub(super) position: Option<usize>,
    /// Whether any value may be stopped or lent.
    pub(super) may_hide: bool,
}

/// What a loop needs of one pool, copied out so that it can stay in registers.
#[derive(Clone, Copy)]
pub struct Column {
    pub(super) blocks: Blocks,
    lengths: Lengths,
    pub(super) values: *mut u8,
    /// In a watched pool, the position that `values` has moved on to.
    pub(super) first: usize,
    /// The position of the lent value, or `NOT_LENT`.
    lent: usize,
    any_stopped: bool,
    /// An object before this position in the leading pool has the same position here.
    pub(super) aligned: usize,
}

impl Column {
    #[inline(always)]
    pub(super) fn open(blocks: Blocks, pool: Pool<'_>, lent: Lent) -> Self {
        Self {
            blocks,
            lengths: pool.lengths(),
            values: pool.values(),
            first: 0,
            lent: if lent.id == pool.info.id { lent.position } else { NOT_LENT },
            any_stopped: pool.any_stopped(),
            aligned: 0,
        }
    }

    #[inline(always)]
    pub(super) fn hides_any(&self, role: &Role) -> bool {
        (role.skips_stopped && self.any_stopped) | (role.borrows && self.lent != NOT_LENT)
    }

    /// A bit for each hidden value among the 64 from `64 * word`.
    #[inline(always)]
    pub(super) fn hidden(&self, role: &Role, pool: Pool<'_>, word: usize) -> u64 {
        let stopped = if role.skips_stopped { pool.all_flags().1[word] } else { 0 };
        stopped | u64::from(role.borrows && self.lent / 64 == word) << (self.lent % 64)
    }

    /// The position of the candidate's value, unless the query mustn't see it.
    ///
    /// # Safety
    /// The store is still borrowed, `role` is this column's, and the candidate's fields are true.
    #[inline(always)]
    pub(super) unsafe fn locate(&self, role: &Role, candidate: Candidate) -> Option<usize> {
        // SAFETY: the caller's promise, and a position that was found is in use.
        unsafe {
            let pool = Pool::new(self.blocks, &role.info);
            let position = match candidate.position {
                Some(position) if role.always_leads || position < self.aligned => position,
                _ => match pool.probe(self.lengths, candidate.handle) {
                    (position, end) if position < end => position as usize,
                    _ => return None,
                },
            };
            // So the compiler drops the test for `NOT_LENT` in a manager, and that of the row for null.
            core::hint::assert_unchecked(position < Handle::MAX_OBJECTS);
            #[cfg(not(debug_assertions))]
            core::hint::assert_unchecked(!self.values.is_null());
            let hidden = candidate.may_hide
                && ((role.borrows && position == self.lent)
                    || (role.skips_stopped
                        && self.any_stopped
                        && *pool.all_flags().0.get_unchecked(position) & Flags::STOPPED != 0));
            if hidden { None } else { Some(position) }
        }
    }
}
