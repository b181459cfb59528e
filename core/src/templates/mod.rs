//! Objects described in YAML, TOML and JSON files.
//!
//! Loading goes through these steps, each of which reports what it finds and carries on:
//! `files` and `syntax` make trees of data; `definition` picks the templates out of them;
//! `resolve` applies inheritance, helped by `ancestry`, with `children` and with the components' data
//! in `stacks`, which `schema` merges; `subtrees` checks the children, and `destinations` the
//! `paths`. What is left is a `model`.

mod ancestry;
mod by_name;
mod children;
mod deferral;
mod definition;
mod destinations;
mod errors;
mod explain;
mod files;
mod model;
mod name;
mod paths;
mod report;
mod resolve;
mod schema;
mod set;
mod spawn;
mod stacks;
mod subtrees;
mod syntax;
mod text;
mod trie;

pub use errors::{DataError, DataErrors};
pub use name::TemplateName;
pub use set::{Template, Templates};
