//! A listed component's options as a type, so that they can decide which impls it needs.

use super::{Component, InList, List, Requires};

/// The options whose bits are set in `CODE`.
pub struct Class<const CODE: u8>;

const TRANSIENT: u8 = 1;
const DEPENDENT: u8 = 2;
const BEHAVIOUR: u8 = 4;
const NOT_A_COMPONENT: u8 = 8;

impl<R> List<R> {
    /// The code of a component's `Class`.
    pub const fn class(self, id: usize) -> u8 {
        let entry = &self.entries[id];
        let Some(own) = &entry.own else { return NOT_A_COMPONENT };
        entry.is_transient() as u8 * TRANSIENT
            + own.dependent as u8 * DEPENDENT
            + own.behaviour as u8 * BEHAVIOUR
    }
}

/// `Behaviour<R>`, which a higher layer defines.
pub trait Behaves<R> {}

/// A class whose needs the component `T` meets in `R`.
pub trait Sound<R, T> {}

macro_rules! needs {
    ($($code:expr => ($($bounds:tt)*),)*) => {$(
        impl<R, T: $($bounds)*> Sound<R, T> for Class<{ $code }> {}
        impl<R, T: $($bounds)*> Sound<R, T> for Class<{ $code + TRANSIENT }> {}
    )*};
}

needs! {
    0 => (),
    DEPENDENT => (Requires<InList<R>>),
    BEHAVIOUR => (Behaves<R>),
    BEHAVIOUR + DEPENDENT => (Behaves<R> + Requires<InList<R>>),
    NOT_A_COMPONENT => (IsComponent),
}

/// `Component`, under an error that doesn't list other components.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component",
    label = "not a component",
    note = "put `#[component]` on the definition of `{Self}`, or wrap it in a struct that has it"
)]
pub trait IsComponent {}

#[diagnostic::do_not_recommend]
impl<T: Component> IsComponent for T {}

#[cfg(feature = "serde")]
pub use saves::{Carries, Loading, Saving, Stored};

#[cfg(feature = "serde")]
mod saves {
    use core::marker::PhantomData;

    use serde::Serialize;
    use serde::de::DeserializeOwned;

    use super::{BEHAVIOUR, Class, DEPENDENT, NOT_A_COMPONENT, TRANSIENT};
    use crate::layout::{Check, ListedOnce, Requires};

    /// The way into a save.
    pub struct Saving;
    /// The way out of a save.
    pub struct Loading;

    /// A way that `T` has the serde trait for.
    #[diagnostic::on_unimplemented(
        message = "the manager can't be saved or loaded, as `{T}` lacks `Serialize` or `Deserialize`",
        label = "needs every component and resource to be saved or transient",
        note = "put `#[derive(Serialize, Deserialize)]` on `{T}`, or list it as `#[transient]`"
    )]
    pub trait Carries<T> {}

    #[diagnostic::do_not_recommend]
    impl<T: Serialize> Carries<T> for Saving {}
    #[diagnostic::do_not_recommend]
    impl<T: DeserializeOwned> Carries<T> for Loading {}

    /// A component of `R` that is transient, or can go this way with all that it requires.
    pub trait Stored<R, Way> {}

    impl<R, Way, T: ListedOnce<R, Class: Stores<R, Way, T>>> Stored<R, Way> for T {}

    /// A class whose needs in a save the component `T` meets.
    pub trait Stores<R, Way, T> {}

    /// A class that isn't transient.
    #[diagnostic::on_unimplemented(
        message = "`{Dependent}` is saved, but requires `{Required}`, which is transient",
        label = "a loaded `{Dependent}` would lack its `{Required}`",
        note = "save `{Required}` too, or make `{Dependent}` transient"
    )]
    pub trait Kept<Required, Dependent> {}

    /// The check that `R` saves the required type.
    pub struct InSave<R>(PhantomData<R>);

    impl<R, Required, Dependent> Check<Required, Dependent> for InSave<R>
    where
        Required: ListedOnce<R, Class: Kept<Required, Dependent>>,
    {
        const ID: usize = Required::ID;
    }

    macro_rules! needs {
        ($($code:expr => ($($bounds:tt)*),)*) => {$(
            impl<R, Way: Carries<T>, T: $($bounds)*> Stores<R, Way, T> for Class<{ $code }> {}
            impl<R, Way, T> Stores<R, Way, T> for Class<{ $code + TRANSIENT }> {}
            #[diagnostic::do_not_recommend]
            impl<Required, Dependent> Kept<Required, Dependent> for Class<{ $code }> {}
        )*};
    }

    needs! {
        0 => (),
        DEPENDENT => (Requires<InSave<R>>),
        BEHAVIOUR => (),
        BEHAVIOUR + DEPENDENT => (Requires<InSave<R>>),
        NOT_A_COMPONENT => (),
    }
}
