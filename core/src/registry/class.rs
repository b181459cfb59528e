//! A listed component's options as a type, so that they can decide which impls it needs.

use core::ops::Range;

use super::{InList, List, Requires};

/// The options whose bits are set in `CODE`.
pub struct Class<const CODE: u8>;

pub(super) const TRANSIENT: u8 = 1;
pub(super) const DEPENDENT: u8 = 2;
pub(super) const BEHAVIOUR: u8 = 4;

impl<R> List<R> {
    /// The code of a component's `Class`. `ids` has its id, unless it is a repeat, which has no needs.
    pub const fn class(self, ids: Range<usize>) -> u8 {
        if ids.start == ids.end {
            return TRANSIENT;
        }
        let entry = &self.entries[ids.start];
        let Some(own) = &entry.own else { return TRANSIENT };
        entry.is_transient() as u8 * TRANSIENT
            + own.dependent as u8 * DEPENDENT
            + own.behaviour as u8 * BEHAVIOUR
    }
}

/// `Behaviour<R>`, which a higher layer defines.
pub trait Behaves<R> {}

/// A class whose needs the component `T` meets in `R`.
pub trait Sound<R, T> {}

// With this one impl in front, an error doesn't go on to list every class.
impl<R, T, C: Fits<R, T>> Sound<R, T> for C {}

/// `Sound`, for one class at a time.
pub trait Fits<R, T> {}

macro_rules! fits {
    ($($code:expr => ($($bounds:tt)*),)*) => {$(
        impl<R, T: $($bounds)*> Fits<R, T> for Class<{ $code }> {}
        impl<R, T: $($bounds)*> Fits<R, T> for Class<{ $code + TRANSIENT }> {}
    )*};
}

fits! {
    0 => (),
    DEPENDENT => (Requires<InList<R>>),
    BEHAVIOUR => (Behaves<R>),
    BEHAVIOUR + DEPENDENT => (Behaves<R> + Requires<InList<R>>),
}
