//! Things to find, carry and use.

mod gear;
mod loot;
mod pack;
mod potion;

use partwise::prelude::*;

pub use gear::Gear;
pub use loot::{Chance, Loot};
pub use pack::{CarriedBy, Coins, Collector, Item, PickedUp, Purse};
pub use potion::{Drank, Drink, Potion};

partwise::register_module! {
    /// Items, and the packs that hold them. A game adds its own listeners to [`PickedUp`] and [`Drank`].
    pub trait Items {
        include: [combat::Combat],
        components: [Item, Collector, CarriedBy, Coins, Purse, Gear, Potion, Loot],
        cues: [Drink => [Potion], Drank => [], PickedUp => []],
    }
}

/// The set in which collectors pick up what they stand on, and put on their best gear.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Gathering;

/// Adds the systems of [`Gathering`], and the one that drops [`Loot`].
///
/// Loot is spawned from the game's templates, so the game lists those as a resource.
pub fn add_systems<R: Items + HasResource<Templates<R>>>(schedule: &mut Schedule<R>) {
    schedule
        .system(Phase::Update, loot::drop_loot)
        .after(combat::Hunting)
        .before(combat::Burying)
        .before(space::Looking);
    schedule.system(Phase::Update, pack::pick_up).in_set(Gathering);
    schedule.system(Phase::Update, gear::equip).in_set(Gathering);
}
