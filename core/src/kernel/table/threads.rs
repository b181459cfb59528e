//! Whether a manager may cross threads.
//!
//! A registry declares `Threads<SEND, SYNC>`, and a store accepts only a table whose types that
//! [`Admits`]. So it is true even of a registry written by hand.

/// Says that all its types are `Send`, and that all are `Sync`.
pub struct Threads<const SEND: bool, const SYNC: bool>;

mod sealed {
    pub trait Threading {
        const SEND: bool;
        const SYNC: bool;
    }
    pub trait Admits<T>: Threading {}
}

impl<const SEND: bool, const SYNC: bool> sealed::Threading for Threads<SEND, SYNC> {
    const SEND: bool = SEND;
    const SYNC: bool = SYNC;
}

impl<T> sealed::Admits<T> for Threads<false, false> {}
impl<T: Send> sealed::Admits<T> for Threads<true, false> {}
impl<T: Sync> sealed::Admits<T> for Threads<false, true> {}
impl<T: Send + Sync> sealed::Admits<T> for Threads<true, true> {}

/// Any [`Threads`].
pub trait Threading: sealed::Threading {}
impl<C: sealed::Threading> Threading for C {}

/// A [`Threads`] that holds for `T`.
pub trait Admits<T>: sealed::Admits<T> {}
impl<T, C: sealed::Admits<T>> Admits<T> for C {}

/// A [`Threads`] that says `Send`.
///
/// # Safety
/// It admits only types that are.
#[diagnostic::on_unimplemented(
    message = "the registry lists a component, resource or cue that is not `Send`",
    label = "the manager can't move to another thread"
)]
pub unsafe trait Sendable: sealed::Threading {}
// SAFETY: it says so.
#[diagnostic::do_not_recommend]
unsafe impl<const SYNC: bool> Sendable for Threads<true, SYNC> {}

/// A [`Threads`] that says `Sync`.
///
/// # Safety
/// It admits only types that are.
#[diagnostic::on_unimplemented(
    message = "the registry lists a component, resource or cue that is not `Sync`",
    label = "the manager can't be shared with another thread"
)]
pub unsafe trait Shareable: sealed::Threading {}
// SAFETY: it says so.
#[diagnostic::do_not_recommend]
unsafe impl<const SEND: bool> Shareable for Threads<SEND, true> {}
