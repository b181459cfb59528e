//! The one way in which objects are copied, spawned, built, transferred and applied.
//!
//! ```text
//! source     says which objects there are, and has their values
//! plan       counts what they take, and is checked against the manager; nothing has changed yet
//! commit     makes the objects, maps their handles, indexes them, and runs their hooks; it can't fail
//! ```
//!
//! Each source has a file here. A piece may also change objects that exist, which is `update`'s job.

mod build;
mod carried;
mod commit;
mod copy;
mod plan;
mod provenance;
mod reach;
mod remap;
#[cfg(feature = "templates")]
mod spawn;
mod transfer;

pub(super) use self::carried::Carried;
#[cfg(feature = "serde")]
pub(super) use self::commit::{Node, Source};
#[cfg(feature = "serde")]
pub(super) use self::plan::Need;
pub(super) use self::plan::{Census, Plan};
pub(crate) use self::provenance::Provenance;
#[cfg(feature = "templates")]
pub(crate) use self::spawn::{Blueprint, BlueprintNode, Route};
