//! The ways to reach the handles in one type.

use alloc::boxed::Box;
use core::cmp::Reverse;
use core::marker::PhantomData;
use core::mem::take;

use super::{Chosen, FieldWalk, Pass};
use crate::handles::MapHandles;
use crate::kernel::facts::{MISSES, REACHES, SPELLS};
use crate::kernel::{Mapping, Survey, for_each_tuple};

/// A way to reach the handles in a `T`.
pub trait Walker<T: ?Sized> {
    const FACTS: u8;

    fn map(value: &mut T, map: Mapping<'_>);

    fn survey(value: &T, survey: &mut Survey);
}

/// The facts of one [`Chosen`], or of several together.
pub trait Facts {
    const ALL: u8;
}

impl<T: ?Sized, W: Walker<T>> Facts for Chosen<T, W> {
    const ALL: u8 = W::FACTS;
}

/// Declares a walker's impl. Its two bodies run only if the type may have handles.
macro_rules! walker {
    (
        [$($generics:tt)*] $Walker:ty => $T:ty $(where [$($bounds:tt)*])?, $facts:expr,
        |$it:pat_param, $map:pat_param| $walk:expr, |$survey:pat_param| $look:expr
    ) => {
        #[allow(unused_variables)]
        impl<$($generics)*> Walker<$T> for $Walker $(where $($bounds)*)? {
            const FACTS: u8 = $facts;

            #[inline]
            fn map(value: &mut $T, $map: Mapping<'_>) {
                if <Self as Walker<$T>>::FACTS & REACHES != 0 {
                    let $it = value;
                    $walk
                }
            }

            #[inline]
            fn survey(value: &$T, $survey: &mut Survey) {
                if <Self as Walker<$T>>::FACTS != 0 {
                    let $it = value;
                    $look
                }
            }
        }
    };
}

/// It reaches nothing.
pub struct Opaque;
walker!([T: ?Sized] Opaque => T, 0, |_, _| (), |_| ());

/// By the type's `MapHandles`. `A` are its arguments.
pub struct Own<A = ()>(PhantomData<A>);

walker! {
    [T: MapHandles + ?Sized, A: Facts] Own<A> => T, T::__FACTS | A::ALL & SPELLS,
    |it, map| it.map_handles(map), |survey| it.__survey(survey)
}

/// By the type's fields. Its facts aren't asked for, as a type may hold itself.
pub struct ByFields<const N: u8>;

walker! {
    [T: FieldWalk<N> + ?Sized, const N: u8] ByFields<N> => T, REACHES | MISSES,
    |it, map| T::walk(Pass::Map(it, map)), |survey| T::walk(Pass::Survey(it, survey))
}

/// By `W`, which doesn't reach into the arguments `A`. If they spell a handle, that is missed.
pub struct Without<W, A>(PhantomData<(W, A)>);

walker! {
    [T: ?Sized, W: Walker<T>, A: Facts] Without<W, A> => T,
    W::FACTS | if A::ALL & SPELLS != 0 { SPELLS | MISSES } else { 0 },
    |it, map| W::map(it, map),
    |survey| if A::ALL & SPELLS != 0 { survey.miss() } else { W::survey(it, survey) }
}

/// By the walkers of its parts, which are a tuple.
pub struct Parts<A>(PhantomData<A>);

macro_rules! tuple {
    ($($T:ident $value:ident)*) => {
        impl<$($T: Facts),*> Facts for ($($T,)*) {
            const ALL: u8 = 0 $(| $T::ALL)*;
        }

        // The names of the values serve as those of their walkers.
        #[allow(non_camel_case_types)]
        const _: () = {
            walker! {
                [$($T, $value: Walker<$T>),*] Parts<($(Chosen<$T, $value>,)*)> => ($($T,)*),
                0 $(| $value::FACTS)*,
                |($($value,)*), map| { $($value::map($value, map);)* },
                |survey| { $($value::survey($value, survey);)* }
            }
        };
    };
}
for_each_tuple!(tuple);

walker! {
    [T: ?Sized, W: Walker<T>, B, C] Parts<(Chosen<T, W>, B, C)> => Box<T>, W::FACTS,
    |it, map| W::map(it, map), |survey| W::survey(it, survey)
}

walker! {
    [T, W: Walker<T>, B, C] Parts<(Chosen<T, W>, B, C)> => Reverse<T>, W::FACTS,
    |it, map| W::map(&mut it.0, map), |survey| W::survey(&it.0, survey)
}

walker! {
    [T, E, W: Walker<T>, X: Walker<E>, C] Parts<(Chosen<T, W>, Chosen<E, X>, C)> => Result<T, E>,
    W::FACTS | X::FACTS,
    |it, map| match it {
        Ok(value) => W::map(value, map),
        Err(error) => X::map(error, map),
    },
    |survey| match it {
        Ok(value) => W::survey(value, survey),
        Err(error) => X::survey(error, survey),
    }
}

/// Declares a trait for what a collection gives when it is iterated by one kind of reference: an
/// element, or a key and a value.
macro_rules! item {
    ($Item:ident $($mutability:tt)?) => {
        pub trait $Item {
            type Element;

            fn element(&$($mutability)? self) -> &$($mutability)? Self::Element;
        }

        impl<E> $Item for &$($mutability)? E {
            type Element = E;

            fn element(&$($mutability)? self) -> &$($mutability)? E {
                self
            }
        }

        impl<K, E> $Item for (K, &$($mutability)? E) {
            type Element = E;

            fn element(&$($mutability)? self) -> &$($mutability)? E {
                self.1
            }
        }
    };
}

item!(Item);
item!(ItemMut mut);

/// By `W` for each element, or for each value of a map.
pub struct Each<E, W>(PhantomData<(E, W)>);

walker! {
    [T: ?Sized, E, W: Walker<E>] Each<E, W> => T where [
        for<'a> &'a mut T: IntoIterator<Item: ItemMut<Element = E>>,
        for<'a> &'a T: IntoIterator<Item: Item<Element = E>>,
    ],
    W::FACTS,
    |all, map| all.into_iter().for_each(|mut item| W::map(item.element(), map)),
    |survey| all.into_iter().for_each(|item| W::survey(item.element(), survey))
}

/// The same for a collection that iterates only by `&mut`.
pub struct EachMut<E, W>(PhantomData<(E, W)>);

walker! {
    [T: ?Sized, E, W: Walker<E>] EachMut<E, W> => T where [
        for<'a> &'a mut T: IntoIterator<Item: ItemMut<Element = E>>,
    ],
    W::FACTS,
    |all, map| all.into_iter().for_each(|mut item| W::map(item.element(), map)),
    |survey| survey.trust()
}

/// Takes a collection apart, and puts it together again with its items changed.
fn rebuild<T: Default + IntoIterator + Extend<T::Item>>(
    all: &mut T,
    mut change: impl FnMut(&mut T::Item),
) {
    let items = take(all).into_iter();
    all.extend(items.map(|mut item| {
        change(&mut item);
        item
    }));
}

/// By `W` for each element of a set, whose place depends on its value.
pub struct Set<E, W>(PhantomData<(E, W)>);

walker! {
    [T: Default + IntoIterator<Item = E> + Extend<E>, E, W: Walker<E>] Set<E, W> => T
    where [for<'a> &'a T: IntoIterator<Item = &'a E>],
    W::FACTS,
    |all, map| rebuild(all, |item| W::map(item, map)),
    |survey| all.into_iter().for_each(|item| W::survey(item, survey))
}

/// By `W` for the keys of a map, and by `X` for its values.
pub struct Map<K, W, V, X>(PhantomData<(K, W, V, X)>);

walker! {
    [T, K, W: Walker<K>, V, X: Walker<V>] Map<K, W, V, X> => T where [
        T: Default + IntoIterator<Item = (K, V)> + Extend<(K, V)>,
        for<'a> &'a mut T: IntoIterator<Item = (&'a K, &'a mut V)>,
        for<'a> &'a T: IntoIterator<Item = (&'a K, &'a V)>,
    ],
    W::FACTS | X::FACTS,
    |all, map| if W::FACTS & REACHES != 0 {
        rebuild(all, |(key, value)| {
            W::map(key, map);
            X::map(value, map);
        });
    } else {
        all.into_iter().for_each(|(_, value)| X::map(value, map));
    },
    |survey| for (key, value) in all {
        W::survey(key, survey);
        X::survey(value, survey);
    }
}
