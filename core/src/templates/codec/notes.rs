//! What passes between a reading and the code that started it, beside the value.

use alloc::vec::Vec;
use core::cell::{Cell, RefCell};

use smol_str::SmolStr;

use super::spellings::Parsed;
use crate::templates::datum::Place;

pub(super) type Names = &'static [&'static str];

/// What a type asked for when it met a probe.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Request {
    Struct(&'static str, Names),
    Enum(&'static str),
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

/// What steers one reading, and what it notices on the way.
#[derive(Default)]
pub(in crate::templates) struct Notes {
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
