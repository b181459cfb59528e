//! What a system can ask for.

use core::ops::{Deref, DerefMut};

use super::{Commands, Tree};
use crate::kernel::table::{Has, HasPart, HasResource, Registry, Watches, refuse};
use crate::kernel::{
    Borrows, Changes, CheckedBorrows, Fields, Handle, Lookup, Parts, PartsMut, Query, QueryData,
    QueryFilter, Read, RegisteredIn, UntypedStore, ViewMut, Write, for_each_tuple,
};
use crate::world::Writer;

/// A system's shared borrow of the resource `T`. For an external one that may be absent, take
/// `Option<Res<T>>`.
#[derive(Debug)]
pub struct Res<'w, T>(&'w T);

/// A system's mutable borrow of the resource `T`. For an external one that may be absent, take
/// `Option<ResMut<T>>`.
#[derive(Debug)]
pub struct ResMut<'w, T>(&'w mut T);

/// The time step in seconds, as last given to an update or to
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

/// What parameters are made from, beside values. Public only so that sealed traits can name it.
pub struct Surroundings<'w, R> {
    store: &'w UntypedStore,
    /// Until a parameter takes them.
    commands: Option<Commands<'w, R>>,
}

mod sealed {
    pub trait Param {}
    pub trait Function<Params> {}
    pub trait Call<Arguments, Out> {
        fn call(self, arguments: Arguments) -> Out;
    }
}

// A struct's impls are written by the derive. They need no trust: all that `__make` gets is what
// `__Borrows` was checked to borrow.
#[diagnostic::do_not_recommend]
impl<S: Fields> sealed::Param for S {}

/// A parameter of a system: [`Query`], [`Res`], [`ResMut`], [`Parts`], [`PartsMut`], [`Changes`],
/// [`Lookup`], [`Commands`], [`Tree`], [`Dt`], a tuple of these, or a struct of them with
/// [`#[derive(SystemParam)]`](macro@crate::SystemParam). Only the derive may implement this trait.
#[diagnostic::on_unimplemented(
    message = "a system can't take a `{Self}`",
    note = "its parameters can be `Query`, `Res`, `ResMut`, `Parts`, `PartsMut`, `Changes`, \
            `Lookup`, `Commands`, `Tree`, `Dt`, and structs with `#[derive(partwise::SystemParam)]`"
)]
pub trait SystemParam: sealed::Param {
    /// The parameter, borrowed for `'w`.
    type Item<'w>;
}

/// A [`SystemParam`] that names only what the registry `R` lists. Only the derive may implement this
/// trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a parameter for the registry `{R}`",
    label = "in a query the registry comes first, as in `Query<{R}, &mut Position, With<Velocity>>`",
    note = "a system's `Query`, `Commands` and `Tree` name the registry of the manager that runs it"
)]
pub trait SystemParamIn<R>: SystemParam {
    /// The values that it needs.
    #[doc(hidden)]
    type __Borrows: Borrows<R>;
    /// How many times it takes `Commands`.
    #[doc(hidden)]
    const __COMMANDS: usize = 0;

    #[doc(hidden)]
    fn __make<'w>(
        borrowed: Borrowed<'w, R, Self>,
        surroundings: &mut Surroundings<'w, R>,
    ) -> Self::Item<'w>;
}

/// The values that the parameter `P` is made from.
pub type Borrowed<'w, R, P> = <<P as SystemParamIn<R>>::__Borrows as Borrows<R>>::Item<'w>;

/// A function or closure that takes up to 12 [`SystemParam`]s. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system",
    label = "not a system",
    note = "a `Query` names the registry first, as in `Query<Game, &mut Position, With<Velocity>>`",
    note = "a system takes up to 12 of `Query`, `Res`, `ResMut`, `Commands`, `Tree` and `Dt`, \
            by value and with their types written out",
    note = "it can also take `Parts`, `PartsMut`, `Changes`, `Lookup`, \
            and structs with `#[derive(partwise::SystemParam)]`",
    note = "a query asks for `&T`, `&mut T`, `Option<&T>`, `Option<&mut T>` or `Handle`, \
            in one tuple; then comes its filter; in a type alias, write `&'static T`"
)]
pub trait SystemFn<Params: SystemParam>: sealed::Function<Params> {
    /// What it returns.
    type Output;

    #[doc(hidden)]
    fn __call(self, parameters: Params::Item<'_>) -> Self::Output;
}

/// Checks a system's parameters. Call it in a `const` block of the method that the user calls.
#[track_caller]
pub(crate) const fn check_parameters<R: Registry, P: SystemParamIn<R>>()
-> CheckedBorrows<R, P::__Borrows> {
    if P::__COMMANDS > 1 {
        refuse(&["this system takes `Commands` twice; one is enough"]);
    }
    CheckedBorrows::new()
}

#[inline(always)]
pub(super) fn call_system<'w, R, P: SystemParamIn<R>, F: SystemFn<P>>(
    checked: CheckedBorrows<R, P::__Borrows>,
    (view, writer): (ViewMut<'w, R>, Writer<'w, R>),
    issuer: Option<Handle>,
    system: F,
) -> F::Output {
    let (store, commands) = (view.untyped(), Some(Commands { writer, issuer }));
    system.__call(P::__make(view.split(checked), &mut Surroundings { store, commands }))
}

/// Makes parameters of values that are borrowed already. Only `Commands` needs the writer.
#[inline(always)]
pub(crate) fn make_parameters<'w, R, P: SystemParamIn<R>>(
    borrowed: Borrowed<'w, R, P>,
    store: &'w UntypedStore,
    writer: Option<Writer<'w, R>>,
) -> P::Item<'w> {
    let commands = writer.map(|writer| Commands { writer, issuer: None });
    P::__make(borrowed, &mut Surroundings { store, commands })
}

