use partwise::Handle;

use crate::parts::Stats;
use crate::town::{Refusal, Town};
use crate::{Deed, figures, stocktaking, story};

const BARE: Stats = Stats { health: 12, attack: 2, defence: 1 };

fn names(town: &Town, place: Handle) -> Vec<&str> {
    town.items(place).map(|(name, _)| name).collect()
}

#[test]
fn the_day_always_ends_the_same_way() {
    let mut town = Town::new().unwrap();
    assert_eq!(story(&mut town), story(&mut Town::new().unwrap()));
    assert_eq!(town.stats(), Stats { health: 25, attack: 11, defence: -2 });
    assert_eq!([town.hero, town.shop].map(|owner| town.gold(owner)), [20, 150]);
    assert_eq!(names(&town, town.hero), ["black blade"]);
    assert_eq!(names(&town, town.bag), ["sword"]);
    assert_eq!(names(&town, town.shop), ["amulet", "dagger"]);
}

#[test]
fn a_bonus_counts_only_while_its_item_is_worn() {
    let mut town = Town::new().unwrap();
    town.buy("sword").unwrap();
    assert_eq!(town.stats(), BARE);
    town.equip("sword").unwrap();
    assert_eq!(town.stats().attack, 7);
    town.equip("dagger").unwrap();
    assert_eq!((town.stats().attack, names(&town, town.hero)), (4, vec!["dagger"]));
    town.unequip("dagger").unwrap();
    assert_eq!(town.stats(), BARE);
}

#[test]
fn a_worn_item_that_is_sold_or_eaten_takes_its_bonus_along() {
    let mut town = Town::new().unwrap();
    town.buy("garlic").unwrap();
    town.equip("garlic").unwrap();
    town.equip("dagger").unwrap();
    assert_eq!(town.stats(), Stats { attack: 4, defence: 3, ..BARE });
    town.sell("dagger").unwrap();
    town.consume("garlic").unwrap();
    assert_eq!(town.stats(), Stats { health: 15, ..BARE });
    assert_eq!(town.objects.find_named("garlic"), None);
}

#[test]
fn a_label_lists_every_feature_of_its_item() {
    let town = Town::new().unwrap();
    let garlic = town.items(town.shop).find(|&(name, _)| name == "garlic").unwrap();
    assert_eq!(garlic.1, "Neck: attack +0, defence +2; heals 3; 5 gold");
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let mut town = Town::new().unwrap();
    assert_eq!(town.sell("black blade"), Err(Refusal::NotForSale));
    town.equip("black blade").unwrap();
    town.buy("potion").unwrap();
    let before = (stocktaking(&town), figures(&town));
    let attempts: [(Deed, _, _); 8] = [
        (Town::buy, "amulet", Refusal::TooDear { short: 35 }),
        (Town::buy, "dagger", Refusal::NotThere),
        (Town::unequip, "bag", Refusal::NotThere),
        (Town::equip, "potion", Refusal::NotEquippable),
        (Town::consume, "dagger", Refusal::NotConsumable),
        (Town::equip, "dagger", Refusal::Cursed),
        (Town::unequip, "black blade", Refusal::Cursed),
        (Town::sell, "black blade", Refusal::Cursed),
    ];
    for (deed, item, refusal) in attempts {
        assert_eq!(deed(&mut town, item), Err(refusal), "{item}");
        assert_eq!((stocktaking(&town), figures(&town)), before);
    }
}
