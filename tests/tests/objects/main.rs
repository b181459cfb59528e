//! Handles, the manager, queries and commands.

mod random;
