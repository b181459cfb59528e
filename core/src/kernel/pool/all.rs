//! A borrow of all the values of one pool.

use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::iter::FusedIterator;
use core::marker::PhantomData;
use core::ops::{Index, IndexMut};
use core::ptr::slice_from_raw_parts_mut;

use super::{Header, Pool, Positions};

/// Every value of one component type, running or not, in the order of
/// [`owners`](crate::ObjectManager::owners).
///
/// [`all`](crate::ObjectManager::all) and [`all_mut`](crate::ObjectManager::all_mut) give references to
/// it, which borrow as those to a slice do. The values needn't lie side by side. For a real slice, mark
/// the type `packed` and call [`slice`](crate::ObjectManager::slice).
///
/// ```
/// use partwise::prelude::*;
///
/// #[component]
/// #[derive(Debug, PartialEq)]
/// struct Health(u32);
///
/// register_components! { struct Game { objects: 100, components: [Health] } }
///
/// let mut objects = ObjectManager::<Game>::new();
/// objects.create(Health(1))?;
/// objects.create(Health(5))?;
/// for health in objects.all_mut::<Health>() {
///     health.0 += 1;
/// }
/// assert_eq!(objects.all::<Health>(), [Health(2), Health(6)]);
/// # Ok::<(), partwise::Error>(())
/// ```
#[repr(C)]
pub struct All<T> {
    header: Header,
    values: PhantomData<T>,
    /// No position from its length on has a value. It makes the type unsized, so that no one can swap
    /// two headers.
    end: [()],
}

// SAFETY: it stands for its values, as a slice does, and reads nothing else that can change.
unsafe impl<T: Send> Send for All<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for All<T> {}

impl Pool<'_> {
    /// A pointer that is valid if the pool holds `T`s, and no slot from `used` on has an object.
    #[inline]
    pub(in crate::kernel) fn all<T>(self, used: usize) -> *mut All<T> {
        slice_from_raw_parts_mut(self.header().cast::<()>(), self.end(used)) as *mut All<T>
    }
}

impl<T> All<T> {
    /// How many values there are, in constant time.
    #[inline]
    pub fn len(&self) -> usize {
        self.header.len as usize
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    fn positions(&self) -> Positions<'_> {
        // SAFETY: `Pool::all` took the end from the pool.
        Positions::new(unsafe { self.header.occupied(self.end.len()) }, self.len())
    }

    /// Iterates over the values. It costs those, and a step for each 4,096 slots in use.
    #[inline]
    pub fn iter(&self) -> AllIter<'_, T> {
        AllIter {
            positions: self.positions(),
            values: self.header.values.cast(),
            item: PhantomData,
        }
    }

    /// Like [`iter`](Self::iter), but mutable.
    #[inline]
    pub fn iter_mut(&mut self) -> AllIterMut<'_, T> {
        let values = self.header.values.cast();
        AllIterMut { positions: self.positions(), values, item: PhantomData }
    }

    /// The first value.
    pub fn first(&self) -> Option<&T> {
        self.iter().next()
    }

    /// Like [`first`](Self::first), but mutable.
    pub fn first_mut(&mut self) -> Option<&mut T> {
        self.iter_mut().next()
    }

    /// The last value.
    pub fn last(&self) -> Option<&T> {
        self.iter().next_back()
    }

    /// Like [`last`](Self::last), but mutable.
    pub fn last_mut(&mut self) -> Option<&mut T> {
        self.iter_mut().next_back()
    }

    /// The value at this place in the iteration order, like `all[index]`. Unless the pool is
    /// packed, this counts the bits of the slots before it, 64 at a time. So iterate instead of
    /// indexing in a loop.
    pub fn get(&self, index: usize) -> Option<&T> {
        self.iter().nth(index)
    }

    /// Like [`get`](Self::get), but mutable.
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.iter_mut().nth(index)
    }

    /// Whether any value equals this one. It compares them in turn.
    pub fn contains(&self, value: &T) -> bool
    where
        T: PartialEq,
    {
        self.iter().any(|own| own == value)
    }

    /// Clones of the values.
    pub fn to_vec(&self) -> Vec<T>
    where
        T: Clone,
    {
        self.iter().cloned().collect()
    }
}

#[cold]
#[track_caller]
fn out_of_bounds(len: usize, index: usize) -> ! {
    panic!("index out of bounds: the len is {len} but the index is {index}")
}

/// It counts bits, as [`get`](All::get) does.
impl<T> Index<usize> for All<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        let Some(value) = self.get(index) else { out_of_bounds(self.len(), index) };
        value
    }
}

