//! Orders, and the system that gets them from the person.

use partwise::prelude::*;
use partwise::{Frame, Name};

use crate::battle::{Game, Objects, Side, Unit};
use crate::board::Cell;
use crate::screen::say;
use crate::turns::{Stage, Turn};

const HELP: &str = "The orders are: select K, move c4, attack g, wait, end, quit.";

/// As a resource, the latest that was given.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Order {
    Select(Handle),
    Move(Cell),
    Attack(Handle),
    /// Ends the selected unit's turn.
    #[default]
    Wait,
    /// Ends the whole side's.
    End,
}

impl Order {
    pub fn give(self, objects: &mut Objects) {
        *objects.resource_mut() = self;
        *objects.resource_mut() = Stage::Acting;
    }
}

/// The side that the computer doesn't command.
#[derive(Default)]
pub struct Person(pub Option<Side>);

pub fn is_persons_turn(person: Res<Person>, turn: Res<Turn>) -> bool {
    person.0 == Some(turn.side)
}

#[derive(Default)]
pub struct Input {
    /// What the person has typed, until it is read.
    pub line: Option<String>,
    /// Everyone who took the field. A fallen unit's handle stays safe to ask about.
    roster: Vec<(Name, Handle)>,
}

impl Input {
    fn parse(&self, objects: &Objects, line: &str) -> Result<Order, String> {
        let line = line.to_lowercase();
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["select", unit] => self.unit(objects, unit).map(Order::Select),
            ["attack", unit] => self.unit(objects, unit).map(Order::Attack),
            ["move", cell] => {
                Cell::named(cell).map(Order::Move).ok_or(format!("There is no square {cell:?}."))
            }
            ["wait"] => Ok(Order::Wait),
            ["end"] => Ok(Order::End),
            _ => Err(HELP.into()),
        }
    }

    /// Finds a unit by the start of its name.
    fn unit(&self, objects: &Objects, start: &str) -> Result<Handle, String> {
        match self.roster.iter().find(|(name, _)| name.as_str().to_lowercase().starts_with(start)) {
            Some(&(_, unit)) if objects.contains(unit) => Ok(unit),
            Some((name, _)) => Err(format!("The {name} has fallen.")),
            None => Err(format!("There is no unit {start:?}.")),
        }
    }
}

impl System<Game> for Input {
    fn init(&mut self, objects: &mut Objects) {
        let units = objects.query::<(&Name, Handle)>().with::<Unit>();
        self.roster = units.into_iter().map(|(name, unit)| (name.clone(), unit)).collect();
        self.line.get_or_insert_with(|| "help".into());
    }

    fn run(&mut self, objects: &mut Objects, frame: &mut Frame<Game>) {
        match self.line.take().map(|line| self.parse(objects, &line)) {
            Some(Ok(order)) => order.give(objects),
            Some(Err(reason)) => say(frame, reason),
            None => {}
        }
    }
}
