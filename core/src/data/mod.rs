//! Any serde value as one kind of tree, for templates, editing by name and the inspector.
//!
//! `writer` makes a `datum` of a value, and `deserializer` makes the value again, exactly. In
//! between, parts of the tree may be replaced by what a person wrote, to which `reader` gives the
//! meaning that the type asks for. A `codec` is that pair for one listed type; its `reading` finds
//! every mistake. `address` reaches the values in a manager, and `edit` changes one in place.
#![cfg_attr(
    not(all(feature = "templates", feature = "inspector")),
    allow(dead_code, unused_imports, reason = "each of the two features uses a part")
)]

mod access;
mod address;
mod audit;
mod clipped;
mod codec;
mod datum;
mod deserializer;
mod edit;
mod fault;
mod informed;
mod mending;
mod notes;
mod reader;
mod reading;
mod scalar;
mod sets;
mod spellings;
mod trail;
mod value;
mod wording;
mod writer;

pub(crate) use self::address::Address;
pub(crate) use self::clipped::Clipped;
pub(crate) use self::codec::{Codec, Form};
pub(crate) use self::datum::{Content, Datum, Entry, IS_KEY, Keys, Kind, Place};
pub(crate) use self::edit::Edit;
pub(crate) use self::fault::Fault;
pub(crate) use self::notes::{Dialect, Notes};
pub(crate) use self::reader::Reader;
pub(crate) use self::reading::Reading;
pub(crate) use self::scalar::{JSON_NUMBER_KEY, Scalar};
pub(crate) use self::trail::{Problem, Trail};
#[cfg(feature = "templates")]
pub use self::value::Value;
pub(crate) use self::wording::{Hints, excerpt, not_there, unknown, unknown_field};
pub(crate) use self::writer::{Limits, Writer};
