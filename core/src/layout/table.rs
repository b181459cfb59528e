//! The table of a registry's types.
//!
//! Its entries are typed by their registry, so that one registry's hooks can't end up in another's
//! table. The library works on the untyped [`Table`] inside, and is compiled once.
#![allow(unsafe_code)]

use core::any::Any;
use core::marker::PhantomData;
use core::slice;

use super::{Admits, List, Registry};
use crate::storage::{Format, ValueType};

/// Ties a value to `T` exactly, without holding one.
pub(super) type Invariant<T> = PhantomData<fn(T) -> T>;

/// What saves and templates call a type.
#[derive(Clone, Copy)]
pub(crate) struct Names {
    pub(crate) name: &'static str,
    /// The aliases that the type gives itself.
    pub(super) aliases: &'static [&'static str],
    /// The aliases that the list gives it.
    pub(super) listed_aliases: &'static [&'static str],
}

impl Names {
    pub(crate) fn includes(&self, name: &str) -> bool {
        self.name == name || self.aliases().any(|alias| alias == name)
    }

    pub(crate) fn aliases(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.aliases.iter().chain(self.listed_aliases).copied()
    }

    /// Counts the name and the aliases.
    pub(super) const fn len(&self) -> usize {
        1 + self.aliases.len() + self.listed_aliases.len()
    }

    /// The name at position 0, and the aliases after it.
    pub(super) const fn get(&self, position: usize) -> &'static str {
        match position {
            0 => self.name,
            _ if position <= self.aliases.len() => self.aliases[position - 1],
            _ => self.listed_aliases[position - 1 - self.aliases.len()],
        }
    }
}

/// Functions from a higher layer, made for exactly the types in `For`.
pub struct Attached<For> {
    pub(super) functions: &'static (dyn Any + Sync),
    marker: Invariant<For>,
}

impl<For> Attached<For> {
    pub(crate) const fn new(functions: &'static (dyn Any + Sync)) -> Self {
        Self { functions, marker: PhantomData }
    }
}

/// A component type as one registry lists it.
#[derive(Clone, Copy)]
pub struct Kind {
    pub(crate) id: usize,
    pub(crate) names: Names,
    pub(crate) format: Format,
    pub(crate) requires: &'static [usize],
    /// Every member of its group, itself included, or nothing.
    pub(crate) group: &'static [usize],
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only saves read it"))]
    pub(crate) transient: bool,
    /// Its `Behaviour`, if it has one.
    pub(crate) hooks: Option<&'static (dyn Any + Sync)>,
}

/// One component type of a registry, for code that knows it only by name.
///
/// Get one from [`Registry::factory`], [`Registry::FACTORIES`] or an object's
/// [`components`](crate::ObjectManager::components).
#[repr(transparent)]
pub struct Factory<R> {
    pub(crate) kind: Kind,
    marker: Invariant<R>,
}

impl<R> Factory<R> {
    /// `kind` was made for `R`.
    pub(super) const fn new(kind: Kind) -> Self {
        Self { kind, marker: PhantomData }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ResourceInfo {
    pub(crate) names: Names,
    pub(crate) value: ValueType,
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only saves read it"))]
    pub(crate) transient: bool,
    /// Writes the default value to uninitialized memory.
    pub(crate) default: unsafe fn(*mut u8),
}

/// `Default`, under an error that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "the resource `{Self}` doesn't implement `Default`",
    label = "a new manager makes each resource by `Default`",
    note = "put `#[derive(Default)]` on `{Self}`, or implement `Default` for it"
)]
pub trait DefaultResource: Default + 'static {}

#[diagnostic::do_not_recommend]
impl<T: Default + 'static> DefaultResource for T {}

/// One resource type of a registry.
#[repr(transparent)]
pub struct Resource<R>(ResourceInfo, Invariant<R>);

impl<R: Registry> Resource<R> {
    /// The entry for `T`.
    pub const fn new<T: DefaultResource>(
        name: &'static str,
        aliases: &'static [&'static str],
        transient: bool,
    ) -> Self
    where
        R::__Threads: Admits<T>,
    {
        let info = ResourceInfo {
            names: Names { name, aliases: &[], listed_aliases: aliases },
            value: ValueType::of::<T>(),
            transient,
            default: super::abilities::write_default::<T>,
        };
        Self(info, PhantomData)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct RouteInfo {
    /// The component's `Listener`.
    pub(crate) listener: &'static (dyn Any + Sync),
}

/// One component type that hears the cue `C`.
#[repr(transparent)]
pub struct Route<R, C>(RouteInfo, Invariant<(R, C)>);

impl<R, C> Route<R, C> {
    /// The route to this listener.
    pub const fn new(listener: Attached<(R, C)>) -> Self {
        Self(RouteInfo { listener: listener.functions }, PhantomData)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct CueInfo {
    pub(crate) value: ValueType,
    pub(crate) routes: &'static [RouteInfo],
}

/// One cue type of a registry.
#[repr(transparent)]
pub struct Cue<R>(CueInfo, Invariant<R>);

impl<R: Registry> Cue<R> {
    /// The entry for `C`.
    pub const fn new<C: 'static>(routes: &'static [Route<R, C>]) -> Self
    where
        R::__Threads: Admits<C>,
    {
        // SAFETY: `Route` is a transparent wrapper of `RouteInfo`.
        let routes = unsafe { unwrap_all(routes) };
        Self(CueInfo { value: ValueType::of::<C>(), routes }, PhantomData)
    }
}

/// Everything that a registry lists. Ids are positions in these slices.
///
/// Its numbers come from safe code, so a store checks them once before it relies on them.
pub(crate) struct Table {
    pub(crate) objects: usize,
    pub(crate) components: &'static [Kind],
    pub(crate) resources: &'static [ResourceInfo],
    pub(crate) cues: &'static [CueInfo],
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only saves read it"))]
    pub(crate) retired: &'static [&'static str],
}

/// The table of the registry `R`.
pub struct Layout<R: 'static> {
    pub(crate) table: Table,
    pub(crate) factories: &'static [Factory<R>],
}

impl<R> Layout<R> {
    /// Gathers the entries.
    pub const fn new(
        list: List<R>,
        factories: &'static [Factory<R>],
        resources: &'static [Resource<R>],
        cues: &'static [Cue<R>],
    ) -> Self {
        let (objects, retired) = (list.valid_objects(), list.retired);
        // SAFETY: each entry type is a transparent wrapper of the one that the table holds.
        let (components, resources, cues) =
            unsafe { (unwrap_all(factories), unwrap_all(resources), unwrap_all(cues)) };
        Self { table: Table { objects, components, resources, cues, retired }, factories }
    }
}

/// # Safety
/// `Outer` is a `repr(transparent)` wrapper of `Inner`.
const unsafe fn unwrap_all<Outer, Inner>(entries: &[Outer]) -> &[Inner] {
    // SAFETY: the caller promises that the two have one layout.
    unsafe { slice::from_raw_parts(entries.as_ptr().cast(), entries.len()) }
}
