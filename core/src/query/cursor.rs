//! The walk behind every query. It yields each matching object's row once.
#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::ops::Range;
use core::{ptr, slice};

use super::View;
use super::column::{Candidate, Column, Role, Walk};
use super::terms::{Planned, RegisteredIn};
use crate::layout::Registry;
use crate::storage::Handle;
use crate::store::Slots;

pub(super) struct Cursor<'w, R, Terms: RegisteredIn<R>> {
    view: View<'w>,
    columns: Terms::__Columns,
    /// The leading pool's owners.
    owners: *const Handle,
    position: usize,
    /// In a dense walk, the end of the run that is known to hide nothing. Otherwise `end`.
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

    /// # Safety
    /// The store is of the registry `R`.
    #[inline(always)]
    pub(super) unsafe fn new(view: View<'w>) -> Self {
        // SAFETY: the caller's promise.
        let mut columns = unsafe { Terms::__open(view) };
        let (mut leader, mut owners, mut end, mut careful) = (0, ptr::null(), usize::MAX, false);
        Self::each(
            &mut columns,
            // SAFETY: the view borrows the store, and each column comes with its role.
            #[inline(always)]
            |column, role| unsafe {
                careful |= column.hides_any(role);
                if role.required && column.len(role) < end {
                    (leader, owners, end) = (role.unit, column.finder.owners, column.len(role));
                }
            },
        );
        match Self::WALK {
            Walk::Slots => end = view.store.slots.used(),
            Walk::Dense => {}
            Walk::Join => Self::each(
                &mut columns,
                #[inline(always)]
                |column, role| column.leads = role.required && role.unit == leader,
            ),
        }
        let registry = PhantomData;
        Self { view, columns, owners, position: 0, run_end: 0, end, careful, registry }
            .within(0..end)
    }

    #[inline(always)]
    fn each(columns: &mut Terms::__Columns, mut visit: impl FnMut(&mut Column, &'static Role)) {
        Terms::__each::<Terms>(columns, &mut visit);
    }

    /// The positions that are left to try.
    pub(super) fn remaining(&self) -> Range<usize> {
        self.position..self.end
    }

    /// Narrows the walk to a part of [`remaining`](Self::remaining).
    #[inline(always)]
    pub(super) fn within(mut self, range: Range<usize>) -> Self {
        let has_gaps = matches!(Self::WALK, Walk::Dense) && self.careful;
        (self.position, self.end) = (range.start, range.end);
        self.run_end = if has_gaps { range.start } else { range.end };
        self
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
        let plausible = match Self::WALK {
            Walk::Slots => view.store.slots.contains(handle) && Self::admits(view, handle),
            _ => handle.index() < const { R::__LAYOUT.table.objects },
        };
        let candidate = Candidate { handle, position: None, careful: true };
        if !plausible {
            return None;
        }
        // SAFETY: the caller's promise, and the slot is in range.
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
            if self.position >= self.run_end && !self.start_run() {
                return None;
            }
            let position = self.position;
            self.position = position + 1;
            // SAFETY: the run lies in every column, and hides nothing.
            return Some(unsafe { Terms::__row(&self.columns, self.owners, position) });
        }
        while self.position < self.end {
            let position = self.position;
            self.position = position + 1;
            if let Some(row) = self.probe(position, self.careful) {
                return Some(row);
            }
        }
        None
    }

    /// Tries the object at a position before `end`.
    #[inline(always)]
    fn probe(&self, position: usize, careful: bool) -> Option<Terms::Row> {
        let handle = match Self::WALK {
            Walk::Slots => self
                .view
                .store
                .slots
                .occupant(position)
                .filter(|&it| Self::admits(self.view, it))?,
            // SAFETY: `end` is at most the leading pool's length.
            _ => unsafe { *self.owners.add(position) },
        };
        let candidate = Candidate { handle, position: Some(position), careful };
        // SAFETY: the view borrows the store.
        unsafe { Terms::__probe::<Terms>(&self.columns, candidate) }
    }

    /// Moves a dense walk on to its next run, if it has one.
    #[inline(always)]
    fn start_run(&mut self) -> bool {
        if !self.careful {
            return false;
        }
        (self.position, self.run_end) = Self::find_run(self.view, self.run_end, self.end);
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

        let can_slice = Planned::<R, Terms>::STRATEGY.all_required && !self.careful;
        while self.position < self.end {
            let stretch = match Self::WALK {
                Walk::Dense if self.position < self.run_end || self.start_run() => self.run_end,
                Walk::Dense => break,
                Walk::Join if can_slice => self.end.min(self.position + STRETCH),
                _ => self.end,
            };
            let (start, len) = (self.position, stretch - self.position);
            self.position = stretch;
            let slices = match Self::WALK {
                Walk::Dense => self.slices(start, len, false),
                Walk::Join if can_slice => self.slices(start, len, true),
                _ => None,
            };
            if let Some(columns) = slices {
                // SAFETY: `slices` starts each column at this stretch, and saw that it goes on.
                unsafe {
                    let (owners, mut offset) = (self.owners.add(start), 0);
                    while offset < len {
                        state = f(state, Terms::__row(&columns, owners, offset));
                        offset += 1;
                    }
                }
            } else {
                for position in start..stretch {
                    if let Some(row) = self.probe(position, self.careful) {
                        state = f(state, row);
                    }
                }
            }
        }
        state
    }

    /// The columns, moved on to the values of `len` objects from `start`, if those are neighbours
    /// in every pool. Outside a join they always are.
    #[inline(always)]
    fn slices(&self, start: usize, len: usize, is_join: bool) -> Option<Terms::__Columns> {
        // SAFETY: the stretch is within the leading pool.
        let wanted = unsafe { slice::from_raw_parts(self.owners.add(start), len) };
        let (mut columns, mut all_neighbours) = (self.columns, true);
        Self::each(
            &mut columns,
            // SAFETY: the view borrows the store, and `first` is in use.
            #[inline(always)]
            |column, role| unsafe {
                let first = if is_join && !column.leads {
                    column.pool().find_stretch(role.paged, wanted)
                } else {
                    Some(start)
                };
                match first {
                    Some(first) => column.values = column.values.add(first * role.size),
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
