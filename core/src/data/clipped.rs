//! Formatting that stops at a limit, however much a value has to say.

use std::fmt::{self, Write};
use std::prelude::rust_2024::*;

/// The start of some text.
pub(crate) struct Clipped {
    pub(super) text: String,
    room: usize,
    pub(super) is_whole: bool,
}

impl Clipped {
    /// Keeps `room` bytes at most.
    pub(crate) fn new(room: usize, arguments: fmt::Arguments) -> Self {
        let mut clipped = Self { text: String::new(), room, is_whole: true };
        clipped.is_whole &= clipped.write_fmt(arguments).is_ok();
        clipped
    }

    /// The text, with a sign at its end if some is missing.
    pub(crate) fn with_ellipsis(mut self) -> String {
        if !self.is_whole {
            self.text.push('…');
        }
        self.text
    }
}

impl Write for Clipped {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fitting = &text[..text.floor_char_boundary(self.room)];
        self.text.push_str(fitting);
        self.is_whole &= fitting.len() == text.len();
        self.room = if self.is_whole { self.room - fitting.len() } else { 0 };
        if self.is_whole { Ok(()) } else { Err(fmt::Error) }
    }
}
