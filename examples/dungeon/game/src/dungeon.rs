use std::mem;
use std::path::PathBuf;

use partwise::HandleMap;
use partwise::prelude::*;
use space::{Dice, Tile};

use crate::{
    Amulet, Floor, Game, Level, Line, Log, Order, Outcome, Stairs, Turn, hero, level, turn,
};

/// A game in progress: every level that has been visited, and the one that the hero is on.
pub struct Dungeon {
    pub(crate) levels: Vec<Level>,
    pub(crate) depth: usize,
    pub(crate) schedule: Schedule<Game>,
}

impl Dungeon {
    /// Starts a game. One seed and the same orders always give the same game.
    pub fn new(seed: u64) -> Outcome<Self> {
        Self::with_mods(seed, &[])
    }

    /// Starts a game whose data these folders change, in their order.
    pub fn with_mods(seed: u64, mods: &[PathBuf]) -> Outcome<Self> {
        let templates = level::templates(mods)?;
        let mut top = level::build(&templates, "Cellars", 0, Dice(seed))?;
        let hero = top.spawn(&templates.get("Hero")?)?;
        level::arrive(&mut top, hero, Stairs::Up)?;

        let mut dungeon = Self { levels: vec![top], depth: 0, schedule: turn::schedule() };
        dungeon.settle()?;
        Ok(dungeon)
    }

    /// The level that the hero is on.
    pub fn level(&self) -> &Level {
        &self.levels[self.depth]
    }

    /// The hero and its tile, while it lives.
    pub fn hero(&self) -> Option<(Handle, Tile)> {
        hero::find(self.level())
    }

    /// [`Turn::Waiting`], until the game is won or lost.
    pub fn turn(&self) -> Turn {
        *self.level().resource()
    }

    /// Plays the hero's move and the monsters' answer. Once the game is over it does nothing.
    pub fn play(&mut self, order: Order) -> Outcome<()> {
        if self.turn() == Turn::Waiting {
            *self.levels[self.depth].resource_mut() = Turn::Hero(order);
        }
        self.settle()
    }

    /// Takes what the log has heard since this was last called.
    pub fn news(&mut self) -> Vec<Line> {
        mem::take(&mut self.levels[self.depth].resource_mut::<Log>().0)
    }

    /// Runs the game until it needs an order, or is over.
    pub(crate) fn settle(&mut self) -> Outcome<()> {
        loop {
            match self.turn() {
                Turn::Waiting | Turn::Won | Turn::Lost => return Ok(()),
                Turn::Leaving(stairs) => self.leave(stairs)?,
                _ => self.schedule.run(&mut self.levels[self.depth], 0.0),
            }
        }
    }

    fn leave(&mut self, by: Stairs) -> Outcome<()> {
        let (hero, _) = self.hero().ok_or("no hero is on the stairs")?;
        let (depth, arrival) = match by {
            Stairs::Up if self.depth == 0 => {
                try_the_gate(&mut self.levels[0], hero);
                return Ok(());
            }
            Stairs::Up => (self.depth - 1, Stairs::Down),
            Stairs::Down => (self.depth + 1, Stairs::Up),
        };
        if depth == self.levels.len() {
            self.dig_deeper()?;
        }

        let [from, to] = self.levels.get_disjoint_mut([self.depth, depth])?;
        let hero = from.transfer(hero, to, &mut HandleMap::new())?;
        mem::swap(from.resource_mut::<Log>(), to.resource_mut());
        self.depth = depth;
        level::arrive(to, hero, arrival)
    }

    fn dig_deeper(&mut self) -> Outcome<()> {
        let above = &mut self.levels[self.depth];
        let dice = above.resource_mut::<Dice>().fork();
        let plan = above.all::<Floor>().iter().find_map(|floor| floor.below.as_deref());
        let plan = plan.ok_or("the stairs lead nowhere")?;
        let below = level::build(above.resource(), plan, self.depth + 1, dice)?;
        self.levels.push(below);
        Ok(())
    }
}

fn try_the_gate(top: &mut Level, hero: Handle) {
    let (turn, words) = match hero::carried::<Amulet>(top, hero) {
        Some(_) => (Turn::Won, "The hero carries the amulet out into the daylight."),
        None => (Turn::Waiting, "The hero won't leave without the amulet."),
    };
    *top.resource_mut() = turn;
    top.resource_mut::<Log>().event(words);
}
