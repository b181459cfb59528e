//! What `#[component]` and `register_components!` accept, and what they make of it.
#![deny(warnings)]
#![forbid(unsafe_code)]

#[cfg(feature = "catalog")]
mod catalog;
mod conditions;
mod detection;
mod forbids;
mod hygiene;
mod libraries;
mod lints;
mod merging;
mod modules;
mod shapes;
mod sizes;
mod syntax;
mod table;
mod without_cargo;

use partwise::{Factory, Registry};

fn names<R: Registry>() -> Vec<&'static str> {
    R::FACTORIES.iter().map(Factory::name).collect()
}
