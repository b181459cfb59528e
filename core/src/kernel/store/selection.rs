//! Types that are chosen as the program runs.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::favourites::{FAVOURITES, for_favourites};
use super::members::{Listed, Members};
use crate::kernel::Invariant;
use crate::kernel::bundle::Infos;
use crate::kernel::table::{ComponentInfo, Registry};

/// Distinct types that enter together, on an object that has no other member of their chains.
pub(in crate::kernel) struct Selection<R> {
    /// By its place, the depth that goes with a favourite, if it is chosen.
    favourites: [Option<u8>; FAVOURITES],
    others: Vec<(&'static ComponentInfo, usize)>,
    registry: Invariant<R>,
}

impl<R: Registry> Selection<R> {
    /// # Panics
    /// Unless the ids ascend.
    pub(in crate::kernel) fn new(ids: &[usize]) -> Self {
        assert!(ids.is_sorted_by(|a, b| a < b));
        let table = &R::__LAYOUT.table;
        let with_depth = |&id: &usize| {
            let info = &table.components[id];
            let groups = info.format.chain.map_or(0, |chain| chain.depth);
            (info, Listed(table, info).depth(groups, |id| ids.contains(&id)))
        };
        let (mut favourites, mut others) =
            ([None; FAVOURITES], Vec::from_iter(ids.iter().map(with_depth)));
        for_favourites!(|place, It, info| {
            let at = others.iter().position(|(other, _)| other.id == info.id);
            favourites[place] = at.map(|at| others.remove(at).1 as u8);
        });
        Self { favourites, others, registry: PhantomData }
    }
}

impl<R: Registry> Infos for &Selection<R> {
    #[inline(always)]
    fn each(self, mut visit: impl FnMut(&ComponentInfo, usize)) {
        for_favourites!(|place, It, info| if let Some(depth) = self.favourites[place] {
            visit(info, depth.into());
        });
        for &(info, depth) in &self.others {
            visit(info, depth);
        }
    }
}
