//! Choosing a type's walker.
//!
//! Each probe derefs to the next, and has its method only if its walker suits the type. So the
//! compiler's search for that method finds the first that does. Each probe that is passed costs build
//! time, so those for collections are in a second chain, which only a type that iterates enters.

use core::marker::PhantomData;
use core::ops::Deref;

use super::Chosen;
use super::walkers::{
    ByFields, Each, EachMut, Item, Map, Opaque, Own, Parts, Set, Walker, Without,
};
use crate::kernel::{Mapping, Survey};

impl<T: ?Sized> FieldProbe<T> {
    /// The first probe.
    #[inline(always)]
    pub fn with<A>(_inside: A) -> FieldProbe<T, A> {
        FieldProbe(PhantomData)
    }
}

/// No collection holds it.
pub enum Unknown {}

/// Stands for an argument that is absent, or that may not be a type.
pub const UNKNOWN: Chosen<Unknown, Opaque> = Chosen(PhantomData);

/// Declares a chain of probes. Each has a name, what it needs inside the type, and what it then gives.
macro_rules! probes {
    (
        fn $method:ident;
        $(#[$doc:meta])* $Probe:ident [$($generics:tt)*] $Inside:ty => $Kind:ident<$Given:ty>
        $(where [$($bounds:tt)*])?;
        $($(#[$next_doc:meta])* $Next:ident $($rest:tt)*)?
    ) => {
        $(#[$doc])*
        pub struct $Probe<T: ?Sized, A = ()>(PhantomData<(A, T)>);

        impl<T: ?Sized, $($generics)*> $Probe<T, $Inside> where $Kind<T, $Given>: Suits, $($($bounds)*)? {
            #[doc(hidden)]
            #[inline(always)]
            pub fn $method(&self) -> $Kind<T, $Given> {
                $Kind(PhantomData)
            }
        }

        $(
            impl<T: ?Sized, A> Deref for $Probe<T, A> {
                type Target = $Next<T, A>;

                #[inline(always)]
                fn deref(&self) -> &Self::Target {
                    &$Next(PhantomData)
                }
            }

            probes!(fn $method; $(#[$next_doc])* $Next $($rest)*);
        )?
    };
}

/// What a probe may give.
pub trait Suits {}
impl<T: ?Sized, W: Walker<T>> Suits for Chosen<T, W> {}
impl<T: ?Sized, A> Suits for Collection<T, A> {}

type Nothing = (Chosen<Unknown, Opaque>, ());
type Pair<P, W, Q, X> = Parts<(Chosen<P, W>, Chosen<Q, X>)>;

probes! {
    fn sort;
    /// Asks about the type `T`. `A` holds the choices for the types inside it: a tuple's elements, or
    /// else its first argument, its second, and the others.
    FieldProbe [A] A => Chosen<Own<A>>;
    IsComponent [A] A => Chosen<Without<ByFields<0>, A>>;
    IsDerived [A] A => Chosen<Without<ByFields<1>, A>>;
    HasParts [A] A => Chosen<Parts<A>>;
    Iterates [A] A => Collection<A> where [T: IntoIterator];
    IteratesByMut [A] A => Collection<A> where [for<'a> &'a mut T: IntoIterator];
    Neither [A] A => Chosen<Without<Opaque, A>>;
}

probes! {
    fn choose;
    Collection [K, V, A] A => Chosen<Map<K, Own, V, Own>> where [T: IntoIterator<Item = (K, V)>];
    // Its elements are among the arguments that its type spells.
    OfBoth [K, W, V, X, C] (Chosen<K, W>, Chosen<V, X>, C) => Chosen<Map<K, W, V, X>>;
    OfFirst [E, W, B, C] (Chosen<E, W>, B, C) => Chosen<Without<Each<E, W>, (B, C)>>;
    OfSecond [E, W, A, C] (A, Chosen<E, W>, C) => Chosen<Without<Each<E, W>, (A, C)>>;
    OfFirstMut [E, W, B, C] (Chosen<E, W>, B, C) => Chosen<Without<EachMut<E, W>, (B, C)>>;
    OfSecondMut [E, W, A, C] (A, Chosen<E, W>, C) => Chosen<Without<EachMut<E, W>, (A, C)>>;
    SetOfFirst [E, W, B, C] (Chosen<E, W>, B, C) => Chosen<Without<Set<E, W>, (B, C)>>;
    // It is like `SmallVec<[Handle; 4]>`, which gives the elements of its argument.
    OfArray [E, W, B, C, const N: usize] (Chosen<[E; N], Without<Each<E, W>, Nothing>>, B, C)
        => Chosen<Without<Each<E, W>, (B, C)>>;
    OfOwnArray [E, A, B, C, const N: usize] (Chosen<[E; N], Own<A>>, B, C)
        => Chosen<Without<Each<E, Own>, (B, C)>>;
    // It is another, such as an alias. Iterating tells its elements, on which only `MapHandles` is tried.
    OwnKeys [K, V, A] A => Chosen<Without<Map<K, Own, V, Opaque>, A>>
        where [T: IntoIterator<Item = (K, V)>];
    OwnElements [E, A] A => Chosen<Without<Each<E, Own>, A>>
        where [for<'a> &'a T: IntoIterator<Item: Item<Element = E>>];
    OwnSet [E, A] A => Chosen<Without<Set<E, Own>, A>> where [T: IntoIterator<Item = E>];
    OwnLefts [P, Q, A] A => Chosen<Without<Each<(P, Q), Pair<P, Own, Q, Opaque>>, A>>
        where [for<'a> &'a T: IntoIterator<Item = &'a (P, Q)>];
    OwnRights [P, Q, A] A => Chosen<Without<Each<(P, Q), Pair<P, Opaque, Q, Own>>, A>>
        where [for<'a> &'a T: IntoIterator<Item = &'a (P, Q)>];
    Closed [A] A => Chosen<Without<Opaque, A>>;
}

/// A packed struct whose field `N`, an `F`, is `Copy`. Such a field can't be borrowed.
pub trait PackedField<const N: usize, F> {
    /// A copy of the field.
    fn get(&self) -> F;

    /// Writes the field.
    fn set(&mut self, field: F);
}

/// By `W`, on a copy of a packed struct's field.
pub struct Packed<const N: usize, F, W>(PhantomData<(F, W)>);

impl<S: PackedField<N, F>, const N: usize, F, W: Walker<F>> Walker<S> for Packed<N, F, W> {
    const FACTS: u8 = W::FACTS;

    fn map(whole: &mut S, map: Mapping<'_>) {
        let mut field = whole.get();
        W::map(&mut field, map);
        whole.set(field);
    }

    fn survey(whole: &S, survey: &mut Survey) {
        W::survey(&whole.get(), survey);
    }
}

/// Asks about the field `N` of the packed struct `S`, given the choice `A` for its type.
pub struct PackedProbe<S, const N: usize, A = ()>(Closed<S, (A,)>);

impl<S, const N: usize> PackedProbe<S, N> {
    /// The first probe.
    pub fn with<A>(_field: A) -> PackedProbe<S, N, A> {
        PackedProbe(Closed(PhantomData))
    }
}

impl<S: PackedField<N, F>, const N: usize, F, W> PackedProbe<S, N, Chosen<F, W>> {
    /// The walker for that field, which takes the whole struct.
    pub fn choose(&self) -> Chosen<S, Packed<N, F, W>> {
        Chosen(PhantomData)
    }
}

impl<S, const N: usize, A> Deref for PackedProbe<S, N, A> {
    type Target = Closed<S, (A,)>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
