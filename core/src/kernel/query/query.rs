//! The objects that have certain components.

use core::any::type_name;
use core::fmt;
use core::marker::PhantomData;

use super::cursor::Cursor;
use super::{
    InOrderOf, IncludingStopped, QueryData, QueryIter, QueryIterMut, ReadOnlyQueryData,
    RegisteredIn, With, Without,
};
use crate::kernel::table::{Has, Registry, refuse};
use crate::kernel::{Handle, Invariant, Unique, View, ViewMut};

/// Borrows the components `Q` of every running object that has them and passes the filter `F`.
///
/// Get one from [`query`](crate::ObjectManager::query) or
/// [`query_mut`](crate::ObjectManager::query_mut), or as a parameter of
/// [`run`](crate::ObjectManager::run). Making one costs nothing, and no borrow is counted at run
/// time.
///
/// A query tests 64 slots at a time. Its time is at most proportional to the number of values in
/// its smallest pool, plus a step for each 4,096 slots in use. One that requires no component looks
/// at every slot that was ever used. It yields objects in slot order, or in the order of the pool
/// if it requires only one type.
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
    view: View<'w, R>,
    _types: (Invariant<(Q, F)>, Unique),
}

// SAFETY: besides its items, a query reads only the store's structure, which can't change for `'w`.
// The fields of a derived struct are `ThreadSafe`, whatever the struct is.
unsafe impl<'w, R, Q: QueryData<Item<'w>: Send>, F> Send for Query<'w, R, Q, F> {}
// SAFETY: the same, and a shared query gives only shared items.
unsafe impl<'w, R, Q: QueryData<SharedItem<'w>: Send>, F> Sync for Query<'w, R, Q, F> {}

impl<'w, R, Q, F> Query<'w, R, Q, F> {
    /// # Safety
    /// `Q` passed `check_query`, and the values of the objects that match may be borrowed as `Q`
    /// asks, for `'w`.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn new(view: View<'w, R>) -> Self {
        Self { view, _types: (PhantomData, Unique) }
    }

    /// Keeps only the objects that have a running `T`.
    #[inline]
    pub fn with<T>(self) -> Query<'w, R, Q, (F, With<T>)>
    where
        R: Has<T>,
    {
        Query { view: self.view, _types: (PhantomData, Unique) }
    }

    /// Leaves out every object that has a `T`, running or not.
    #[inline]
    pub fn without<T>(self) -> Query<'w, R, Q, (F, Without<T>)>
    where
        R: Has<T>,
    {
        Query { view: self.view, _types: (PhantomData, Unique) }
    }

    /// Sees stopped objects and components too.
    // Sound beside another query, because what keeps two apart is which components exist.
    #[inline]
    pub fn including_stopped(self) -> Query<'w, R, Q, (F, IncludingStopped)> {
        Query { view: self.view, _types: (PhantomData, Unique) }
    }
}

// The methods have the bounds, as only then does an error name the component that isn't registered.
impl<'w, R: Registry, Q: QueryData, F> Query<'w, R, Q, F> {
    #[inline(always)]
    pub(super) fn cursor(&self) -> Cursor<'w, R, (Q, F)>
    where
        Q: RegisteredIn<R>,
        F: RegisteredIn<R>,
    {
        Cursor::new(self.view)
    }

