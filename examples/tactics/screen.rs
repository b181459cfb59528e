//! The system that turns the battle into text.

use std::mem;

use partwise::prelude::*;
use partwise::{Frame, Name};

use crate::battle::{Game, Objects, Selected, Spent, Unit, is_over};
use crate::board::{Cell, WIDTH};
use crate::input::is_persons_turn;
use crate::turns::Turn;

#[derive(Default)]
pub struct Screen {
    text: String,
    last_turn: Turn,
    last_picture: String,
}

/// Adds a line to what will be shown.
pub fn say(frame: &mut Frame<Game>, line: String) {
    if let Some(screen) = frame.system::<Screen>() {
        screen.text += &(line + "\n");
    }
}

impl Screen {
    pub fn take_text(&mut self) -> String {
        mem::take(&mut self.text)
    }

    fn draw(&mut self, objects: &Objects) {
        self.last_turn = *objects.resource();
        let picture = picture(objects, self.last_turn);
        if picture != self.last_picture {
            self.text += &picture;
            self.last_picture = picture;
        }
    }
}

impl System<Game> for Screen {
    fn init(&mut self, objects: &mut Objects) {
        self.draw(objects);
    }

    /// Draws each new turn and the end, and for the person also each change in their turn.
    fn run(&mut self, objects: &mut Objects, _: &mut Frame<Game>) {
        let is_new_turn = self.last_turn != *objects.resource();
        if is_new_turn || is_over(objects) || objects.run(is_persons_turn) {
            self.draw(objects);
        }
    }
}

fn picture(objects: &Objects, turn: Turn) -> String {
    let title = if is_over(objects) { "The end" } else { &format!("{:?} to move", turn.side) };
    let mut text = format!("\nTurn {}: {title}\n   a b c d e f g h i j", turn.played + 1);
    let things = objects.query::<(&Cell, Option<&Name>)>();
    let mut legend = legend(objects).into_iter();
    for cell in Cell::all() {
        if cell.column == 0 {
            text += &format!("\n{} ", cell.row + 1);
        }
        text.push(' ');
        text.push(match things.iter().find(|&(&at, _)| at == cell) {
            Some((_, name)) => name.and_then(|name| name.as_str().chars().next()).unwrap_or('#'),
            None => '.',
        });
        if cell.column == WIDTH - 1 {
            text.extend(legend.next());
        }
    }
    text + "\n\n"
}

/// A line for each unit, to stand beside the grid.
fn legend(objects: &Objects) -> Vec<String> {
    let all = objects.query::<(Handle, &Name, &Unit)>();
    let mut units: Vec<_> = all.iter().collect();
    units.sort_by_key(|&(_, name, _)| name);
    let line = |(unit, name, Unit { health, speed, range, .. }): (Handle, &Name, &Unit)| {
        let pointer = if objects.has::<Selected>(unit) { '>' } else { ' ' };
        let done = if objects.has::<Spent>(unit) { ", done" } else { "" };
        format!("    {pointer} {name:<7} health {health:>2}, speed {speed}, range {range}{done}")
    };
    units.into_iter().map(line).collect()
}
