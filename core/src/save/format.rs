//! The records of a save. Their names, order and meaning are fixed for ever.

use crate::kernel::Flags;

/// The version that is written, and the newest that is read.
pub(super) const VERSION: u32 = 1;

/// A struct in the file.
pub(super) struct Record {
    pub(super) name: &'static str,
    pub(super) fields: &'static [&'static str],
    /// A field that holds an `Option`, which formats without a null leave out.
    pub(super) optional: Option<&'static str>,
}

/// `format` also comes first in the alphabet, so that it still leads when a tool sorts the keys.
pub(super) const SAVE: Record = Record {
    name: "Save",
    fields: &["format", "manager", "objects", "pools", "resources", "step"],
    optional: Some("step"),
};

/// Each field is a list of numbers.
pub(super) const OBJECTS: Record = Record {
    name: "Objects",
    fields: &["generations", "free", "spent", "children", "parents", "disallowed"],
    optional: None,
};

pub(super) const POOL: Record = Record {
    name: "Pool",
    fields: &["owners", "disallowed", "lifecycle", "values"],
    optional: Some("lifecycle"),
};

/// Each field lists the slots of the owners whose component is at that stage. The rest are resumed.
pub(super) const LIFECYCLE: Record = Record {
    name: "Lifecycle",
    fields: &["unassembled", "suspended", "disassembled"],
    optional: None,
};

/// The flags for each field of [`LIFECYCLE`].
pub(super) const STAGES: [u8; 3] =
    [Flags::NEW, Flags::SUSPENDED, Flags::SUSPENDED | Flags::FINISHED];
