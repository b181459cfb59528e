//! Reaching the handles inside a value.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::marker::PhantomData;
use core::mem::take;
use core::num;
#[cfg(feature = "std")]
use std::collections::{HashMap, HashSet};
#[cfg(feature = "std")]
use std::hash::{BuildHasher, Hash};

use crate::kernel::{Handle, Mapping, Survey, facts, for_each_tuple};

/// A type whose handles partwise can update, so that they name the new objects after a copy, a
/// spawn or a move to another manager.
///
/// [`#[component]`](macro@crate::component) finds the handles in a component's fields, and in the
/// tuples, arrays and collections in them, so most components need nothing more. [Derive
/// it](macro@crate::MapHandles) for a type of your own inside one, for a generic component, and for
/// a resource. If a component implements this trait itself, partwise uses that impl instead, and
/// doesn't check that it reaches every handle.
///
/// Numbers, text and the standard collections have it, so that they can be the parameter of a generic type.
pub trait MapHandles {
    #[doc(hidden)]
    const __FACTS: u8 = facts::REACHES;

    /// Replaces each handle with what `map` gives for it.
    fn map_handles(&mut self, map: &mut dyn FnMut(Handle) -> Handle);

    /// Shows the survey the handles that `map_handles` would reach.
    #[doc(hidden)]
    fn __survey(&self, survey: &mut Survey) {
        if Self::__FACTS != 0 {
            survey.trust();
        }
    }
}

impl MapHandles for Handle {
    const __FACTS: u8 = facts::REACHES | facts::SPELLS;

    #[inline]
    fn map_handles(&mut self, map: Mapping<'_>) {
        *self = map(*self);
    }

    #[inline]
    fn __survey(&self, survey: &mut Survey) {
        survey.reach(*self);
    }
}

/// The impl for a type that holds `$T`s. `$walk` and `$look` run only if those may have handles.
macro_rules! holder {
    (
        [$($generics:tt)*] $Holder:ty, holds $($T:ident)*,
        |$it:pat_param, $map:pat_param| $walk:expr, |$survey:pat_param| $look:expr
    ) => {
        #[allow(unused_variables)]
        impl<$($generics)*> MapHandles for $Holder
        where
            $($T: MapHandles),*
        {
            const __FACTS: u8 = 0 $(| $T::__FACTS)*;

            #[inline]
            fn map_handles(&mut self, $map: Mapping<'_>) {
                if Self::__FACTS != 0 {
                    let $it = self;
                    $walk
                }
            }

            #[inline]
            fn __survey(&self, $survey: &mut Survey) {
                if Self::__FACTS != 0 {
                    let $it = self;
                    $look
                }
            }
        }
    };
}

macro_rules! without_handles {
    ($($Plain:ty),*) => { $(holder!([] $Plain, holds, |_, _| (), |_| ());)* };
}

without_handles!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64);
without_handles!(bool, char, str, &'static str, String, core::time::Duration);
without_handles!(num::NonZeroU8, num::NonZeroU16, num::NonZeroU32, num::NonZeroU64);
without_handles!(num::NonZeroUsize, Cow<'static, str>, crate::name::Name);
holder!([T: ?Sized] PhantomData<T>, holds, |_, _| (), |_| ());

/// The impls for collections of `T`s, each with its way to map them.
macro_rules! collection {
    ($([$($generics:tt)*] $Holder:ty),* => |$all:ident, $map:ident| $walk:expr) => {$(
        holder! {
            [$($generics)*] $Holder, holds T, |$all, $map| $walk,
            |survey| $all.iter().for_each(|item| item.__survey(survey))
        }
    )*};
}

fn mapped<T: MapHandles>(mut item: T, map: Mapping<'_>) -> T {
    item.map_handles(map);
    item
}

collection! {
    [T] Option<T>, [T] [T], [T, const N: usize] [T; N], [T] Vec<T>, [T] VecDeque<T>, [T] LinkedList<T>
    => |all, map| all.iter_mut().for_each(|item| item.map_handles(map))
}

collection! {
    [T: Ord] BTreeSet<T>, [T: Ord] BinaryHeap<T>
    => |all, map| *all = take(all).into_iter().map(|item| mapped(item, map)).collect()
}

#[cfg(feature = "std")]
collection! {
    [T: Eq + Hash, S: BuildHasher] HashSet<T, S> => |all, map| {
        let items: Vec<_> = all.drain().map(|item| mapped(item, map)).collect();
        all.extend(items);
    }
}

holder! {
    [T: ?Sized] Box<T>, holds T, |it, map| (**it).map_handles(map), |survey| (**it).__survey(survey)
}
holder!([T] Reverse<T>, holds T, |it, map| it.0.map_handles(map), |survey| it.0.__survey(survey));

holder! {
    [T, E] Result<T, E>, holds T E,
    |it, map| match it {
        Ok(value) => value.map_handles(map),
        Err(error) => error.map_handles(map),
    },
    |survey| match it {
        Ok(value) => value.__survey(survey),
        Err(error) => error.__survey(survey),
    }
}

/// The impl for a map, with its way to map the keys too.
macro_rules! keyed {
    ([$($generics:tt)*] $Map:ty, |$all:ident, $map:ident| $rebuild:expr) => {
        holder! {
            [$($generics)*] $Map, holds K V,
            |$all, $map| if K::__FACTS != 0 {
                $rebuild
            } else {
                $all.values_mut().for_each(|value| value.map_handles($map));
            },
            |survey| for (key, value) in $all {
                key.__survey(survey);
                value.__survey(survey);
            }
        }
    };
}

keyed! {
    [K: Ord, V] BTreeMap<K, V>,
    |all, map| *all = take(all).into_iter().map(|entry| mapped(entry, map)).collect()
}

#[cfg(feature = "std")]
keyed! {
    [K: Eq + Hash, V, S: BuildHasher] HashMap<K, V, S>,
    |all, map| {
        let entries: Vec<_> = all.drain().map(|entry| mapped(entry, map)).collect();
        all.extend(entries);
    }
}

macro_rules! tuple {
    ($($T:ident $value:ident)*) => {
        holder! {
            [$($T),*] ($($T,)*), holds $($T)*,
            |($($value,)*), map| { $($value.map_handles(map);)* },
            |survey| { $($value.__survey(survey);)* }
        }
    };
}
for_each_tuple!(tuple);
