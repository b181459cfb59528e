//! An object's children, by name and in order.

use alloc::vec::Vec;
use core::ops::Range;

use smol_str::SmolStr;

use super::trie::{Sums, Trie};

#[derive(Clone)]
pub(super) struct Child {
    pub(super) name: SmolStr,
    pub(super) definition: usize,
    rank: isize,
}

/// Each is filed under the number of its name. Cloning takes constant time.
#[derive(Clone, Default)]
pub(super) struct Children {
    by_name: Trie<Child>,
    /// The ranks that have been given out.
    ranks: Range<isize>,
    /// The numbers that a layer has had under `without_children`.
    removed: Trie<()>,
}

impl Children {
    /// Whether no layer has said anything of children.
    pub(super) fn is_untouched(&self) -> bool {
        self.ranks.is_empty() && self.removed.is_empty()
    }

    /// At least as many as there are.
    pub(super) fn bound(&self) -> usize {
        self.ranks.len()
    }

    pub(super) fn get(&self, number: usize) -> Option<&Child> {
        self.by_name.get(number)
    }

    /// A child with a new name comes last.
    pub(super) fn set(&mut self, number: usize, name: SmolStr, definition: usize) {
        let rank = self.get(number).map_or(self.ranks.end, |child| child.rank);
        self.ranks.end = self.ranks.end.max(rank + 1);
        self.by_name.set(number, Some(Child { name, definition, rank }));
    }

    /// False if it wasn't there, and no earlier layer has removed it.
    pub(super) fn remove(&mut self, number: usize) -> bool {
        let is_there = self.get(number).is_some();
        if is_there {
            self.by_name.set(number, None);
        }
        let was_removed = self.removed.get(number).is_some();
        self.removed.set(number, Some(()));
        is_there || was_removed
    }

    /// These and then the `later` ones, at the cost of these. `None` if that isn't the cheaper way,
    /// or if the layers of one would change the children of the other.
    pub(super) fn followed_by(&self, later: &Self) -> Option<Self> {
        if !self.removed.is_empty() || !later.removed.is_empty() || self.bound() > later.bound() {
            return None;
        }
        let mut all = later.clone();
        for (number, child) in self.listed(&Sums::default()).into_iter().rev() {
            if later.get(number).is_some_and(|other| other.definition != child.definition) {
                return None;
            }
            all.ranks.start -= 1;
            all.by_name.set(number, Some(Child { rank: all.ranks.start, ..child.clone() }));
        }
        Some(all)
    }

    /// In order and with their numbers, but for those that are part of any of the `sums`.
    pub(super) fn listed(&self, sums: &Sums) -> Vec<(usize, &Child)> {
        let mut listed = Vec::new();
        self.by_name.for_each(sums, &mut |number, child| listed.push((number, child)));
        listed.sort_unstable_by_key(|(_, child)| child.rank);
        listed
    }

    /// Visits the definitions whose size isn't 0, once [`sum`](Self::sum) has added those up.
    pub(super) fn for_each_counted(&self, sums: &Sums, mut visit: impl FnMut(usize)) {
        self.by_name.for_each_counted(sums, &mut |child| visit(child.definition));
    }

    pub(super) fn sum(&self, sums: &mut Sums, size: impl Fn(usize) -> usize) -> usize {
        self.by_name.sum(sums, &|child| size(child.definition))
    }
}
