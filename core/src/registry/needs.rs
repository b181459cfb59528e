//! What cloning, saving and loading a manager need of the listed types.
//!
//! The macro writes one impl of [`Meets`], bounded by every type. It is generic over the need, so
//! the bounds are checked only where a program clones, saves or loads.

use crate::kernel::table::{KnownToClone, Registry};

/// A registry all of whose components and resources meet `Need`.
pub trait Meets<Need> {}

/// The same for one stretch of a long list.
pub trait MeetsInChunk<Need, const CHUNK: usize> {}

/// A need that the component `T` of `R` meets.
pub trait OfComponent<R, T> {}

/// A need that the resource `T` meets.
pub trait OfResource<T, const TRANSIENT: bool, const EXTERNAL: bool> {}

/// A registry whose components and resources are all `Clone` or external.
pub trait Cloneable: Registry {}

impl<R: KnownToClone<Same: Meets<Cloning>>> Cloneable for R {}

/// The need for `Clone`.
pub struct Cloning;

impl<R, T: Cloned> OfComponent<R, T> for Cloning {}
impl<T: Cloned, const TRANSIENT: bool> OfResource<T, TRANSIENT, false> for Cloning {}
impl<T> OfResource<T, true, true> for Cloning {}

/// `Clone`, under an error that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "the manager can't be cloned, as `{Self}` doesn't implement `Clone`",
    label = "needs every component and resource to be `Clone`",
    note = "put `#[derive(Clone)]` on `{Self}`"
)]
pub trait Cloned {}

#[diagnostic::do_not_recommend]
impl<T: Clone> Cloned for T {}
