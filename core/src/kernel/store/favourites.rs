//! Code of their own for a few components, in the changes that learn their types as they run.
//!
//! A change is much faster when its type is a constant, but code for each of a thousand components
//! would take long to build. So only a registry's *favourites* get some: the first member of each
//! chain, then the other grouped components, then the rest, until there are [`FAVOURITES`].

use super::members::Pick;
use crate::kernel::Invariant;
use crate::kernel::table::Registry;

pub(super) const FAVOURITES: usize = 16;

struct Favourites<R>(Invariant<R>);

impl<R: Registry> Favourites<R> {
    const IDS: [Option<usize>; FAVOURITES] = {
        let infos = R::__LAYOUT.table.components;
        let (mut ids, mut len, mut at) = ([None; FAVOURITES], 0, 0);
        while at < 3 * infos.len() && len < FAVOURITES {
            let (round, id) = (at / infos.len(), at % infos.len());
            let rank = match &infos[id].format.chain {
                Some(chain) => (chain.first != id) as usize,
                None => 2,
            };
            if rank == round {
                ids[len] = Some(id);
                len += 1;
            }
            at += 1;
        }
        ids
    };
}

/// The favourite at this place.
pub(super) struct Favourite<const PLACE: usize>;

impl<R: Registry, const PLACE: usize> Pick<R> for Favourite<PLACE> {
    const ID: Option<usize> = Favourites::<R>::IDS[PLACE];
}

/// Evaluates an expression for each favourite of `R`, with its place, its [`Pick`] and its type.
macro_rules! for_favourites {
    (|$place:pat_param, $Pick:ident, $info:ident| $work:expr) => {
        for_favourites!($place, $Pick, $info, $work, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($place:pat, $Pick:ident, $info:ident, $work:expr, $($at:literal)*) => {$({
        type $Pick = $crate::kernel::store::favourites::Favourite<$at>;
        if const { $at < R::__LAYOUT.table.components.len() }
            && let Some($info) = $crate::kernel::store::members::Known::<R, $Pick>::picked()
        {
            let $place = $at;
            $work
        }
    })*};
}
pub(super) use for_favourites;
