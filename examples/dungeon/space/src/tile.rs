use partwise::prelude::*;
use serde::{Deserialize, Serialize};

/// A column and a row. It is indexed, so `with_value(&tile)` finds what is there.
#[component(indexed)]
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Tile(pub i32, pub i32);

/// One of the four ways to step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Direction {
    /// Up the screen.
    North,
    /// To the right.
    East,
    /// Down the screen.
    South,
    /// To the left.
    West,
}

impl Direction {
    /// All four, clockwise.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
}

impl Tile {
    /// The neighbour in `direction`.
    pub fn step(self, direction: Direction) -> Tile {
        let Tile(x, y) = self;
        match direction {
            Direction::North => Tile(x, y - 1),
            Direction::East => Tile(x + 1, y),
            Direction::South => Tile(x, y + 1),
            Direction::West => Tile(x - 1, y),
        }
    }

    /// The way to `other`, if that is a neighbour.
    pub fn direction_to(self, other: Tile) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(direction) == other)
    }

    /// Every tile of the rectangle that has these two corners, row by row.
    pub fn rectangle(self, other: Tile) -> impl Iterator<Item = Tile> {
        let span = |a: i32, b: i32| a.min(b)..=a.max(b);
        span(self.1, other.1).flat_map(move |y| span(self.0, other.0).map(move |x| Tile(x, y)))
    }
}
