//! The computer's generalship: hit the weakest foe in range, or else close in.

use partwise::Frame;
use partwise::prelude::*;

use crate::battle::{Game, Moved, Objects, Selected, Side, Unit};
use crate::board::Cell;
use crate::input::Order;
use crate::movement::Movement;

pub struct Computer;

impl System<Game> for Computer {
    fn run(&mut self, objects: &mut Objects, frame: &mut Frame<Game>) {
        decide(objects, frame.system::<Movement>().expect("a battle has one")).give(objects);
    }
}

fn decide(objects: &Objects, movement: &Movement) -> Order {
    let selected = objects.query::<(Handle, &Side, &Cell, &Unit)>().with::<Selected>().single();
    let Some((me, side, &here, unit)) = selected else { return Order::End };
    let others = objects.query::<(Handle, &Side, &Cell, &Unit)>().without::<Selected>();
    let foes = || others.iter().filter(|&(_, theirs, ..)| theirs != side);

    let in_range = foes().filter(|&(_, _, &cell, _)| here.distance(cell) <= unit.range);
    if let Some((weakest, ..)) = in_range.min_by_key(|(.., foe)| foe.health) {
        return Order::Attack(weakest);
    }
    if objects.has::<Moved>(me) {
        return Order::Wait;
    }

    // The best square is just within range of a foe, so archers keep their distance.
    let ways: Vec<_> = foes().map(|(_, _, &cell, _)| movement.steps_from(cell, &[])).collect();
    let misfit = |cell: &Cell| {
        let nearest = ways.iter().filter_map(|steps| steps.get(cell)).min();
        nearest.map_or((true, u32::MAX), |&steps| (steps > unit.range, steps.abs_diff(unit.range)))
    };
    let best = movement.reach(objects, here, unit).into_iter().min_by_key(misfit);
    best.filter(|&cell| cell != here).map_or(Order::Wait, Order::Move)
}
