//! Components on their way to an object, as one value, a tuple or a struct.

use core::marker::PhantomData;
use core::mem::needs_drop;

use super::pool::Pools;
use super::slots::Record;
use super::table::{
    Access, ComponentInfo, Has, Presence, Registry, Shape, Traits, TypeSet, claimed_info, info_of,
};
use super::{Fields, Handle, Invariant, Struct, for_each_tuple, to_the_end};
use crate::kernel::table::Component;

/// What an object can be made of: `()`, one component of the registry `R`, a tuple of up to 12
/// bundles, an `Option` of a bundle, or a struct of bundles with
/// [`#[derive(Bundle)]`](macro@crate::Bundle). This trait is sealed.
///
/// An `Option`'s components are there if it is `Some`. Their room, and what they require and exclude,
/// are checked when the call is made.
///
/// ```
/// # use partwise::prelude::*;
/// #[component] struct Health(u32);
/// #[component] struct Boss;
/// # register_components! { struct Game { objects: 100, components: [Health, Boss] } }
///
/// let mut objects = ObjectManager::<Game>::new();
/// objects.create_many(0..10, |number, _| (Health(5), (number == 9).then_some(Boss)))?;
/// assert_eq!(objects.count::<Boss>(), 1);
/// # Ok::<(), partwise::Error>(())
/// ```
pub trait Bundle<R>: HasForm + Packed<R, <Self as HasForm>::Form> {}

impl<R, B: HasForm + Packed<R, B::Form>> Bundle<R> for B {}

/// A component, a tuple or a struct. Where two impls might apply, the compiler doesn't say why neither
/// does; with the form settled first, an error names the very type that isn't registered.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component or a tuple of up to 12 components",
    label = "not a bundle",
    note = "put `#[component]` on the type's definition, and list it in the registry",
    note = "if it has that, it is a component for another version of partwise; \
            name this one with `#[component(crate = ..)]`",
    note = "a struct of several components needs `#[derive(partwise::Bundle)]` instead"
)]
pub trait HasForm {
    /// Which of those it is.
    type Form;
}

pub struct Single;
pub struct Tuple;
pub struct Optional;

#[diagnostic::do_not_recommend]
impl<T: Component> HasForm for T {
    type Form = Single;
}

