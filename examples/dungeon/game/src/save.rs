use std::fs;
use std::path::{Path, PathBuf};

use items::{CarriedBy, Coins, Collector, Loot, Purse};
use partwise::prelude::*;
use partwise::{Lookup, file};
use serde::{Deserialize, Serialize};

use crate::{Dungeon, Game, Level, Outcome, level, turn};

#[derive(Serialize, Deserialize)]
struct Save<Levels> {
    depth: usize,
    levels: Levels,
}

impl Dungeon {
    /// Writes the whole game to a file.
    pub fn save(&self, path: &Path) -> Outcome<()> {
        Ok(file::write(path, &Save { depth: self.depth, levels: &self.levels })?)
    }

    /// Resumes a game that this or an earlier version saved.
    pub fn load(path: &Path) -> Outcome<Self> {
        Self::load_with_mods(path, &[])
    }

    /// Resumes a game with mods. They shape what is spawned from then on.
    pub fn load_with_mods(path: &Path, mods: &[PathBuf]) -> Outcome<Self> {
        let Save { depth, mut levels }: Save<Vec<Level>> = match file::read(path) {
            Err(error) if error.kind() == file::ErrorKind::Foreign => read_json(path)
                .map_err(|why| format!("{error}, nor an older save in JSON: {why}"))?,
            save => save?,
        };
        if depth >= levels.len() {
            return Err(format!("the hero is on level {depth}, which the save lacks").into());
        }
        let templates = level::templates(mods)?;
        for level in &mut levels {
            // Names in a save are not checked as those in a template are.
            for chance in level.all::<Loot>().iter().flat_map(|loot| &loot.0) {
                templates.get(&chance.of)?;
            }
            level.provide(templates.clone());
        }
        let mut dungeon = Self { levels, depth, schedule: turn::schedule() };
        dungeon.settle()?;
        Ok(dungeon)
    }
}

/// Earlier versions saved as JSON, to which an editor may have added a byte order mark.
fn read_json(path: &Path) -> Outcome<Save<Vec<Level>>> {
    Ok(serde_json::from_str(fs::read_to_string(path)?.trim_start_matches('\u{feff}'))?)
}

/// The registry's `migrate`. Each level of an older save goes through it as it is read.
pub(crate) fn migrate(version: u32, level: &mut Level) -> Outcome<()> {
    if version < 2 {
        level.run(fill_purses)?;
    }
    Ok(())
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
