//! The system that passes the turn and ends the battle.

use partwise::Frame;
use partwise::prelude::*;

use crate::battle::{Game, Moved, Objects, Side, Spent};
use crate::input::{Order, order};
use crate::screen::say;
use crate::selection::{Selection, selected};

/// After this many turns the battle is a draw.
const NIGHTFALL: u32 = 60;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Turn {
    pub side: Side,
    pub played: u32,
    pub is_last: bool,
}

pub struct Turns;

impl System<Game> for Turns {
    fn run(&mut self, objects: &mut Objects, frame: &mut Frame<Game>) {
        let Turn { side, played, .. } = *objects.resource();
        if !objects.all::<Side>().contains(&side.other()) {
            return finish(objects, frame, format!("{side:?} wins."));
        }
        let order = order(frame);
        if let (Some(Order::Wait), Some(unit)) = (order, selected(frame)) {
            objects.add(unit, Spent).expect("the unit is alive");
        }

        let selection = frame.system::<Selection>().expect("a battle has one");
        if selection.renew(objects).is_some() && order != Some(Order::End) {
            return;
        }
        if played + 1 == NIGHTFALL {
            return finish(objects, frame, "Night falls, and the battle is a draw.".into());
        }
        *objects.resource_mut() = Turn { side: side.other(), played: played + 1, is_last: false };
        objects
            .remove_all::<Moved>()
            .and(objects.remove_all::<Spent>())
            .expect("nothing requires them");
        selection.renew(objects);
    }
}

fn finish(objects: &mut Objects, frame: &mut Frame<Game>, verdict: String) {
    objects.resource_mut::<Turn>().is_last = true;
    say(frame, verdict);
}
