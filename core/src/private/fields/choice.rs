//! Choosing a type's walker.
//!
//! Each probe derefs to the next, and has the method `choose` only if its walker suits the type. So
//! the compiler's search for that method finds the first that does.

use core::marker::PhantomData;
use core::ops::Deref;

use super::Chosen;
use super::walkers::{
    ByFields, Each, EachMut, Item, Map, Opaque, Own, Parts, Set, Walker, Without,
};
use crate::handles::{Mapping, Survey};

/// Asks about the type `T`. `A` holds the choices for the types inside it: a tuple's elements, or else
/// its first argument, its second, and the others.
pub struct FieldProbe<T: ?Sized, A = (), const STEP: u8 = 0>(PhantomData<(A, T)>);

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

/// Each line is a probe: what it needs inside the type, and the walker that it tries.
macro_rules! probes {
    ($step:expr;) => {
        /// The probe that suits every type.
        const LAST: u8 = $step - 1;
    };
    ($step:expr; [$($generics:tt)*] $Inside:ty => $Walker:ty $(where [$($bounds:tt)*])?; $($rest:tt)*) => {
        impl<T: ?Sized, $($generics)*> FieldProbe<T, $Inside, { $step }>
        where
            $Walker: Walker<T>,
            $($($bounds)*)?
        {
            /// The walker for `T`.
            #[inline(always)]
            pub fn choose(&self) -> Chosen<T, $Walker> {
                Chosen(PhantomData)
            }
        }

        impl<T: ?Sized, A> Deref for FieldProbe<T, A, { $step }> {
            type Target = FieldProbe<T, A, { $step + 1 }>;

            #[inline(always)]
            fn deref(&self) -> &Self::Target {
                &FieldProbe(PhantomData)
            }
        }

        probes!($step + 1; $($rest)*);
    };
}

type Nothing = (Chosen<Unknown, Opaque>, ());
type Pair<P, W, Q, X> = Parts<(Chosen<P, W>, Chosen<Q, X>)>;

probes! {
    0;
    [A] A => Own<A>;
    [A] A => Without<ByFields<0>, A>;
    [A] A => Without<ByFields<1>, A>;
    [A] A => Parts<A>;
    [K, V, A] A => Map<K, Own, V, Own> where [T: IntoIterator<Item = (K, V)>];
    // Collections whose elements are among the arguments that their types spell.
    [K, W, V, X, C] (Chosen<K, W>, Chosen<V, X>, C) => Map<K, W, V, X>;
    [E, W, B, C] (Chosen<E, W>, B, C) => Without<Each<E, W>, (B, C)>;
    [E, W, A, C] (A, Chosen<E, W>, C) => Without<Each<E, W>, (A, C)>;
    [E, W, B, C] (Chosen<E, W>, B, C) => Without<EachMut<E, W>, (B, C)>;
    [E, W, A, C] (A, Chosen<E, W>, C) => Without<EachMut<E, W>, (A, C)>;
    [E, W, B, C] (Chosen<E, W>, B, C) => Without<Set<E, W>, (B, C)>;
    // One like `SmallVec<[Handle; 4]>`, which gives the elements of its argument.
    [E, W, B, C, const N: usize] (Chosen<[E; N], Without<Each<E, W>, Nothing>>, B, C)
        => Without<Each<E, W>, (B, C)>;
    [E, A, B, C, const N: usize] (Chosen<[E; N], Own<A>>, B, C) => Without<Each<E, Own>, (B, C)>;
    // Others, such as aliases. Iterating tells their elements, on which only `MapHandles` is tried.
    [K, V, A] A => Without<Map<K, Own, V, Opaque>, A> where [T: IntoIterator<Item = (K, V)>];
    [E, A] A => Without<Each<E, Own>, A>
        where [for<'a> &'a T: IntoIterator<Item: Item<Element = E>>];
    [E, A] A => Without<Set<E, Own>, A> where [T: IntoIterator<Item = E>];
    [P, Q, A] A => Without<Each<(P, Q), Pair<P, Own, Q, Opaque>>, A>
        where [for<'a> &'a T: IntoIterator<Item = &'a (P, Q)>];
    [P, Q, A] A => Without<Each<(P, Q), Pair<P, Opaque, Q, Own>>, A>
        where [for<'a> &'a T: IntoIterator<Item = &'a (P, Q)>];
    [A] A => Without<Opaque, A>;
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
pub struct PackedProbe<S, const N: usize, A = ()>(FieldProbe<S, (A,), LAST>);

impl<S, const N: usize> PackedProbe<S, N> {
    /// The first probe.
    pub fn with<A>(_field: A) -> PackedProbe<S, N, A> {
        PackedProbe(FieldProbe(PhantomData))
    }
}

impl<S: PackedField<N, F>, const N: usize, F, W> PackedProbe<S, N, Chosen<F, W>> {
    /// The walker for that field, which takes the whole struct.
    pub fn choose(&self) -> Chosen<S, Packed<N, F, W>> {
        Chosen(PhantomData)
    }
}

impl<S, const N: usize, A> Deref for PackedProbe<S, N, A> {
    type Target = FieldProbe<S, (A,), LAST>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