    #[inline(always)]
    fn reborrow(&mut self) -> Query<'_, R, Q, F> {
        Query { view: self.view, _types: (PhantomData, Unique) }
    }

    #[inline(always)]
    fn row<const WRITE: bool>(&self, handle: Handle) -> Option<Q::Row>
    where
        Q: RegisteredIn<R>,
        F: RegisteredIn<R>,
    {
        Some(Cursor::<R, (Q, F)>::find::<WRITE>(self.view, handle)?.0)
    }

    /// Walks in the order of [`all::<T>()`](crate::ObjectManager::all), as after
    /// [`sort_by`](crate::ObjectManager::sort_by). Without this, a query of several types follows
    /// the slots. If `T`'s pool is packed, the cost then follows that pool's size.
    ///
    /// A `T` that the query doesn't require is an error in `cargo build`.
    ///
    /// ```
    /// # use partwise::prelude::*;
    /// # #[component(packed)] struct Depth(u32);
    /// # #[component] struct Sprite(char);
    /// # register_components! { struct Game { objects: 100, components: [Depth, Sprite] } }
    /// # let mut objects = ObjectManager::<Game>::new();
    /// objects.create((Depth(2), Sprite('b')))?;
    /// objects.create((Depth(1), Sprite('a')))?;
    /// objects.sort_by::<Depth>(|near, far| near.0.cmp(&far.0));
    ///
    /// let sprites = objects.query::<(&Sprite, &Depth)>().in_order_of::<Depth>();
    /// assert_eq!(String::from_iter(sprites.iter().map(|(sprite, _)| sprite.0)), "ab");
    /// # Ok::<(), partwise::Error>(())
    /// ```
    #[inline]
    pub fn in_order_of<T: 'static>(self) -> Query<'w, R, Q, (F, InOrderOf<T>)>
    where
        R: Has<T>,
        Q: RegisteredIn<R>,
        F: RegisteredIn<R>,
    {
        const { check_order::<R, (Q, F), T>() };
        Query { view: self.view, _types: (PhantomData, Unique) }
    }

    /// Iterates with every `&mut T` as `&T`.
    #[inline(always)]
    pub fn iter(&self) -> QueryIter<'_, R, Q, F>
    where
        Q: RegisteredIn<R>,
        F: RegisteredIn<R>,
    {
        // SAFETY: no mutable item exists while the query is borrowed shared.
        unsafe { QueryIter::new(self.cursor()) }
    }

    /// Iterates over the items.
    #[inline(always)]
    pub fn iter_mut(&mut self) -> QueryIterMut<'_, R, Q, F>
    where
        Q: RegisteredIn<R>,
        F: RegisteredIn<R>,
    {
        self.reborrow().into_iter()
    }

    /// One object's item with every `&mut T` as `&T`, in constant time. `None` if the query wouldn't
    /// visit it.
    #[inline(always)]
    pub fn get(&self, handle: Handle) -> Option<Q::SharedItem<'_>>
    where
        Q: RegisteredIn<R>,
        F: RegisteredIn<R>,
    {
        // SAFETY: as in `iter`.
        Some(unsafe { Q::__shared_item(self.row::<false>(handle)?) })
    }

    /// One object's item, in constant time. `None` if the query wouldn't visit it.
    #[inline(always)]
    pub fn get_mut(&mut self, handle: Handle) -> Option<Q::Item<'_>>
    where
        Q: RegisteredIn<R>,
        F: RegisteredIn<R>,
    {
        self.reborrow().into_item(handle)
    }

    /// [`get_mut`](Self::get_mut), for as long as the query's own borrow.
    #[inline(always)]
    pub(crate) fn into_item(self, handle: Handle) -> Option<Q::Item<'w>>
    where
        Q: RegisteredIn<R>,
        F: RegisteredIn<R>,
    {
        // SAFETY: the query is used up.
        Some(unsafe { Q::__item(self.row::<true>(handle)?) })
    }

    /// The items of several objects at once. `None` if a handle is given twice, or the query
    /// wouldn't visit one of them. Each pair of handles is compared.
    ///
    /// ```
    #[doc = example_game!()]
    /// let pair = [objects.create(Health(3))?, objects.create(Health(5))?];
    /// if let Some([one, other]) = objects.query_mut::<&mut Health>().get_disjoint_mut(pair) {
    ///     std::mem::swap(one, other);
    /// }
    /// assert_eq!(objects.get::<Health>(pair[0]), Some(&Health(5)));
    /// # Ok::<(), partwise::Error>(())
    /// ```
    pub fn get_disjoint_mut<const N: usize>(
        &mut self,
        handles: [Handle; N],
    ) -> Option<[Q::Item<'_>; N]>
    where
        Q: RegisteredIn<R>,
        F: RegisteredIn<R>,
    {
        let mut rows = handles.map(|handle| self.row::<false>(handle));
        if (0..N).any(|at| rows[at].is_none() || handles[..at].contains(&handles[at])) {
            return None;
        }
        if Cursor::<R, (Q, F)>::PLAN.marks {
            rows = handles.map(|handle| self.row::<true>(handle));
        }
        // SAFETY: the query is borrowed mutably, and the objects are distinct.
        Some(rows.map(|row| unsafe { Q::__item(row.expect("every row was found")) }))
    }

    /// Whether no object matches. It stops at the first that does.
    pub fn is_empty(&self) -> bool
    where
        Q: RegisteredIn<R>,
        F: RegisteredIn<R>,
    {
        self.cursor().is_empty()
    }

    /// Whether it marks what it hands out, and two objects or more match.
    fn marks_several(&self) -> bool
    where
        Q: RegisteredIn<R>,
        F: RegisteredIn<R>,
    {
        Cursor::<R, (Q, F)>::PLAN.marks && self.iter().nth(1).is_some()
    }

    /// The item of the only object that matches. `None` if there are none, or several. It stops at
    /// the second.
    ///
    /// ```
    #[doc = example_game!()]
    /// objects.create(Health(3))?;
    /// assert_eq!(objects.query::<&Health>().single(), Some(&Health(3)));
    /// objects.create(Health(5))?;
    /// assert_eq!(objects.query::<&Health>().single(), None);
    /// # Ok::<(), partwise::Error>(())
    /// ```
    pub fn single(self) -> Option<Q::Item<'w>>
    where
        Q: RegisteredIn<R>,
        F: RegisteredIn<R>,
    {
        if self.marks_several() {
            return None;
        }
        let mut items = self.into_iter();
        items.next().filter(|_| items.next().is_none())
    }

    /// Calls `f` with each item. Where 64 slots in a row all match, the compiler can vectorize this, and
    /// it then beats a `for` loop.
    #[inline]
    pub fn for_each(self, f: impl FnMut(Q::Item<'w>))
    where
        Q: RegisteredIn<R>,
        F: RegisteredIn<R>,
    {
        self.into_iter().for_each(f);
    }

    /// Calls `f` once for each unordered pair of different objects. The cost is quadratic.
    pub fn for_each_pair(self, mut f: impl for<'a> FnMut(Q::Item<'a>, Q::Item<'a>))
    where
        Q: RegisteredIn<R>,
        F: RegisteredIn<R>,
    {
        let mut cursor = self.cursor();
        // SAFETY: the query is used up. The rows are of different objects, and `f` can't keep the items.
        unsafe {
            if self.marks_several() {
                cursor.clone().fold::<true, ()>((), |(), _| ());
            }
            while let Some((first, _)) = cursor.next::<false>() {
                let visit = |(), (second, _)| f(Q::__item(first), Q::__item(second));
                cursor.clone().fold::<false, ()>((), visit);
            }
        }
    }
}

#[track_caller]
const fn check_order<R: Has<T>, Terms: RegisteredIn<R>, T>() {
    if !Terms::__SHAPE.requires(R::__ID) {
        let name = R::__LAYOUT.table.components[R::__ID].names.name;
        refuse(&[
            "this query doesn't require `",
            name,
            "`, so it can't follow its order; ask for it, or add `With<",
            name,
            ">`",
        ]);
    }
}

/// Proof that a query borrows no type mutably and again. Make it in a `const` block of the method
/// that the user calls, so that a mistake stops the build there.
pub(crate) struct CheckedQuery<R, Q>(Invariant<(R, Q)>);

impl<R: Registry, Q: RegisteredIn<R>> CheckedQuery<R, Q> {
    #[track_caller]
    pub(crate) const fn new() -> Self {
        Q::__SHAPE.check_query(&R::__LAYOUT.table);
        Self(PhantomData)
    }
}

impl<'w, R> View<'w, R> {
    #[inline(always)]
    pub(crate) fn query<Q: ReadOnlyQueryData>(self) -> Query<'w, R, Q> {
        Query { view: self, _types: (PhantomData, Unique) }
    }
}

impl<'w, R> ViewMut<'w, R> {
    #[inline(always)]
    pub(crate) fn query_mut<Q>(self, _: CheckedQuery<R, Q>) -> Query<'w, R, Q> {
        Query { view: self.0, _types: (PhantomData, Unique) }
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
