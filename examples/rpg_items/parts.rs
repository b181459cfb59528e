//! What items and characters are made of. There is no `Item` type: an item is whatever it has.

use partwise::Name;
use partwise::prelude::*;

register_components! {
    pub struct Game {
        objects: 64,
        components: [Name, Stats, Purse, Equippable, Consumable, Cursed, Sellable],
        interfaces: [dyn Feature],
    }
}

/// A part that has something to say on an item's label.
pub trait Feature {
    fn label(&self) -> String;
}

#[component]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stats {
    pub health: u32,
    pub attack: i32,
    pub defence: i32,
}

#[component]
#[derive(Debug)]
pub struct Purse(pub u32);

/// Only what has this can be bought or sold.
#[component]
#[derive(Debug)]
pub struct Sellable {
    pub price: u32,
}

impl Feature for Sellable {
    fn label(&self) -> String {
        format!("{} gold", self.price)
    }
}

#[component]
#[derive(Debug)]
pub struct Consumable {
    pub heals: u32,
}

impl Feature for Consumable {
    fn label(&self) -> String {
        format!("heals {}", self.heals)
    }
}

/// Once on, it stays on.
#[component(requires(Equippable))]
#[derive(Debug)]
pub struct Cursed;

impl Feature for Cursed {
    fn label(&self) -> String {
        "cursed".into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Hand,
    Neck,
}

/// Gives its bonus to the character above it for as long as it runs. Bags and shelves are switched
/// off, so that is while it is worn.
#[component]
#[derive(Debug)]
pub struct Equippable {
    pub slot: Slot,
    attack: i32,
    defence: i32,
    /// By `suspend` the item has already moved, so it must remember who had the bonus.
    wearer: Option<Handle>,
}

impl Equippable {
    pub fn new(slot: Slot, attack: i32, defence: i32) -> Self {
        Self { slot, attack, defence, wearer: None }
    }
}

impl Behaviour<Game> for Equippable {
    fn resume(&mut self, cx: &mut Context<Game>) {
        if let Some((wearer, stats)) = cx.parts_in_parents_mut::<Stats>(cx.handle()).next() {
            stats.attack += self.attack;
            stats.defence += self.defence;
            self.wearer = Some(wearer);
        }
    }

    fn suspend(&mut self, cx: &mut Context<Game>) {
        if let Some(stats) = self.wearer.take().and_then(|wearer| cx.get_mut::<Stats>(wearer)) {
            stats.attack -= self.attack;
            stats.defence -= self.defence;
        }
    }
}

impl Feature for Equippable {
    fn label(&self) -> String {
        format!("{:?}: attack {:+}, defence {:+}", self.slot, self.attack, self.defence)
    }
}
