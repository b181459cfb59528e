//! Kinds that are chosen as the program runs.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::favourites::{FAVOURITES, for_favourites};
use super::members::{Listed, Members};
use crate::kernel::Invariant;
use crate::kernel::bundle::Kinds;
use crate::kernel::table::{Kind, Registry};

/// Distinct kinds that enter together, on an object that has no other member of their chains.
pub(in crate::kernel) struct Selection<R> {
    /// By its place, the depth that goes with a favourite, if it is chosen.
    favourites: [Option<u8>; FAVOURITES],
    others: Vec<(&'static Kind, usize)>,
    registry: Invariant<R>,
}

impl<R: Registry> Selection<R> {
    /// # Panics
    /// Unless the ids ascend.
    pub(in crate::kernel) fn new(ids: &[usize]) -> Self {
        assert!(ids.is_sorted_by(|a, b| a < b));
        let table = &R::__LAYOUT.table;
        let with_depth = |&id: &usize| {
            let kind = &table.components[id];
            let groups = kind.format.chain.map_or(0, |chain| chain.depth);
            (kind, Listed(table, kind).depth(groups, |id| ids.contains(&id)))
        };
        let (mut favourites, mut others) =
            ([None; FAVOURITES], Vec::from_iter(ids.iter().map(with_depth)));
        for_favourites!(|place, It, kind| {
            let at = others.iter().position(|(other, _)| other.id == kind.id);
            favourites[place] = at.map(|at| others.remove(at).1 as u8);
        });
        Self { favourites, others, registry: PhantomData }
    }
}

impl<R: Registry> Kinds for &Selection<R> {
    #[inline(always)]
    fn each(self, mut visit: impl FnMut(&Kind, usize)) {
        for_favourites!(|place, It, kind| if let Some(depth) = self.favourites[place] {
            visit(kind, depth.into());
        });
        for &(kind, depth) in &self.others {
            visit(kind, depth);
        }
    }
}
