//! Panics that a test causes on purpose.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

struct Planned;

/// Panics without printing anything, in a way that [`survive`] tells from a failure.
pub fn planned() -> ! {
    resume_unwind(Box::new(Planned))
}

/// Runs `work`, and gives `None` if it ended in a [`planned`] panic. Any other panic passes through.
pub fn survive<T>(work: impl FnOnce() -> T) -> Option<T> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => Some(result),
        Err(payload) if payload.is::<Planned>() => None,
        Err(payload) => resume_unwind(payload),
    }
}

/// The message that `work` panics with.
///
/// # Panics
/// If it doesn't.
#[track_caller]
pub fn message_of<T>(work: impl FnOnce() -> T) -> String {
    let Err(message) = survive_with_message(work) else { panic!("it didn't panic") };
    message
}

/// Runs `work`, and gives the message if it panics.
pub fn survive_with_message<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<&str>().map(|&text| text.to_owned());
        text.or_else(|| payload.downcast_ref::<String>().cloned()).expect("the panic has a message")
    })
}
