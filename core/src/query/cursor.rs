//! The walk behind every query. It yields each matching object's row once.
#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::ops::Range;
use core::{ptr, slice};

use super::View;
use super::column::{Candidate, Column, Role, Walk};
use super::terms::{Planned, RegisteredIn};
use crate::layout::Registry;
use crate::storage::{CAN_PREFETCH, Handle, Lookahead, Pool};
use crate::store::Slots;

pub(super) struct Cursor<'w, R, Terms: RegisteredIn<R>> {
    view: View<'w>,
    /// In a dense walk they stand at `position`. In any other, at the start of their pools.
    columns: Terms::__Columns,
    /// The leading pool's owners.
    owners: *const Handle,
    /// The index that a join looks ahead in: that of its first flat pool that doesn't lead.
    ahead: Lookahead,
    position: usize,
    /// Up to here, every object matches and has the same place in every pool.
    run_end: usize,
    end: usize,
    /// Whether any value is stopped or lent. It never changes, so the compiler makes one copy of
    /// the user's loop for each case, and the usual one is a counted loop that it can vectorize.
    careful: bool,
    registry: PhantomData<fn(R) -> R>,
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

    /// # Safety
    /// The store is of the registry `R`.
    #[inline(always)]
    pub(super) unsafe fn new(view: View<'w>) -> Self {
        // SAFETY: the caller's promise.
        let mut columns = unsafe { Terms::__open(view) };
        let (mut leader, mut end, mut careful) = (None, usize::MAX, false);
        Self::each(
            &mut columns,
            // SAFETY: the view borrows the store, and each column comes with its role.
            #[inline(always)]
            |column, role| unsafe {
                careful |= column.hides_any(role);
                if role.required && column.len(role) < end {
                    (leader, end) = (Some((*column, role.id, role.unit)), column.len(role));
                }
            },
        );
        let (owners, mut run_end) = match leader {
            Some((column, ..)) => (column.finder.owners, if careful { 0 } else { end }),
            None => {
                end = view.store.slots.used();
                (ptr::null(), 0)
            }
        };
        let mut ahead = Lookahead::NOWHERE;
        if let (Walk::Join, Some((leader, id, unit))) = (Self::WALK, leader) {
            Self::each(
                &mut columns,
                #[inline(always)]
                |column, role| {
                    column.leads = role.required && role.unit == unit;
                    if !column.leads {
                        if !role.format.paged {
                            ahead.or_in(&column.finder);
                        }
                        // SAFETY: the view borrows the store.
                        let pools = unsafe { ((leader.pool(), id), (column.pool(), role.id)) };
                        run_end = run_end.min(Pool::shared_front(pools.0, pools.1));
                    }
                },
            );
        }
        Self {
            view,
            columns,
            owners,
            ahead,
            position: 0,
            run_end,
            end,
            careful,
            registry: PhantomData,
        }
    }

    #[inline(always)]
    fn each(columns: &mut Terms::__Columns, mut visit: impl FnMut(&mut Column, &'static Role)) {
        Terms::__each::<Terms>(columns, &mut visit);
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
            // SAFETY: the start is within every column.
            unsafe { Terms::__skip(&mut self.columns, start) };
        }
        Self { position: start, run_end: self.run_end.clamp(start, end), end, ..self }
    }

    pub(super) fn size_hint(&self) -> (usize, Option<usize>) {
        let most = self.remaining().len();
        (if matches!(Self::WALK, Walk::Dense) && !self.careful { most } else { 0 }, Some(most))
    }

    /// The row of one object. Any handle will do.
    ///
    /// # Safety
    /// The store is of the registry `R`.
    #[inline(always)]
    pub(super) unsafe fn find(view: View<'w>, handle: Handle) -> Option<Terms::Row> {
        if matches!(Self::WALK, Walk::Slots)
            && !(view.store.slots.contains(handle) && Self::admits(view, handle))
        {
            return None;
        }
        let candidate = Candidate { handle, position: None, careful: true };
        // SAFETY: the caller's promise.
        unsafe { Terms::__probe::<Terms>(&Terms::__open(view), candidate) }
    }

    /// Whether a query that requires no component visits this living object.
    #[inline(always)]
    fn admits(view: View<'_>, handle: Handle) -> bool {
        !(Planned::<R, Terms>::STRATEGY.skips_stopped
            && view.store.slots.is(handle.index(), Slots::STOPPED))
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<Terms::Row> {
        if let Walk::Dense = Self::WALK {
            if self.position == self.run_end && !self.start_run() {
                return None;
            }
            self.position += 1;
            // SAFETY: the columns stand at this position, which lies in a run.
            return Some(unsafe {
                Self::step(&mut self.columns, self.owners.add(self.position - 1))
            });
        }
        if Self::HAS_RUNS && self.position < self.run_end {
            self.position += 1;
            // SAFETY: the run lies in every column, and hides nothing.
            return Some(unsafe { Terms::__row(&self.columns, self.owners, self.position - 1) });
        }
        while self.position < self.end {
            let position = self.position;
            self.position = position + 1;
            if let Some(row) = self.probe(position) {
                return Some(row);
            }
        }
        None
    }

    /// Takes the row that the columns stand at. Moving pointers on, rather than indexing, lets the
    /// compiler see a slice of small structs as one run of their fields.
    ///
    /// # Safety
    /// Each column stands at a value of the object that `owner` points to.
    #[inline(always)]
    unsafe fn step(columns: &mut Terms::__Columns, owner: *const Handle) -> Terms::Row {
        // SAFETY: the caller's promise.
        unsafe {
            let row = Terms::__row(columns, owner, 0);
            Terms::__skip(columns, 1);
            row
        }
    }

    /// Tries the object at a position before `end`.
    #[inline(always)]
    fn probe(&self, position: usize) -> Option<Terms::Row> {
        let handle = match Self::WALK {
            Walk::Slots => self
                .view
                .store
                .slots
                .occupant(position)
                .filter(|&it| Self::admits(self.view, it))?,
            // SAFETY: `end` is at most the leading pool's length.
            _ => unsafe {
                if Self::PREFETCHES {
                    self.ahead.prefetch(self.owners.add(position));
                }
                *self.owners.add(position)
            },
        };
        let candidate = Candidate { handle, position: Some(position), careful: self.careful };
        // SAFETY: the view borrows the store.
        unsafe { Terms::__probe::<Terms>(&self.columns, candidate) }
    }

    /// Moves a dense walk on to its next run, if it has one.
    #[inline(always)]
    fn start_run(&mut self) -> bool {
        if !matches!(Self::WALK, Walk::Dense) || !self.careful {
            return false;
        }
        let from = self.position;
        (self.position, self.run_end) = Self::find_run(self.view, from, self.end);
        // SAFETY: the new position is at most `end`.
        unsafe { Terms::__skip(&mut self.columns, self.position - from) };
        self.position < self.run_end
    }

    /// It takes no reference to the cursor, which can then live in registers.
    #[inline(never)]
    fn find_run(view: View<'_>, from: usize, end: usize) -> (usize, usize) {
        // SAFETY: the view is a cursor's.
        let mut columns = unsafe { Terms::__open(view) };
        let mut hidden = |word| {
            let mut bits = 0;
            // SAFETY: the view borrows the store, and each column comes with its role.
            Self::each(&mut columns, |column, role| bits |= unsafe { column.hidden(role, word) });
            bits
        };
        let start = first_set_bit(from, end, |word| !hidden(word));
        (start, first_set_bit(start, end, hidden))
    }

    #[inline(always)]
    pub(super) fn fold<B>(mut self, mut state: B, mut f: impl FnMut(B, Terms::Row) -> B) -> B {
        /// Long enough to vectorize, and short enough to be common in a pool that was aligned.
        const STRETCH: usize = 128;

        while Self::HAS_RUNS && self.position < self.end {
            let in_run = self.position < self.run_end || self.start_run();
            let start = self.position;
            let len = if in_run { self.run_end - start } else { STRETCH.min(self.end - start) };
            let slices = match Self::WALK {
                Walk::Dense if in_run => Some(self.columns),
                Walk::Join if !self.careful => self.slices(start, len, !in_run),
                _ => None,
            };
            let Some(mut columns) = slices else { break };
            while self.position != start + len {
                // SAFETY: the columns stand at this position, and go on for the whole stretch.
                state =
                    f(state, unsafe { Self::step(&mut columns, self.owners.add(self.position)) });
                self.position += 1;
            }
            if let Walk::Dense = Self::WALK {
                self.columns = columns;
            }
        }
        // A loop of its own, so that the compiler makes a copy of it for each pool that may lead.
        while !matches!(Self::WALK, Walk::Dense) && self.position < self.end {
            if let Some(row) = self.probe(self.position) {
                state = f(state, row);
            }
            self.position += 1;
        }
        state
    }

    /// The columns, moved on to the values of a stretch of objects, if those are neighbours
    /// in every pool. In a run they always are.
    #[inline(always)]
    fn slices(&self, start: usize, len: usize, must_check: bool) -> Option<Terms::__Columns> {
        // SAFETY: the stretch is within the leading pool.
        let wanted = unsafe { slice::from_raw_parts(self.owners.add(start), len) };
        let (mut columns, mut all_neighbours) = (self.columns, true);
        Self::each(
            &mut columns,
            // SAFETY: the view borrows the store, and `first` is in use.
            #[inline(always)]
            |column, role| unsafe {
                let first = if must_check && !column.leads {
                    column.pool().find_stretch(&role.format, wanted)
                } else {
                    Some(start)
                };
                match first {
                    Some(first) => {
                        column.values = column.values.add(first * role.format.value.size)
                    }
                    None => all_neighbours = false,
                }
            },
        );
        all_neighbours.then_some(columns)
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
