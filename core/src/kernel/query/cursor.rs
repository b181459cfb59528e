//! The walk behind every query. It yields each matching object's row once.
//!
//! The matches are a set of numbers: slots, or positions in the leader's pool. A word of that set is
//! the AND of the terms' words, so 64 objects are tried at once. Methods take `WRITE` if the rows are to
//! be borrowed mutably, and then mark the watched values.

use core::marker::PhantomData;
use core::ops::Range;

use super::plan::Plan;
use super::scan::{Match, Scan};
use super::terms::RegisteredIn;
use crate::kernel::bits::{BitSet, Ones, ones};
use crate::kernel::pool::Pool;
use crate::kernel::table::Registry;
use crate::kernel::{Handle, Invariant, Slots, View};

/// The objects that match a query.
struct Matches<'w, R, Terms>(Scan<'w, R>, Invariant<Terms>);

impl<R, Terms> Clone for Matches<'_, R, Terms> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<'w, R: Registry, Terms: RegisteredIn<R>> Matches<'w, R, Terms> {
    const PLAN: &'static Plan = &Plan::new(&R::__LAYOUT.table, &Terms::__SHAPE, Terms::__SETTINGS);
    const IS_LED: bool = Self::PLAN.leader != Plan::NO_LEADER;

    #[inline(always)]
    fn new(view: View<'w, R>) -> Self {
        Terms::__verify();
        Self(Scan::new(view), PhantomData)
    }

    #[inline(always)]
    fn leader(&self) -> Option<Pool<'w>> {
        if Self::IS_LED { Some(self.0.pools.get(Self::PLAN.leader)) } else { None }
    }

    /// Those of a word's slots `among` that match, if they have the plan's leader.
    #[inline(always)]
    fn slots(&self, plan: &Plan, word: usize, among: u64) -> u64 {
        let bits = Terms::__matching(&self.0, plan, word, among);
        if const { Self::PLAN.requires_any } {
            return bits;
        }
        self.0.slots.living_among(word, bits, if plan.skips_stopped { Slots::STOPPED } else { 0 })
    }

    /// The object that a member stands for. With `WRITE` it marks `marked` values from that one's on.
    ///
    /// # Safety
    /// The number is a member, and with `WRITE` its values may be borrowed mutably. If `marked` is more
    /// than 1, so are that many from it on, and the plan marks in step.
    #[inline(always)]
    unsafe fn reach<const WRITE: bool>(&self, number: usize, marked: usize) -> Match {
        let mut found = Match { slot: number, position: number };
        // SAFETY: a member is a slot that matches, or the leader's position of one.
        unsafe {
            if Self::IS_LED
                && let Some(leader) = self.leader()
            {
                found.slot = leader.slot(number);
            }
            if const { WRITE && Self::PLAN.marks } && marked != 0 {
                Terms::__mark(&self.0, Self::PLAN, found, marked);
            }
        }
        found
    }

    /// # Safety
    /// As for [`reach`](Self::reach).
    #[inline(always)]
    unsafe fn row<const WRITE: bool>(&self, number: usize, marked: usize) -> Terms::Row {
        // SAFETY: a member is alive and meets the terms.
        unsafe { Terms::__row(&self.0, Self::PLAN, self.reach::<WRITE>(number, marked)) }
    }
}

impl<R: Registry, Terms: RegisteredIn<R>> BitSet for Matches<'_, R, Terms> {
    #[inline(always)]
    fn summary(&self, block: usize) -> u64 {
        if Self::IS_LED { u64::MAX } else { Terms::__summary(&self.0, block) }
    }

    #[inline(always)]
    fn word(&self, word: usize, among: u64) -> u64 {
        let plan = Self::PLAN;
        let Some(leader) = self.leader() else { return self.slots(plan, word, among) };
        let mut bits = self.0.unhidden(plan, (leader, plan.borrows_leader), word, among);
        if const { Self::PLAN.is_join } {
            for position in ones(word, bits) {
                let matches = |slot: usize| self.slots(plan, slot / 64, 1 << (slot % 64)) != 0;
                bits ^= u64::from(!leader.owner(position).is_some_and(matches)) << (position % 64);
            }
        }
        bits
    }
}

pub(super) struct Cursor<'w, R, Terms>(Ones<Matches<'w, R, Terms>>);

