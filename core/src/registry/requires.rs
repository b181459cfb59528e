//! What `requires(..)` becomes.
//!
//! A component can't name the types that it requires in an associated type, as they may be more
//! private than it is. It names them in bounds instead: it passes any check that passes for each.

use core::marker::PhantomData;

use crate::kernel::table::Has;

/// A component whose requirements all pass `C`.
pub trait Requires<C> {
    /// Their ids.
    const IDS: &'static [usize];
}

/// A check that passes for the type `Required`, which `Dependent` requires.
pub trait Check<Required, Dependent> {
    /// The id of `Required`.
    const ID: usize;
}

/// The check that `R` lists the required type.
pub struct InList<R>(PhantomData<R>);

impl<R: Provides<Required, Dependent>, Required, Dependent> Check<Required, Dependent>
    for InList<R>
{
    const ID: usize = <R as Has<Required>>::__ID;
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
