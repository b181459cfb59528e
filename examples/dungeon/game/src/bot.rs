//! A player that explores each level, takes all that it finds, and goes down. On the lowest it hunts
//! until it has the amulet. It keeps no state, so saves need none of it.

use combat::Health;
use items::{Item, Potion};
use space::{Direction, Explored, Map, Tile};

use crate::{Amulet, Dungeon, Order, Stairs, Turn, hero, level};

/// The bot's next order. It has none when the game is over, or when there is nowhere left to go.
pub fn choose(dungeon: &Dungeon) -> Option<Order> {
    let (hero, here) = dungeon.hero().filter(|_| dungeon.turn() == Turn::Waiting)?;
    let level = dungeon.level();
    let (map, explored) = (level.resource::<Map>(), &level.resource::<Explored>().0);

    let health = level.get::<Health>(hero)?;
    if health.left() < health.max / 2 && hero::carried::<Potion>(level, hero).is_some() {
        return Some(Order::Drink);
    }

    let has_foe = |tile| level.with_value(&tile).any(|it| level.has::<Health>(it));
    if let Some(direction) = Direction::ALL.into_iter().find(|&it| has_foe(here.step(it))) {
        return Some(Order::Step(direction));
    }

    let take = |kind| match level::stairs(level, kind)? {
        stairs if stairs == here => Some(Order::Climb),
        stairs => map.toward(here, |tile| tile == stairs).map(Order::Step),
    };
    if hero::carried::<Amulet>(level, hero).is_some() {
        return take(Stairs::Up);
    }

    let has_item = |tile| level.with_value(&tile).any(|it| level.has::<Item>(it));
    let go = |is_goal: &dyn Fn(Tile) -> bool| map.toward(here, is_goal).map(Order::Step);
    go(&|tile| !explored.contains(&tile) || has_item(tile))
        .or_else(|| take(Stairs::Down))
        .or_else(|| go(&|tile| tile != here && has_foe(tile)))
}
