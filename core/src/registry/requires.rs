//! What `requires(..)` and `excludes(..)` become.
//!
//! A component can't name the types that it requires in an associated type, as they may be more
//! private than it is. It names them in bounds instead: it passes any check that passes for each.

use core::marker::PhantomData;

use crate::kernel::table::Has;

/// A component all of whose rules pass `C`.
pub trait Requires<C> {
    /// The ids of what it requires, then of what it brings by default, and then of what it excludes.
    const IDS: &'static [usize];
}

/// The macro writes these numbers.
pub(super) const REQUIRES: u8 = 0;
pub(super) const BRINGS: u8 = 1;
pub(super) const EXCLUDES: u8 = 2;

/// A check that passes for the type `Other`, which a rule of `Dependent` names.
pub trait Check<Other, Dependent, const RULE: u8> {
    /// The id of `Other`.
    const ID: usize;
}

/// The check that `R` lists the other type.
pub struct InList<R>(PhantomData<R>);

impl<R: Provides<Other, Dependent>, Other, Dependent> Check<Other, Dependent, REQUIRES>
    for InList<R>
{
    const ID: usize = <R as Has<Other>>::__ID;
}

impl<R: Provides<Other, Dependent>, Other: Defaulted<Dependent>, Dependent>
    Check<Other, Dependent, BRINGS> for InList<R>
{
    const ID: usize = <R as Has<Other>>::__ID;
}

impl<R: Knows<Other, Dependent>, Other, Dependent> Check<Other, Dependent, EXCLUDES> for InList<R> {
    const ID: usize = <R as Has<Other>>::__ID;
}

/// `Has`, under an error that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "`{Dependent}` requires `{Required}`, which is not a registered component of `{Self}`",
    label = "requires `{Required}`",
    note = "add `{Required}` to `components: [..]`"
)]
pub trait Provides<Required, Dependent>: Has<Required> {}

#[diagnostic::do_not_recommend]
impl<R: Has<Required>, Required, Dependent> Provides<Required, Dependent> for R {}

/// The same for an excluded type.
#[diagnostic::on_unimplemented(
    message = "`{Dependent}` excludes `{Excluded}`, which is not a registered component of `{Self}`",
    label = "excludes `{Excluded}`",
    note = "add `{Excluded}` to `components: [..]`"
)]
pub trait Knows<Excluded, Dependent>: Has<Excluded> {}

#[diagnostic::do_not_recommend]
impl<R: Has<Excluded>, Excluded, Dependent> Knows<Excluded, Dependent> for R {}

/// `Default`, likewise.
#[diagnostic::on_unimplemented(
    message = "`{Dependent}` requires `{Self}` by default, which doesn't implement `Default`",
    label = "needs a default `{Self}`",
    note = "put `#[derive(Default)]` on `{Self}`, or take `= default` away"
)]
pub trait Defaulted<Dependent> {}

#[diagnostic::do_not_recommend]
impl<T: Default, Dependent> Defaulted<Dependent> for T {}
