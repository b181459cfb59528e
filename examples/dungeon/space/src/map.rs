use std::collections::{BTreeMap, VecDeque};
use std::iter;

use serde::{Deserialize, Serialize};

use crate::{Direction, Tile};

/// Rows of text in which `.` is floor. All else is rock, also beyond the edges.
#[derive(Default, Serialize, Deserialize)]
pub struct Map(pub Vec<String>);

impl Map {
    /// The columns of a map that [`dig`](crate::dig) makes.
    pub const WIDTH: i32 = 56;
    /// Its rows.
    pub const HEIGHT: i32 = 17;

    /// Whether `tile` can be walked on and seen through.
    pub fn is_floor(&self, Tile(x, y): Tile) -> bool {
        let cell =
            || self.0.get(usize::try_from(y).ok()?)?.as_bytes().get(usize::try_from(x).ok()?);
        cell() == Some(&b'.')
    }

    /// Whether no rock lies on the straight line between two tiles. They may be rock themselves.
    pub fn is_clear(&self, from: Tile, to: Tile) -> bool {
        let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs());
        (1..steps).all(|step| {
            let between =
                |a: i32, b: i32| (2 * (a * (steps - step) + b * step) + steps) / (2 * steps);
            self.is_floor(Tile(between(from.0, to.0), between(from.1, to.1)))
        })
    }

    /// A shortest way over the floor to the nearest goal, with both of its ends.
    pub fn route(&self, from: Tile, is_goal: impl Fn(Tile) -> bool) -> Option<Vec<Tile>> {
        let mut came_from = BTreeMap::from([(from, None)]);
        let mut frontier = VecDeque::from([from]);
        while let Some(tile) = frontier.pop_front() {
            if is_goal(tile) {
                let mut route = Vec::from_iter(iter::successors(Some(tile), |it| came_from[it]));
                route.reverse();
                return Some(route);
            }
            for next in Direction::ALL.map(|direction| tile.step(direction)) {
                if self.is_floor(next) && !came_from.contains_key(&next) {
                    came_from.insert(next, Some(tile));
                    frontier.push_back(next);
                }
            }
        }
        None
    }

    /// The first step of that route. There is none from a goal.
    pub fn toward(&self, from: Tile, is_goal: impl Fn(Tile) -> bool) -> Option<Direction> {
        from.direction_to(*self.route(from, is_goal)?.get(1)?)
    }
}
