//! The walk behind every query. It yields each matching object's row once.
//!
//! Its methods take `WRITE` if the rows are to be borrowed mutably, and then mark the watched values.

use core::ops::Range;

use super::column::{Candidate, Column};
use super::strategy::{Role, Walk};
use super::terms::{Planned, RegisteredIn};
use crate::kernel::memory::CAN_PREFETCH;
use crate::kernel::pool::{Lookahead, Owners, Pool};
use crate::kernel::table::Registry;
use crate::kernel::{Handle, Slots, View};

pub(super) struct Cursor<'w, R, Terms: RegisteredIn<R>> {
    view: View<'w, R>,
    /// In a dense walk they stand at `position`: moving pointers on, rather than indexing, lets the
    /// compiler see a slice of small structs as one run of their fields. In any other walk they stand
    /// at the start of their pools.
    columns: Terms::__Columns,
    /// The leading pool's.
    owners: Owners<'w>,
    /// The index that a join looks ahead in: that of its first flat pool that doesn't lead.
    ahead: Option<Lookahead>,
    position: usize,
    /// Up to here, every object matches and has the same position in every pool.
    run_end: usize,
    end: usize,
    /// Whether the first run is the whole walk. It never changes, so the compiler makes one copy of
    /// the user's loop for each case, and this one is a counted loop that it can vectorize.
    is_one_run: bool,
    /// Whether any value is stopped or lent.
    may_hide: bool,
}

