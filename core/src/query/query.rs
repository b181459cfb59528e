//! The objects that have certain components.
#![allow(unsafe_code)]

use core::any::type_name;
use core::fmt;
use core::marker::PhantomData;

use super::cursor::Cursor;
use super::{
    IncludingStopped, QueryData, QueryIter, QueryIterMut, RegisteredIn, View, With, Without,
};
use crate::layout::{Has, Registry};
use crate::storage::Handle;

/// Borrows the components `Q` of every running object that has them and passes the filter `F`.
///
/// Get one from [`query`](crate::ObjectManager::query) or
/// [`query_mut`](crate::ObjectManager::query_mut), or as a parameter of
/// [`run`](crate::ObjectManager::run). Making one costs nothing, and no borrow is counted at run
/// time.
///
/// A query of one type, or of one declared group, walks plain slices. Any other walks its smallest
/// pool or group and looks the rest up, so its cost follows that size. One that requires no
/// component walks every slot that was ever used.
///
/// ```
/// use partwise::prelude::*;
///
/// #[component]
/// struct Health(u32);
/// #[component]
/// struct Poisoned;
///
/// register_components! { struct Game { objects: 100, components: [Health, Poisoned] } }
///
/// let mut objects = ObjectManager::<Game>::new();
/// let victim = objects.create((Health(10), Poisoned))?;
/// objects.create(Health(10))?;
///
/// for health in objects.query_mut::<&mut Health>().with::<Poisoned>() {
///     health.0 -= 1;
/// }
/// assert_eq!(objects.get::<Health>(victim).unwrap().0, 9);
/// # Ok::<(), partwise::Error>(())
/// ```
#[must_use = "a query does nothing until it is iterated"]
pub struct Query<'w, R, Q, F = ()> {
    view: View<'w>,
    #[allow(clippy::type_complexity)]
    types: PhantomData<fn(R, Q, F) -> (R, Q, F)>,
}

// SAFETY: besides its items, a query reads only the store's structure, which can't change for `'w`.
unsafe impl<'w, R, Q: QueryData<Item<'w>: Send>, F> Send for Query<'w, R, Q, F> {}
// SAFETY: the same, and a shared query gives only shared items.
unsafe impl<'w, R, Q: QueryData<SharedItem<'w>: Send>, F> Sync for Query<'w, R, Q, F> {}

impl<'w, R, Q, F> Query<'w, R, Q, F> {
    /// # Safety
    /// The store is of the registry `R`, `Q` passed `check_query`, and the values of the objects
    /// that match may be borrowed as `Q` asks, for `'w`.
    #[inline(always)]
    pub(crate) unsafe fn new(view: View<'w>) -> Self {
        Self { view, types: PhantomData }
    }

    /// Keeps only the objects that have a running `T`.
    #[inline]
    pub fn with<T>(self) -> Query<'w, R, Q, (F, With<T>)>
    where
        R: Has<T>,
    {
        Query { view: self.view, types: PhantomData }
    }

    /// Leaves out every object that has a `T`, running or not.
    #[inline]
    pub fn without<T>(self) -> Query<'w, R, Q, (F, Without<T>)>
    where
        R: Has<T>,
    {
        Query { view: self.view, types: PhantomData }
    }

    /// Sees stopped objects and components too.
    // Sound beside another query, because what keeps two apart is which components exist.
    #[inline]
    pub fn including_stopped(self) -> Query<'w, R, Q, (F, IncludingStopped)> {
        Query { view: self.view, types: PhantomData }
    }
}

