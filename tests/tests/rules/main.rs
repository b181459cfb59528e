//! Optional parts, default requirements and `excludes`, on each way into a manager; and its peaks.

mod defaults;
mod excludes;
mod game;
mod options;
mod peaks;
mod random;
mod resources;
#[cfg(feature = "serde")]
mod saves;
#[cfg(feature = "templates")]
mod templates;

#[global_allocator]
static ALLOCATOR: partwise_tests::allocations::Counting = partwise_tests::allocations::Counting;
