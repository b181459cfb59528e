//! Components on their way to an object, as one value, a tuple or a struct.

use core::marker::PhantomData;
use core::mem::needs_drop;
use core::slice;

use super::pool::{Blocks, Pool};
use super::store::members::{Known, Type};
use super::table::{Access, ComponentInfo, Has, Presence, Registry, Shape, claimed_info, info_of};
use super::{Fields, Handle, Invariant, Store, Struct, for_each_tuple, to_the_end};
use crate::component::Component;

/// What an object can be made of: `()`, one component of the registry `R`, a tuple of up to 12
/// bundles, or a struct of bundles with [`#[derive(Bundle)]`](macro@crate::Bundle). This trait is
/// sealed.
pub trait Bundle<R>: HasForm + Packed<R, <Self as HasForm>::Form> {}

impl<R, B: HasForm + Packed<R, B::Form>> Bundle<R> for B {}

/// A component, a tuple or a struct. Where two impls might apply, the compiler doesn't say why neither
/// does; with the form settled first, an error names the very type that isn't registered.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component or a tuple of up to 12 components",
    label = "not a bundle",
    note = "put `#[component]` on the type's definition, and list it in the registry",
    note = "a struct of several components needs `#[derive(partwise::Bundle)]` instead"
)]
pub trait HasForm {
    /// Which of those it is.
    type Form;
}

pub struct Single;
pub struct Tuple;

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
    type __Options: DropEach;
    /// The bundle with each struct as a tuple, so that it holds components and nothing else.
    #[doc(hidden)]
    type __Plain: 'static;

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

    /// Visits each type, and the depth in its chain of an object that is just the bundle `Whole`.
    #[doc(hidden)]
    fn __each<Whole: Bundle<R>>(visit: &mut impl FnMut(&'static ComponentInfo, usize));

    /// # Safety
    /// The blocks are those of a store of `R`, which is borrowed mutably.
    #[doc(hidden)]
    unsafe fn __stage(self, blocks: Blocks);

    /// # Safety
    /// The object is alive.
    #[doc(hidden)]
    unsafe fn __insert(self, store: &mut Store<R>, handle: Handle) -> Self::__Options;
}

impl<R: Has<T>, T: Component> Packed<R, Single> for T {
    const __SHAPE: Shape = Shape::of::<R, T>(Presence::Required, Access::Write);
    type __Options = Option<T>;
    type __Plain = T;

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
    fn __each<Whole: Bundle<R>>(visit: &mut impl FnMut(&'static ComponentInfo, usize)) {
        let depth = const {
            let table = &R::__LAYOUT.table;
            Whole::__SHAPE.depth(table, &table.components[R::__ID])
        };
        visit(claimed_info::<R, T>(), depth);
    }

    #[inline(always)]
    unsafe fn __stage(self, blocks: Blocks) {
        // SAFETY: the caller's promise, so the pool holds `T`s.
        unsafe { (Pool::new(blocks, claimed_info::<R, T>()).staging() as *mut T).write(self) }
    }

    #[inline(always)]
    unsafe fn __insert(self, store: &mut Store<R>, handle: Handle) -> Option<T> {
        let info = claimed_info::<R, T>();
        // SAFETY: the caller's promise, so the pool holds `T`s. One that is replaced is no one's.
        unsafe {
            let staging = Pool::new(store.blocks, info).staging() as *mut T;
            staging.write(self);
            if store.put(info, Known::<R, Type<T>>::MEMBERS, handle) {
                Some(staging.read())
            } else {
                None
            }
        }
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

/// Seals [`ComponentGroup`].
pub trait Members {}

/// A tuple of component types, as `group_mut` takes it. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple of components",
    note = "name the members of a group, as in `group_mut::<(Position, Velocity)>()`"
)]
pub trait ComponentGroup: Members {
    /// A mutable slice of each.
    type Slices<'w>;

    /// # Safety
    /// `values` gives, for the members from left to right, `len` values that may be borrowed.
    #[doc(hidden)]
    unsafe fn __slices<'w>(len: usize, values: impl FnMut() -> *mut u8) -> Self::Slices<'w>;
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
                // SAFETY: the caller's promise.
                None $(.or_else(|| unsafe { $T::__find_target($value, test) }))*
            }

            #[inline(always)]
            fn __each<Whole: Bundle<R>>(visit: &mut impl FnMut(&'static ComponentInfo, usize)) {
                $($T::__each::<Whole>(visit);)*
            }

            #[inline(always)]
            unsafe fn __stage(self, blocks: Blocks) {
                let $whole = self;
                let ($($value,)*) = $split;
                // SAFETY: the caller's promise.
                unsafe { $($value.__stage(blocks);)* }
            }

            #[inline(always)]
            unsafe fn __insert(self, store: &mut Store<R>, handle: Handle) -> Self::__Options {
                let $whole = self;
                let ($($value,)*) = $split;
                // SAFETY: the caller's promise.
                unsafe { ($($value.__insert(store, handle),)*) }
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

        tuple_bundle!(@group $($T)*);
    };
    (@group) => {};
    (@group $($T:ident)+) => {
        impl<$($T),+> Members for ($($T,)+) {}

        impl<$($T: Component),+> ComponentGroup for ($($T,)+) {
            type Slices<'w> = ($(&'w mut [$T],)+);

            #[inline]
            unsafe fn __slices<'w>(
                len: usize,
                mut values: impl FnMut() -> *mut u8,
            ) -> Self::Slices<'w> {
                // SAFETY: the caller's promise.
                unsafe { ($(slice::from_raw_parts_mut(values().cast::<$T>(), len),)+) }
            }
        }
    };
}
for_each_tuple!(tuple_bundle);

