use std::collections::BTreeSet;

use partwise::Changes;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Map, Space, Tile};

/// What an object sees from its tile.
#[component]
#[derive(Clone, Serialize, Deserialize)]
pub struct Sight {
    range: u8,
    #[serde(default)]
    seen: BTreeSet<Tile>,
}

impl Sight {
    /// Sight that reaches `range` tiles. It sees nothing until [`Looking`](crate::Looking) has run.
    pub fn new(range: u8) -> Self {
        Self { range, seen: BTreeSet::new() }
    }

    /// Whether `tile` is in view.
    pub fn sees(&self, tile: Tile) -> bool {
        self.seen.contains(&tile)
    }
}

/// Marks an object whose sight adds to [`Explored`].
#[component(requires(Sight))]
#[derive(Clone, Serialize, Deserialize)]
pub struct Explorer;

/// The tiles that an [`Explorer`] has ever seen.
#[derive(Default, Serialize, Deserialize)]
pub struct Explored(pub BTreeSet<Tile>);

/// The watcher that is told who has moved.
pub struct Eyes;

/// Works out the sight of those who moved or arrived, and of nobody else.
pub(crate) fn look<R: Space>(
    moves: Changes<R, Eyes, Tile>,
    mut viewers: Query<R, (&Tile, &mut Sight, Option<&Explorer>)>,
    map: Res<Map>,
    mut explored: ResMut<Explored>,
) {
    for change in moves {
        let Some((&eye, sight, explorer)) = viewers.get_mut(change.handle()) else { continue };
        let range = i32::from(sight.range);
        sight.seen = Tile(eye.0 - range, eye.1 - range)
            .rectangle(Tile(eye.0 + range, eye.1 + range))
            .filter(|tile| (tile.0 - eye.0).pow(2) + (tile.1 - eye.1).pow(2) <= range * (range + 1))
            .filter(|&tile| map.is_clear(eye, tile))
            .collect();
        if explorer.is_some() {
            explored.0.extend(&sight.seen);
        }
    }
}
