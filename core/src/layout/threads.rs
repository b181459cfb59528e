//! Whether a manager may cross threads.
//!
//! A registry claims `Threads<SEND, SYNC>`, and the table's constructors accept only the types that
//! this claim [`Admits`]. So the claim is true even of a registry written by hand.

/// A registry's claim that all its types are `Send`, and that all are `Sync`.
pub struct Threads<const SEND: bool, const SYNC: bool>;

mod sealed {
    pub trait Claim {}
    pub trait Admits<T> {}
}

impl<const SEND: bool, const SYNC: bool> sealed::Claim for Threads<SEND, SYNC> {}
impl<T> sealed::Admits<T> for Threads<false, false> {}
impl<T: Send> sealed::Admits<T> for Threads<true, false> {}
impl<T: Sync> sealed::Admits<T> for Threads<false, true> {}
impl<T: Send + Sync> sealed::Admits<T> for Threads<true, true> {}

/// Any claim.
pub trait Threading: sealed::Claim {}
impl<C: sealed::Claim> Threading for C {}

/// A claim that holds for `T`.
pub trait Admits<T>: sealed::Admits<T> {}
impl<T, C: sealed::Admits<T>> Admits<T> for C {}

/// A claim of `Send`.
#[diagnostic::on_unimplemented(
    message = "the registry lists a component, resource or cue that is not `Send`",
    label = "the manager can't move to another thread"
)]
pub trait Sendable: sealed::Claim {}
#[diagnostic::do_not_recommend]
impl<const SYNC: bool> Sendable for Threads<true, SYNC> {}

/// A claim of `Sync`.
#[diagnostic::on_unimplemented(
    message = "the registry lists a component, resource or cue that is not `Sync`",
    label = "the manager can't be shared with another thread"
)]
pub trait Shareable: sealed::Claim {}
#[diagnostic::do_not_recommend]
impl<const SEND: bool> Shareable for Threads<SEND, true> {}
