//! What a scheduled function returns, and where its error goes.

use alloc::format;
use core::any::Any;
use core::fmt::Display;

use crate::error::{Error, ErrorHandler};

mod sealed {
    pub trait Result {}
}

/// What a function that is given to [`Schedule::system`](crate::Schedule::system) may return: `()`,
/// or `Result<(), E>` for an `E` that is `Display`. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a scheduled system can't return `{Self}`",
    label = "nothing would receive its result",
    note = "return `()`, or `Result<(), E>` for an `E` that implements `Display`"
)]
pub trait SystemResult: sealed::Result {
    #[doc(hidden)]
    fn __into_result(self, system: &'static str) -> Result<(), Error>;
}

impl sealed::Result for () {}

#[diagnostic::do_not_recommend]
impl SystemResult for () {
    #[inline(always)]
    fn __into_result(self, _: &'static str) -> Result<(), Error> {
        Ok(())
    }
}

impl<E> sealed::Result for Result<(), E> {}

#[diagnostic::do_not_recommend]
impl<E: Display + 'static> SystemResult for Result<(), E> {
    #[inline(always)]
    fn __into_result(self, system: &'static str) -> Result<(), Error> {
        self.map_err(|error| match (&error as &dyn Any).downcast_ref::<Error>() {
            Some(own) => own.clone(),
            // Errors that have causes tend to print them in the alternate form.
            None => Error::System { system, message: format!("{error:#}").into() },
        })
    }
}

/// What a function that is given to [`Schedule::add`](crate::Schedule::add) may return: `()` or
/// `Result<(), Error>`. With only one error type, a closure needn't name it. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a scheduled system can't return `{Self}`",
    label = "nothing would receive its result",
    note = "return `()` or `Result<(), partwise::Error>`; `?` turns a `Rejected` into an `Error`",
    note = "for an error of another type, call `system` in place of `add`"
)]
pub trait SystemOutput: SystemResult {}

#[diagnostic::do_not_recommend]
impl SystemOutput for () {}

#[diagnostic::do_not_recommend]
impl SystemOutput for Result<(), Error> {}

#[inline(always)]
pub(super) fn report(handler: &ErrorHandler, system: &str, result: Result<(), Error>) {
    if let Err(error) = result {
        handler.report(format_args!("the system `{system}`"), &error);
    }
}
