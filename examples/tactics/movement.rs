//! The system that moves units.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use partwise::Frame;
use partwise::prelude::*;

use crate::battle::{Game, Moved, Objects, Rock, Unit, name_of};
use crate::board::Cell;
use crate::input::Order;
use crate::screen::say;
use crate::selection::selected;

#[derive(Default)]
pub struct Movement {
    rocks: BTreeSet<Cell>,
}

impl Movement {
    /// How many steps it takes to each square that can be reached, around rocks and `blocked`.
    pub fn steps_from(&self, start: Cell, blocked: &[Cell]) -> BTreeMap<Cell, u32> {
        let mut steps = BTreeMap::from([(start, 0)]);
        let mut frontier = VecDeque::from([start]);
        while let Some(cell) = frontier.pop_front() {
            for next in cell.neighbours() {
                let is_free = !self.rocks.contains(&next) && !blocked.contains(&next);
                if is_free && !steps.contains_key(&next) {
                    steps.insert(next, steps[&cell] + 1);
                    frontier.push_back(next);
                }
            }
        }
        steps
    }

    /// Where a unit can go in one move, its own square included.
    pub fn reach(&self, objects: &Objects, start: Cell, unit: &Unit) -> Vec<Cell> {
        let taken: Vec<_> = objects.query::<&Cell>().with::<Unit>().into_iter().copied().collect();
        let steps = self.steps_from(start, &taken).into_iter();
        steps.filter(|&(_, steps)| steps <= unit.speed).map(|(cell, _)| cell).collect()
    }
}

impl System<Game> for Movement {
    fn init(&mut self, objects: &mut Objects) {
        self.rocks = objects.query::<&Cell>().with::<Rock>().into_iter().copied().collect();
    }

    fn run(&mut self, objects: &mut Objects, frame: &mut Frame<Game>) {
        let (&Order::Move(goal), Some(mover)) = (objects.resource(), selected(frame)) else {
            return;
        };
        let name = name_of(objects, mover);
        let unmoved = objects.query::<(&Cell, &Unit)>().without::<Moved>();
        let Some((&start, unit)) = unmoved.get(mover) else {
            return say(frame, format!("The {name} has moved already."));
        };
        if objects.all::<Cell>().contains(&goal) {
            say(frame, format!("The square {goal} is taken."));
        } else if !self.reach(objects, start, unit).contains(&goal) {
            say(frame, format!("The {name} can't get to {goal} in {} steps.", unit.speed));
        } else {
            say(frame, format!("The {name} moves from {start} to {goal}."));
            objects.add_all(mover, (goal, Moved)).expect("the unit is alive");
        }
    }
}
