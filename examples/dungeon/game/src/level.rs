use std::path::PathBuf;

use partwise::TemplateName;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};
use space::{Dice, Map, Solid, Tile};

use crate::{Game, Outcome, Turn};

/// Each level is a manager of its own, so those that the hero has left cost nothing to run.
pub type Level = ObjectManager<Game>;

/// The plan of a level. One object in each has it.
#[component]
#[derive(Clone, Serialize, Deserialize)]
pub struct Floor {
    holds: Vec<TemplateName>,
    pub(crate) below: Option<TemplateName>,
}

/// A way to another level.
#[component]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stairs {
    /// Toward the daylight.
    Up,
    /// Toward the amulet.
    Down,
}

/// How an object is drawn.
#[component]
#[derive(Clone, Serialize, Deserialize)]
pub struct Glyph(pub char);

/// The game's own data is built in, and each mod is a later source.
pub(crate) fn templates(mods: &[PathBuf]) -> Result<Templates<Game>, partwise::DataErrors> {
    let mut templates = Templates::parse([
        ("creatures.yaml", include_str!("../data/creatures.yaml")),
        ("levels.yaml", include_str!("../data/levels.yaml")),
        ("things.yaml", include_str!("../data/things.yaml")),
    ])?;
    templates.extend_from(mods)?;
    Ok(templates)
}

/// Digs a level and fills it as the template `plan` says. The first room has only the way up.
pub(crate) fn build(
    templates: &Templates<Game>,
    plan: &str,
    depth: usize,
    mut dice: Dice,
) -> Outcome<Level> {
    let plan = templates.get(plan)?;
    let floor = plan.get::<Floor>().ok_or("a level's template needs a `Floor`")?;
    let (map, rooms) = space::dig(&mut dice);
    let (entrance, mut beyond) = (rooms[0].clone(), rooms[1..].concat());

    // A fixed id makes the handles, and so the saves, the same in every run.
    let mut level = Level::with_id(depth.try_into()?);
    level.spawn(&plan)?;
    level.spawn_with(&templates.get("StairsUp")?, entrance[entrance.len() / 2])?;
    let way_down = floor.below.as_ref().map(|_| "StairsDown");
    for name in floor.holds.iter().map(|name| name.as_str()).chain(way_down) {
        let tile = dice.pick(&beyond).ok_or("the level is too small for what it holds")?;
        beyond.retain(|&other| other != tile);
        level.spawn_with(&templates.get(name)?, tile)?;
    }
    *level.resource_mut() = map;
    *level.resource_mut() = dice;
    level.provide(templates.clone());
    Ok(level)
}

/// Where the stairs of this kind are.
pub(crate) fn stairs(level: &Level, kind: Stairs) -> Option<Tile> {
    level.query::<(&Stairs, &Tile)>().iter().find(|it| *it.0 == kind).map(|it| *it.1)
}

/// Puts the hero on these stairs, or as near as the monsters allow.
pub(crate) fn arrive(level: &mut Level, hero: Handle, by: Stairs) -> Outcome<()> {
    let is_free = |tile| !level.with_value(&tile).any(|it| it != hero && level.has::<Solid>(it));
    let route = stairs(level, by).and_then(|stairs| level.resource::<Map>().route(stairs, is_free));
    let tile = route.and_then(|mut route| route.pop()).ok_or("the level has no place to arrive")?;
    level.add(hero, tile)?;
    *level.resource_mut() = Turn::Arriving;
    Ok(())
}
