//! How partwise's own types tell that they are being written to a file.
//!
//! A file calls itself human-readable, because the copies that serde makes for `flatten` and for
//! tagged and untagged enums always do, and a type must get the same answer when it is written and
//! when it is read. Handles, lists of numbers and `Value`s read either form from a readable format,
//! so in a file they take their binary one.

#[cfg(feature = "file")]
mod unwritable;

use serde::Serializer;

#[cfg(feature = "file")]
pub(crate) use self::unwritable::Unwritable;

/// Whether to write the binary form of a type.
#[inline]
pub(crate) fn is_compact<S: Serializer>(serializer: &S) -> bool {
    // Serde's adapters hide the serializer, but keep the type of its errors.
    #[cfg(feature = "file")]
    if core::any::type_name::<S::Error>() == core::any::type_name::<Unwritable>() {
        return true;
    }
    !serializer.is_human_readable()
}
