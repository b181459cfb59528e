//! A listed component's options as a type, so that they can decide which impls it needs.

use super::{Component, InList, List, Requires};

/// The options whose bits are set in `CODE`.
pub struct Class<const CODE: u8>;

pub(super) const TRANSIENT: u8 = 1;
pub(super) const DEPENDENT: u8 = 2;
pub(super) const BEHAVIOUR: u8 = 4;
pub(super) const NOT_A_COMPONENT: u8 = 8;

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
