use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Game, Hero, Order, Stairs, hero, log};

/// Whose move it is. One run of the schedule plays one of these, and leaves the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Turn {
    /// The hero has just come to this level.
    #[default]
    Arriving,
    /// Nothing happens until the player gives an order.
    Waiting,
    /// The hero carries out an order.
    Hero(Order),
    /// Each monster acts once.
    Monsters,
    /// The hero is leaving this level.
    Leaving(Stairs),
    /// The hero has brought the amulet out.
    Won,
    /// The hero is dead.
    Lost,
}

/// The one schedule, which serves every level and every state of a turn.
pub(crate) fn schedule() -> Schedule<Game> {
    let during = |state| move |turn: Res<Turn>| *turn == state;
    let has_order = |turn: Res<Turn>| matches!(*turn, Turn::Hero(_));

    let mut schedule = Schedule::new();
    schedule.system(Phase::Update, log::announce).run_if(during(Turn::Arriving));
    schedule.system(Phase::Update, hero::obey).run_if(has_order);
    space::add_systems(&mut schedule);
    combat::add_systems(&mut schedule);
    items::add_systems(&mut schedule);
    schedule.set(combat::Hunting).run_if(during(Turn::Monsters));
    schedule.add(Phase::Last, pass_on);
    schedule
}

fn pass_on(heroes: Query<Game, &Hero>, mut turn: ResMut<Turn>) {
    *turn = match *turn {
        _ if heroes.is_empty() => Turn::Lost,
        Turn::Hero(_) => Turn::Monsters,
        Turn::Monsters | Turn::Arriving => Turn::Waiting,
        other => other,
    };
}
