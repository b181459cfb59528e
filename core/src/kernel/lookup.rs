//! Finding objects by the target of a link or by a value, and keeping that true as values change.

use core::any::{TypeId, type_name};
use core::fmt;
use core::marker::PhantomData;

use super::pool::Pool;
use super::reverse_index::{Found, ReverseIndex};
use super::table::{Has, Keys, Registry, check_indexed, check_link};
use super::{Bundle, BundleInfo, Handle, Invariant, Slots, Unique, View, ViewMut, guarded};

/// A system's way to find objects by their link or indexed component `T`. It counts as reading `T`.
///
/// ```
/// use partwise::Lookup;
/// use partwise::prelude::*;
///
/// #[component(indexed)]
/// #[derive(PartialEq, Eq, Hash)]
/// struct Tile(i32, i32);
///
/// register_components! { struct Game { objects: 100, components: [Tile] } }
///
/// let mut objects = ObjectManager::<Game>::new();
/// let troll = objects.create(Tile(3, 4))?;
/// let blocker = objects.run(|tiles: Lookup<Game, Tile>| tiles.with_value(&Tile(3, 4)).next());
/// assert_eq!(blocker, Some(troll));
/// # Ok::<(), partwise::Error>(())
/// ```
pub struct Lookup<'w, R, T> {
    view: View<'w, R>,
    _type: (Invariant<T>, Unique),
}

// SAFETY: it reads only `T`s, their reverse index, and the store's structure.
unsafe impl<R, T: Sync> Send for Lookup<'_, R, T> {}
// SAFETY: as for `Send`.
unsafe impl<R, T: Sync> Sync for Lookup<'_, R, T> {}

impl<'w, R: Has<T>, T: 'static> Lookup<'w, R, T> {
    /// # Safety
    /// Every `T` may be read for `'w`.
    #[inline(always)]
    pub(super) unsafe fn new(view: View<'w, R>) -> Self {
        Self { view, _type: (PhantomData, Unique) }
    }

    /// As [`ObjectManager::linked_to`](crate::ObjectManager::linked_to).
    #[inline]
    pub fn linked_to(&self, target: Handle) -> Found<'w> {
        const { check_link::<R, T>() };
        self.view.linked_to(R::__ID, target)
    }

    /// As [`ObjectManager::with_value`](crate::ObjectManager::with_value).
    #[inline]
    pub fn with_value(&self, value: &T) -> Found<'w> {
        const { check_indexed::<R, T>() };
        self.view.with_value(value)
    }
}

impl<R, T> fmt::Debug for Lookup<'_, R, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(type_name::<Self>())
    }
}

/// Why a value was not modified.
pub(crate) enum Unmodified {
    Missing,
    /// The link would have pointed there.
    Dead(Handle),
}

/// The pool of a link or an indexed type. Its methods need the type to be borrowed: mutably, for
/// those that change anything.
#[derive(Clone, Copy)]
struct KeyedPool<'w> {
    pool: Pool<'w>,
    slots: &'w Slots,
    keys: &'static Keys,
    reverse_index: *mut ReverseIndex,
}

impl<'w> KeyedPool<'w> {
    #[inline(always)]
    fn new<R>(view: View<'w, R>, pool: Pool<'w>) -> Self {
        let keys = pool.info.keys.expect("the type is a link or is indexed");
        // SAFETY: the header is in the block.
        let reverse_index = unsafe { (*pool.trackers()).reverse_index };
        Self { pool, slots: &view.untyped.slots, keys, reverse_index }
    }

    /// # Safety
    /// `value` points to a value of the type.
    #[inline(always)]
    unsafe fn equals(self, value: *const u8, owner: Handle) -> bool {
        let position = self.pool.find(self.slots, owner);
        // SAFETY: both values are of the type.
        position.is_some_and(|at| unsafe { (self.keys.same)(value, self.pool.value(at)) })
    }

    /// Indexes an object under its value as that is now. If that is as before, it keeps its place.
    ///
    /// # Safety
    /// `value` is the object's.
    #[inline(always)]
    unsafe fn index_value(
        self,
        owner: Handle,
        value: *const u8,
        is_target: impl Fn(Handle) -> bool,
    ) {
        // SAFETY: the value is of the type, and the user's code can't reach the reverse index.
        unsafe {
            let (reverse_index, target) = (&mut *self.reverse_index, self.pool.info.target(value));
            let key = match target {
                Some(target) if is_target(target) => target.index() as u32,
                Some(_) => {
                    reverse_index.remove(owner);
                    return reverse_index.add_broken(owner);
                }
                None => (self.keys.key)(value) as u32,
            };
            if !reverse_index.neighbour(owner, key).is_some_and(|other| self.equals(value, other)) {
                reverse_index.remove(owner);
                let first =
                    reverse_index.find(key, |first| target.is_some() || self.equals(value, first));
                reverse_index.add(owner, key, first);
            }
        }
    }
}

impl<'w, R: Registry> View<'w, R> {
    /// The objects whose link `id` points at a living object.
    #[inline(always)]
    pub(crate) fn linked_to(self, id: usize, target: Handle) -> Found<'w> {
        // SAFETY: the view borrows the type.
        let reverse_index = unsafe { &*KeyedPool::new(self, self.untyped.pool(id)).reverse_index };
        let is_alive = self.untyped.slots.contains(target);
        reverse_index.list(reverse_index.find(target.index() as u32, |_| is_alive))
    }

    #[inline(always)]
    pub(crate) fn with_value<T: 'static>(self, value: &T) -> Found<'w>
    where
        R: Has<T>,
    {
        let (keyed, value) = (KeyedPool::new(self, self.pool::<T>()), (&raw const *value).cast());
        assert!(self.lent.id != R::__ID);
        // SAFETY: the view borrows the type, none of whose values is lent, and the value is of it.
        unsafe {
            let reverse_index = &*keyed.reverse_index;
            reverse_index.list(
                reverse_index.find((keyed.keys.key)(value) as u32, |it| keyed.equals(value, it)),
            )
        }
    }
}

