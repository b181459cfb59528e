use combat::Health;
use partwise::TemplateName;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};
use space::{Dice, Tile};

use crate::Items;

/// What an object may leave on its tile when it dies. Each entry is rolled by itself.
#[component(requires(Health))]
#[derive(Clone, Serialize, Deserialize)]
pub struct Loot(pub Vec<Chance>);

/// An entry of [`Loot`].
#[derive(Clone, Serialize, Deserialize)]
pub struct Chance {
    /// How likely it is.
    pub percent: u8,
    /// What is left. A misspelt name is found when the templates load, not when the monster dies.
    pub of: TemplateName,
}

pub(crate) fn drop_loot<R: Items + HasResource<Templates<R>>>(
    owners: Query<R, (&Loot, &Health, &Tile)>,
    templates: Res<Templates<R>>,
    mut dice: ResMut<Dice>,
    mut commands: Commands<R>,
) -> Result<(), partwise::Error> {
    for (loot, _, &tile) in owners.iter().filter(|(_, health, _)| health.left() == 0) {
        for chance in loot.0.iter().filter(|it| dice.roll(1..=100) <= it.percent.into()) {
            commands.spawn_with(&templates.get(&chance.of)?, tile)?;
        }
    }
    Ok(())
}
