//! The grid.

use std::fmt;

use partwise::prelude::*;

/// Rocks are `#`, and letters are units.
#[rustfmt::skip]
pub const MAP: [&str; HEIGHT as usize] = [
    "....#....w",
    "A...#.....",
    "..K....#o.",
    ".....#....",
    ".S...#..g.",
    "..#.......",
];
pub const WIDTH: u8 = 10;
const HEIGHT: u8 = 6;

/// A square of the grid, written like `c4`.
#[component]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub row: u8,
    pub column: u8,
}

impl Cell {
    /// Row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..HEIGHT).flat_map(|row| (0..WIDTH).map(move |column| Self { row, column }))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|cell| cell.to_string().eq_ignore_ascii_case(name))
    }

    pub fn distance(self, other: Self) -> u32 {
        u32::from(self.row.abs_diff(other.row) + self.column.abs_diff(other.column))
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Self::all().filter(move |&other| self.distance(other) == 1)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column), self.row + 1)
    }
}
