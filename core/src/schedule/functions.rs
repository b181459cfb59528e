//! Making a [`System`] of each thing that a schedule takes.

use alloc::boxed::Box;
use core::any::{Any, type_name};
use core::marker::PhantomData;

use super::results::report;
use super::{Frame, System, SystemResult};
use crate::api::{
    Borrowed, ObjectManager, SystemFn, SystemParam, SystemParamIn, check_parameters,
    make_parameters,
};
use crate::error::Error;
use crate::kernel::table::Registry;
use crate::kernel::{CheckedBorrows, Share, UntypedStore};
use crate::world::Writer;

mod sealed {
    pub trait Into<R, Kind> {}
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
        Self::Output: SystemResult;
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
        Out: SystemResult,
    {
        Box::new(OfManager(self))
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

    fn __boxed(self) -> Box<dyn System<R>>
    where
        P: SystemParamIn<R>,
        Out: SystemResult,
    {
        let checked = const { check_parameters::<R, P>() };
        Box::new(OfParameters::<R, P, F> { function: self, checked })
    }
}

struct OfManager<F>(F);

impl<R: Registry, F, Out: SystemResult> System<R> for OfManager<F>
where
    F: FnMut(&mut ObjectManager<R>) -> Out + 'static,
{
    fn run(&mut self, objects: &mut ObjectManager<R>, _: &mut Frame<'_, R>) {
        let result = (self.0)(objects).__into_result(type_name::<F>());
        report(&objects.world.on_error, type_name::<F>(), result);
    }
}

struct OfParameters<R, P: SystemParamIn<R>, F> {
    function: F,
    checked: CheckedBorrows<R, P::__Borrows>,
}

impl<R: Registry, P: SystemParamIn<R> + 'static, F: 'static, Out> System<R>
    for OfParameters<R, P, F>
where
    for<'f> &'f mut F: SystemFn<P, Output = Out>,
    Out: SystemResult,
{
    fn run(&mut self, objects: &mut ObjectManager<R>, _: &mut Frame<'_, R>) {
        let output = objects.world.pass(|store, queue| {
            let (view, writer) = Writer::split(store, queue);
            let (store, borrowed) = (view.untyped(), view.split(self.checked));
            (&mut self.function).__call(make_parameters::<R, P>(borrowed, store, Some(writer)))
        });
        report(&objects.world.on_error, type_name::<F>(), output.__into_result(type_name::<F>()));
    }
}

/// A system that can also run in a batch, on any thread.
pub trait Job<R>: System<R> + Send {
    /// Runs it on its share of the values. It needs the writer if it takes `Commands`.
    fn run_in_batch(&mut self, turn: Turn<'_, R>) -> Result<(), Error>;
}

/// What a system in a batch makes its parameters from.
pub struct Turn<'w, R> {
    pub(super) share: Share<'w, R>,
    pub(super) store: &'w UntypedStore,
    pub(super) writer: Option<Writer<'w, R>>,
}

impl<R: Registry, P: SystemParamIn<R> + 'static, F: Send + 'static, Out> Job<R>
    for OfParameters<R, P, F>
where
    for<'f> &'f mut F: SystemFn<P, Output = Out>,
    for<'w> Borrowed<'w, R, P>: Send,
    Out: SystemResult,
{
    fn run_in_batch(&mut self, Turn { share, store, writer }: Turn<'_, R>) -> Result<(), Error> {
        let parameters = make_parameters::<R, P>(share.take(self.checked), store, writer);
        (&mut self.function).__call(parameters).__into_result(type_name::<F>())
    }
}

/// A function of parameters that is `Send`, as is all that it borrows.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't run in parallel, as it takes the whole manager",
    label = "this system runs alone",
    note = "only a function of `Query`, `Res`, `ResMut` and the like says what it borrows"
)]
pub trait IntoJob<R, Kind> {
    /// Gives back what `__boxed` made, as a job.
    #[doc(hidden)]
    fn __job(boxed: Box<dyn Any>) -> Box<dyn Job<R>>;
}

impl<R: Registry, P: SystemParamIn<R> + 'static, F: Send + 'static, Out> IntoJob<R, Parameters<P>>
    for F
where
    for<'f> &'f mut F: SystemFn<P, Output = Out>,
    for<'w> Borrowed<'w, R, P>: Send,
    Out: SystemResult,
{
    fn __job(boxed: Box<dyn Any>) -> Box<dyn Job<R>> {
        boxed.downcast::<OfParameters<R, P, F>>().expect("`__boxed` made it")
    }
}
