//! What a query reads to tell which objects match, and where their values are.

use super::plan::Plan;
use crate::kernel::bits::ones;
use crate::kernel::pool::{Base, Pool};
use crate::kernel::table::ComponentInfo;
use crate::kernel::view::Lent;
use crate::kernel::{Flags, Slots, View};

/// The parts of a view that a loop needs, copied out so that they can stay in registers.
#[derive(Clone, Copy)]
pub struct Scan<'w> {
    pub(super) base: Base,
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

impl<'w> Scan<'w> {
    #[inline(always)]
    pub(super) fn new<R>(view: View<'w, R>) -> Self {
        Self { base: view.untyped.base, slots: &view.untyped.slots, lent: view.lent }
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
    ///
    /// # Safety
    /// The info is from the store's table, and the word has a slot below `objects`.
    #[inline(always)]
    pub(super) unsafe fn visible(
        &self,
        plan: &Plan,
        (info, borrows): (&ComponentInfo, bool),
        word: usize,
        among: u64,
    ) -> u64 {
        // SAFETY: the view borrows the store.
        unsafe {
            let pool = Pool::new(self.base, info);
            let present = among & pool.word(word);
            if info.is_direct() {
                return self.unhidden(plan, (pool, borrows), word, present);
            }
            let skips = plan.skips_stopped && pool.any_stopped();
            let lent =
                if borrows && self.lent.id == info.id { Some(self.lent.position) } else { None };
            if skips || lent.is_some() {
                unhidden_slots(pool, skips, lent, word, present)
            } else {
                present
            }
        }
    }
}

/// [`Scan::unhidden`] for the slots of a packed pool, each of which has to be looked up.
///
/// # Safety
/// Those slots have values in the pool.
#[inline(never)]
unsafe fn unhidden_slots(
    pool: Pool<'_>,
    skips_stopped: bool,
    lent: Option<usize>,
    word: usize,
    present: u64,
) -> u64 {
    ones(word, present).fold(present, |bits, slot| {
        // SAFETY: the slot has a value.
        let position = unsafe { pool.position(slot) };
        let is_stopped = skips_stopped && pool.flags(position) & Flags::STOPPED != 0;
        bits ^ u64::from(is_stopped || lent == Some(position)) << (slot % 64)
    })
}
