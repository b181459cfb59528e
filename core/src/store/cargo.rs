//! Components on their way to an object: a typed bundle, or loose values known by their kinds.
#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::mem::ManuallyDrop;

use super::listed::claimed_kind;
use super::{Access, Presence, Shape, for_each_tuple, kind_of};
use crate::error::Rejected;
use crate::layout::{Component, Has, Kind, Registry};

/// What an object can be made of: `()`, one component of the registry `R`, or a tuple of up to 12
/// bundles. This trait is sealed.
pub trait Bundle<R>: Parts + Packed<R, <Self as Parts>::Form> {}

impl<R, B: Parts + Packed<R, B::Form>> Bundle<R> for B {}

/// A component or a tuple. Where two impls might apply, the compiler doesn't say why neither does;
/// with the form settled first, an error names the very part that isn't registered.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component or a tuple of up to 12 components",
    label = "not a bundle",
    note = "put `#[component]` on the type's definition, and list it in the registry"
)]
pub trait Parts {
    type Form;
}

pub struct Single;
pub struct Tuple;

#[diagnostic::do_not_recommend]
impl<T: Component> Parts for T {
    type Form = Single;
}

/// The workings of a [`Bundle`].
pub trait Packed<R, Form>: Sized {
    #[doc(hidden)]
    const __SHAPE: Shape;
    /// The old values that the bundle's took the place of.
    #[doc(hidden)]
    type __Replaced;

    /// Panics unless the kinds are those of the bundle's types. The other methods assume it.
    #[doc(hidden)]
    fn __verify();

