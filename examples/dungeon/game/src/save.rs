use serde::{Deserialize, Serialize};

use crate::{Dungeon, Level, Outcome, level, turn};

#[derive(Serialize, Deserialize)]
struct Save<Levels> {
    depth: usize,
    levels: Levels,
}

impl Dungeon {
    /// The whole game as JSON.
    pub fn save(&self) -> Outcome<String> {
        Ok(serde_json::to_string(&Save { depth: self.depth, levels: &self.levels })? + "\n")
    }

    /// Resumes a game.
    pub fn load(text: &str) -> Outcome<Self> {
        let Save::<Vec<Level>> { depth, mut levels } =
            serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
        if depth >= levels.len() {
            return Err(format!("the hero is on level {depth}, which the save lacks").into());
        }
        let templates = level::templates()?;
        for level in &mut levels {
            level.provide(templates.clone());
        }
        let mut dungeon = Self { levels, depth, schedule: turn::schedule() };
        dungeon.settle()?;
        Ok(dungeon)
    }
}
