//! Objects described in YAML, TOML and JSON files.
//!
//! Loading goes through these steps, each of which reports what it finds and carries on:
//! `source` and `syntax` make trees of data; `definition` picks the templates out of them;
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
mod escapes;
mod explain;
mod from_template;
mod model;
mod name;
mod paths;
mod refresh;
mod report;
mod resolve;
mod schema;
mod set;
mod source;
mod spawn;
mod stacks;
mod subtrees;
mod syntax;
mod template;
mod text;
mod trie;

pub use errors::{DataError, DataErrors};
pub use from_template::FromTemplate;
pub use name::TemplateName;
pub use refresh::RefreshReport;
pub use set::Templates;
pub use template::Template;
