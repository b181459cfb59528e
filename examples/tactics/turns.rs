//! The stages of a turn, and the systems that pass it and end the battle.

use partwise::Frame;
use partwise::prelude::*;

use crate::battle::{Game, Moved, Objects, Side, Spent};
use crate::input::Order;
use crate::screen::say;
use crate::selection::{Selection, selected};

/// After this many turns the battle is a draw.
const NIGHTFALL: u32 = 60;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Turn {
    pub side: Side,
    pub played: u32,
}

/// What the battle waits for. It is a resource, and also names the set of systems that do that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stage {
    #[default]
    Choosing,
    Acting,
    Passing,
    Over,
}

/// Sees what an order has led to.
pub struct Review;

impl System<Game> for Review {
    fn run(&mut self, objects: &mut Objects, frame: &mut Frame<Game>) {
        let (side, order) = (objects.resource::<Turn>().side, *objects.resource::<Order>());
        if !objects.all::<Side>().contains(&side.other()) {
            return finish(objects, frame, format!("{side:?} wins."));
        }
        if let (Order::Wait, Some(unit)) = (order, selected(frame)) {
            objects.add(unit, Spent).expect("the unit is alive");
        }
        let goes_on = renew_selection(objects, frame).is_some() && order != Order::End;
        *objects.resource_mut() = if goes_on { Stage::Choosing } else { Stage::Passing };
    }
}

/// Hands the turn to the other side.
pub struct Pass;

impl System<Game> for Pass {
    fn run(&mut self, objects: &mut Objects, frame: &mut Frame<Game>) {
        let Turn { side, played } = *objects.resource();
        if played + 1 == NIGHTFALL {
            return finish(objects, frame, "Night falls, and the battle is a draw.".into());
        }
        *objects.resource_mut() = Turn { side: side.other(), played: played + 1 };
        *objects.resource_mut() = Stage::Choosing;
        objects
            .remove_all::<Moved>()
            .and(objects.remove_all::<Spent>())
            .expect("nothing requires them");
        renew_selection(objects, frame);
    }
}

fn renew_selection(objects: &mut Objects, frame: &mut Frame<Game>) -> Option<Handle> {
    frame.system::<Selection>().expect("a battle has one").renew(objects)
}

fn finish(objects: &mut Objects, frame: &mut Frame<Game>, verdict: String) {
    *objects.resource_mut() = Stage::Over;
    say(frame, verdict);
}
