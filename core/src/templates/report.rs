//! Gathering the mistakes of one load.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use foldhash::HashSet;

use super::errors::{DataError, MAX_LISTED};
use crate::data::{Hints, Place};

#[derive(Default)]
pub(super) struct Report {
    /// The name of each file that places count.
    pub(super) files: Vec<String>,
    pub(super) errors: Vec<DataError>,
    /// An heir meets its ancestors' mistakes again, in the same places.
    seen: HashSet<(Place, String)>,
    pub(super) hints: Hints,
}

impl Report {
    /// An empty `template` or `field` is none.
    pub(super) fn add(&mut self, at: Place, template: &str, field: &str, text: &str) {
        // The advice after a semicolon may differ from heir to heir.
        let mistake = text.split_once("; ").map_or(text, |(mistake, _)| mistake);
        if !self.is_full() && self.seen.insert((at, mistake.into())) {
            self.push(at, DataError::new(template, field, text));
        }
    }

    /// Adds a mistake that may read like another in the same place.
    pub(super) fn push(&mut self, at: Place, error: DataError) {
        if self.is_full() {
            return;
        }
        self.errors.push(match self.files.get(at.file as usize) {
            Some(file) => error.in_file(file, at.line),
            None => error,
        });
    }

    /// Whether further mistakes would go unlisted, so that there is no use in looking for them.
    pub(super) fn is_full(&self) -> bool {
        self.errors.len() > MAX_LISTED
    }
}

/// A place as `file:line`.
pub(super) fn locate(files: &[String], at: Place) -> String {
    format!("{}:{}", files[at.file as usize], at.line)
}

/// The names along a cycle, back to the first. A long one is shown by its ends.
pub(super) fn cycle(length: usize, name: impl Fn(usize) -> String) -> String {
    const END: usize = 10;
    let mut names: Vec<_> = (0..length.min(END)).map(&name).collect();
    if length > 2 * END {
        names.push(format!("({} more)", length - 2 * END));
    }
    names.extend((END.max(length.saturating_sub(END))..length).chain([0]).map(name));
    names.join(" -> ")
}