/// The workings of a [`Bundle`]. Its `unsafe` methods need the bundle's [`BundleInfo`] to exist.
pub trait Packed<R, Form>: Sized + 'static {
    #[doc(hidden)]
    const __SHAPE: Shape;
    /// The bundle with each component optional, as those that it replaces are.
    #[doc(hidden)]
    type __Options: DropEach + Default;
    /// The bundle with each struct as a tuple, so that it holds components and nothing else.
    #[doc(hidden)]
    type __Plain: 'static;
    /// Which of its optional parts are there. Without any it has no size.
    #[doc(hidden)]
    type __Present: Copy + 'static;
    #[doc(hidden)]
    const __NONE: Self::__Present;

    #[doc(hidden)]
    fn __present(plain: &Self::__Plain) -> Self::__Present;

    #[doc(hidden)]
    fn __into_plain(self) -> Self::__Plain;

    #[doc(hidden)]
    fn __from_plain(plain: Self::__Plain) -> Self;

    #[doc(hidden)]
    fn __options(self) -> Self::__Options;

    /// Panics unless the types are those of the bundle's types.
    #[doc(hidden)]
    fn __verify();

    /// The first target of its links that passes the test. It needs [`BundleInfo`] to exist.
    #[doc(hidden)]
    unsafe fn __find_target(
        plain: &Self::__Plain,
        test: &impl Fn(Handle) -> bool,
    ) -> Option<Handle>;

    /// Visits the info of each type that is there.
    #[doc(hidden)]
    fn __each(present: Self::__Present, visit: &mut impl FnMut(&'static ComponentInfo));

    /// Stages each value for a slot.
    ///
    /// # Safety
    /// The store is borrowed mutably, and the slot is in range and vacant.
    #[doc(hidden)]
    unsafe fn __stage(self, pools: Pools<'_, R>, slot: usize);

    /// # Safety
    /// The store is borrowed mutably, and the record is that of the owner, which is alive there.
    #[doc(hidden)]
    unsafe fn __insert(
        self,
        pools: Pools<'_, R>,
        record: &mut Record<'_>,
        owner: Handle,
    ) -> Self::__Options;
}

impl<R: Has<T>, T: Component> Packed<R, Single> for T {
    const __SHAPE: Shape = Shape::of::<R, T>(Presence::Required, Access::Write);
    type __Options = Option<T>;
    type __Plain = T;
    type __Present = ();
    const __NONE: () = ();

    fn __present(_: &T) {}

    #[inline(always)]
    fn __into_plain(self) -> T {
        self
    }

    #[inline(always)]
    fn __from_plain(plain: T) -> T {
        plain
    }

    fn __options(self) -> Option<T> {
        Some(self)
    }

    #[inline(always)]
    fn __verify() {
        info_of::<R, T>();
    }

    #[inline(always)]
    unsafe fn __find_target(value: &T, test: &impl Fn(Handle) -> bool) -> Option<Handle> {
        // SAFETY: the keys are of the value's type.
        unsafe { claimed_info::<R, T>().target((&raw const *value).cast()) }.filter(|&it| test(it))
    }

    #[inline(always)]
    fn __each((): (), visit: &mut impl FnMut(&'static ComponentInfo)) {
        visit(claimed_info::<R, T>());
    }

    #[inline(always)]
    unsafe fn __stage(self, pools: Pools<'_, R>, slot: usize) {
        // SAFETY: the bundle's infos exist, so the pool holds `T`s. It has none for a vacant slot.
        unsafe { (pools.claimed::<T>().place_for(slot) as *mut T).write(self) }
    }

    #[inline(always)]
    unsafe fn __insert(
        self,
        pools: Pools<'_, R>,
        record: &mut Record<'_>,
        owner: Handle,
    ) -> Option<T> {
        // SAFETY: the bundle's infos exist, so the pool holds `T`s. One that is replaced is no one's.
        unsafe {
            let pool = pools.claimed::<T>();
            let staging = pool.staging(owner.index()) as *mut T;
            staging.write(self);
            if pool.put(record, owner) { Some(staging.read()) } else { None }
        }
    }
}

#[diagnostic::do_not_recommend]
impl<B> HasForm for Option<B> {
    type Form = Optional;
}

impl<R, B: Bundle<R>> Packed<R, Optional> for Option<B> {
    const __SHAPE: Shape = Shape::Any(&[B::__SHAPE]);
    type __Options = B::__Options;
    type __Plain = Option<B::__Plain>;
    type __Present = Option<B::__Present>;
    const __NONE: Self::__Present = None;

    #[inline(always)]
    fn __present(plain: &Self::__Plain) -> Self::__Present {
        plain.as_ref().map(B::__present)
    }

    #[inline(always)]
    fn __into_plain(self) -> Self::__Plain {
        self.map(B::__into_plain)
    }

    #[inline(always)]
    fn __from_plain(plain: Self::__Plain) -> Self {
        plain.map(B::__from_plain)
    }

    fn __options(self) -> B::__Options {
        self.map(B::__options).unwrap_or_default()
    }

    #[inline(always)]
    fn __verify() {
        B::__verify();
    }

    #[inline(always)]
    unsafe fn __find_target(
        plain: &Self::__Plain,
        test: &impl Fn(Handle) -> bool,
    ) -> Option<Handle> {
        // SAFETY: what holds for the whole bundle holds for each part.
        unsafe { B::__find_target(plain.as_ref()?, test) }
    }

    #[inline(always)]
    fn __each(present: Self::__Present, visit: &mut impl FnMut(&'static ComponentInfo)) {
        if let Some(present) = present {
            B::__each(present, visit);
        }
    }

    /// A bundle with optional types is inserted instead, so this one has no values.
    unsafe fn __stage(self, _: Pools<'_, R>, _: usize) {}

    #[inline(always)]
    unsafe fn __insert(
        self,
        pools: Pools<'_, R>,
        record: &mut Record<'_>,
        owner: Handle,
    ) -> B::__Options {
        // SAFETY: what holds for the whole bundle holds for each part.
        self.map(|it| unsafe { it.__insert(pools, record, owner) }).unwrap_or_default()
    }
}

/// Dropping a tuple aborts if two of its values panic. This lets the first panic go on instead.
pub trait DropEach {
    fn drop_each(self);
}

impl<T> DropEach for Option<T> {
    #[inline(always)]
    fn drop_each(self) {}
}

/// Drops a bundle's components one by one, also if several panic.
pub(crate) fn drop_bundle<R, B: Bundle<R>>(bundle: B) {
    bundle.__options().drop_each();
}

/// A bundle of the bundles `$T`. `$split` gives those as a tuple, and `$join` undoes `__into_plain`.
macro_rules! packed {
    (
        [$($generics:tt)*] $Form:ident for $Whole:ty, $($T:ident $value:ident)*,
        |$whole:ident| $split:expr, $join:expr
    ) => {
        #[allow(unused_variables, unused_unsafe, clippy::unused_unit)]
        impl<R, $($T: Bundle<R>,)* $($generics)*> Packed<R, $Form> for $Whole {
            const __SHAPE: Shape = Shape::All(&[$($T::__SHAPE),*]);
            type __Options = ($($T::__Options,)*);
            type __Plain = ($($T::__Plain,)*);
            type __Present = ($($T::__Present,)*);
            const __NONE: Self::__Present = ($($T::__NONE,)*);

            #[inline(always)]
            fn __present(($($value,)*): &Self::__Plain) -> Self::__Present {
                ($($T::__present($value),)*)
            }

            #[inline(always)]
            fn __into_plain(self) -> Self::__Plain {
                let $whole = self;
                let ($($value,)*) = $split;
                ($($value.__into_plain(),)*)
            }

            #[inline(always)]
            fn __from_plain(($($value,)*): Self::__Plain) -> Self {
                $join
            }

            fn __options(self) -> Self::__Options {
                let $whole = self;
                let ($($value,)*) = $split;
                ($($value.__options(),)*)
            }

            #[inline(always)]
            fn __verify() {
                $($T::__verify();)*
            }

            #[inline(always)]
            unsafe fn __find_target(
                ($($value,)*): &Self::__Plain,
                test: &impl Fn(Handle) -> bool,
            ) -> Option<Handle> {
                // SAFETY: what holds for the whole bundle holds for each part.
                None $(.or_else(|| unsafe { $T::__find_target($value, test) }))*
            }

            #[inline(always)]
            fn __each(($($value,)*): Self::__Present, visit: &mut impl FnMut(&'static ComponentInfo)) {
                $($T::__each($value, visit);)*
            }

            #[inline(always)]
            unsafe fn __stage(self, pools: Pools<'_, R>, slot: usize) {
                let $whole = self;
                let ($($value,)*) = $split;
                // SAFETY: what holds for the whole bundle holds for each part.
                unsafe { $($value.__stage(pools, slot);)* }
            }

            #[inline(always)]
            unsafe fn __insert(self, pools: Pools<'_, R>, record: &mut Record<'_>, owner: Handle) -> Self::__Options {
                let $whole = self;
                let ($($value,)*) = $split;
                // SAFETY: what holds for the whole bundle holds for each part.
                unsafe { ($($value.__insert(pools, record, owner),)*) }
            }
        }
    };
}

packed! {
    [S: Fields<Tuple = T> + 'static] Struct for S, T fields,
    |whole| (whole.into_tuple(),), S::from_tuple(T::__from_plain(fields))
}

macro_rules! tuple_bundle {
    ($($T:ident $value:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<$($T),*> HasForm for ($($T,)*) {
            type Form = Tuple;
        }

        packed! {
            [] Tuple for ($($T,)*), $($T $value)*,
            |tuple| tuple, ($($T::__from_plain($value),)*)
        }

        impl<$($T: DropEach),*> DropEach for ($($T,)*) {
            #[inline(always)]
            fn drop_each(self) {
                if needs_drop::<Self>() {
                    let ($($value,)*) = self;
                    $(let mut $value = Some($value);)*
                    to_the_end(|| false $(|| $value.take().map($T::drop_each).is_some())*);
                }
            }
        }
    };
}
for_each_tuple!(tuple_bundle);

/// Proof that a bundle holds no type twice. Make it in a `const` block of the method that the user
/// calls, so that a mistake stops the build there.
pub(crate) struct CheckedBundle<R, B>(Invariant<(R, B)>);

impl<R: Registry, B: Bundle<R>> CheckedBundle<R, B> {
    #[track_caller]
    pub(crate) const fn new() -> Self {
        B::__SHAPE.check_bundle(&R::__LAYOUT.table, false);
        Self(PhantomData)
    }

    /// The same for a bundle that is to be a whole object, and so holds all that it requires.
    #[track_caller]
    pub(crate) const fn whole_object() -> Self {
        B::__SHAPE.check_bundle(&R::__LAYOUT.table, true);
        Self(PhantomData)
    }

    /// # Panics
    /// If the registry only claims to list one of the types.
    #[inline(always)]
    pub(crate) fn infos(self) -> BundleInfo<R, B> {
        B::__verify();
        BundleInfo(B::__NONE, PhantomData)
    }
}

/// The types of a bundle, which are known to be distinct and truly those that it has. It leaves out
/// the optional ones until it has seen the bundle [`itself`](Self::of), and no `unsafe` code believes those.
pub(crate) struct BundleInfo<R, B: Bundle<R>>(B::__Present, Invariant<(R, B)>);

impl<R, B: Bundle<R>> Clone for BundleInfo<R, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R, B: Bundle<R>> Copy for BundleInfo<R, B> {}

impl<R: Registry, B: Bundle<R>> BundleInfo<R, B> {
    const TRAITS: Traits = B::__SHAPE.traits(&R::__LAYOUT.table);
    pub(crate) const HAS_LINKS: bool = Self::TRAITS.has_links;
    pub(crate) const HAS_OPTIONS: bool = Self::TRAITS.has_options;
    pub(crate) const HAS_DEFAULTS: bool = Self::TRAITS.has_defaults;
    pub(crate) const HAS_RULES: bool = Self::TRAITS.has_rules;

    /// The same with the optional types that this bundle has, and the bundle again.
    #[inline(always)]
    pub(crate) fn of(self, bundle: B) -> (Self, B) {
        let plain = bundle.__into_plain();
        (Self(B::__present(&plain), self.1), B::__from_plain(plain))
    }

    #[inline(always)]
    pub(crate) fn type_set(self) -> TypeSet {
        const { B::__SHAPE.type_set(&R::__LAYOUT.table) }
    }

    #[inline(always)]
    pub(crate) fn has_hooks(self) -> bool {
        const { Self::TRAITS.has_hooks }
    }

    /// Whether anything is left to do once the values have entered: hooks, or indexing.
    #[inline(always)]
    pub(crate) fn has_effects(self) -> bool {
        const { Self::TRAITS.has_hooks || Self::TRAITS.has_keys }
    }

    /// The first type that passes the test.
    #[inline(always)]
    pub(crate) fn find(
        self,
        mut test: impl FnMut(&'static ComponentInfo) -> bool,
    ) -> Option<&'static ComponentInfo> {
        let mut found = None;
        self.visit(
            #[inline(always)]
            |info| {
                if matches!(found, None) && test(info) {
                    found = Some(info);
                }
            },
        );
        found
    }

    /// Visits its own types, and not those that they bring.
    #[inline(always)]
    pub(super) fn visit(self, mut visit: impl FnMut(&'static ComponentInfo)) {
        B::__each(self.0, &mut visit);
    }
}
