//! The records of a save. Their names, order and meaning are fixed for ever.

use crate::kernel::Flags;
use crate::kernel::table::Table;

/// The newest version that is read.
pub(super) const NEWEST: u32 = 2;

/// The version that a registry writes: the first that can hold its state.
pub(super) fn version_for(table: &Table) -> u32 {
    let is_watched = table.watchers.iter().any(|watcher| !watcher.is_external);
    if is_watched || table.filings() != 0 { 2 } else { 1 }
}

/// The fields of [`SAVE`] that a version has.
pub(super) fn fields_of(version: u32) -> &'static [&'static str] {
    if version == 1 { &SAVE.fields[..6] } else { SAVE.fields }
}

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
    fields: &["format", "manager", "objects", "pools", "resources", "step", "lookups", "watchers"],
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

/// What one watcher has yet to see.
pub(super) const WATCHER: Record =
    Record { name: "Watcher", fields: &["objects", "pools"], optional: Some("objects") };

/// The same for one type: a list of handles, and two lists of slots.
pub(super) const UNSEEN: Record =
    Record { name: "Unseen", fields: &["removed", "added", "changed"], optional: None };
