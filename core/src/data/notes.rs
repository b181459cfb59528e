//! What passes between a reading and the code that started it, beside the value.

use alloc::vec::Vec;
use core::cell::{Cell, RefCell};

use smol_str::SmolStr;

use super::datum::{Datum, Entry, Place};

pub(super) type Names = &'static [&'static str];

/// What a type asked for when it met a probe.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Request {
    Struct(&'static str, Names),
    Enum(&'static str, Names),
    Map,
    /// The name of a field or of a variant.
    Name,
    /// Anything, in order to hold it as a `Value`.
    Value,
    /// Anything, in order to choose a variant.
    Any,
    #[default]
    Other,
}

/// What depends on where people write their data.
pub(crate) struct Dialect {
    /// Reads a key that is text, for a type that wants something else.
    pub(crate) parse_key: fn(&str) -> Option<Datum>,
    /// Whether it is a programmer's JSON, in which a number may be in quotes and a map may be a
    /// list of pairs. Messages are then in serde's words.
    pub(crate) is_json: bool,
}

impl Default for &Dialect {
    fn default() -> Self {
        &Dialect { parse_key: |_| None, is_json: false }
    }
}

/// An entry whose key was read as something other than text.
pub(super) struct Parsed {
    /// The same for all entries of one map.
    pub(super) map: usize,
    pub(super) entry: Entry,
}

/// What steers one reading, and what it notices on the way.
#[derive(Default)]
pub(crate) struct Notes {
    pub(super) dialect: &'static Dialect,
    /// Members to pass over, as their mistakes are known.
    pub(super) skipped: Vec<Place>,
    /// An entry to read as a probe.
    pub(super) probed: Option<Place>,
    pub(super) request: Cell<Request>,
    /// Whether serde has copied some of the data, and so may have dropped keys unseen.
    pub(super) copied: Cell<bool>,
    /// Whether the key just read was taken for the name of a field.
    pub(super) named_field: Cell<bool>,
    /// How often a key has been read as something other than text.
    pub(super) key_parses: Cell<usize>,
    /// The entries with such keys that people wrote.
    pub(super) parsed: RefCell<Vec<Parsed>>,
    /// Whether the value just read was thrown away.
    pub(super) discarded: Cell<bool>,
    /// The entries that were thrown away, each with its key and the fields of its struct.
    pub(super) unknown: RefCell<Vec<(Place, SmolStr, Names)>>,
}
