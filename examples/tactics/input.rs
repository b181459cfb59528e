//! The system that gets each frame's order, from the person or from the computer.

use partwise::prelude::*;
use partwise::{Frame, Name};

use crate::battle::{Game, Objects, Side, Unit};
use crate::board::Cell;
use crate::computer;
use crate::movement::Movement;
use crate::screen::say;
use crate::turns::Turn;

const HELP: &str = "The orders are: select K, move c4, attack g, wait, end, quit.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Select(Handle),
    Move(Cell),
    Attack(Handle),
    /// Ends the selected unit's turn.
    Wait,
    /// Ends the whole side's.
    End,
}

pub struct Input {
    person: Option<Side>,
    /// What the person has typed, until it is read.
    pub line: Option<String>,
    order: Option<Order>,
    /// Everyone who took the field. A fallen unit's handle stays safe to ask about.
    roster: Vec<(Name, Handle)>,
}

/// This frame's order, for the systems that come after [`Input`].
pub fn order(frame: &mut Frame<Game>) -> Option<Order> {
    frame.system::<Input>()?.order
}

impl Input {
    pub fn new(person: Option<Side>) -> Self {
        Self { person, line: None, order: None, roster: Vec::new() }
    }

    /// Whether it is the person's turn.
    pub fn waits(&self, objects: &Objects) -> bool {
        self.person == Some(objects.resource::<Turn>().side)
    }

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
        if self.person.is_some() {
            self.line.get_or_insert_with(|| "help".into());
        }
    }

    fn run(&mut self, objects: &mut Objects, frame: &mut Frame<Game>) {
        self.order = if self.waits(objects) {
            let parsed = self.line.take().map(|line| self.parse(objects, &line));
            parsed.and_then(|parsed| parsed.map_err(|reason| say(frame, reason)).ok())
        } else {
            frame.system::<Movement>().map(|movement| computer::decide(objects, movement))
        };
    }
}