macro_rules! parameter {
    (
        <$($Generic:ident $(: ?$Sized:ident)?),*> $Param:ty => $Item:ty
        where [$($shape_bounds:tt)*] [$($registry_bounds:tt)*],
        borrows $Borrows:ty, $(commands $commands:expr,)?
        |$borrowed:pat_param, $surroundings:pat_param| $make:expr
    ) => {
        impl<$($Generic $(: ?$Sized)?),*> sealed::Param for $Param {}

        impl<$($Generic $(: ?$Sized)?),*> SystemParam for $Param where $($shape_bounds)* {
            type Item<'w> = $Item;
        }

        #[allow(unused_variables, clippy::unused_unit)]
        impl<$($registry_bounds)*> SystemParamIn<R> for $Param where $($shape_bounds)* {
            type __Borrows = $Borrows;
            $(const __COMMANDS: usize = $commands;)?

            #[inline(always)]
            fn __make<'w>(
                $borrowed: Borrowed<'w, R, Self>,
                $surroundings: &mut Surroundings<'w, R>,
            ) -> Self::Item<'w> {
                $make
            }
        }
    };
}

parameter! {
    <R, Q, F> Query<'_, R, Q, F> => Query<'w, R, Q, F>
    where [Q: QueryData, F: QueryFilter] [R, Q: RegisteredIn<R>, F: RegisteredIn<R>],
    borrows Self, |query, _| query
}

parameter! {
    <T> Res<'_, T> => Res<'w, T> where [T: 'static] [R: HasResource<T>, T],
    borrows Read<T>, |value, _| Res(value)
}

parameter! {
    <T> ResMut<'_, T> => ResMut<'w, T> where [T: 'static] [R: HasResource<T>, T],
    borrows Write<T>, |value, _| ResMut(value)
}

parameter! {
    <T> Option<Res<'_, T>> => Option<Res<'w, T>> where [T: 'static] [R: HasResource<T>, T],
    borrows Option<Read<T>>, |value, _| value.map(Res)
}

parameter! {
    <T> Option<ResMut<'_, T>> => Option<ResMut<'w, T>> where [T: 'static] [R: HasResource<T>, T],
    borrows Option<Write<T>>, |value, _| value.map(ResMut)
}

parameter! {
    <R, P: ?Sized> Parts<'_, R, P> => Parts<'w, R, P> where [P: 'static] [R: HasPart<P>, P: ?Sized],
    borrows Self, |parts, _| parts
}

parameter! {
    <R, P: ?Sized> PartsMut<'_, R, P> => PartsMut<'w, R, P>
    where [P: 'static] [R: HasPart<P>, P: ?Sized],
    borrows Self, |parts, _| parts
}

parameter! {
    <R, W, T> Changes<'_, R, W, T> => Changes<'w, R, W, T> where [] [R: Watches<W, T>, W, T],
    borrows Self, |changes, _| changes
}

parameter! {
    <R, T> Lookup<'_, R, T> => Lookup<'w, R, T> where [T: 'static] [R: Has<T>, T],
    borrows Self, |lookup, _| lookup
}

parameter! {
    <R> Commands<'_, R> => Commands<'w, R> where [R: 'static] [R],
    borrows (), commands 1,
    |(), surroundings| surroundings.commands.take().expect("only one parameter takes them")
}

parameter! {
    <R> Tree<'_, R> => Tree<'w, R> where [] [R],
    borrows (), |(), surroundings| Tree::new(surroundings.store)
}

parameter! {
    <> Dt => Dt where [] [R: Registry],
    borrows (),
    |(), surroundings| Dt(surroundings.store.step.expect(
        "a system asked for `Dt` before any step was given: \
         call `objects.set_dt(dt)` first, or run the system in a `Schedule`"
    ))
}

macro_rules! tuple_parameters {
    ($($T:ident $value:ident)*) => {
        parameter! {
            <$($T),*> ($($T,)*) => ($($T::Item<'w>,)*)
            where [$($T: SystemParam),*] [R, $($T: SystemParamIn<R>),*],
            borrows ($($T::__Borrows,)*), commands 0 $(+ $T::__COMMANDS)*,
            |($($value,)*), surroundings| ($($T::__make($value, surroundings),)*)
        }

        impl<F: FnOnce($($T),*) -> Out, Out, $($T),*> sealed::Function<($($T,)*)> for F {}

        impl<F: FnOnce($($T),*) -> Out, Out, $($T),*> sealed::Call<($($T,)*), Out> for F {
            #[inline(always)]
            fn call(self, ($($value,)*): ($($T,)*)) -> Out {
                self($($value),*)
            }
        }

        // The first bound finds the parameters' types. The second lets them be borrowed for any
        // lifetime, so that neither the result nor anything captured can keep them. Written as a
        // second `FnOnce`, it would turn away an `impl FnMut(..)` before those types are known.
        #[diagnostic::do_not_recommend]
        impl<F, Out, $($T: SystemParam),*> SystemFn<($($T,)*)> for F
        where
            F: FnOnce($($T),*) -> Out + for<'w> sealed::Call<($($T::Item<'w>,)*), Out>,
        {
            type Output = Out;

            #[inline(always)]
            fn __call(self, parameters: <($($T,)*) as SystemParam>::Item<'_>) -> Out {
                sealed::Call::call(self, parameters)
            }
        }
    };
}
for_each_tuple!(tuple_parameters);