impl<R, Terms: RegisteredIn<R>> Clone for Cursor<'_, R, Terms> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<'w, R: Registry, Terms: RegisteredIn<R>> Cursor<'w, R, Terms> {
    const WALK: Walk = Planned::<R, Terms>::STRATEGY.walk;
    /// A smaller index stays in the cache anyway.
    const PREFETCHES: bool = CAN_PREFETCH && R::__LAYOUT.table.objects >= 1 << 15;
    const HAS_RUNS: bool =
        Planned::<R, Terms>::STRATEGY.all_required && !matches!(Self::WALK, Walk::Slots);
    pub(super) const MARKS: bool = Planned::<R, Terms>::STRATEGY.marks;

    #[inline(always)]
    pub(super) fn new(view: View<'w, R>) -> Self {
        let mut columns = Terms::__open(view);
        let (mut leader, mut end, mut may_hide) = (None, usize::MAX, false);
        Self::each(
            view,
            &mut columns,
            #[inline(always)]
            |column, role, pool| {
                may_hide |= column.hides_any(role);
                let len = match (pool.chain(), role.group) {
                    (Some(chain), Some(level)) => chain.end(level),
                    _ => pool.len(),
                };
                if role.may_lead && len < end {
                    (leader, end) = (Some((pool, role.unit, pool.owners())), len);
                }
            },
        );
        let (owners, mut run_end) = match leader {
            Some((.., owners)) => (owners, if may_hide { 0 } else { end }),
            None => {
                end = view.untyped.slots.used();
                (Owners::NONE, 0)
            }
        };
        let mut ahead = None;
        if let (Walk::Join, Some((leader, unit, _))) = (Self::WALK, leader) {
            Self::each(
                view,
                &mut columns,
                #[inline(always)]
                |column, role, pool| {
                    let leads = role.always_leads || (role.required && role.unit == unit);
                    column.aligned = if leads { usize::MAX } else { pool.shared_front(leader) };
                    run_end = run_end.min(column.aligned);
                    if column.aligned < end && ahead.is_none() {
                        ahead = pool.lookahead();
                    }
                },
            );
        }
        let is_one_run = Self::HAS_RUNS && !may_hide && run_end == end;
        Self { view, columns, owners, ahead, position: 0, run_end, end, is_one_run, may_hide }
    }

    #[inline(always)]
    fn each(
        view: View<'w, R>,
        columns: &mut Terms::__Columns,
        mut visit: impl FnMut(&mut Column, &'static Role, Pool<'w>),
    ) {
        Terms::__each::<Terms>(view, columns, &mut visit);
    }

    /// Visits the columns whose values the walk marks.
    #[inline(always)]
    fn each_marked(
        view: View<'w, R>,
        mut columns: Terms::__Columns,
        mut visit: impl FnMut(&Column, &'static Role, Pool<'w>),
    ) {
        Self::each(
            view,
            &mut columns,
            #[inline(always)]
            |column, role, _| {
                if role.marks {
                    // SAFETY: the view borrows the store. Its own blocks would be loaded again
                    // after each mark.
                    visit(column, role, unsafe { Pool::new(column.blocks, &role.info) });
                }
            },
        );
    }

    /// Readies the present run for [`next`](Self::next) with `WRITE`, which then sets one byte for
    /// each value, so that the loop can still be vectorized.
    ///
    /// # Safety
    /// The walk's values may be borrowed mutably.
    #[inline(always)]
    pub(super) unsafe fn announce_run(&self) {
        if const { Self::MARKS && Self::HAS_RUNS } {
            // SAFETY: the caller's promise, and a run is at the same positions in every pool.
            Self::each_marked(self.view, self.columns, |_, _, pool| unsafe {
                pool.announce::<false>(self.position..self.run_end);
            });
        }
    }

    /// Marks the values of an object that matches.
    ///
    /// # Safety
    /// They may be borrowed mutably, the columns stand at the start, and the candidate's fields are true.
    #[inline(always)]
    unsafe fn mark(view: View<'w, R>, columns: Terms::__Columns, candidate: Candidate) {
        Self::each_marked(
            view,
            columns,
            // SAFETY: the caller's promise.
            #[inline(always)]
            |column, role, pool| unsafe {
                if let Some(position) = column.locate(role, candidate) {
                    pool.mark(position);
                }
            },
        );
    }

    /// The positions that are left to try.
    pub(super) fn remaining(&self) -> Range<usize> {
        self.position..self.end
    }

    /// Narrows a new walk to a part of [`remaining`](Self::remaining).
    #[cfg(feature = "rayon")]
    pub(super) fn within(mut self, Range { start, end }: Range<usize>) -> Self {
        assert!(self.position == 0 && start <= end && end <= self.end);
        if let Walk::Dense = Self::WALK {
            Terms::__skip(&mut self.columns, start);
        }
        Self { position: start, run_end: self.run_end.clamp(start, end), end, ..self }
    }

    pub(super) fn size_hint(&self) -> (usize, Option<usize>) {
        let most = self.remaining().len();
        (if self.is_one_run { most } else { 0 }, Some(most))
    }

    /// The row of one object. Any handle will do.
    #[inline(always)]
    pub(super) fn find<const WRITE: bool>(view: View<'w, R>, handle: Handle) -> Option<Terms::Row> {
        if matches!(Self::WALK, Walk::Slots)
            && !(view.untyped.slots.contains(handle) && Self::admits(view, handle))
        {
            return None;
        }
        let candidate = Candidate { handle, position: None, may_hide: true };
        // SAFETY: the view borrows the store.
        unsafe {
            let columns = Terms::__open(view);
            let row = Terms::__probe::<Terms>(&columns, candidate);
            if const { WRITE && Self::MARKS } && row.is_some() {
                Self::mark(view, columns, candidate);
            }
            row
        }
    }

    /// Whether a query that requires no component visits this living object.
    #[inline(always)]
    fn admits(view: View<'_, R>, handle: Handle) -> bool {
        !(Planned::<R, Terms>::STRATEGY.skips_stopped
            && view.untyped.slots.is(handle.index(), Slots::STOPPED))
    }

    #[inline(always)]
    pub(super) fn next<const WRITE: bool>(&mut self) -> Option<Terms::Row> {
        if Self::HAS_RUNS && (self.position < self.run_end || self.start_run::<WRITE>()) {
            let position = self.position;
            self.position = position + 1;
            // SAFETY: the position lies in a run, which is in every column and hides nothing.
            return Some(unsafe {
                if const { WRITE && Self::MARKS } {
                    Self::each_marked(
                        self.view,
                        self.columns,
                        #[inline(always)]
                        |_, _, pool| *pool.first_mark().add(position) = 1,
                    );
                }
                match Self::WALK {
                    Walk::Dense => {
                        let row = Terms::__row(&self.columns, 0, &self.owners, position);
                        Terms::__skip(&mut self.columns, 1);
                        row
                    }
                    _ => Terms::__row(&self.columns, position, &self.owners, position),
                }
            });
        }
        if matches!(Self::WALK, Walk::Dense) || self.is_one_run {
            return None;
        }
        while let Some(row) = self.probe::<WRITE>() {
            if let Some(row) = row {
                return Some(row);
            }
        }
        None
    }

    /// Tries the next object. The outer `None` is the end of the walk.
    #[inline(always)]
    fn probe<const WRITE: bool>(&mut self) -> Option<Option<Terms::Row>> {
        /// How many objects ahead a join fetches its index.
        const DISTANCE: usize = 16;

        let position = self.position;
        if position >= self.end {
            return None;
        }
        self.position = position + 1;
        // SAFETY: the view borrows the store, and `end` is at most the leading pool's length.
        unsafe {
            let handle = match Self::WALK {
                Walk::Slots => match self.view.untyped.slots.occupant(position) {
                    Some(handle) if Self::admits(self.view, handle) => handle,
                    _ => return Some(None),
                },
                _ => self.owners.get_unchecked(position),
            };
            if Self::PREFETCHES
                && let Some(ahead) = self.ahead
                && position + DISTANCE < self.end
            {
                ahead.prefetch(self.owners.get_unchecked(position + DISTANCE));
            }
            let candidate = Candidate { handle, position: Some(position), may_hide: self.may_hide };
            let row = Terms::__probe::<Terms>(&self.columns, candidate);
            if const { WRITE && Self::MARKS } && row.is_some() {
                Self::mark(self.view, self.columns, candidate);
            }
            Some(row)
        }
    }

    /// Moves a dense walk on to its next run, if it has one.
    #[inline(always)]
    fn start_run<const WRITE: bool>(&mut self) -> bool {
        if !matches!(Self::WALK, Walk::Dense) || !self.may_hide {
            return false;
        }
        let from = self.position;
        (self.position, self.run_end) = Self::find_run(self.view, from, self.end);
        Terms::__skip(&mut self.columns, self.position - from);
        if WRITE {
            // SAFETY: the caller asked to write.
            unsafe { self.announce_run() };
        }
        self.position < self.run_end
    }

    /// It takes no reference to the cursor, which can then live in registers.
    #[inline(never)]
    fn find_run(view: View<'w, R>, from: usize, end: usize) -> (usize, usize) {
        let mut columns = Terms::__open(view);
        let mut hidden = |word| {
            let mut bits = 0;
            Self::each(view, &mut columns, |column, role, pool| {
                bits |= column.hidden(role, pool, word)
            });
            bits
        };
        let start = first_set_bit(from, end, |word| !hidden(word));
        (start, first_set_bit(start, end, hidden))
    }

    #[inline(always)]
    pub(super) fn fold<const WRITE: bool, B>(
        mut self,
        mut state: B,
        mut f: impl FnMut(B, Terms::Row) -> B,
    ) -> B {
        while Self::HAS_RUNS && self.position < self.end {
            let in_run = self.position < self.run_end || self.start_run::<false>();
            let slices = match Self::WALK {
                Walk::Dense if in_run => Some((self.columns, self.run_end)),
                Walk::Join if !self.may_hide => self.slices(in_run),
                _ => None,
            };
            let Some((mut columns, end)) = slices else { break };
            if const { WRITE && Self::MARKS } {
                // SAFETY: the columns stand at the stretch, all of which is handed out.
                Self::each_marked(self.view, columns, |&Column { first, .. }, _, pool| unsafe {
                    pool.announce::<true>(first..first + (end - self.position));
                });
            }
            while self.position != end {
                // SAFETY: the columns stand at this position, and go on for the whole stretch.
                let row = unsafe { Terms::__row(&columns, 0, &self.owners, self.position) };
                Terms::__skip(&mut columns, 1);
                state = f(state, row);
                self.position += 1;
            }
            if let Walk::Dense = Self::WALK {
                self.columns = columns;
            }
        }
        // A loop of its own, so that the compiler makes a copy of it for each pool that may lead.
        while !matches!(Self::WALK, Walk::Dense)
            && let Some(row) = self.probe::<WRITE>()
        {
            if let Some(row) = row {
                state = f(state, row);
            }
        }
        state
    }

    /// The columns, moved on to the values of the next objects, if those are neighbours in every
    /// pool, and the position where that stretch ends. In a run they always are.
    #[inline(always)]
    fn slices(&self, in_run: bool) -> Option<(Terms::__Columns, usize)> {
        /// Long enough to vectorize, and short enough to be common in a pool that was aligned.
        const STRETCH: usize = 128;

        let (start, owners) = (self.position, self.owners.from(self.position));
        let wanted = &owners[..owners.len().min(STRETCH).min(self.end - start)];
        let end = if in_run { self.run_end } else { start + wanted.len() };
        let (mut columns, mut all_neighbours) = (self.columns, true);
        Self::each(
            self.view,
            &mut columns,
            #[inline(always)]
            |column, role, pool| {
                let first =
                    if end <= column.aligned { Some(start) } else { pool.find_stretch(wanted) };
                match first {
                    Some(first) => {
                        column.values = column.values.wrapping_add(first * role.info.value.size);
                        column.first = first;
                    }
                    None => all_neighbours = false,
                }
            },
        );
        all_neighbours.then_some((columns, end))
    }
}

/// The first position from `from` whose bit is set, or `end`.
#[inline(always)]
fn first_set_bit(mut from: usize, end: usize, mut word: impl FnMut(usize) -> u64) -> usize {
    while from < end {
        let bits = word(from / 64) >> (from % 64);
        if bits != 0 {
            return end.min(from + bits.trailing_zeros() as usize);
        }
        from = (from | 63) + 1;
    }
    end
}
