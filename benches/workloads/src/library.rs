//! The names that results are filed under.

/// The library under test.
pub const PARTWISE: &str = "partwise";
/// hecs.
pub const HECS: &str = "hecs";
/// bevy_ecs with its default storage.
pub const BEVY_TABLE: &str = "bevy table";
/// bevy_ecs with sparse-set storage.
pub const BEVY_SPARSE: &str = "bevy sparse";
/// shipyard.
pub const SHIPYARD: &str = "shipyard";
/// sparsey.
pub const SPARSEY: &str = "sparsey";
/// specs.
pub const SPECS: &str = "specs";
/// gecs, whose objects have fixed shapes.
pub const GECS: &str = "gecs";
/// Plain vectors that check no handles: the floor.
pub const VECS: &str = "Vecs";
/// The simpler way to the same result that a row's target names.
pub const BASELINE: &str = "baseline";
