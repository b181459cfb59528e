//! Derived bundles, queries and parameters, `Or`, and the parameters that borrow interfaces.
#![deny(warnings)]
#![forbid(unsafe_code)]

mod bounds;
mod bundles;
mod game;
mod hygiene;
mod or;
mod parameters;
mod parts;
mod queries;
#[cfg(feature = "templates")]
mod templates;