impl<'w, R, Q, F> Query<'w, R, Q, F>
where
    R: Registry,
    Q: QueryData + RegisteredIn<R>,
    F: RegisteredIn<R>,
{
    #[inline(always)]
    pub(super) fn cursor(&self) -> Cursor<'w, R, (Q, F)> {
        // SAFETY: the promise made to `new`.
        unsafe { Cursor::new(self.view) }
    }

    #[inline(always)]
    fn row(&self, handle: Handle) -> Option<Q::Row> {
        // SAFETY: the promise made to `new`.
        Some(unsafe { Cursor::<R, (Q, F)>::find(self.view, handle) }?.0)
    }

    /// Iterates with every `&mut T` as `&T`.
    #[inline(always)]
    pub fn iter(&self) -> QueryIter<'_, R, Q, F> {
        // SAFETY: no mutable item exists while the query is borrowed shared.
        unsafe { QueryIter::new(self.cursor()) }
    }

    /// Iterates over the items.
    #[inline(always)]
    pub fn iter_mut(&mut self) -> QueryIterMut<'_, R, Q, F> {
        // SAFETY: no other item exists while the query is borrowed mutably.
        unsafe { QueryIterMut::new(self.cursor()) }
    }

    /// One object's item with every `&mut T` as `&T`, in constant time. `None` if the query wouldn't
    /// visit it.
    #[inline(always)]
    pub fn get(&self, handle: Handle) -> Option<Q::SharedItem<'_>> {
        // SAFETY: as in `iter`.
        Some(unsafe { Q::__shared_item(self.row(handle)?) })
    }

    /// One object's item, in constant time. `None` if the query wouldn't visit it.
    #[inline(always)]
    pub fn get_mut(&mut self, handle: Handle) -> Option<Q::Item<'_>> {
        // SAFETY: as in `iter_mut`.
        Some(unsafe { Q::__item(self.row(handle)?) })
    }

    /// [`get_mut`](Self::get_mut), for as long as the query's own borrow.
    #[inline(always)]
    pub(crate) fn into_item(self, handle: Handle) -> Option<Q::Item<'w>> {
        // SAFETY: the query is used up.
        Some(unsafe { Q::__item(self.row(handle)?) })
    }

    /// The items of several objects at once. `None` if a handle is given twice, or the query
    /// wouldn't visit one of them. Each pair of handles is compared.
    pub fn get_disjoint_mut<const N: usize>(
        &mut self,
        handles: [Handle; N],
    ) -> Option<[Q::Item<'_>; N]> {
        let rows = handles.map(|handle| self.row(handle));
        if (0..N).any(|at| rows[at].is_none() || handles[..at].contains(&handles[at])) {
            return None;
        }
        // SAFETY: as in `iter_mut`, and the objects are distinct.
        Some(rows.map(|row| unsafe { Q::__item(row.expect("every row was found")) }))
    }

    /// Whether no object matches. It stops at the first that does.
    pub fn is_empty(&self) -> bool {
        self.cursor().next().is_none()
    }

    /// The item of the only object that matches. `None` if there are none, or several. It stops at
    /// the second.
    pub fn single(self) -> Option<Q::Item<'w>> {
        let mut items = self.into_iter();
        items.next().filter(|_| items.next().is_none())
    }

    /// Calls `f` with each item. Where objects are neighbours in all the pools of a join, as after
    /// [`align`](crate::ObjectManager::align), this walks them as slices and beats a `for` loop.
    #[inline]
    pub fn for_each(self, f: impl FnMut(Q::Item<'w>)) {
        self.into_iter().for_each(f);
    }

    /// Calls `f` once for each unordered pair of different objects. The cost is quadratic.
    pub fn for_each_pair(self, mut f: impl for<'a> FnMut(Q::Item<'a>, Q::Item<'a>)) {
        let mut cursor = self.cursor();
        while let Some((first, _)) = cursor.next() {
            // SAFETY: the rows are of different objects, and `f` can't keep the items.
            cursor
                .clone()
                .fold((), |(), (second, _)| unsafe { f(Q::__item(first), Q::__item(second)) });
        }
    }
}

impl<'w, R, Q, F> IntoIterator for Query<'w, R, Q, F>
where
    R: Registry,
    Q: QueryData + RegisteredIn<R>,
    F: RegisteredIn<R>,
{
    type Item = Q::Item<'w>;
    type IntoIter = QueryIterMut<'w, R, Q, F>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        // SAFETY: the query is used up.
        unsafe { QueryIterMut::new(self.cursor()) }
    }
}

impl<'a, R, Q, F> IntoIterator for &'a Query<'_, R, Q, F>
where
    R: Registry,
    Q: QueryData + RegisteredIn<R>,
    F: RegisteredIn<R>,
{
    type Item = Q::SharedItem<'a>;
    type IntoIter = QueryIter<'a, R, Q, F>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, R, Q, F> IntoIterator for &'a mut Query<'_, R, Q, F>
where
    R: Registry,
    Q: QueryData + RegisteredIn<R>,
    F: RegisteredIn<R>,
{
    type Item = Q::Item<'a>;
    type IntoIter = QueryIterMut<'a, R, Q, F>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl<R, Q, F> fmt::Debug for Query<'_, R, Q, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(type_name::<Self>())
    }
}
