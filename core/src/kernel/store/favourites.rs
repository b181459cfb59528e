//! Code of their own for a few components, in the changes that learn their kinds as they run.
//!
//! A change is much faster when its kind is a constant, but code for each of a thousand components
//! would take long to build. So only a registry's *favourites* get some: the first member of each
//! chain, then the other grouped components, then the rest, until there are [`FAVOURITES`].

use super::members::Pick;
use crate::kernel::Invariant;
use crate::kernel::table::Registry;

pub(super) const FAVOURITES: usize = 16;

struct Favourites<R>(Invariant<R>);

impl<R: Registry> Favourites<R> {
    const IDS: [Option<usize>; FAVOURITES] = {
        let kinds = R::__LAYOUT.table.components;
        let (mut ids, mut len, mut at) = ([None; FAVOURITES], 0, 0);
        while at < 3 * kinds.len() && len < FAVOURITES {
            let (round, id) = (at / kinds.len(), at % kinds.len());
            let rank = match &kinds[id].format.chain {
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

/// Evaluates an expression for each favourite of `R`, with its place, its [`Pick`] and its kind.
macro_rules! for_favourites {
    (|$place:pat_param, $Pick:ident, $kind:ident| $work:expr) => {
        for_favourites!($place, $Pick, $kind, $work, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($place:pat, $Pick:ident, $kind:ident, $work:expr, $($at:literal)*) => {$({
        type $Pick = $crate::kernel::store::favourites::Favourite<$at>;
        if const { $at < R::__LAYOUT.table.components.len() }
            && let Some($kind) = $crate::kernel::store::members::Known::<R, $Pick>::picked()
        {
            let $place = $at;
            $work
        }
    })*};
}
pub(super) use for_favourites;
