//! The rows of the tree, worked out from a census on the server's thread.
//!
//! The game goes on while a census is taken, so its entries may disagree: a parent may be missing, or
//! siblings may form a ring. Whatever no root leads to is left out until the next census.

use std::collections::BTreeMap;
use std::prelude::rust_2024::*;
use std::vec;

use serde::{Deserialize, Serialize};

use super::game::Relatives;
use crate::kernel::Handle;

/// More ancestors than this are revealed by opening the whole tree, which keeps requests small.
const MAX_OPENED_AT_ONCE: usize = 256;

/// Which objects show their children.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Folding {
    /// Those with at most this many do.
    open_up_to: usize,
    /// What the user has opened or closed, which counts first.
    chosen: BTreeMap<Handle, bool>,
}

impl Folding {
    fn all_open() -> Self {
        Self { open_up_to: Handle::MAX_OBJECTS, chosen: BTreeMap::new() }
    }
}

/// Where an object stands in the outline.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Line {
    pub(super) handle: Handle,
    parent: Option<Handle>,
    depth: usize,
    children: usize,
    open: bool,
}

/// Objects are known by their position in the census.
pub(super) struct Outline {
    census: Vec<Relatives>,
    /// The position of each slot's object.
    positions: Vec<Option<u32>>,
    /// The children of the object at `p`, in order, are `children[starts[p]..starts[p + 1]]`. The
    /// roots come last, as the children of one position past the census.
    children: Vec<usize>,
    starts: Vec<usize>,
}

impl Outline {
    pub(super) fn new(census: Vec<Relatives>) -> Self {
        let mut positions = vec![None; census.last().map_or(0, |last| last.handle.index() + 1)];
        for (position, relatives) in (0..).zip(&census) {
            positions[relatives.handle.index()] = Some(position);
        }
        let mut outline = Self { census, positions, children: Vec::new(), starts: Vec::new() };
        outline.gather_children();
        outline
    }

    /// Opens the object's ancestors.
    pub(super) fn reveal(&self, handle: Handle, folding: &mut Folding) {
        let parent = |&position: &usize| self.position(self.census[position].parent?);
        let lineage = std::iter::successors(self.position(handle), parent);
        let ancestors = lineage.take(self.census.len()).skip(1);
        let closed: Vec<_> = ancestors.filter(|&at| !self.is_open(at, folding)).collect();
        if closed.len() > MAX_OPENED_AT_ONCE {
            *folding = Folding::all_open();
        } else {
            folding.chosen.extend(closed.iter().map(|&at| (self.census[at].handle, true)));
        }
    }

    /// Every row that isn't folded away, from the top.
    pub(super) fn lines(&self, folding: &Folding) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut levels = vec![self.children_of(self.census.len()).iter()];
        while let Some(level) = levels.last_mut() {
            let Some(&position) = level.next() else {
                levels.pop();
                continue;
            };
            let Relatives { handle, parent, .. } = self.census[position];
            let (children, open) = (self.children_of(position), self.is_open(position, folding));
            let depth = levels.len() - 1;
            lines.push(Line { handle, parent, depth, children: children.len(), open });
            if open {
                levels.push(children.iter());
            }
        }
        lines
    }

    fn is_open(&self, position: usize, folding: &Folding) -> bool {
        let chosen = folding.chosen.get(&self.census[position].handle).copied();
        chosen.unwrap_or(self.children_of(position).len() <= folding.open_up_to)
    }

    fn position(&self, handle: Handle) -> Option<usize> {
        let position = (*self.positions.get(handle.index())?)? as usize;
        (self.census[position].handle == handle).then_some(position)
    }

    fn children_of(&self, position: usize) -> &[usize] {
        &self.children[self.starts[position]..self.starts[position + 1]]
    }

    fn gather_children(&mut self) {
        let top = self.census.len();
        let parent = |relatives: &Relatives| {
            relatives.parent.map_or(Some(top), |parent| self.position(parent))
        };
        let parents: Vec<_> = self.census.iter().map(parent).collect();
        // A counting sort by parent. Each family's count goes two places up, so that filling moves
        // its cursor from its own start to the next family's.
        let mut starts = vec![0; top + 3];
        parents.iter().flatten().for_each(|parent| starts[parent + 2] += 1);
        (1..starts.len()).for_each(|position| starts[position] += starts[position - 1]);
        let mut children = vec![0; top];
        for position in self.in_sibling_order() {
            if let Some(parent) = parents[position] {
                children[starts[parent + 1]] = position;
                starts[parent + 1] += 1;
            }
        }
        (self.children, self.starts) = (children, starts);
    }

    /// Every position once, each after its elder siblings.
    fn in_sibling_order(&self) -> Vec<usize> {
        let all = 0..self.census.len();
        let next = |position: usize| self.position(self.census[position].next_sibling?);
        let mut has_elder = vec![false; all.len()];
        all.clone().filter_map(next).for_each(|position| has_elder[position] = true);
        let mut order = Vec::with_capacity(all.len());
        let mut placed = vec![false; all.len()];
        for first in all.clone().filter(|&position| !has_elder[position]).chain(all) {
            let mut cursor = Some(first);
            while let Some(position) = cursor.filter(|&position| !placed[position]) {
                placed[position] = true;
                order.push(position);
                cursor = next(position);
            }
        }
        order
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_census_whose_entries_disagree_shows_what_the_roots_lead_to_once() {
        let handle = |index| Handle::from_parts(index, 1, 0);
        let relatives = |(index, parent, next): (usize, Option<usize>, Option<usize>)| Relatives {
            handle: handle(index).unwrap(),
            parent: parent.and_then(handle),
            next_sibling: next.and_then(handle),
        };
        let ring_of_siblings = [(0, None, None), (1, Some(0), Some(2)), (2, Some(0), Some(1))];
        let ring_of_parents = [(3, Some(4), None), (4, Some(3), None)];
        let orphan = [(5, Some(9), Some(9))];
        let census = ring_of_siblings.into_iter().chain(ring_of_parents).chain(orphan);
        let outline = Outline::new(census.map(relatives).collect());

        let mut folding = Folding::all_open();
        outline.reveal(handle(3).unwrap(), &mut folding);
        let lines = outline.lines(&folding);
        let shown: Vec<_> = lines.iter().map(|line| (line.handle.index(), line.depth)).collect();
        assert_eq!(shown, [(0, 0), (1, 1), (2, 1)]);
    }
}
