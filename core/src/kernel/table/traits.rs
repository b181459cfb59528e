//! The traits that `register_components!` implements.
//!
//! They are all safe to implement, so no `unsafe` code may believe them: an id is checked against
//! the table's `TypeId` before it is used.

use super::{Abilities, Casts, Cloner, Debugger, Defaulter, Factory, Layout, Threading};

/// A function that brings a manager `M` up to date from the version that it was saved by.
pub type Migration<M> = fn(u32, &mut M) -> Result<(), alloc::boxed::Box<dyn core::error::Error>>;

/// A list of component types, made by [`register_components!`](crate::register_components).
///
/// Use this trait, [`Has`], [`HasResource`], [`HasCue`], [`HasPart`], [`Routes`],
/// [`HasWatcher`](super::HasWatcher) and [`Watches`](super::Watches) as bounds, and
/// leave their impls to the macro: they have hidden items, which may change in any release.
pub trait Registry: Sized + 'static {
    /// The most objects that one manager holds.
    const OBJECTS: usize = Self::__LAYOUT.table.objects;

    /// The most bytes that `ObjectManager::new` itself allocates on this target.
    const MEMORY: usize;

    /// One entry for each component type, in list order.
    const FACTORIES: &'static [Factory<Self>] = Self::__LAYOUT.factories;

    /// The entry with this name or alias. It searches the list, so keep the result for a hot loop.
    fn factory(name: &str) -> Option<&'static Factory<Self>> {
        Self::FACTORIES.iter().find(|factory| factory.info.names.includes(name))
    }

    #[doc(hidden)]
    const __LAYOUT: &'static Layout<Self>;
    /// Holds every listed type, so that an error about `Send` or `Sync` names the one at fault.
    #[doc(hidden)]
    type __Types;
    #[doc(hidden)]
    type __Threads: Threading;

    // The tables below are constants of their own, so that a program only compiles the functions
    // of those that it uses.
    #[doc(hidden)]
    const __DEFAULTS: Abilities<Defaulter>;
    #[doc(hidden)]
    const __CLONES: Abilities<Cloner>;
    #[doc(hidden)]
    const __DEBUGS: Abilities<Debugger>;
    #[doc(hidden)]
    const __WALKS: &'static [Option<super::Walk>] = &[];
    #[doc(hidden)]
    #[cfg(feature = "templates")]
    const __SHARED: Abilities<super::Shared> = &[];
    #[doc(hidden)]
    #[cfg(feature = "serde")]
    const __KEEPS: &'static [Option<crate::keep::Keep>] = &[];

    /// The key `migrate`. It is given the saved version and an `ObjectManager<Self>`.
    #[doc(hidden)]
    const __MIGRATE: Option<Migration<dyn core::any::Any>> = None;

    /// The ids of the watched components that aren't `Serialize`, among others that are no one's.
    #[doc(hidden)]
    #[cfg(feature = "serde")]
    const __UNSENDABLE: &'static [usize] = &[];

    /// Calls the visitor with the type at `position` (components, then resources), if that type is
    /// `Serialize`.
    #[doc(hidden)]
    #[cfg(feature = "serde")]
    fn __serialize<V: super::SerializeVisitor>(_position: usize, _visitor: V) -> Option<V::Output> {
        None
    }

    /// The same for `DeserializeOwned`.
    #[doc(hidden)]
    #[cfg(feature = "serde")]
    fn __deserialize<V: super::DeserializeVisitor>(
        _position: usize,
        _visitor: V,
    ) -> Option<V::Output> {
        None
    }
}

/// A registry that lists the component `T`. With it, a library works in any game:
///
/// ```
/// use partwise::prelude::*;
///
/// #[component]
/// pub struct Height(f32);
///
/// pub fn fall<R: Has<Height>>(objects: &mut ObjectManager<R>) {
///     objects.query_mut::<&mut Height>().for_each(|height| height.0 -= 1.0);
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{T}` is not a registered component of `{Self}`",
    label = "not registered",
    note = "add `{T}` to `components: [..]` in the registry or a module",
    note = "in generic code, add the bound `Has<{T}>` to the registry's parameter"
)]
pub trait Has<T>: Registry {
    #[doc(hidden)]
    const __ID: usize;
}

/// A registry that lists the resource `T`.
#[diagnostic::on_unimplemented(
    message = "`{T}` is not a registered resource of `{Self}`",
    label = "not registered",
    note = "add `{T}` to `resources: [..]` in the registry or a module",
    note = "in generic code, add the bound `HasResource<{T}>` to the registry's parameter"
)]
pub trait HasResource<T>: Registry {
    #[doc(hidden)]
    const __ID: usize;
}

/// A registry that lists the cue `C`.
#[diagnostic::on_unimplemented(
    message = "`{C}` is not a registered cue of `{Self}`",
    label = "not registered",
    note = "add `{C} => [..]` to `cues: [..]` in the registry or a module",
    note = "in generic code, add the bound `HasCue<{C}>` to the registry's parameter"
)]
pub trait HasCue<C>: Registry {
    #[doc(hidden)]
    const __ID: usize;
}

/// A registry that routes the cue `C` to the component or resource `T`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` doesn't route the cue `{C}` to `{T}`",
    label = "this listener would never be called",
    note = "add `{T}` to `{C} => [..]` under `cues` in the registry or a module",
    note = "in generic code, add the bound `Routes<{C}, {T}>` to the registry's parameter"
)]
pub trait Routes<C, T>: Registry {}

/// A registry that lists `P` as a component or as an interface.
#[diagnostic::on_unimplemented(
    message = "`{P}` is not a registered component or interface of `{Self}`",
    label = "not registered",
    note = "add `{P}` to `components: [..]` or `interfaces: [..]` in the registry or a module",
    note = "in generic code, add the bound `HasPart<{P}>` to the registry's parameter"
)]
pub trait HasPart<P: ?Sized + 'static>: Registry {
    #[doc(hidden)]
    const __CASTS: Casts<P>;
}

#[diagnostic::do_not_recommend]
impl<R: Has<T>, T: 'static> HasPart<T> for R {
    const __CASTS: Casts<T> = Casts::of_component(<R as Has<T>>::__ID);
}
