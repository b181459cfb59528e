//! Finding components by type or by interface.
//!
//! A search comes to each value at most once, so all may be borrowed mutably at the same time.

use core::iter::successors;
use core::ops::Range;
use core::ptr::NonNull;

use super::pool::Pool;
use super::table::{Cast, HasPart};
use super::{Handle, UntypedStore, View, ViewMut};

mod sealed {
    use super::{Handle, Range, UntypedStore};

    pub trait Search {
        /// The owner, the id and the position of each value whose id is in the range and `wanted`.
        fn run(
            self,
            store: &UntypedStore,
            ids: Range<usize>,
            wanted: impl Fn(usize) -> bool + Copy,
        ) -> impl Iterator<Item = (Handle, usize, usize)>;
    }
}

/// The parts of a living object and of some of its relatives, each object's in list order.
#[derive(Clone, Copy)]
pub(crate) enum Reach {
    Object(Handle),
    /// Depth first, parents before their children.
    Descendants(Handle),
    /// Upward.
    Ancestors(Handle),
}

/// Every part, type by type in list order.
pub(crate) struct Everywhere;

impl sealed::Search for Reach {
    fn run(
        self,
        store: &UntypedStore,
        ids: Range<usize>,
        wanted: impl Fn(usize) -> bool + Copy,
    ) -> impl Iterator<Item = (Handle, usize, usize)> {
        let (Self::Object(root) | Self::Descendants(root) | Self::Ancestors(root)) = self;
        let start = store.slots.contains(root).then_some(root.index());
        // The tree has no cycle, so no slot comes up twice.
        let slots = successors(start, move |&slot| match self {
            Self::Object(_) => None,
            Self::Descendants(_) => store.tree.after(slot, root.index()),
            Self::Ancestors(_) => store.tree.parent(slot),
        });
        slots.flat_map(move |slot| {
            let (owner, end) = (store.slots.handle(slot), ids.end);
            let next = move |from| store.slots.next_component(slot, from).filter(|&id| id < end);
            let ids = successors(next(ids.start), move |id| next(id + 1));
            ids.filter(move |&id| wanted(id))
                .filter_map(move |id| Some((owner, id, store.find(id, owner)?)))
        })
    }
}

impl sealed::Search for Everywhere {
    fn run(
        self,
        store: &UntypedStore,
        ids: Range<usize>,
        wanted: impl Fn(usize) -> bool + Copy,
    ) -> impl Iterator<Item = (Handle, usize, usize)> {
        ids.filter(move |&id| wanted(id)).flat_map(move |id| {
            store.positions(id).map(move |position| (store.owner(id, position), id, position))
        })
    }
}

/// A value that can be seen as a `P`, with its pool and its position.
type Part<'w, P> = (Handle, &'static Cast<P>, (Pool<'w>, usize), NonNull<u8>);

impl<'w, R> View<'w, R> {
    fn find_parts<P: ?Sized + 'static>(
        self,
        search: impl sealed::Search,
    ) -> impl Iterator<Item = Part<'w, P>>
    where
        R: HasPart<P>,
    {
        let (first, casts) = (R::__CASTS.first, R::__CASTS.list);
        let found = search
            .run(self.untyped, first..first + casts.len(), move |id| casts[id - first].is_some());
        // The closure holds the whole view, which keeps the iterator from crossing threads.
        found.filter_map(move |(owner, id, position)| {
            let (pool, value) = self.unless_lent(id, position)?;
            Some((owner, casts[id - first].as_ref()?, (pool, position), value))
        })
    }

    fn unless_lent(self, id: usize, position: usize) -> Option<(Pool<'w>, NonNull<u8>)> {
        let (pool, is_lent) =
            (self.untyped.pool(id), self.lent.id == id && self.lent.position == position);
        Some((pool, NonNull::new(pool.value(position)).filter(|_| !is_lent)?))
    }

    pub(crate) fn parts<P: ?Sized + 'static>(
        self,
        search: impl sealed::Search,
    ) -> impl Iterator<Item = (Handle, &'w P)>
    where
        R: HasPart<P>,
    {
        // SAFETY: the view borrows the values.
        self.find_parts(search).map(|(owner, cast, (pool, _), value)| unsafe {
            (owner, cast.apply(pool.info, value, false).as_ref())
        })
    }
}

impl<'w, R> ViewMut<'w, R> {
    pub(crate) fn parts_mut<P: ?Sized + 'static>(
        self,
        search: impl sealed::Search,
    ) -> impl Iterator<Item = (Handle, &'w mut P)>
    where
        R: HasPart<P>,
    {
        // SAFETY: the view borrows the values mutably and is used up, and each comes up once.
        self.0.find_parts(search).map(|(owner, cast, (pool, position), value)| unsafe {
            pool.mark(position, 1);
            (owner, cast.apply(pool.info, value, true).as_mut())
        })
    }
}
