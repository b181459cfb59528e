//! A user's struct, seen as the tuple of its fields.
//!
//! A derived bundle, query or parameter is that tuple to the kernel, and gets its checks. Anyone may
//! implement [`Fields`], so the kernel only ever converts values that it could hand out anyway.

/// Converts a struct to and from a tuple. More than 12 fields are nested.
pub trait Fields {
    /// The types of the fields.
    type Tuple;

    /// Takes the struct apart.
    fn into_tuple(self) -> Self::Tuple;

    /// Puts it together.
    fn from_tuple(tuple: Self::Tuple) -> Self;
}

/// The form of a bundle or of query data that stands for its [`Fields`].
pub struct Struct;

/// Gives a type a second name. A public struct's impl can't name the private type of a field as an
/// associated type, but it can name a parameter that is bound to be that type.
pub trait Alias {
    /// `Self`.
    type Name;

    /// Gives the value back.
    fn into_alias(self) -> Self::Name;

    /// Gives the value back.
    fn from_alias(value: Self::Name) -> Self;
}

impl<T> Alias for T {
    type Name = T;

    #[inline(always)]
    fn into_alias(self) -> T {
        self
    }

    #[inline(always)]
    fn from_alias(value: T) -> T {
        value
    }
}
