//! What the libraries' sides of the rows on sets, conditions and parallel systems agree on.

/// The sets that the small systems are dealt into. Each runs after the one before.
pub const SETS: u32 = 5;

/// The set of a numbered small system.
pub const fn set_of(number: u32) -> u32 {
    number % SETS
}

/// The component types that systems can write apart from each other.
pub const LANES: usize = 8;

/// Calls a macro with the numbers of those types.
#[macro_export]
macro_rules! lane_numbers {
    ($callback:ident) => {
        $callback!(0 1 2 3 4 5 6 7);
    };
}
