//! What a system can ask for.
#![allow(unsafe_code)]

use core::ops::{Deref, DerefMut};

use crate::commands::{Commands, Queue};
use crate::layout::{HasResource, Registry};
use crate::query::{Query, QueryData, QueryFilter, RegisteredIn, Tree, View};
use crate::storage::Handle;
use crate::store::{Access, Presence, Shape, Term, for_each_tuple};

/// A system's shared borrow of the resource `T`.
#[derive(Debug)]
pub struct Res<'w, T>(&'w T);

/// A system's mutable borrow of the resource `T`.
#[derive(Debug)]
pub struct ResMut<'w, T>(&'w mut T);

/// The step, in seconds, that was last given to a phase or to
/// [`set_dt`](crate::ObjectManager::set_dt). Asking for it before that panics.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Dt(pub f32);

impl<T> Deref for Res<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<T> Deref for ResMut<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<T> DerefMut for ResMut<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0
    }
}

/// What parameters are made from. Public only so that sealed traits can name it.
#[derive(Clone, Copy)]
pub struct Source<'w> {
    pub(crate) view: View<'w>,
    pub(crate) queue: *mut Queue,
    pub(crate) issuer: Option<Handle>,
}

mod sealed {
    pub trait Param {}
    pub trait Function<Params> {}
    pub trait Call<Arguments, Out> {
        fn call(self, arguments: Arguments) -> Out;
    }
}

/// A parameter of a system: [`Query`], [`Res`], [`ResMut`], [`Commands`], [`Tree`], [`Dt`], or a
/// tuple of these. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a system can't take a `{Self}`",
    note = "its parameters can be `Query`, `Res`, `ResMut`, `Commands`, `Tree` and `Dt`"
)]
pub trait SystemParam: sealed::Param {
    /// The parameter, borrowed for `'w`.
    type Item<'w>;
}

/// A [`SystemParam`] that names only what the registry `R` lists. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a parameter for the registry `{R}`",
    note = "a system's `Query`, `Commands` and `Tree` name the registry of the manager that runs it"
)]
pub trait SystemParamIn<R>: SystemParam {
    #[doc(hidden)]
    const __SHAPE: Shape;

    /// # Safety
    /// The store is of the registry `R`, and what the shape names may be borrowed for `'w`.
    #[doc(hidden)]
    unsafe fn __make(source: Source<'_>) -> Self::Item<'_>;
}

/// A function or closure that takes up to 12 [`SystemParam`]s. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system",
    label = "not a system",
    note = "a system takes up to 12 of `Query`, `Res`, `ResMut`, `Commands`, `Tree` and `Dt`, \
            by value and with their types written out",
    note = "a query asks for `&T`, `&mut T`, `Option<&T>`, `Option<&mut T>` or `Handle`, \
            in one tuple; then comes its filter; in a type alias, write `&'static T`"
)]
pub trait SystemFn<Params: SystemParam>: sealed::Function<Params> {
    /// What it returns.
    type Output;

