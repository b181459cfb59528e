//! The README and the pages of the manual, whose code is run as tests.

// Registry
#[cfg(doctest)]
#[doc = include_str!("../../docs/registry.md")]
struct Registry;

// Objects, tree and lifecycle
#[cfg(doctest)]
#[doc = include_str!("../../docs/objects.md")]
struct Objects;

#[cfg(doctest)]
#[doc = include_str!("../../docs/lifecycle.md")]
struct Lifecycle;

// Systems and states
#[cfg(doctest)]
#[doc = include_str!("../../docs/systems.md")]
struct Systems;

// Templates
#[cfg(all(doctest, feature = "templates"))]
#[doc = include_str!("../../docs/templates.md")]
struct Templates;

// Saves
#[cfg(all(doctest, feature = "serde"))]
#[doc = include_str!("../../docs/saves.md")]
struct Saves;

// Inspector
#[cfg(all(doctest, feature = "inspector"))]
#[doc = include_str!("../../docs/inspector.md")]
struct Inspector;

// Performance
