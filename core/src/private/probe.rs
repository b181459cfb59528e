//! Finds out, in generated code, whether a concrete type has a trait.
//!
//! `Probe::<R, T>::__CLONE` names an inherent const where `T` meets that impl's bound, and otherwise
//! the const of [`Lacks`]. The underscores keep these names apart from those of the user's traits.

use core::fmt::Debug;
use core::marker::PhantomData;

use super::{FieldWalk, Pass};
use crate::api::{Behaviour, Inbox, hooks};
use crate::handles::MapHandles;
use crate::kernel::Object;
use crate::kernel::table::{
    Ability, Attached, Cast, Cloner, Component, Debugger, Defaulter, Has, HasResource, Options,
    Pair, Routes, Shared, Walk,
};
#[cfg(feature = "serde")]
use crate::kernel::table::{DeserializeVisitor, SerializeVisitor};
use crate::registry::{InList, Requires, UNLISTED};

/// Asks about the type `T` in the registry `R`.
pub struct Probe<R, T>(PhantomData<(R, T)>);

/// The answers for a type that lacks the trait.
pub trait Lacks<R, T> {
    const __OPTIONS: Option<Options> = None;
    const __ID: usize = UNLISTED;
    const __OBJECTS: Option<usize> = None;
    const __IS_RESOURCE: bool = false;
    const __IS_INBOX: bool = false;
    const __IS_ROUTED: bool = false;
    const __HOOKS: Option<Attached<(R, T)>> = None;
    const __REQUIRES: &'static [usize] = &[];
    const __DEFAULT: Option<Ability<Defaulter>> = None;
    const __CLONE: Option<Ability<Cloner>> = None;
    const __DEBUG: Option<Ability<Debugger>> = None;
    const __SHARED: Option<Ability<Shared>> = None;
    #[cfg(feature = "serde")]
    const __KEEP: Option<super::Keep> = None;
    const __WALK: Option<Walk> = None;
    const __FIELD_WALK: Option<Walk> = None;
    const __SERIALIZE: bool = false;
    const __DESERIALIZE: bool = false;
    const __SEND: bool = false;
    const __SYNC: bool = false;

    #[cfg(feature = "serde")]
    fn __serialize<V: SerializeVisitor, const IS_RESOURCE: bool>(_visitor: V) -> Option<V::Output> {
        None
    }

    #[cfg(feature = "serde")]
    fn __deserialize<V: DeserializeVisitor, const IS_RESOURCE: bool>(
        _visitor: V,
    ) -> Option<V::Output> {
        None
    }
}

impl<R, T> Lacks<R, T> for Probe<R, T> {}

/// A registry, or a module's marker, that lists the interface `P`, which `T` has.
pub trait KnowsCast<P: ?Sized, T> {
    /// From `T` to `P`.
    const CAST: Cast<P>;
}

/// Asks whether `T` has the interface `P` of the list `L`.
pub struct PartProbe<L, P: ?Sized, T>(PhantomData<(L, T, P)>);

/// The answer for a type that lacks the interface.
pub trait LacksInterface<P: ?Sized> {
    const __CAST: Option<Cast<P>> = None;
}

impl<L, P: ?Sized, T> LacksInterface<P> for PartProbe<L, P, T> {}

impl<L: KnowsCast<P, T>, P: ?Sized, T> PartProbe<L, P, T> {
    pub const __CAST: Option<Cast<P>> = Some(L::CAST);
}

impl<R, T: Component> Probe<R, T> {
    pub const __OPTIONS: Option<Options> = Some(T::__OPTIONS.behaviour(T::__BEHAVIOUR));
}

#[cfg(feature = "serde")]
impl<R, T: super::Keeps + 'static> Probe<R, T> {
    pub const __KEEP: Option<super::Keep> = Some(crate::keep::erased::<T>);
}

impl<R: Has<T>, T> Probe<R, T> {
    pub const __ID: usize = R::__ID;
}

impl<R> Probe<R, Object> {
    pub const __OBJECTS: Option<usize> = Some(Pair::OBJECTS);
}

impl<R: HasResource<T>, T> Probe<R, T> {
    pub const __IS_RESOURCE: bool = true;
}

impl<R, C, Reader> Probe<R, Inbox<C, Reader>> {
    pub const __IS_INBOX: bool = true;
}

impl<R: Routes<C, Inbox<C, Reader>>, C, Reader> Probe<R, Inbox<C, Reader>> {
    pub const __IS_ROUTED: bool = true;
}

impl<R: Has<T>, T: Behaviour<R>> Probe<R, T> {
    pub const __HOOKS: Option<Attached<(R, T)>> = Some(hooks::<R, T>());
}

impl<R, T: Requires<InList<R>>> Probe<R, T> {
    pub const __REQUIRES: &'static [usize] = T::IDS;
}

impl<R, T: Default + 'static> Probe<R, T> {
    pub const __DEFAULT: Option<Ability<Defaulter>> = Some(Ability::defaulter::<T>());
}

impl<R, T: Clone + 'static> Probe<R, T> {
    pub const __CLONE: Option<Ability<Cloner>> = Some(Ability::cloner::<T>());
}

impl<R, T: Debug + 'static> Probe<R, T> {
    pub const __DEBUG: Option<Ability<Debugger>> = Some(Ability::debugger::<T>());
}

impl<R: Has<T>, T: Clone + Send + Sync + 'static> Probe<R, T> {
    pub const __SHARED: Option<Ability<Shared>> = Some(Ability::shared::<R, T>());
}

impl<R, T: MapHandles + 'static> Probe<R, T> {
    pub const __WALK: Option<Walk> =
        Some(Walk::new(|facts| *facts = T::__FACTS, T::map_handles, T::__survey));
}

impl<R, T: FieldWalk<0> + 'static> Probe<R, T> {
    pub const __FIELD_WALK: Option<Walk> = Some(Walk::new::<T>(
        |facts| T::walk(Pass::Ask(facts)),
        |value, map| T::walk(Pass::Map(value, map)),
        |value, survey| T::walk(Pass::Survey(value, survey)),
    ));
}

impl<R, T: Send> Probe<R, T> {
    pub const __SEND: bool = true;
}

impl<R, T: Sync> Probe<R, T> {
    pub const __SYNC: bool = true;
}

#[cfg(feature = "serde")]
impl<R, T: serde::Serialize + 'static> Probe<R, T> {
    pub const __SERIALIZE: bool = true;

    pub fn __serialize<V: SerializeVisitor, const IS_RESOURCE: bool>(
        visitor: V,
    ) -> Option<V::Output> {
        Some(if IS_RESOURCE { visitor.visit_resource::<T>() } else { visitor.visit::<T>() })
    }
}

#[cfg(feature = "serde")]
impl<R, T: serde::de::DeserializeOwned + 'static> Probe<R, T> {
    pub const __DESERIALIZE: bool = true;

    pub fn __deserialize<V: DeserializeVisitor, const IS_RESOURCE: bool>(
        visitor: V,
    ) -> Option<V::Output> {
        Some(if IS_RESOURCE { visitor.visit_resource::<T>() } else { visitor.visit::<T>() })
    }
}
