//! Making a [`System`] of each thing that a schedule takes.

use alloc::boxed::Box;
use core::any::type_name;
use core::marker::PhantomData;

use super::{Frame, System};
use crate::api::ObjectManager;
use crate::api::{SystemFn, SystemParam, SystemParamIn};
use crate::error::Error;
use crate::kernel::table::Registry;

mod sealed {
    pub trait Output {}
    pub trait Into<R, Kind> {}
}

/// What a scheduled function may return: `()` or `Result<(), Error>`. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a scheduled system can't return `{Self}`",
    label = "nothing would receive its result",
    note = "return `()` or `Result<(), partwise::Error>`; `?` turns a `Rejected` into an `Error`"
)]
pub trait SystemOutput: sealed::Output {
    #[doc(hidden)]
    fn __into_result(self) -> Result<(), Error>;
}

impl sealed::Output for () {}

#[diagnostic::do_not_recommend]
impl SystemOutput for () {
    #[inline(always)]
    fn __into_result(self) -> Result<(), Error> {
        Ok(())
    }
}

impl sealed::Output for Result<(), Error> {}

#[diagnostic::do_not_recommend]
impl SystemOutput for Result<(), Error> {
    #[inline(always)]
    fn __into_result(self) -> Self {
        self
    }
}

/// What [`Schedule::add`](crate::Schedule::add) takes: a function that
/// [`run`](ObjectManager::run) takes, a function of `&mut ObjectManager<R>`, or a [`System`]. The
/// compiler infers `Kind`. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system",
    label = "not a system",
    note = "a function takes up to 12 of `Query`, `Res`, `ResMut`, `Commands`, `Tree` and `Dt` by \
            value, or `&mut ObjectManager<{R}>` alone, with their types written out",
    note = "it can also take `Parts`, `PartsMut`, and structs with `#[derive(partwise::SystemParam)]`",
    note = "a query asks for `&T`, `&mut T`, `Option<&T>`, `Option<&mut T>` or `Handle`, \
            in one tuple; then comes its filter",
    note = "it is called every frame, so a closure can't give away what it captures",
    note = "a struct needs `impl System<{R}>`"
)]
pub trait IntoSystem<R, Kind>: sealed::Into<R, Kind> + Sized + 'static {
    // `add` checks these two apart from this trait, so that each mistake has its own message.

    /// The function's parameters, as a tuple, if it is one that `run` takes.
    type Params: SystemParam;
    /// What the function returns.
    type Output;

    #[doc(hidden)]
    fn __boxed(self) -> Box<dyn System<R>>
    where
        Self::Params: SystemParamIn<R>,
        Self::Output: SystemOutput;
}

/// The `Kind` of a [`System`].
pub enum Struct {}

impl<R, S: System<R>> sealed::Into<R, Struct> for S {}

#[diagnostic::do_not_recommend]
impl<R, S: System<R>> IntoSystem<R, Struct> for S {
    type Params = ();
    type Output = ();

    fn __boxed(self) -> Box<dyn System<R>> {
        Box::new(self)
    }
}

/// The `Kind` of a function of the whole manager.
pub enum Exclusive {}

impl<R, F: FnMut(&mut ObjectManager<R>) -> Out, Out> sealed::Into<R, Exclusive> for F {}

#[diagnostic::do_not_recommend]
impl<R: Registry, F, Out> IntoSystem<R, Exclusive> for F
where
    F: FnMut(&mut ObjectManager<R>) -> Out + 'static,
{
    type Params = ();
    type Output = Out;

    fn __boxed(self) -> Box<dyn System<R>>
    where
        Out: SystemOutput,
    {
        Box::new(Function { call: self, name: type_name::<F>() })
    }
}

/// The `Kind` of a function of the parameters `P`.
pub struct Parameters<P>(PhantomData<P>);

impl<R, P: SystemParam, F> sealed::Into<R, Parameters<P>> for F where for<'f> &'f mut F: SystemFn<P> {}

#[diagnostic::do_not_recommend]
impl<R: Registry, P: SystemParam + 'static, F, Out: 'static> IntoSystem<R, Parameters<P>> for F
where
    F: 'static,
    for<'f> &'f mut F: SystemFn<P, Output = Out>,
{
    type Params = P;
    type Output = Out;

    fn __boxed(mut self) -> Box<dyn System<R>>
    where
        P: SystemParamIn<R>,
        Out: SystemOutput,
    {
        let call = move |objects: &mut ObjectManager<R>| objects.run::<P, &mut F>(&mut self);
        Box::new(Function { call, name: type_name::<F>() })
    }
}

struct Function<F> {
    call: F,
    name: &'static str,
}

impl<R: Registry, F, Out: SystemOutput> System<R> for Function<F>
where
    F: FnMut(&mut ObjectManager<R>) -> Out + 'static,
{
    fn run(&mut self, objects: &mut ObjectManager<R>, _: &mut Frame<'_, R>) {
        if let Err(error) = (self.call)(objects).__into_result() {
            objects.world.report(format_args!("the system `{}`", self.name), &error);
        }
    }
}
