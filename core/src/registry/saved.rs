//! The need that every type in a save can be written and read, and finds there what it requires.

use core::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::class::{BEHAVIOUR, DEPENDENT, TRANSIENT};
use super::requires::{BRINGS, EXCLUDES, REQUIRES};
use super::{Check, Class, ListedOnce, Meets, OfComponent, OfResource, Requires};
use crate::kernel::table::{KnownToLoad, KnownToSave, Registry};

/// A registry whose types are each transient or `Serialize`.
pub trait Saveable: Registry {}

impl<R: KnownToSave<Same: Meets<Stored<Saving>>>> Saveable for R {}

/// A registry whose types are each transient or `Deserialize`.
pub trait Loadable: Registry {}

impl<R: KnownToLoad<Same: Meets<Stored<Loading>>>> Loadable for R {}

/// The need to go into a save or come out of one, as `Way` says.
pub struct Stored<Way>(PhantomData<Way>);
pub struct Saving;
pub struct Loading;

impl<Way, R, T: ListedOnce<R, Class: Stores<Way, R, T>>> OfComponent<R, T> for Stored<Way> {}
impl<Way, T: Serde<Way>> OfResource<T, false, false> for Stored<Way> {}
impl<Way, T, const EXTERNAL: bool> OfResource<T, true, EXTERNAL> for Stored<Way> {}

/// A type that has the serde trait for `Way`.
pub trait Serde<Way> {}

impl<T: Saved> Serde<Saving> for T {}
impl<T: Loaded> Serde<Loading> for T {}

/// `Serialize`, under an error that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "the manager can't be saved, as `{Self}` doesn't implement `Serialize`",
    label = "needs every component and resource to be `Serialize` or transient",
    note = "put `#[derive(Serialize)]` on `{Self}`, or list it as `#[transient]`"
)]
pub trait Saved {}

#[diagnostic::do_not_recommend]
impl<T: Serialize> Saved for T {}

/// `Deserialize`, likewise.
#[diagnostic::on_unimplemented(
    message = "the manager can't be loaded, as `{Self}` doesn't implement `Deserialize`",
    label = "needs every component and resource to be `Deserialize` or transient",
    note = "put `#[derive(Deserialize)]` on `{Self}`, or list it as `#[transient]`"
)]
pub trait Loaded {}

#[diagnostic::do_not_recommend]
impl<T: DeserializeOwned> Loaded for T {}

/// A class whose needs in a save the component `T` meets.
pub trait Stores<Way, R, T> {}

/// A class that isn't transient.
#[diagnostic::on_unimplemented(
    message = "`{Dependent}` is saved, but requires `{Required}`, which is transient",
    label = "a loaded `{Dependent}` would lack its `{Required}`",
    note = "save `{Required}` too, write `requires({Required} = default)`, or make `{Dependent}` transient"
)]
pub trait Kept<Required, Dependent> {}

/// The check that `R` saves the required type.
pub struct InSave<R>(PhantomData<R>);

impl<R, Required, Dependent> Check<Required, Dependent, REQUIRES> for InSave<R>
where
    Required: ListedOnce<R, Class: Kept<Required, Dependent>>,
{
    const ID: usize = Required::ID;
}

impl<R, Other: ListedOnce<R>, Dependent> Check<Other, Dependent, BRINGS> for InSave<R> {
    const ID: usize = Other::ID;
}

impl<R, Other: ListedOnce<R>, Dependent> Check<Other, Dependent, EXCLUDES> for InSave<R> {
    const ID: usize = Other::ID;
}

macro_rules! stores {
    ($($code:expr => ($($bounds:tt)*),)*) => {$(
        impl<Way, R, T: $($bounds)*> Stores<Way, R, T> for Class<{ $code }> {}
        impl<Way, R, T> Stores<Way, R, T> for Class<{ $code + TRANSIENT }> {}
        #[diagnostic::do_not_recommend]
        impl<Required, Dependent> Kept<Required, Dependent> for Class<{ $code }> {}
    )*};
}

stores! {
    0 => (Serde<Way>),
    DEPENDENT => (Serde<Way> + Requires<InSave<R>>),
    BEHAVIOUR => (Serde<Way>),
    BEHAVIOUR + DEPENDENT => (Serde<Way> + Requires<InSave<R>>),
}
