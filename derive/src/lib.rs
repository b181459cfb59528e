//! The macros of partwise.
