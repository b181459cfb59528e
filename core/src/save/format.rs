//! The records of a save and of a piece. Their names, order and meaning are fixed for ever.

use alloc::format;
use alloc::string::String;

use crate::kernel::Flags;
use crate::kernel::table::Table;

/// The version that is written, and the newest that is read.
pub(super) const NEWEST: u32 = 3;

/// The fields of [`SAVE`] that a format has, in their order. The game's `version` comes before all
/// that a newer game may have changed.
pub(super) fn fields_of(format: u32) -> &'static [usize] {
    match format {
        1 => &[0, 1, 2, 3, 4, 5],
        2 => &[0, 8, 1, 2, 3, 4, 5, 6, 7],
        _ => &[0, 8, 1, 2, 3, 4, 5, 6, 7, 9],
    }
}

/// Checks the format of a "save" or a "piece".
pub(super) fn check_format(what: &str, format: u32, newest: u32) -> Result<(), String> {
    match format {
        0 => Err(format!("this is not a {what}: no format has version 0")),
        _ if format <= newest => Ok(()),
        _ => Err(format!(
            "the {what}'s format is version {format}, which is newer than version {newest} that \
             this program reads"
        )),
    }
}

/// Checks the `version` of the registry that wrote one.
pub(super) fn check_game(what: &str, table: &Table, version: u32) -> Result<(), String> {
    if version > table.version {
        return Err(format!(
            "the {what} is from version {version} of the game, but this is the older version {} of it",
            table.version
        ));
    }
    Ok(())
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
    fields: &[
        "format",
        "manager",
        "objects",
        "pools",
        "resources",
        "step",
        "lookups",
        "watchers",
        "version",
        "placement",
    ],
    optional: Some("step"),
};

/// Each field is a list of numbers.
pub(super) const OBJECTS: Record = Record {
    name: "Objects",
    fields: &["generations", "free", "spent", "children", "parents", "disallowed"],
    optional: None,
};

/// Each field is a list of numbers.
pub(super) const PLACEMENT: Record =
    Record { name: "Placement", fields: &["sizes", "holders", "sets"], optional: None };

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

/// The version of pieces that is written, and the newest that is read.
pub(super) const PIECE_FORMAT: u32 = 1;

pub(super) const PIECE: Record = Record {
    name: "Piece",
    fields: &["format", "version", "whole", "objects", "pools"],
    optional: None,
};

/// Four lists of handles, the last three side by side, and a list of positions in those.
pub(super) const PLACES: Record = Record {
    name: "Places",
    fields: &["destroyed", "handles", "parents", "before", "disallowed"],
    optional: None,
};

pub(super) const PIECE_POOL: Record =
    Record { name: "Pool", fields: &["removed", "owners", "disallowed", "values"], optional: None };

/// A list of handles, as three of numbers. Generation 0 stands for no handle.
pub(super) const HANDLES: Record =
    Record { name: "Handles", fields: &["slots", "generations", "managers"], optional: None };
