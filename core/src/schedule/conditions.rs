//! What decides whether a system runs.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::api::{
    ObjectManager, SystemFn, SystemParam, SystemParamIn, check_parameters, make_parameters,
};
use crate::kernel::table::{Registry, refuse};
use crate::kernel::{Borrows, CheckedBorrows, Claim};

mod sealed {
    pub trait Function<Params> {}
}

/// A function or closure that takes read-only [`SystemParam`]s and returns `bool`. The compiler infers
/// `Params`. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a condition",
    label = "not a condition",
    note = "a condition returns `bool`, and takes up to 12 parameters that only read, such as `Res` \
            and `Query`, by value and with their types written out"
)]
pub trait Condition<Params: SystemParam>: sealed::Function<Params> + 'static {
    #[doc(hidden)]
    fn __holds(&mut self, parameters: Params::Item<'_>) -> bool;
}

impl<P: SystemParam, F> sealed::Function<P> for F where for<'f> &'f mut F: SystemFn<P> {}

#[diagnostic::do_not_recommend]
impl<P: SystemParam, F: 'static> Condition<P> for F
where
    for<'f> &'f mut F: SystemFn<P, Output = bool>,
{
    #[inline(always)]
    fn __holds(&mut self, parameters: P::Item<'_>) -> bool {
        self.__call(parameters)
    }
}

/// Checks a condition's parameters. Call it in a `const` block of the method that the user calls.
#[track_caller]
pub(super) const fn check_condition<R: Registry, P: SystemParamIn<R>>()
-> CheckedBorrows<R, P::__Borrows> {
    const RULE: &str = "a condition only reads, but this one ";
    if let Some(name) = <P::__Borrows as Borrows<R>>::SHAPE.first_written(&R::__LAYOUT.table) {
        refuse(&[RULE, "borrows `", name, "` mutably, or takes its changes; do that in a system"]);
    }
    if P::__COMMANDS > 0 {
        refuse(&[RULE, "takes `Commands`; queue them in a system"]);
    }
    check_parameters::<R, P>()
}

type Question<R> = dyn FnMut(&mut ObjectManager<R>) -> bool;

/// The conditions of one system or set.
pub(super) struct Gate<R> {
    /// Each with what it borrows.
    questions: Vec<(Box<Question<R>>, Claim)>,
    /// A set's answer in the phase that is running, once it has been asked.
    pub(super) answer: Option<bool>,
}

impl<R> Gate<R> {
    pub(super) fn claims(&self) -> impl Iterator<Item = &Claim> {
        self.questions.iter().map(|(_, claim)| claim)
    }
}

impl<R: Registry> Gate<R> {
    pub(super) fn new() -> Self {
        Self { questions: Vec::new(), answer: None }
    }

    pub(super) fn push<P: SystemParamIn<R> + 'static>(
        &mut self,
        checked: CheckedBorrows<R, P::__Borrows>,
        mut condition: impl Condition<P>,
    ) {
        let question = move |objects: &mut ObjectManager<R>| {
            let view = objects.world.store.view_mut();
            let (store, borrowed) = (view.untyped(), view.split(checked));
            condition.__holds(make_parameters::<R, P>(borrowed, store, None))
        };
        self.questions.push((Box::new(question), Claim::of::<R, P::__Borrows>()));
    }

    /// Asks the conditions in the order given, until one fails.
    #[inline]
    pub(super) fn is_open(&mut self, objects: &mut ObjectManager<R>) -> bool {
        self.questions.iter_mut().all(|(question, _)| question(objects))
    }
}
