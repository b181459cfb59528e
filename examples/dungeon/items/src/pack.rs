use partwise::Lookup;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};
use space::Tile;

use crate::Items;

/// Marks an object that can be picked up. It has a tile or is [`CarriedBy`] someone.
#[component]
#[derive(Clone, Serialize, Deserialize)]
pub struct Item;

/// A heap of so many gold coins. It goes into the [`Purse`], not the pack.
#[component(requires(Item))]
#[derive(Clone, Serialize, Deserialize)]
pub struct Coins(pub u32);

/// The gold coins that an object owns.
#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Purse(pub u32);

/// Marks an object that picks up each [`Item`] that it stands on.
#[component(requires(Purse))]
#[derive(Clone, Serialize, Deserialize)]
pub struct Collector;

/// Whose pack an item is in. `linked_to::<CarriedBy>(carrier)` is the pack, oldest item first.
#[component(link(cascade), requires(Item))]
#[derive(Clone, Serialize, Deserialize)]
pub struct CarriedBy(pub Handle);

/// Sent to a collector that is picking up this item.
pub struct PickedUp(pub Handle);

pub(crate) fn pick_up<R: Items>(
    collectors: Query<R, (Handle, &Tile, &mut Purse), With<Collector>>,
    tiles: Lookup<R, Tile>,
    items: Query<R, (Handle, Option<&Coins>), With<Item>>,
    mut commands: Commands<R>,
) -> Result<(), partwise::Error> {
    for (collector, tile, purse) in collectors {
        for (item, coins) in tiles.with_value(tile).filter_map(|it| items.get(it)) {
            commands.send(collector, PickedUp(item));
            if let Some(coins) = coins {
                purse.0 = purse.0.saturating_add(coins.0);
                commands.destroy(item);
            } else {
                commands.remove::<Tile>(item);
                commands.add(item, CarriedBy(collector))?;
            }
        }
    }
    Ok(())
}
