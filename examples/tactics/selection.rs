//! The system that decides which unit orders go to.

use partwise::Frame;
use partwise::prelude::*;

use crate::battle::{Game, Objects, Selected, Side, Spent, name_of};
use crate::input::Order;
use crate::screen::say;
use crate::turns::Turn;

#[derive(Default)]
pub struct Selection {
    unit: Option<Handle>,
}

/// The unit that this frame's order is for.
pub fn selected(frame: &mut Frame<Game>) -> Option<Handle> {
    frame.system::<Selection>()?.unit
}

/// The units that can still act in this turn.
fn ready(objects: &Objects) -> impl Iterator<Item = Handle> {
    let moving = objects.resource::<Turn>().side;
    let units = objects.query::<(Handle, &Side)>().without::<Spent>().into_iter();
    units.filter(move |&(_, &side)| side == moving).map(|(unit, _)| unit)
}

impl Selection {
    /// Keeps the selected unit if it can still act, or else takes the next that can.
    pub fn renew(&mut self, objects: &mut Objects) -> Option<Handle> {
        let kept = ready(objects).find(|&unit| Some(unit) == self.unit);
        let unit = kept.or_else(|| ready(objects).next());
        self.select(objects, unit);
        unit
    }

    fn select(&mut self, objects: &mut Objects, unit: Option<Handle>) {
        self.unit = unit;
        objects.remove_all::<Selected>().expect("nothing requires it");
        if let Some(unit) = unit {
            objects.add(unit, Selected).expect("the unit is alive, and the pool is empty");
        }
    }
}

impl System<Game> for Selection {
    fn init(&mut self, objects: &mut Objects) {
        self.renew(objects);
    }

    fn run(&mut self, objects: &mut Objects, frame: &mut Frame<Game>) {
        let &Order::Select(unit) = objects.resource() else { return };
        if ready(objects).any(|ready| ready == unit) {
            self.select(objects, Some(unit));
        } else {
            let fault = if objects.has::<Spent>(unit) { "has had its turn" } else { "isn't yours" };
            say(frame, format!("The {} {fault}.", name_of(objects, unit)));
        }
    }
}
