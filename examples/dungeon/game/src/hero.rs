use combat::{Health, Strike};
use items::{CarriedBy, Drink, Potion};
use partwise::prelude::*;
use serde::{Deserialize, Serialize};
use space::{Direction, Map, Sight, Tile, Walk};

use crate::{Game, Level, Log, Stairs, Turn};

/// Marks the object that takes the player's orders.
#[component(requires(Health, Sight))]
#[derive(Clone, Serialize, Deserialize)]
pub struct Hero;

/// Marks the item that the hero came for.
#[component]
#[derive(Clone, Serialize, Deserialize)]
pub struct Amulet;

/// What a player can do with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Steps that way, or strikes what stands there.
    Step(Direction),
    /// Drinks the oldest potion in the pack.
    Drink,
    /// Takes the stairs underfoot.
    Climb,
    /// Lets the monsters move.
    Wait,
}

/// The hero and its tile, if it is alive and on this level.
pub(crate) fn find(level: &Level) -> Option<(Handle, Tile)> {
    level.query::<(Handle, &Tile)>().with::<Hero>().single().map(|(hero, &tile)| (hero, tile))
}

/// The oldest item in the hero's pack that has a `T`.
pub(crate) fn carried<T: Component>(level: &Level, hero: Handle) -> Option<Handle>
where
    Game: Has<T>,
{
    level.linked_to::<CarriedBy>(hero).find(|&item| level.has::<T>(item))
}

/// Carries out the order. One that can't be followed costs no turn.
pub(crate) fn obey(level: &mut Level) {
    let Turn::Hero(order) = *level.resource() else { return };
    if let Err(reason) = attempt(level, order) {
        level.resource_mut::<Log>().event(reason);
        *level.resource_mut() = Turn::Waiting;
    }
}

fn attempt(level: &mut Level, order: Order) -> Result<(), &'static str> {
    let (hero, here) = find(level).ok_or("There is no hero.")?;
    match order {
        Order::Step(direction) => {
            let there = here.step(direction);
            let foe = level.with_value(&there).find(|&it| level.has::<Health>(it));
            match foe {
                Some(foe) => level.send(hero, Strike(foe)),
                None if level.resource::<Map>().is_floor(there) => {
                    level.send(hero, Walk(direction))
                }
                None => return Err("Rock is in the way."),
            }
        }
        Order::Drink => {
            let potion = carried::<Potion>(level, hero).ok_or("There is nothing to drink.")?;
            level.send(potion, Drink);
        }
        Order::Climb => {
            let stairs = level.with_value(&here).find_map(|it| level.get::<Stairs>(it));
            *level.resource_mut() = Turn::Leaving(*stairs.ok_or("There are no stairs here.")?);
        }
        Order::Wait => {}
    }
    Ok(())
}