    #[doc(hidden)]
    fn __any(test: &mut impl FnMut(&'static Kind) -> bool) -> bool;

    /// # Safety
    /// As for `Cargo::unload`. `Whole` is the outermost bundle.
    #[doc(hidden)]
    unsafe fn __unload<Whole: Bundle<R>>(
        self,
        take: &mut impl FnMut(&'static Kind, bool, *mut u8) -> bool,
    ) -> Self::__Replaced;
}

impl<R: Has<T>, T: Component> Packed<R, Single> for T {
    const __SHAPE: Shape = Shape::of::<R, T>(Presence::Required, Access::Write);
    type __Replaced = Option<T>;

    #[inline(always)]
    fn __verify() {
        kind_of::<R, T>();
    }

    #[inline(always)]
    fn __any(test: &mut impl FnMut(&'static Kind) -> bool) -> bool {
        test(claimed_kind::<R, T>())
    }

    #[inline(always)]
    unsafe fn __unload<Whole: Bundle<R>>(
        self,
        take: &mut impl FnMut(&'static Kind, bool, *mut u8) -> bool,
    ) -> Option<T> {
        let completes =
            const { Whole::__SHAPE.covers(R::__LAYOUT.table.components[R::__ID].group) };
        let mut value = ManuallyDrop::new(self);
        let replaced = take(claimed_kind::<R, T>(), completes, (&raw mut value).cast());
        if replaced { Some(ManuallyDrop::into_inner(value)) } else { None }
    }
}

macro_rules! tuple_bundle {
    ($($Part:ident $part:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<$($Part),*> Parts for ($($Part,)*) {
            type Form = Tuple;
        }

        #[allow(unused_variables, unused_unsafe, clippy::unused_unit)]
        impl<R, $($Part: Bundle<R>),*> Packed<R, Tuple> for ($($Part,)*) {
            const __SHAPE: Shape = Shape::All(&[$($Part::__SHAPE),*]);
            type __Replaced = ($($Part::__Replaced,)*);

            #[inline(always)]
            fn __verify() {
                $($Part::__verify();)*
            }

            #[inline(always)]
            fn __any(test: &mut impl FnMut(&'static Kind) -> bool) -> bool {
                false $(|| $Part::__any(test))*
            }

            #[inline(always)]
            unsafe fn __unload<Whole: Bundle<R>>(
                self,
                take: &mut impl FnMut(&'static Kind, bool, *mut u8) -> bool,
            ) -> Self::__Replaced {
                let ($($part,)*) = self;
                // SAFETY: the caller's promise.
                unsafe { ($($part.__unload::<Whole>(take),)*) }
            }
        }
    };
}
for_each_tuple!(tuple_bundle);

/// Values of distinct kinds. Each change is written once, for any cargo.
pub(crate) trait Cargo {
    type Replaced;

    /// Whether any kind passes the test. Stops at the first that does.
    fn any(&self, test: impl FnMut(&'static Kind) -> bool) -> bool;

    /// Passes each value to `take`, with its kind and whether the cargo holds its whole group.
    ///
    /// # Safety
    /// `take` doesn't panic. It moves the value out and returns false, or swaps it for another of
    /// its kind and returns true.
    unsafe fn unload(
        self,
        take: impl FnMut(&'static Kind, bool, *mut u8) -> bool,
    ) -> Self::Replaced;

    #[inline(always)]
    fn find(&self, mut test: impl FnMut(&'static Kind) -> bool) -> Option<&'static Kind> {
        let mut found = None;
        self.any(
            #[inline(always)]
            |kind| {
                let passes = test(kind);
                if passes {
                    found = Some(kind);
                }
                passes
            },
        );
        found
    }

    #[inline(always)]
    fn each(&self, mut visit: impl FnMut(&'static Kind)) {
        self.any(
            #[inline(always)]
            |kind| {
                visit(kind);
                false
            },
        );
    }

    #[inline(always)]
    fn holds(&self, id: usize) -> bool {
        self.any(|kind| kind.id == id)
    }

    fn has_hooks(&self) -> bool {
        self.any(Kind::has_hooks)
    }
}

/// A bundle as cargo. Its maker has run `check_bundle`.
pub(crate) struct Typed<R, B>(B, PhantomData<R>);

impl<R, B: Bundle<R>> Typed<R, B> {
    #[inline(always)]
    pub(crate) fn new(bundle: B) -> Self {
        B::__verify();
        Self(bundle, PhantomData)
    }

    /// [`Cargo::each`], with no bundle at hand.
    #[inline(always)]
    pub(crate) fn each_kind(mut visit: impl FnMut(&'static Kind)) {
        B::__any(&mut |kind| {
            visit(kind);
            false
        });
    }

    #[inline(always)]
    pub(crate) fn give_back(rejected: Rejected<Self>) -> Rejected<B> {
        Rejected { error: rejected.error, value: rejected.value.0 }
    }
}

impl<R: Registry, B: Bundle<R>> Cargo for Typed<R, B> {
    type Replaced = B::__Replaced;

    #[inline(always)]
    fn any(&self, mut test: impl FnMut(&'static Kind) -> bool) -> bool {
        B::__any(&mut test)
    }

    #[inline(always)]
    fn has_hooks(&self) -> bool {
        const { B::__SHAPE.has_hooks(&R::__LAYOUT.table) }
    }

    #[inline(always)]
    unsafe fn unload(
        self,
        mut take: impl FnMut(&'static Kind, bool, *mut u8) -> bool,
    ) -> Self::Replaced {
        // SAFETY: the caller's promise.
        unsafe { self.0.__unload::<B>(&mut take) }
    }
}

/// Owns a value that lies somewhere else, and drops it unless it is unloaded.
pub(crate) struct Loose {
    kind: &'static Kind,
    value: *mut u8,
    owned: bool,
}

impl Loose {
    /// # Safety
    /// `value` points to an aligned value of this kind, which nothing else uses while this exists.
    pub(crate) unsafe fn new(kind: &'static Kind, value: *mut u8) -> Self {
        Self { kind, value, owned: true }
    }
}

impl Drop for Loose {
    fn drop(&mut self) {
        if self.owned {
            // SAFETY: the value is still there.
            unsafe { self.kind.format.value.drop_at(self.value) }
        }
    }
}

/// What was replaced stays in the list, and is dropped with it.
impl Cargo for &mut [Loose] {
    type Replaced = ();

    fn any(&self, mut test: impl FnMut(&'static Kind) -> bool) -> bool {
        self.iter().any(|loose| test(loose.kind))
    }

    unsafe fn unload(self, mut take: impl FnMut(&'static Kind, bool, *mut u8) -> bool) {
        for at in 0..self.len() {
            let Loose { kind, value, .. } = self[at];
            let completes = !kind.group.is_empty() && kind.group.iter().all(|&id| self.holds(id));
            self[at].owned = take(kind, completes, value);
        }
    }
}
