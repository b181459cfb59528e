//! What the test suites share.

pub mod allocations;
pub mod ledger;
mod manual;
pub mod model;
pub mod panics;