impl<R, Terms> Clone for Cursor<'_, R, Terms> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<'w, R: Registry, Terms: RegisteredIn<R>> Cursor<'w, R, Terms> {
    pub(super) const PLAN: &'static Plan = Matches::<R, Terms>::PLAN;

    #[inline(always)]
    pub(super) fn new(view: View<'w, R>) -> Self {
        let matches = Matches::new(view);
        let end = match matches.leader() {
            Some(leader) => leader.len(),
            None => view.untyped.slots.used(),
        };
        Self(Ones::new(matches, 0..end))
    }

    /// The row of one object. Any handle will do.
    #[inline(always)]
    pub(super) fn find<const WRITE: bool>(view: View<'w, R>, handle: Handle) -> Option<Terms::Row> {
        let (matches, slot) = (Matches::<R, Terms>::new(view), handle.index());
        let plan = const { &Plan { ..*Self::PLAN }.without_leader() };
        // SAFETY: the row is made only if the object is alive and matches.
        unsafe {
            if !matches.0.slots.contains(handle)
                || matches.slots(plan, slot / 64, 1 << (slot % 64)) == 0
            {
                return None;
            }
            let found = Match { slot, position: slot };
            if const { WRITE && Self::PLAN.marks } {
                Terms::__mark(&matches.0, plan, found, 1);
            }
            Some(Terms::__row(&matches.0, plan, found))
        }
    }

    /// No more objects match.
    pub(super) fn most(&self) -> usize {
        self.0.range().len()
    }

    pub(super) fn is_empty(&mut self) -> bool {
        self.0.next().is_none()
    }

    /// How many matches are left. It counts 64 at a time.
    pub(super) fn count(self) -> usize {
        self.0.count()
    }

    /// Takes the next matches, `count` at most, as a walk of their own.
    #[cfg(feature = "rayon")]
    pub(super) fn split_off(&mut self, count: usize) -> Option<Self> {
        let first = self.0.next()?;
        let last = if count > 1 { self.0.nth(count - 2) } else { Some(first) };
        let end = last.map_or(self.0.range().end, |last| last + 1);
        Some(Self(Ones::new(self.0.set.clone(), first..end)))
    }

    /// # Safety
    /// With `WRITE`, the walk's values may be borrowed mutably.
    #[inline(always)]
    pub(super) unsafe fn next<const WRITE: bool>(&mut self) -> Option<Terms::Row> {
        match self.0.next() {
            // SAFETY: the number is a member.
            Some(number) => Some(unsafe { self.0.set.row::<WRITE>(number, 1) }),
            None => None,
        }
    }

    /// The next row, and how many from it on have their values side by side. `follows` says whether a
    /// row's values come just after that many.
    ///
    /// # Safety
    /// The walk's values may be borrowed mutably.
    #[inline]
    pub(super) unsafe fn next_run(
        &mut self,
        follows: impl Fn(Terms::Row, usize, Terms::Row) -> bool,
    ) -> Option<(Terms::Row, usize)> {
        // SAFETY: the numbers are members, and in step so are the pools that are marked.
        unsafe {
            if const { Self::PLAN.is_in_step } {
                let Range { start, end } = self.0.next_run()?;
                return Some((self.0.set.row::<true>(start, end - start), end - start));
            }
            let (first, mut len) = (self.next::<true>()?, 1);
            while self
                .0
                .peek()
                .is_some_and(|it| follows(first, len, self.0.set.row::<false>(it, 0)))
            {
                self.next::<true>();
                len += 1;
            }
            Some((first, len))
        }
    }

    /// # Safety
    /// As for [`next`](Self::next).
    #[inline(always)]
    pub(super) unsafe fn fold<const WRITE: bool, B>(
        self,
        state: B,
        mut f: impl FnMut(B, Terms::Row) -> B,
    ) -> B {
        let (per_word, per_row) = if const { Self::PLAN.marks_in_step } { (64, 0) } else { (0, 1) };
        // SAFETY: the numbers are members, as are all 64 of a full word, which come in order.
        unsafe {
            self.0.fold_words(
                state,
                #[inline(always)]
                |_| true,
                #[inline(always)]
                |matches, first| matches.row::<WRITE>(first, per_word),
                #[inline(always)]
                |matches, state, number, next| {
                    let row = match next {
                        Some(next) => {
                            let found = matches.reach::<WRITE>(number, per_row);
                            Terms::__next_row(&matches.0, Self::PLAN, found, next)
                        }
                        None => matches.row::<WRITE>(number, 1),
                    };
                    f(state, row)
                },
            )
        }
    }
}
