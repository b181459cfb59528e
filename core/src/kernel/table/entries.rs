//! The table of a registry's types.
//!
//! Its entries are typed by their registry, so that the compiler can check them where they are
//! listed. Code that needs no types works on the [`Table`] inside, and is compiled once.

use alloc::boxed::Box;
use core::any::Any;
use core::marker::PhantomData;
use core::slice;

use super::{Admits, Keys, Pair, PoolLayout, Registry, TypeSet, ValueType, Watcher};
use crate::kernel::Invariant;
use crate::kernel::table::Names;

/// Functions from a higher layer, made for exactly the types in `For`.
pub struct Attached<For> {
    pub(crate) functions: &'static (dyn Any + Sync),
    marker: Invariant<For>,
}

impl<For> Attached<For> {
    pub(crate) const fn new(functions: &'static (dyn Any + Sync)) -> Self {
        Self { functions, marker: PhantomData }
    }
}

/// A component type as one registry lists it.
#[derive(Clone, Copy)]
pub struct ComponentInfo {
    pub(crate) id: usize,
    pub(crate) names: Names,
    pub(crate) value: ValueType,
    pub(crate) capacity: usize,
    /// Whether it is marked `packed`, which its pool then is whatever the numbers say.
    pub(crate) is_marked_packed: bool,
    pub(crate) is_grouped: bool,
    pub(crate) layout: PoolLayout,
    /// The set of just this type.
    pub(crate) set: TypeSet,
    pub(crate) requires: &'static [usize],
    /// What comes with it by default, what comes with that, and so on. Never itself.
    pub(crate) brings: &'static [usize],
    /// What it excludes, and what excludes it.
    pub(crate) excludes: &'static [usize],
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only saves read it"))]
    pub(crate) transient: bool,
    /// Its `Behaviour`, if it has one.
    pub(crate) hooks: Option<&'static (dyn Any + Sync)>,
    pub(crate) is_watched: bool,
    /// If it is a link or is indexed.
    pub(crate) keys: Option<&'static Keys>,
    /// The type as the list spells it, and the options that the list gives it.
    #[cfg(feature = "inspector")]
    pub(crate) listed: (&'static str, &'static crate::kernel::table::Options),
}

impl ComponentInfo {
    /// Whether it requires or excludes anything, or is excluded.
    pub(crate) const fn has_rules(&self) -> bool {
        !self.requires.is_empty() || !self.excludes.is_empty()
    }

    #[inline(always)]
    pub(crate) const fn has_hooks(&self) -> bool {
        matches!(self.hooks, Some(_functions))
    }
}

/// One component type of a registry, for code that knows it only by name.
///
/// Get one from [`Registry::factory`], [`Registry::FACTORIES`] or an object's
/// [`components`](crate::ObjectManager::components).
#[repr(transparent)]
pub struct Factory<R> {
    pub(crate) info: ComponentInfo,
    marker: Invariant<R>,
}

impl<R> Factory<R> {
    pub(crate) const fn new(info: ComponentInfo) -> Self {
        Self { info, marker: PhantomData }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ResourceInfo {
    pub(crate) names: Names,
    pub(crate) value: ValueType,
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only saves read it"))]
    pub(crate) transient: bool,
    /// `None` if it is external.
    pub(crate) default: Option<fn() -> Box<dyn Any>>,
}

impl ResourceInfo {
    pub(crate) const fn is_external(&self) -> bool {
        self.default.is_none()
    }
}

/// `Default`, under an error that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "the resource `{Self}` doesn't implement `Default`",
    label = "a new manager makes each resource by `Default`",
    note = "put `#[derive(Default)]` on `{Self}`, implement `Default` for it, or list it as \
            `#[external]` and `provide` it"
)]
pub trait DefaultResource<const EXTERNAL: bool>: 'static {
    /// `None` for an external resource, which needs none.
    const DEFAULT: Option<fn() -> Box<dyn Any>> = None;
}

#[diagnostic::do_not_recommend]
impl<T: Default + 'static> DefaultResource<false> for T {
    const DEFAULT: Option<fn() -> Box<dyn Any>> = Some(|| Box::<T>::default());
}

#[diagnostic::do_not_recommend]
impl<T: 'static> DefaultResource<true> for T {}

/// One resource type of a registry.
#[repr(transparent)]
pub struct Resource<R>(ResourceInfo, Invariant<R>);

impl<R: Registry> Resource<R> {
    /// The entry for `T`.
    pub const fn new<T: DefaultResource<EXTERNAL>, const EXTERNAL: bool>(
        name: &'static str,
        aliases: &'static [&'static str],
        transient: bool,
    ) -> Self
    where
        R::__Threads: Admits<T>,
    {
        let info = ResourceInfo {
            names: Names { name, aliases: &[], listed_aliases: aliases },
            value: ValueType::of::<T, R::__Threads>(),
            transient,
            default: T::DEFAULT,
        };
        Self(info, PhantomData)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct RouteInfo {
    /// Its `Listener`.
    pub(crate) listener: &'static (dyn Any + Sync),
}

/// One component or resource type that hears the cue `C`.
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
        let routes = untyped(routes);
        Self(CueInfo { value: ValueType::of::<C, R::__Threads>(), routes }, PhantomData)
    }
}

/// Everything that a registry lists. Ids are positions in these slices.
///
/// Its numbers come from safe code, so a store checks them once before it relies on them.
pub(crate) type Table = AnyTable<'static>;

/// A [`Table`], or a copy with other capacities, whose memory the inspector wants to know.
pub(crate) struct AnyTable<'a> {
    pub(crate) objects: usize,
    pub(crate) components: &'a [ComponentInfo],
    pub(crate) resources: &'static [ResourceInfo],
    pub(crate) cues: &'static [CueInfo],
    pub(crate) watchers: &'static [Watcher],
    pub(crate) pairs: &'static [Pair],
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only saves read it"))]
    pub(crate) retired: &'static [&'static str],
    pub(crate) version: u32,
}

/// The table of the registry `R`.
pub struct Layout<R: 'static> {
    pub(crate) table: Table,
    pub(crate) factories: &'static [Factory<R>],
}

impl<R> Layout<R> {
    pub(crate) const fn of(
        objects: usize,
        retired: &'static [&'static str],
        factories: &'static [Factory<R>],
        resources: &'static [Resource<R>],
        cues: &'static [Cue<R>],
    ) -> Self {
        let (components, resources, cues) = (untyped(factories), untyped(resources), untyped(cues));
        let (watchers, pairs) = (&[], &[]);
        let table =
            Table { objects, components, resources, cues, watchers, pairs, retired, version: 0 };
        Self { table, factories }
    }
}

/// # Safety
/// The type is a `repr(transparent)` wrapper of `Untyped`.
unsafe trait Typed: Sized {
    type Untyped;
}

macro_rules! typed {
    ($($Entry:ident<$($T:ident),*> => $Untyped:ty),*) => {$(
        // SAFETY: see the type's definition.
        unsafe impl<$($T),*> Typed for $Entry<$($T),*> {
            type Untyped = $Untyped;
        }
    )*};
}
typed!(Factory<R> => ComponentInfo, Resource<R> => ResourceInfo, Route<R, C> => RouteInfo, Cue<R> => CueInfo);

const fn untyped<T: Typed>(entries: &[T]) -> &[T::Untyped] {
    // SAFETY: the two have one layout.
    unsafe { slice::from_raw_parts(entries.as_ptr().cast(), entries.len()) }
}