impl<'w, R: Registry> ViewMut<'w, R> {
    /// Indexes an object last under its component `id`, if it has one. A link whose target fails the
    /// test is broken. If the user's code panics, the object is in no list.
    pub(crate) fn index_value(self, id: usize, owner: Handle, is_target: impl Fn(Handle) -> bool) {
        self.index_in(self.untyped().pool(id), owner, is_target);
    }

    /// The same for each of a bundle's types that is indexed, as constants.
    #[inline(always)]
    pub(crate) fn index_all<B: Bundle<R>>(
        self,
        infos: BundleInfo<R, B>,
        owner: Handle,
        is_target: impl Fn(Handle) -> bool,
    ) {
        infos.visit(
            #[inline(always)]
            |info| {
                if info.is_keyed() {
                    // SAFETY: the types are of this registry.
                    let pool = unsafe { Pool::new(self.untyped().base, info) };
                    self.index_in(pool, owner, &is_target);
                }
            },
        );
    }

    #[inline(always)]
    fn index_in(&self, pool: Pool<'w>, owner: Handle, is_target: impl Fn(Handle) -> bool) {
        let keyed = KeyedPool::new(self.0, pool);
        assert!(self.0.lent.id != pool.info.id);
        // SAFETY: the pool is of the view's store, which borrows the type. None of its values is lent.
        unsafe {
            if let Some(position) = pool.find(keyed.slots, owner) {
                (*keyed.reverse_index).remove(owner);
                keyed.index_value(owner, pool.value(position), is_target);
            }
        }
    }

    /// Changes a value in place, and tells its watchers and its reverse index. A link gets its old value
    /// back if the change panics, or its target then fails the test.
    #[inline(always)]
    pub(crate) fn modify<T: 'static, Out>(
        self,
        owner: Handle,
        is_target: impl Fn(Handle) -> bool,
        change: impl FnOnce(&mut T) -> Out,
    ) -> Result<Out, Unmodified>
    where
        R: Has<T>,
    {
        let pool = self.0.pool::<T>();
        assert!(pool.info.value.id == TypeId::of::<T>());
        // SAFETY: the pool holds `T`s, and the closure is given one that it may borrow mutably.
        self.modify_in(
            pool,
            owner,
            is_target,
            #[inline(always)]
            |value| change(unsafe { &mut *(value as *mut T) }),
        )
    }

    /// The same for the component `id`, which `cast` is for.
    #[cfg(feature = "serde")]
    pub(crate) fn modify_by_id(
        self,
        (id, owner, cast): (usize, Handle, super::table::AnyCast),
        is_target: impl Fn(Handle) -> bool,
        change: &mut dyn FnMut(&mut dyn core::any::Any),
    ) -> Result<(), Unmodified> {
        let pool = self.untyped().pool(id);
        let cast = cast.function(&pool.info.value);
        // SAFETY: the cast is that of the pool's type, and the closure is given a value that it may borrow mutably.
        self.modify_in(pool, owner, is_target, |value| change(unsafe { &mut *cast(value) }))
    }

    /// `change` is given the place of the value, which nothing else borrows meanwhile.
    #[inline(always)]
    fn modify_in<Out>(
        self,
        pool: Pool<'w>,
        owner: Handle,
        is_target: impl Fn(Handle) -> bool,
        change: impl FnOnce(*mut u8) -> Out,
    ) -> Result<Out, Unmodified> {
        let is_lent = self.0.lent.id == pool.info.id;
        // SAFETY: the pool is of the view's store. The view borrows the value and the
        // type's other values, which indexing reads.
        unsafe {
            let position = pool.find(&self.untyped().slots, owner);
            let position = position.filter(|&at| !is_lent || at != self.0.lent.position);
            let (position, is_target) = (position.ok_or(Unmodified::Missing)?, &is_target);
            let value = pool.value(position);
            if !pool.info.is_keyed() {
                pool.mark(position, 1);
                return Ok(change(value));
            }
            assert!(!is_lent);
            let keyed = KeyedPool::new(self.0, pool);
            let follow = |(): &mut ()| {
                pool.mark(position, 1);
                // Under its old key, it would hide the objects that it leads.
                let unindex = |(): &mut ()| (*keyed.reverse_index).remove(owner);
                guarded(&mut (), |()| keyed.index_value(owner, value, is_target), unindex);
            };
            let (mut change, mut outcome) = (Some(change), Err(Unmodified::Missing));
            let mut attempt = || {
                let out = change.take().expect("it is attempted once")(value);
                let dead = pool.info.target(value).filter(|&target| !is_target(target));
                outcome = dead.map_or(Ok(out), |target| Err(Unmodified::Dead(target)));
                dead.is_none()
            };
            if keyed.keys.is_link() {
                guarded(&mut (), |()| (keyed.keys.attempt)(value, &mut attempt), follow);
            } else {
                guarded(&mut (), |()| attempt(), follow);
            }
            outcome.inspect(|_| follow(&mut ()))
        }
    }
}
