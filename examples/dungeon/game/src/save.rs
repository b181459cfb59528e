use items::{CarriedBy, Coins, Collector, Loot, Purse};
use partwise::Lookup;
use partwise::prelude::*;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Dungeon, Game, Level, Outcome, level, turn};

#[derive(Serialize, Deserialize)]
struct Save<Levels> {
    depth: usize,
    levels: Levels,
}

/// A level that is brought up to date as it is read.
#[derive(Deserialize)]
struct Migrated(#[serde(deserialize_with = "migrate")] Level);

impl Dungeon {
    /// The whole game as JSON.
    pub fn save(&self) -> Outcome<String> {
        Ok(serde_json::to_string(&Save { depth: self.depth, levels: &self.levels })? + "\n")
    }

    /// Resumes a game that this or an earlier version saved.
    pub fn load(text: &str) -> Outcome<Self> {
        let save: Save<Vec<Migrated>> = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
        if save.depth >= save.levels.len() {
            return Err(format!("the hero is on level {}, which the save lacks", save.depth).into());
        }
        let templates = level::templates()?;
        let mut levels = Vec::new();
        for Migrated(mut level) in save.levels {
            // Names in a save are not checked as those in a template are.
            for chance in level.all::<Loot>().iter().flat_map(|loot| &loot.0) {
                templates.get(&chance.of)?;
            }
            level.provide(templates.clone());
            levels.push(level);
        }
        let mut dungeon = Self { levels, depth: save.depth, schedule: turn::schedule() };
        dungeon.settle()?;
        Ok(dungeon)
    }
}

fn migrate<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Level, D::Error> {
    let loaded = Level::load_with(deserializer, |version, level| {
        if version < 2 {
            level.run(fill_purses)?;
        }
        Ok(())
    });
    loaded.map_err(D::Error::custom)
}

/// Version 1 had no purses, and kept each heap of coins in the pack.
fn fill_purses(
    collectors: Query<Game, Handle, With<Collector>>,
    packs: Lookup<Game, CarriedBy>,
    heaps: Query<Game, (Handle, &Coins)>,
    mut commands: Commands<Game>,
) -> Result<(), partwise::Error> {
    for collector in collectors {
        let mut purse = Purse(0);
        for (heap, coins) in packs.linked_to(collector).filter_map(|item| heaps.get(item)) {
            purse.0 = purse.0.saturating_add(coins.0);
            commands.destroy(heap);
        }
        commands.add(collector, purse)?;
    }
    Ok(())
}
