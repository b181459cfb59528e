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

use crate::kernel::{Handle, for_each_tuple};

/// A type whose handles can follow their objects into a copy, a template's objects or another manager.
///
/// [`#[component]`](macro@crate::component) walks each field whose type has this trait, so most
/// components need nothing more. [Derive it](macro@crate::MapHandles) for a type of your own inside
/// one, for a generic component, and for a resource. A component's own impl takes the place of that walk.
///
/// Numbers, text and the like have it too, so that `Vec<(Handle, f32)>` and `HashMap<String, Handle>` do.
/// Keys of a map or a set that become equal leave one entry.
pub trait MapHandles {
    /// False if no value has a handle.
    #[doc(hidden)]
    const __HAS_HANDLES: bool = true;

    /// Replaces each handle with what `map` gives for it.
    fn map_handles(&mut self, map: &mut dyn FnMut(Handle) -> Handle);
}

impl MapHandles for Handle {
    #[inline]
    fn map_handles(&mut self, map: &mut dyn FnMut(Handle) -> Handle) {
        *self = map(*self);
    }
}

/// The impl for a type that holds `$T`s. `$walk` runs only if one of those may have a handle.
macro_rules! holder {
    ([$($generics:tt)*] $Holder:ty, holds $($T:ident)*, |$it:pat_param, $map:pat_param| $walk:expr) => {
        impl<$($generics)*> MapHandles for $Holder
        where
            $($T: MapHandles),*
        {
            const __HAS_HANDLES: bool = false $(|| $T::__HAS_HANDLES)*;

            #[inline]
            #[allow(unused_variables)]
            fn map_handles(&mut self, $map: &mut dyn FnMut(Handle) -> Handle) {
                if Self::__HAS_HANDLES {
                    let $it = self;
                    $walk
                }
            }
        }
    };
}

macro_rules! without_handles {
    ($($Plain:ty),*) => { $(holder!([] $Plain, holds, |_, _| ());)* };
}

without_handles!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64);
without_handles!(bool, char, str, &'static str, String, core::time::Duration, crate::Name);
without_handles!(num::NonZeroU8, num::NonZeroU16, num::NonZeroU32, num::NonZeroU64);
without_handles!(num::NonZeroUsize, Cow<'static, str>);
holder!([T: ?Sized] PhantomData<T>, holds, |_, _| ());

macro_rules! sequence {
    ($([$($generics:tt)*] $Holder:ty),*) => {$(
        holder! {
            [$($generics)*] $Holder, holds T,
            |all, map| all.iter_mut().for_each(|item| item.map_handles(map))
        }
    )*};
}

sequence!([T] Option<T>, [T] [T], [T, const N: usize] [T; N]);
sequence!([T] Vec<T>, [T] VecDeque<T>, [T] LinkedList<T>);
holder!([T: ?Sized] Box<T>, holds T, |it, map| (**it).map_handles(map));
holder!([T] Reverse<T>, holds T, |it, map| it.0.map_handles(map));

holder! {
    [T, E] Result<T, E>, holds T E,
    |it, map| match it {
        Ok(value) => value.map_handles(map),
        Err(error) => error.map_handles(map),
    }
}

fn mapped<T: MapHandles>(mut item: T, map: &mut dyn FnMut(Handle) -> Handle) -> T {
    item.map_handles(map);
    item
}

holder! {
    [T: Ord] BTreeSet<T>, holds T,
    |all, map| *all = take(all).into_iter().map(|item| mapped(item, map)).collect()
}

holder! {
    [T: Ord] BinaryHeap<T>, holds T,
    |all, map| *all = take(all).into_iter().map(|item| mapped(item, map)).collect()
}

holder! {
    [K: Ord, V] BTreeMap<K, V>, holds K V,
    |all, map| if K::__HAS_HANDLES {
        *all = take(all).into_iter().map(|entry| mapped(entry, map)).collect();
    } else {
        all.values_mut().for_each(|value| value.map_handles(map));
    }
}

#[cfg(feature = "std")]
holder! {
    [T: Eq + Hash, S: BuildHasher] HashSet<T, S>, holds T,
    |all, map| {
        let items: Vec<_> = all.drain().map(|item| mapped(item, map)).collect();
        all.extend(items);
    }
}

#[cfg(feature = "std")]
holder! {
    [K: Eq + Hash, V, S: BuildHasher] HashMap<K, V, S>, holds K V,
    |all, map| if K::__HAS_HANDLES {
        let entries: Vec<_> = all.drain().map(|entry| mapped(entry, map)).collect();
        all.extend(entries);
    } else {
        all.values_mut().for_each(|value| value.map_handles(map));
    }
}

macro_rules! tuple {
    ($($T:ident $value:ident)*) => {
        holder! {
            [$($T),*] ($($T,)*), holds $($T)*, |($($value,)*), map| { $($value.map_handles(map);)* }
        }
    };
}
for_each_tuple!(tuple);