    #[doc(hidden)]
    fn __call(self, parameters: Params::Item<'_>) -> Self::Output;
}

/// # Safety
/// `P` passed `check_parameters`, the store is of the registry `R`, the queue is its own, and
/// nothing else borrows the queue or a value in the view.
#[inline(always)]
pub(crate) unsafe fn call_system<R, P: SystemParamIn<R>, F: SystemFn<P>>(
    source: Source<'_>,
    system: F,
) -> F::Output {
    // SAFETY: the caller's promise.
    system.__call(unsafe { P::__make(source) })
}

macro_rules! parameter {
    (
        <$($Generic:ident),*> $Param:ty => $Item:ty
        where [$($shape_bounds:tt)*] [$($registry_bounds:tt)*],
        $shape:expr, |$source:ident| $make:expr
    ) => {
        parameter!(@shape <$($Generic),*> $Param => $Item where [$($shape_bounds)*]);

        #[allow(unused_unsafe)]
        impl<$($registry_bounds)*> SystemParamIn<R> for $Param where $($shape_bounds)* {
            const __SHAPE: Shape = $shape;

            #[inline(always)]
            unsafe fn __make($source: Source<'_>) -> Self::Item<'_> {
                // SAFETY: the caller's promise.
                unsafe { $make }
            }
        }
    };
    (@shape <$($Generic:ident),*> $Param:ty => $Item:ty where [$($bounds:tt)*]) => {
        impl<$($Generic),*> sealed::Param for $Param {}

        impl<$($Generic),*> SystemParam for $Param where $($bounds)* {
            type Item<'w> = $Item;
        }
    };
}

parameter! {
    <R, Q, F> Query<'_, R, Q, F> => Query<'w, R, Q, F>
    where [Q: QueryData, F: QueryFilter] [R, Q: RegisteredIn<R>, F: RegisteredIn<R>],
    <(Q, F) as RegisteredIn<R>>::__SHAPE, |source| Query::new(source.view)
}

parameter! {
    <T> Res<'_, T> => Res<'w, T> where [T: 'static] [R: HasResource<T>, T],
    resource_shape::<R, T>(Access::Read), |source| Res(&*source.view.resource::<R, T>())
}

parameter! {
    <T> ResMut<'_, T> => ResMut<'w, T> where [T: 'static] [R: HasResource<T>, T],
    resource_shape::<R, T>(Access::Write), |source| ResMut(&mut *source.view.resource::<R, T>())
}

parameter! {
    <R> Commands<'_, R> => Commands<'w, R> where [] [R],
    borrow(Term::QUEUE, "Commands", Access::Write),
    |source| Commands::new(source.view.store, &mut *source.queue, source.issuer)
}

parameter! {
    <R> Tree<'_, R> => Tree<'w, R> where [] [R], Shape::NOTHING, |source| Tree::new(source.view)
}

parameter! {
    <> Dt => Dt where [] [R: Registry],
    Shape::NOTHING,
    |source| Dt(source.view.store.dt.expect(
        "a system asked for `Dt` before any step was given: \
         call `objects.set_dt(dt)` first, or run the system in a `Schedule`"
    ))
}

const fn resource_shape<R: HasResource<T>, T>(access: Access) -> Shape {
    let table = &R::__LAYOUT.table;
    borrow(table.components.len() + R::__ID, table.resources[R::__ID].names.name, access)
}

const fn borrow(id: usize, name: &'static str, access: Access) -> Shape {
    Shape::Term(Term { id, name, presence: Presence::Optional, access })
}

macro_rules! tuple_parameters {
    ($($Part:ident $part:ident)*) => {
        impl<$($Part),*> sealed::Param for ($($Part,)*) {}

        impl<$($Part: SystemParam),*> SystemParam for ($($Part,)*) {
            type Item<'w> = ($($Part::Item<'w>,)*);
        }

        #[allow(unused_variables, unused_unsafe, clippy::unused_unit)]
        impl<R, $($Part: SystemParamIn<R>),*> SystemParamIn<R> for ($($Part,)*) {
            const __SHAPE: Shape = Shape::Apart(&[$($Part::__SHAPE),*]);

            #[inline(always)]
            unsafe fn __make(source: Source<'_>) -> Self::Item<'_> {
                // SAFETY: the caller's promise.
                unsafe { ($($Part::__make(source),)*) }
            }
        }

        impl<F: FnOnce($($Part),*) -> Out, Out, $($Part),*> sealed::Function<($($Part,)*)> for F {}

        impl<F: FnOnce($($Part),*) -> Out, Out, $($Part),*> sealed::Call<($($Part,)*), Out> for F {
            #[inline(always)]
            fn call(self, ($($part,)*): ($($Part,)*)) -> Out {
                self($($part),*)
            }
        }

        // The first bound finds the parameters' types. The second lets them be borrowed for any
        // lifetime, so that neither the result nor anything captured can keep them. Written as a
        // second `FnOnce`, it would turn away an `impl FnMut(..)` before those types are known.
        #[diagnostic::do_not_recommend]
        impl<F, Out, $($Part: SystemParam),*> SystemFn<($($Part,)*)> for F
        where
            F: FnOnce($($Part),*) -> Out + for<'w> sealed::Call<($($Part::Item<'w>,)*), Out>,
        {
            type Output = Out;

            #[inline(always)]
            fn __call(self, parameters: <($($Part,)*) as SystemParam>::Item<'_>) -> Out {
                sealed::Call::call(self, parameters)
            }
        }
    };
}
for_each_tuple!(tuple_parameters);
