//! What each component brings and excludes, once those rules are followed through a whole registry.
//!
//! A constant can't allocate, so all the answers are in one array, with a record for each type that
//! has any: its id, and then two lists, each after its length.
//!
//! ```text
//! id   2 a b   1 c        it brings a and b, and is never beside c
//! ```

use super::{Entry, List};
use crate::kernel::table::{Factory, contains};

impl<R> Entry<R> {
    /// The ids that it requires and those that it excludes. The defaults come last among the first.
    pub(super) const fn rules(&self) -> (&'static [usize], &'static [usize]) {
        let excluded = if let Some(own) = &self.own { own.excluded } else { 0 };
        self.related.split_at(self.related.len().saturating_sub(excluded))
    }

    /// The ids that it requires and doesn't bring, and those that it brings by default.
    pub(super) const fn requirements(&self) -> (&'static [usize], &'static [usize]) {
        let (required, _) = self.rules();
        let defaults = if let Some(own) = &self.own { own.defaults } else { 0 };
        required.split_at(required.len().saturating_sub(defaults))
    }
}

/// The start of the records, and the length of them all.
pub struct Relations<const LEN: usize> {
    /// As many as fit.
    pub records: [usize; LEN],
    /// What `LEN` must be for all to fit.
    pub len: usize,
}

impl<const LEN: usize> Relations<LEN> {
    const fn push(&mut self, mut numbers: &[usize]) {
        while let [number, rest @ ..] = numbers {
            if self.len < LEN {
                self.records[self.len] = *number;
            }
            (self.len, numbers) = (self.len + 1, rest);
        }
    }
}

/// Distinct ids of a registry with `N` components.
struct Ids<const N: usize>([usize; N], usize);

impl<const N: usize> Ids<N> {
    const fn extend(&mut self, mut ids: &[usize]) {
        while let [id, rest @ ..] = ids {
            if !contains(self.0.split_at(self.1).0, *id) {
                (self.0[self.1], self.1) = (*id, self.1 + 1);
            }
            ids = rest;
        }
    }

    /// Moves all but the first to the records.
    const fn finish<const LEN: usize>(&mut self, relations: &mut Relations<LEN>) {
        relations.push(&[self.1 - 1]);
        relations.push(self.0.split_at(self.1).0.split_at(1).1);
        self.1 = 1;
    }
}

impl<R> List<R> {
    /// The records of the `N` components.
    pub const fn relations<const N: usize, const LEN: usize>(self) -> Relations<LEN> {
        let (mut has_record, mut id) = ([false; N], 0);
        while id < N {
            if let Entry { related: [_, ..], own: Some(own), .. } = &self.entries[id] {
                has_record[id] |= own.defaults + own.excluded != 0;
                let mut excluded = self.entries[id].rules().1;
                while let [other, rest @ ..] = excluded {
                    (has_record[*other], excluded) = (true, rest);
                }
            }
            id += 1;
        }
        let (mut relations, mut ids) = (Relations { records: [0; LEN], len: 0 }, Ids([0; N], 1));
        while id > 0 {
            id -= 1;
            if !has_record[id] {
                continue;
            }
            relations.push(&[id]);
            ids.0[0] = id;
            let mut at = 0;
            while at < ids.1 {
                ids.extend(self.entries[ids.0[at]].requirements().1);
                at += 1;
            }
            ids.finish(&mut relations);
            ids.extend(self.entries[id].rules().1);
            let mut other = 0;
            while other < N {
                if has_record[other] && contains(self.entries[other].rules().1, id) {
                    ids.extend(&[other]);
                }
                other += 1;
            }
            ids.finish(&mut relations);
        }
        relations
    }
}

/// Gives each factory what its record says.
pub const fn related<R, const N: usize>(
    mut factories: [Factory<R>; N],
    mut records: &'static [usize],
) -> [Factory<R>; N] {
    while let [id, brought, rest @ ..] = records
        && let (brings, [excluded, rest @ ..]) = rest.split_at(*brought)
    {
        let info = &mut factories[*id].info;
        (info.brings, (info.excludes, records)) = (brings, rest.split_at(*excluded));
    }
    factories
}
