//! Version 1 of a game counts coins. Version 2 counts cents, and keeps them in a `Purse`.

use std::error::Error;

use partwise::prelude::*;
use serde::{Deserialize, Serialize};

/// Amounts on which the migration fails, and panics.
pub const FORGED: u32 = 13;
pub const CURSED: u32 = 666;

#[derive(Component, Serialize, Deserialize)]
#[component(name = "Money")]
pub struct Coins(pub u32);

#[derive(Component, Debug, PartialEq, Serialize, Deserialize)]
#[component(requires(Purse))]
pub struct Money(pub u32);

#[derive(Component, Serialize, Deserialize)]
pub struct Purse;

/// Cents to a coin, where it isn't 100.
pub struct Rate(pub u32);

pub struct Screen;

register_components! { pub struct Old { objects: 10, version: 1, components: [Coins] } }

register_components! {
    /// Version 2 by a programmer who forgot `migrate`.
    pub struct Careless { objects: 10, version: 2, components: [Coins] }
}

register_components! {
    pub struct Game {
        objects: 10,
        version: 2,
        migrate: migrate,
        components: [Money, Purse],
        resources: [#[external] Rate],
        watchers: [#[external] Screen => [Money]],
    }
}

pub type Objects = ObjectManager<Game>;

fn migrate(version: u32, objects: &mut Objects) -> Result<(), Box<dyn Error>> {
    assert_eq!(version, 1);
    let rate = objects.withdraw::<Rate>();
    let cents = rate.as_ref().map_or(100, |rate| rate.0);
    rate.map(|rate| objects.provide(rate));
    for owner in Vec::from_iter(objects.owners::<Money>()) {
        match objects.get::<Money>(owner).unwrap().0 {
            FORGED => return Err("the coins are forged".into()),
            CURSED => std::panic::resume_unwind(Box::new(())),
            coins => objects.add_all(owner, (Money(coins * cents), Purse))?,
        };
    }
    Ok(())
}

pub fn old_game(coins: u32) -> (ObjectManager<Old>, Handle) {
    let mut old = ObjectManager::new();
    let hero = old.create(Coins(coins)).unwrap();
    (old, hero)
}

pub fn money(objects: &Objects) -> Vec<u32> {
    objects.all::<Money>().iter().map(|money| money.0).collect()
}
