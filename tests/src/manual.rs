//! The README and the pages of the manual, whose code is run as tests.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/registry.md")]
struct Registry;

#[cfg(doctest)]
#[doc = include_str!("../../docs/libraries.md")]
struct Libraries;

#[cfg(doctest)]
#[doc = include_str!("../../docs/objects.md")]
struct Objects;

#[cfg(doctest)]
#[doc = include_str!("../../docs/storage.md")]
struct Storage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/lifecycle.md")]
struct Lifecycle;

#[cfg(doctest)]
#[doc = include_str!("../../docs/tracking.md")]
struct Tracking;

#[cfg(doctest)]
#[doc = include_str!("../../docs/systems.md")]
struct Systems;

#[cfg(doctest)]
#[doc = include_str!("../../docs/own-structs.md")]
struct OwnStructs;

#[cfg(all(doctest, feature = "templates"))]
#[doc = include_str!("../../docs/templates.md")]
struct Templates;

#[cfg(all(doctest, feature = "templates"))]
#[doc = include_str!("../../docs/editing.md")]
struct Editing;

#[cfg(all(doctest, feature = "file"))]
#[doc = include_str!("../../docs/saves.md")]
struct Saves;

#[cfg(all(doctest, feature = "file"))]
#[doc = include_str!("../../docs/pieces.md")]
struct Pieces;

#[cfg(all(doctest, feature = "serde"))]
#[doc = include_str!("../../docs/replication.md")]
struct Replication;

#[cfg(all(doctest, feature = "inspector"))]
#[doc = include_str!("../../docs/inspector.md")]
struct Inspector;

#[cfg(all(doctest, feature = "file"))]
#[doc = include_str!("../../docs/tutorial.md")]
struct Tutorial;
