//! Whether the save or the piece that is being read was written in a binary format.
//!
//! For `flatten` and for tagged and untagged enums, serde reads from a copy that calls itself
//! readable whatever the format. A `Value` then can't tell its binary form from a map that looks
//! like it. Its lists of numbers come first and can, so they leave word with the thread.

use core::cell::Cell;

std::thread_local! {
    /// `None` outside a load.
    static IS_BINARY: Cell<Option<bool>> = const { Cell::new(None) };
}

/// One load, while it lives.
pub(crate) struct Loading(Option<bool>);

impl Loading {
    pub(super) fn start() -> Self {
        Self(IS_BINARY.replace(Some(false)))
    }

    /// For a file, whose `Value`s are binary also outside any save.
    #[cfg(feature = "file")]
    pub(crate) fn binary() -> Self {
        Self(IS_BINARY.replace(Some(true)))
    }
}

impl Drop for Loading {
    fn drop(&mut self) {
        IS_BINARY.set(self.0);
    }
}

pub(super) fn note_binary() {
    IS_BINARY.set(IS_BINARY.get().and(Some(true)));
}

pub(crate) fn is_binary() -> bool {
    IS_BINARY.get() == Some(true)
}
