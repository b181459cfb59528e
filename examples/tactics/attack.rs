//! The system that deals blows.

use fastrand::Rng;
use partwise::Frame;
use partwise::prelude::*;

use crate::battle::{Game, Objects, Seed, Side, Spent, Unit, name_of};
use crate::board::Cell;
use crate::input::Order;
use crate::screen::say;
use crate::selection::selected;

pub struct Attack {
    dice: Rng,
}

impl Default for Attack {
    fn default() -> Self {
        Self { dice: Rng::with_seed(0) }
    }
}

impl Attack {
    /// Says what happened, or why nothing did.
    fn strike(&mut self, objects: &mut Objects, attacker: Handle, target: Handle) -> String {
        let [name, foe] = [attacker, target].map(|unit| name_of(objects, unit).to_owned());
        let mut units = objects.query_mut::<(&Side, &Cell, &mut Unit)>();
        let Some([(side, cell, unit), (foe_side, foe_cell, victim)]) =
            units.get_disjoint_mut([attacker, target])
        else {
            return format!("The {name} won't attack itself.");
        };
        if side == foe_side {
            return format!("The {foe} is on your side.");
        }
        if cell.distance(*foe_cell) > unit.range {
            return format!("The {foe} is beyond the {name}'s range of {}.", unit.range);
        }

        let damage = unit.damage + self.dice.u32(0..=2);
        victim.health = victim.health.saturating_sub(damage);
        let has_fallen = victim.health == 0;
        objects.add(attacker, Spent).expect("the unit is alive");
        if has_fallen {
            objects.destroy(target);
        }
        format!("The {name} {} the {foe} for {damage}.", if has_fallen { "fells" } else { "hits" })
    }
}

impl System<Game> for Attack {
    fn init(&mut self, objects: &mut Objects) {
        self.dice.seed(objects.resource::<Seed>().0);
    }

    fn run(&mut self, objects: &mut Objects, frame: &mut Frame<Game>) {
        if let (&Order::Attack(target), Some(attacker)) = (objects.resource(), selected(frame)) {
            say(frame, self.strike(objects, attacker, target));
        }
    }
}
