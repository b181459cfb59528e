//! Why a value can't go into a file. It is here so that `is_compact` can know a file by it.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

/// The error of a file's serializer. It is boxed, so that a result fits in a register.
#[derive(Debug)]
pub(crate) struct Unwritable(Box<Details>);

#[derive(Debug)]
struct Details {
    cause: String,
    /// The fields and keys around the value, from the inside out.
    path: Vec<String>,
}

impl Unwritable {
    /// Adds a field or a key that the value is in.
    #[cold]
    pub(crate) fn within(mut self, name: &str) -> Self {
        self.0.path.push(name.into());
        self
    }
}

impl fmt::Display for Unwritable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// How many names of a path are shown.
        const SHOWN: usize = 12;

        let Details { cause, path } = &*self.0;
        if path.is_empty() {
            return write!(f, "the value can't be written: {cause}");
        }
        let names = Vec::from_iter(path.iter().rev().take(SHOWN).map(String::as_str));
        let rest = if path.len() > SHOWN { "…" } else { "" };
        write!(f, "`{}{rest}` can't be written: {cause}", names.join("."))
    }
}

impl core::error::Error for Unwritable {}

impl serde::ser::Error for Unwritable {
    #[cold]
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self(Box::new(Details { cause: cause.to_string(), path: Vec::new() }))
    }
}
