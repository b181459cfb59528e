use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Direction, Map, Space, Tile};

/// Marks an object that can walk, and that others can't walk through.
#[component]
#[derive(Clone, Serialize, Deserialize)]
pub struct Solid;

/// Tells a [`Solid`] to take a step, if the way is free.
///
/// It is a cue because each is settled before the next is heard. A system that queued new tiles
/// itself would not see them in the index, and could put two walkers on one tile.
pub struct Walk(pub Direction);

impl<R: Space> Listener<R, Walk> for Solid {
    fn on_cue(&mut self, cx: &mut Context<R>, &Walk(direction): &Walk) {
        let Some(to) = cx.get::<Tile>(cx.handle()).map(|from| from.step(direction)) else { return };
        if cx.resource::<Map>().is_floor(to) && !cx.with_value(&to).any(|it| cx.has::<Solid>(it)) {
            cx.add(cx.handle(), to).expect("replacing a tile needs no room");
        }
    }
}
