//! The records of a save and of a piece. Their names, order and meaning are fixed for ever.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::numbers::Numbers;
use super::record::{fields, key, record};
use crate::kernel::table::Table;
use crate::kernel::{Flags, Handle};

/// What is being read.
#[derive(Clone, Copy)]
pub(super) enum Document {
    Save,
    Piece,
}

impl Document {
    /// The version of the format that is written, and the newest that is read.
    pub(super) const fn format(self) -> u32 {
        match self {
            Self::Save => 3,
            Self::Piece => 2,
        }
    }

    pub(super) fn check_format(self, format: u32) -> Result<(), String> {
        let newest = self.format();
        match format {
            0 => Err(format!("this is not a {self}: no format has version 0")),
            _ if format <= newest => Ok(()),
            _ => Err(format!(
                "the {self}'s format is version {format}, which is newer than version {newest} \
                 that this program reads{}",
                if format == Self::Save.format() {
                    "; or is it a save and not a piece?"
                } else {
                    ""
                }
            )),
        }
    }

    /// Refuses the `version` of a later registry.
    pub(super) fn check_version(self, table: &Table, version: u32) -> Result<(), String> {
        if version > table.version {
            return Err(format!(
                "the {self} is from version {version} of the game, but this is the older version {} of it",
                table.version
            ));
        }
        Ok(())
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Save => "save",
            Self::Piece => "piece",
        })
    }
}

pub(super) type Origin = [u32; 2];
pub(super) type ByName<T> = BTreeMap<String, T>;

fields! {
    /// `format` also comes first in the alphabet, so that it still leads when a tool sorts the keys.
    /// The game's `version` comes before all that a newer game may have changed.
    SaveField of "Save" {
        Format = key("format"),
        Version = key("version").since(2),
        Manager = key("manager"),
        Objects = key("objects"),
        Pools = key("pools"),
        Resources = key("resources"),
        Step = key("step").optional(),
        Lookups = key("lookups").since(2),
        Watchers = key("watchers").since(2),
        Placement = key("placement").since(3),
        Provenance = key("provenance").since(3),
    }
}

record! {
    Objects of "Objects" {
        generations: Numbers,
        free: Numbers,
        spent: Numbers,
        children: Numbers,
        parents: Numbers,
        disallowed: Numbers,
    }
}

record! {
    /// Each sender is an id with an origin. `arrivals` has a mark for each slot up to the last that has one.
    Provenance of "Provenance" {
        origin: Origin,
        senders: Vec<(u16, Origin)>,
        arrivals: Numbers,
    }
}

record! { Regions of "Placement" { sizes: Numbers, holders: Numbers, sets: Numbers } }

fields! {
    PoolField of "Pool" {
        Owners = key("owners"),
        Disallowed = key("disallowed"),
        Lifecycle = key("lifecycle").optional(),
        Values = key("values"),
    }
}

/// All of a saved pool but its values.
#[derive(Default)]
pub(super) struct Ownership {
    pub(super) owners: Numbers,
    pub(super) disallowed: Numbers,
    /// `None` for a type without behaviour.
    pub(super) lifecycle: Option<Lifecycle>,
}

record! {
    /// The slots of the owners whose component is at each stage. The rest are resumed.
    Lifecycle of "Lifecycle" { unassembled: Numbers, suspended: Numbers, disassembled: Numbers }
}

impl Lifecycle {
    /// Each list, with the flags of its stage.
    pub(super) fn stages(&self) -> [(&Numbers, u8); 3] {
        [
            (&self.unassembled, Flags::NEW),
            (&self.suspended, Flags::SUSPENDED),
            (&self.disassembled, Flags::SUSPENDED | Flags::FINISHED),
        ]
    }

    /// The reverse: asks for the owners that have each stage's flags.
    pub(super) fn from_stages(owners: impl Fn(u8) -> Numbers) -> Self {
        let [unassembled, suspended, disassembled] =
            Self::default().stages().map(|(_, flags)| owners(flags));
        Self { unassembled, suspended, disassembled }
    }
}

record! {
    /// What one watcher has yet to see.
    Watcher of "Watcher" { objects: Option<Unseen> where optional, pools: ByName<Unseen> }
}

record! {
    /// The same for one type. The last two list slots.
    Unseen of "Unseen" { removed: Vec<Handle>, added: Numbers, changed: Numbers }
}

fields! {
    /// Only a whole piece has `outside`, and only a delta has `stamp`.
    PieceField of "Piece" {
        Format = key("format"),
        Version = key("version"),
        Whole = key("whole"),
        Objects = key("objects"),
        Pools = key("pools"),
        Origin = key("origin").since(2),
        Marks = key("marks").since(2),
        Outside = key("outside").since(2),
        Stamp = key("stamp").since(2),
    }
}

impl PieceField {
    pub(super) fn is_in(self, is_whole: bool) -> bool {
        !matches!((self, is_whole), (Self::Outside, false) | (Self::Stamp, true))
    }
}

record! {
    /// Where a replicator's delta stands among the others.
    Stamp of "Stamp" { replicator: u32, connection: u64, tick: u64, base: u64, complete: bool }
}

record! {
    /// `handles`, `parents` and `before` are side by side, and `disallowed` lists positions in them.
    Places of "Places" {
        destroyed: Handles,
        handles: Handles,
        parents: Handles,
        before: Handles,
        disallowed: Numbers,
    }
}

fields! {
    PiecePoolField of "Pool" {
        Removed = key("removed"),
        Owners = key("owners"),
        Disallowed = key("disallowed"),
        Values = key("values"),
    }
}

record! {
    /// A list of handles. Generation 0 stands for no handle.
    Handles of "Handles" { slots: Numbers, generations: Numbers, managers: Numbers }
}
