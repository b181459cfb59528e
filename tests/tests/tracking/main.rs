//! Watchers, links and indexes.

mod costs;
mod game;
mod hooks;
mod indexes;
mod links;
mod modules;
mod random;
#[cfg(feature = "serde")]
mod saves;
#[cfg(feature = "templates")]
mod templates;
mod threads;
mod watchers;

#[global_allocator]
static ALLOCATOR: partwise_tests::allocations::Counting = partwise_tests::allocations::Counting;
