//! The inspector's server, asked over HTTP as its page asks it.
#![cfg(feature = "inspector")]

mod capacities;
mod changes;
mod clock;
mod editing;
mod external;
mod game;
mod links;
mod rig;
mod schedule;
mod server;
mod tree;
mod values;
