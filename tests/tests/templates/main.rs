//! Templates, through the public API.
#![cfg(feature = "templates")]

mod children;
mod data;
mod files;
mod game;
mod layering;
mod limits;
mod mistakes;
mod properties;
mod spawning;
mod syntax;
mod types;
mod value;
