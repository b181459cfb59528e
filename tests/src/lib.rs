//! What the test suites share.

pub mod allocations;
mod manual;
