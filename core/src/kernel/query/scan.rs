//! What a query reads to tell which objects match, and where their values are.

use super::plan::Plan;
use crate::kernel::pool::{Pool, Pools};
use crate::kernel::table::Registry;
use crate::kernel::view::Lent;
use crate::kernel::{Slots, View};

/// The parts of a view that a loop needs, copied out so that they can stay in registers.
pub struct Scan<'w, R> {
    pub(super) pools: Pools<'w, R>,
    pub(super) slots: &'w Slots,
    lent: Lent,
}

/// An object that matches.
#[derive(Clone, Copy)]
pub struct Match {
    pub(super) slot: usize,
    /// Its position in the leader's pool, if the plan has a leader.
    pub(super) position: usize,
}

impl<R> Clone for Scan<'_, R> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<'w, R> Scan<'w, R> {
    #[inline(always)]
    pub(super) fn new(view: View<'w, R>) -> Self
    where
        R: Registry,
    {
        Self { pools: view.pools(), slots: view.slots(), lent: view.lent }
    }

    /// Those of a word's positions `among` whose values are neither stopped nor lent, as far as the
    /// query cares.
    #[inline(always)]
    pub(super) fn unhidden(
        &self,
        plan: &Plan,
        (pool, borrows): (Pool<'_>, bool),
        word: usize,
        mut among: u64,
    ) -> u64 {
        if plan.skips_stopped && pool.any_stopped() {
            among &= !pool.stopped(word);
        }
        if borrows && self.lent.id == pool.info.id && self.lent.position / 64 == word {
            among &= !(1 << (self.lent.position % 64));
        }
        among
    }

    /// Those of a word's slots `among` that have a value that the query may see.
    #[inline(always)]
    pub(super) fn visible(
        &self,
        plan: &Plan,
        (pool, borrows): (Pool<'_>, bool),
        word: usize,
        among: u64,
    ) -> u64 {
        let present = among & pool.word(word);
        if pool.info.is_direct() {
            return self.unhidden(plan, (pool, borrows), word, present);
        } else if !(plan.skips_stopped && pool.any_stopped()
            || borrows && self.lent.id == pool.info.id)
        {
            return present;
        }
        pool.keep_slots(word, present, |position| {
            self.unhidden(plan, (pool, borrows), position / 64, 1 << (position % 64)) != 0
        })
    }
}