impl<T> IndexMut<usize> for All<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        let len = self.len();
        let Some(value) = self.get_mut(index) else { out_of_bounds(len, index) };
        value
    }
}

impl<T: Debug> Debug for All<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

/// Writes the list of values, as a slice does.
#[cfg(feature = "serde")]
impl<T: serde::Serialize> serde::Serialize for All<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeSeq;

        // `collect_seq` is the same loop, in ten more functions for each type.
        let mut list = serializer.serialize_seq(Some(self.len()))?;
        for value in self.iter() {
            list.serialize_element(value)?;
        }
        list.end()
    }
}

/// `==` between lists of `T` and of `U`.
macro_rules! equal {
    ($([$($N:ident)?] $Left:ty, $Right:ty;)*) => {$(
        impl<T: PartialEq<U>, U $(, const $N: usize)?> PartialEq<$Right> for $Left {
            fn eq(&self, other: &$Right) -> bool {
                self.len() == other.len() && self.iter().eq(other.iter())
            }
        }
    )*};
}

equal! {
    [] All<T>, All<U>;
    [] All<T>, [U];
    [] [T], All<U>;
    [N] All<T>, [U; N];
    [N] [T; N], All<U>;
    [N] &All<T>, [U; N];
    [N] [T; N], &All<U>;
    [N] &mut All<T>, [U; N];
    [] All<T>, Vec<U>;
    [] &All<T>, Vec<U>;
    [] Vec<T>, &All<U>;
}

impl<T: Eq> Eq for All<T> {}

macro_rules! iterator {
    ($(#[$doc:meta])* $Iter:ident, [$($mut:tt)?], $make:ident) => {
        $(#[$doc])*
        #[must_use = "iterators are lazy"]
        pub struct $Iter<'a, T> {
            positions: Positions<'a>,
            values: *const T,
            item: PhantomData<&'a $($mut)? T>,
        }

        // SAFETY: it holds nothing but its items, and the pool's bits.
        unsafe impl<'a, T> Send for $Iter<'a, T> where &'a $($mut)? T: Send {}
        // SAFETY: `&self` gives shared references at most.
        unsafe impl<T: Sync> Sync for $Iter<'_, T> {}

        impl<'a, T> $Iter<'a, T> {
            /// What turns the positions that come from `self.positions` into items.
            #[inline(always)]
            fn items(&self) -> impl Fn(usize) -> &'a $($mut)? T + use<'a, T> {
                let values = self.values as *mut T;
                // SAFETY: each of those has a value, which the iterator borrows, and comes up once.
                move |position| unsafe { &$($mut)? *values.add(position) }
            }
        }

        impl<'a, T> Iterator for $Iter<'a, T> {
            type Item = &'a $($mut)? T;

            #[inline(always)]
            fn next(&mut self) -> Option<Self::Item> {
                let Some(position) = self.positions.next() else { return None };
                Some(self.items()(position))
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.positions.size_hint()
            }

            fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
                self.positions.nth(skipped).map(self.items())
            }

            #[inline]
            fn fold<B, F: FnMut(B, Self::Item) -> B>(self, state: B, mut f: F) -> B {
                // SAFETY: as in `items`.
                let visit = |state, _, value: *mut T, _| f(state, unsafe { &$($mut)? *value });
                self.positions.fold_values(self.values.cast_mut(), state, |_| true, visit)
            }
        }

        impl<T> DoubleEndedIterator for $Iter<'_, T> {
            fn next_back(&mut self) -> Option<Self::Item> {
                self.positions.next_back().map(self.items())
            }
        }

        impl<T> ExactSizeIterator for $Iter<'_, T> {}

        impl<T> FusedIterator for $Iter<'_, T> {}

        impl<T> Debug for $Iter<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($Iter)).field("len", &self.len()).finish_non_exhaustive()
            }
        }

        impl<'a, T> IntoIterator for &'a $($mut)? All<T> {
            type Item = &'a $($mut)? T;
            type IntoIter = $Iter<'a, T>;

            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.$make()
            }
        }
    };
}

iterator! {
    /// Iterates over an [`All`].
    AllIter, [], iter
}

iterator! {
    /// Iterates mutably over an [`All`].
    AllIterMut, [mut], iter_mut
}

impl<T> Clone for AllIter<'_, T> {
    fn clone(&self) -> Self {
        Self { positions: self.positions.clone(), ..*self }
    }
}