/// Distinct types that enter together, each with the depth that its object then has in its chain.
pub(super) trait Infos: Copy {
    /// Whether this is one type, for an object that may have others of its chain. If not, the
    /// object has no other member of any of their chains.
    const IS_SINGLE: bool = false;

    /// If it is, visits the members of that chain.
    #[inline(always)]
    fn each_member(self, _visit: impl FnMut(&ComponentInfo)) {}

    fn each(self, visit: impl FnMut(&ComponentInfo, usize));
}

/// Proof that a bundle holds no type twice. Make it in a `const` block of the method that the user
/// calls, so that a mistake stops the build there.
pub(crate) struct CheckedBundle<R, B>(Invariant<(R, B)>);

impl<R: Registry, B: Bundle<R>> CheckedBundle<R, B> {
    #[track_caller]
    pub(crate) const fn new() -> Self {
        B::__SHAPE.check_bundle();
        Self(PhantomData)
    }

    /// The same for a bundle that is to be a whole object, and so holds all that it requires.
    #[track_caller]
    pub(crate) const fn whole_object() -> Self {
        B::__SHAPE.check_object(&R::__LAYOUT.table);
        Self(PhantomData)
    }

    /// # Panics
    /// If the registry only claims to list one of the types.
    #[inline(always)]
    pub(crate) fn infos(self) -> BundleInfo<R, B> {
        B::__verify();
        BundleInfo(PhantomData)
    }
}

/// The kinds of a bundle, which are known to be distinct and truly those of its types.
pub(crate) struct BundleInfo<R, B>(Invariant<(R, B)>);

impl<R, B> Clone for BundleInfo<R, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R, B> Copy for BundleInfo<R, B> {}

impl<R: Registry, B: Bundle<R>> BundleInfo<R, B> {
    const TRAITS: [bool; 3] = B::__SHAPE.traits(&R::__LAYOUT.table);
    pub(crate) const HAS_LINKS: bool = Self::TRAITS[2];

    #[inline(always)]
    pub(crate) fn has_hooks(self) -> bool {
        const { Self::TRAITS[0] }
    }

    /// Whether anything is left to do once the values have entered: hooks, or indexing.
    #[inline(always)]
    pub(crate) fn has_effects(self) -> bool {
        const { Self::TRAITS[0] || Self::TRAITS[1] }
    }

    /// The bundle again, and the first target of its links that passes the test.
    #[inline]
    pub(crate) fn find_target(
        self,
        _: &Store<R>,
        bundle: B,
        test: impl Fn(Handle) -> bool,
    ) -> (B, Option<Handle>) {
        let plain = bundle.__into_plain();
        // SAFETY: the types exist, and a store has checked their keys.
        let found = unsafe { B::__find_target(&plain, &test) };
        (B::__from_plain(plain), found)
    }

    /// The first type that passes the test.
    #[inline(always)]
    pub(crate) fn find(
        self,
        mut test: impl FnMut(&'static ComponentInfo) -> bool,
    ) -> Option<&'static ComponentInfo> {
        let mut found = None;
        Self::visit(
            #[inline(always)]
            |info, _| {
                if matches!(found, None) && test(info) {
                    found = Some(info);
                }
            },
        );
        found
    }

    #[inline(always)]
    fn visit(mut visit: impl FnMut(&'static ComponentInfo, usize)) {
        B::__each::<B>(&mut visit);
    }
}

impl<R, B: Bundle<R>> Infos for BundleInfo<R, B> {
    #[inline(always)]
    fn each(self, mut visit: impl FnMut(&ComponentInfo, usize)) {
        B::__each::<B>(&mut visit);
    }
}

/// Proof that some types are just the members of a declared group. Make it as a [`CheckedBundle`].
pub(crate) struct CheckedGroup<R, G> {
    pub(super) level: usize,
    pub(super) bundle: CheckedBundle<R, G>,
}

impl<R: Registry, G: Bundle<R>> CheckedGroup<R, G> {
    #[track_caller]
    pub(crate) const fn new() -> Self {
        let level = G::__SHAPE.check_group(&R::__LAYOUT.table);
        Self { level, bundle: CheckedBundle(PhantomData) }
    }
}
