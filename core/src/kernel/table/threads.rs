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

/// A [`Threads`] that says `Send`. Ask that the registry's `__Types` be `Send` beside it.
///
/// # Safety
/// It admits only types that are.
pub unsafe trait Sendable: sealed::Threading {}
// SAFETY: the bound holds only if `SEND` is true.
unsafe impl<const SEND: bool, const SYNC: bool> Sendable for Threads<SEND, SYNC> where
    for<'any> &'any (): IsTrue<SEND>
{
}

/// The same for `Sync`.
///
/// # Safety
/// It admits only types that are.
pub unsafe trait Shareable: sealed::Threading {}
// SAFETY: the bound holds only if `SYNC` is true.
unsafe impl<const SEND: bool, const SYNC: bool> Shareable for Threads<SEND, SYNC> where
    for<'any> &'any (): IsTrue<SYNC>
{
}

/// References of every lifetime have this only if `VALUE` is true.
///
/// The compiler checks lifetimes only in code whose types are right. So where `__Types` isn't `Send`,
/// that is the one error, and it names the type. This bound stops a registry whose `__Types` lies.
pub trait IsTrue<const VALUE: bool> {}
impl IsTrue<true> for &() {}
impl IsTrue<false> for &'static () {}
