//! A hero and a shop. Buying, selling and equipping are all moves in the tree.
//!
//! ```text
//! hero          what is worn hangs here, and runs
//!   bag (off)
//! shop (off)
//! ```

use std::fmt;

use partwise::prelude::*;
use partwise::{Error, Name};

use crate::parts::{Consumable, Cursed, Equippable, Feature, Game, Purse, Sellable, Slot, Stats};

/// Why the hero can't do something. Nothing has changed.
#[derive(Debug, PartialEq)]
pub enum Refusal {
    NotThere,
    NotForSale,
    TooDear { short: u32 },
    NotEquippable,
    NotConsumable,
    Cursed,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotThere => f.write_str("it isn't there"),
            Self::NotForSale => f.write_str("it is not for sale"),
            Self::TooDear { short } => write!(f, "the buyer is {short} gold short"),
            Self::NotEquippable => f.write_str("it can't be worn"),
            Self::NotConsumable => f.write_str("it can't be eaten or drunk"),
            Self::Cursed => f.write_str("a cursed item won't come off"),
        }
    }
}

pub struct Town {
    pub objects: ObjectManager<Game>,
    pub hero: Handle,
    pub bag: Handle,
    pub shop: Handle,
}

impl Town {
    pub fn new() -> Result<Self, Error> {
        let mut objects = ObjectManager::new();
        let stats = Stats { health: 12, attack: 2, defence: 1 };
        let hero = objects.create((Name::new("hero"), stats, Purse(70)))?;
        let bag = objects.create_child(hero, Name::new("bag"))?;
        let shop = objects.create((Name::new("shop"), Purse(100)))?;
        objects.set_allowed(bag, false)?;
        objects.set_allowed(shop, false)?;

        let ware = |name, price| (Name::new(name), Sellable { price });
        objects.create_child(shop, (ware("sword", 40), Equippable::new(Slot::Hand, 5, 0)))?;
        objects.create_child(shop, (ware("amulet", 90), Equippable::new(Slot::Neck, 1, 4)))?;
        objects.create_child(shop, (ware("potion", 15), Consumable { heals: 10 }))?;
        let garlic = (Equippable::new(Slot::Neck, 0, 2), Consumable { heals: 3 });
        objects.create_child(shop, (ware("garlic", 5), garlic))?;

        objects.create_child(bag, (ware("dagger", 10), Equippable::new(Slot::Hand, 2, 0)))?;
        let blade = (Name::new("black blade"), Equippable::new(Slot::Hand, 9, -3), Cursed);
        objects.create_child(bag, blade)?;
        Ok(Self { objects, hero, bag, shop })
    }

    pub fn buy(&mut self, name: &str) -> Result<(), Refusal> {
        let item = self.find(name, &[self.shop])?;
        self.pay(item, self.hero, self.shop)?;
        self.put(item, self.bag);
        Ok(())
    }

    pub fn sell(&mut self, name: &str) -> Result<(), Refusal> {
        let item = self.find(name, &[self.bag, self.hero])?;
        self.check_free(item)?;
        self.pay(item, self.shop, self.hero)?;
        self.put(item, self.shop);
        Ok(())
    }

    /// Puts on an item from the bag, in exchange for whatever is in its slot.
    pub fn equip(&mut self, name: &str) -> Result<(), Refusal> {
        let item = self.find(name, &[self.bag])?;
        let slot_of = |item| self.objects.get::<Equippable>(item).map(|part| part.slot);
        let slot = slot_of(item).ok_or(Refusal::NotEquippable)?;
        let worn = self.objects.tree().children(self.hero).find(|&it| slot_of(it) == Some(slot));
        if let Some(worn) = worn {
            self.check_free(worn)?;
            self.put(worn, self.bag);
        }
        self.put(item, self.hero);
        Ok(())
    }

    pub fn unequip(&mut self, name: &str) -> Result<(), Refusal> {
        let item = self.find(name, &[self.hero])?;
        self.check_free(item)?;
        self.put(item, self.bag);
        Ok(())
    }

    /// An item that is eaten while it is worn takes its bonus with it.
    pub fn consume(&mut self, name: &str) -> Result<(), Refusal> {
        let item = self.find(name, &[self.bag, self.hero])?;
        let heals = self.objects.get::<Consumable>(item).ok_or(Refusal::NotConsumable)?.heals;
        self.check_free(item)?;
        self.objects.get_mut::<Stats>(self.hero).expect("the hero has stats").health += heals;
        self.objects.destroy(item);
        Ok(())
    }

    pub fn stats(&self) -> Stats {
        *self.objects.get(self.hero).expect("the hero has stats")
    }

    pub fn gold(&self, owner: Handle) -> u32 {
        self.objects.get::<Purse>(owner).map_or(0, |purse| purse.0)
    }

    /// The name and the label of each item in a place.
    pub fn items(&self, place: Handle) -> impl Iterator<Item = (&str, String)> {
        let items = self.objects.tree().children(place).filter(|&child| child != self.bag);
        items.map(|item| {
            let features: Vec<_> =
                self.objects.parts::<dyn Feature>(item).map(Feature::label).collect();
            (self.objects.get(item).map_or("", Name::as_str), features.join("; "))
        })
    }

    fn find(&self, name: &str, places: &[Handle]) -> Result<Handle, Refusal> {
        let found = places.iter().find_map(|&place| self.objects.child_named(place, name));
        found.filter(|&item| item != self.bag).ok_or(Refusal::NotThere)
    }

    fn check_free(&self, item: Handle) -> Result<(), Refusal> {
        if self.objects.is_component_running::<Cursed>(item) {
            Err(Refusal::Cursed)
        } else {
            Ok(())
        }
    }

    fn pay(&mut self, item: Handle, buyer: Handle, seller: Handle) -> Result<(), Refusal> {
        let price = self.objects.get::<Sellable>(item).ok_or(Refusal::NotForSale)?.price;
        // The shop is switched off, which a query must be told to overlook.
        let mut purses = self.objects.query_mut::<&mut Purse>().including_stopped();
        let [from, to] = purses.get_disjoint_mut([buyer, seller]).expect("both have purses");
        from.0 =
            from.0.checked_sub(price).ok_or_else(|| Refusal::TooDear { short: price - from.0 })?;
        to.0 += price;
        Ok(())
    }

    fn put(&mut self, item: Handle, place: Handle) {
        self.objects.set_parent(item, place).expect("an item holds no places");
    }
}
