use partwise::prelude::*;
use serde::{Deserialize, Serialize};
use space::{Map, Sight, Solid, Tile, Walk};

use crate::{Combat, Fighter, Strike};

/// Marks an object that hunters attack.
#[component]
#[derive(Clone, Serialize, Deserialize)]
pub struct Prey;

/// Strikes [`Prey`] that is beside it, and otherwise makes for where it last saw some.
#[component(requires(Fighter, Sight, Solid))]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Hunter {
    last_seen: Option<Tile>,
}

pub(crate) fn hunt<R: Combat>(
    hunters: Query<R, (Handle, &Tile, &Sight, &mut Hunter)>,
    prey: Query<R, (Handle, &Tile), With<Prey>>,
    map: Res<Map>,
    mut commands: Commands<R>,
) {
    for (object, &here, sight, hunter) in hunters {
        if let Some((target, &there)) = prey.iter().find(|&(_, &tile)| sight.sees(tile)) {
            hunter.last_seen = Some(there);
            if here.direction_to(there).is_some() {
                commands.send(object, Strike(target));
                continue;
            }
        }
        if let Some(step) = hunter.last_seen.and_then(|goal| map.toward(here, |it| it == goal)) {
            commands.send(object, Walk(step));
        }
    }
}
