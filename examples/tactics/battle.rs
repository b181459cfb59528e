//! The components, the armies and the order of the systems.

use partwise::prelude::*;
use partwise::{Error, Name};

use crate::attack::Attack;
use crate::board::{Cell, MAP};
use crate::computer::Computer;
use crate::input::{Input, Order, Person, is_persons_turn};
use crate::movement::Movement;
use crate::screen::Screen;
use crate::selection::Selection;
use crate::turns::{Pass, Review, Stage, Turn};

#[component]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Side {
    #[default]
    Blue,
    Red,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Blue { Self::Red } else { Self::Blue }
    }
}

#[component(requires(Name, Side, Cell))]
#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub health: u32,
    pub speed: u32,
    pub range: u32,
    pub damage: u32,
}

#[component(requires(Cell))]
pub struct Rock;

/// The unit that orders go to.
#[component(capacity = 1)]
pub struct Selected;

/// A unit that has moved in this turn.
#[component]
pub struct Moved;

/// A unit that has attacked or waited, which ends its turn.
#[component]
pub struct Spent;

#[derive(Default)]
pub struct Seed(pub u64);

register_components! {
    pub struct Game {
        objects: 32,
        components: [Name, Cell, Side, Unit, Rock, Selected, Moved, Spent],
        resources: [Seed, Person, Turn, Stage, Order],
    }
}

pub type Objects = ObjectManager<Game>;

/// The unit that a letter of the map stands for.
fn recruit(letter: char) -> Option<(Name, Side, Unit)> {
    let (name, side, [health, speed, range, damage]) = match letter {
        'K' => ("Knight", Side::Blue, [14, 3, 1, 4]),
        'A' => ("Archer", Side::Blue, [8, 3, 4, 2]),
        'S' => ("Scout", Side::Blue, [9, 5, 1, 3]),
        'o' => ("ogre", Side::Red, [17, 2, 1, 5]),
        'g' => ("goblin", Side::Red, [7, 4, 1, 2]),
        'w' => ("witch", Side::Red, [6, 3, 3, 3]),
        _ => return None,
    };
    Some((Name::new(name), side, Unit { health, speed, range, damage }))
}

/// The name of a living unit.
pub fn name_of(objects: &Objects, unit: Handle) -> &str {
    objects.get::<Name>(unit).map_or("fallen unit", Name::as_str)
}

pub fn is_over(objects: &Objects) -> bool {
    *objects.resource::<Stage>() == Stage::Over
}

/// One frame carries out one order. A stage's systems run only while the battle is at that stage.
fn schedule() -> Result<Schedule<Game>, Error> {
    let mut schedule = Schedule::new();
    let at = |stage| move |now: Res<Stage>| *now == stage;
    schedule.set(Stage::Choosing).run_if(at(Stage::Choosing));
    schedule.set(Stage::Acting).run_if(at(Stage::Acting)).after(Stage::Choosing);
    schedule.set(Stage::Passing).run_if(at(Stage::Passing)).after(Stage::Acting);

    let is_computers_turn = |person: Res<Person>, turn: Res<Turn>| !is_persons_turn(person, turn);
    schedule
        .system(Phase::Update, Input::default())
        .in_set(Stage::Choosing)
        .run_if(is_persons_turn);
    schedule.system(Phase::Update, Computer).in_set(Stage::Choosing).run_if(is_computers_turn);
    schedule.system(Phase::Update, Selection::default()).in_set(Stage::Acting);
    schedule.system(Phase::Update, Movement::default()).in_set(Stage::Acting);
    schedule.system(Phase::Update, Attack::default()).in_set(Stage::Acting);
    schedule.system(Phase::Update, Review).in_set(Stage::Acting);
    schedule.system(Phase::Update, Pass).in_set(Stage::Passing);
    schedule.add(Phase::Last, Screen::default());
    schedule.check()?;
    Ok(schedule)
}

pub struct Battle {
    pub objects: Objects,
    schedule: Schedule<Game>,
}

impl Battle {
    /// The computer commands each side that the person doesn't.
    pub fn new(seed: u64, person: Option<Side>) -> Result<Self, Error> {
        let mut objects = Objects::new();
        *objects.resource_mut() = Seed(seed);
        *objects.resource_mut() = Person(person);
        for (cell, letter) in Cell::all().zip(MAP.concat().chars()) {
            if let Some(unit) = recruit(letter) {
                objects.create((unit, cell))?;
            } else if letter == '#' {
                objects.create((Rock, cell))?;
            }
        }
        Ok(Self { objects, schedule: schedule()? })
    }

    pub fn is_over(&self) -> bool {
        is_over(&self.objects)
    }

    /// Carries out the person's line, plays on until they are needed again, and returns the text
    /// to show them.
    pub fn advance(&mut self, line: Option<&str>) -> String {
        const THERE: &str = "the schedule has it";

        self.schedule.get_mut::<Input>().expect(THERE).line = line.map(String::from);
        loop {
            self.schedule.run(&mut self.objects, 0.0);
            if self.is_over() || self.objects.run(is_persons_turn) {
                return self.schedule.get_mut::<Screen>().expect(THERE).take_text();
            }
        }
    }
}
