//! The module in the smallest game that includes it.

use combat::{Bonus, Health};
use dungeon_items::{CarriedBy, Coins, Drink, Items, Purse};
use partwise::prelude::*;
use space::Tile;

register_components! {
    struct Vault { objects: 20, include: [Items], resources: [#[external] Templates<Vault>] }
}

const THINGS: &str = "
Thief: { components: { Collector: , Purse: 1, Health: { max: 9, wounds: 5 }, Fighter: , Bonus: } }
Knife: { components: { Item: , Gear: { attack: 1 } } }
Axe: { components: { Item: , Gear: { attack: 4, defence: 1 } } }
Tonic: { components: { Item: , Potion: { heals: 3 } } }
Gold: { components: { Item: , Coins: 7 } }
Corpse:
  components:
    Health: { max: 0 }
    Loot: [{ percent: 100, of: Gold }, { percent: 0, of: Axe }]
";

/// Spawns the templates on one tile, and runs the schedule once.
fn heap<const N: usize>(names: [&str; N]) -> (ObjectManager<Vault>, [Handle; N]) {
    let templates = Templates::<Vault>::parse([("things.yaml", THINGS)]).unwrap();
    let (mut objects, mut schedule) = (ObjectManager::<Vault>::new(), Schedule::new());
    combat::add_systems(&mut schedule);
    dungeon_items::add_systems(&mut schedule);
    let spawned =
        names.map(|it| objects.spawn_with(&templates.get(it).unwrap(), Tile(1, 1)).unwrap());
    objects.provide(templates);
    schedule.run(&mut objects, 0.0);
    (objects, spawned)
}

#[test]
fn items_leave_the_floor_for_the_pack_and_the_best_gear_counts() {
    let (objects, [thief, axe, knife]) = heap(["Thief", "Axe", "Knife"]);
    assert_eq!(Vec::from_iter(objects.linked_to::<CarriedBy>(thief)), [axe, knife]);
    assert_eq!(Vec::from_iter(objects.with_value(&Tile(1, 1))), [thief]);
    assert_eq!(objects.get(thief), Some(&Bonus { attack: 4, defence: 1 }));
}

#[test]
fn coins_go_into_the_purse() {
    let (objects, [thief, ..]) = heap(["Thief", "Gold", "Gold"]);
    assert_eq!((objects.get::<Purse>(thief).unwrap().0, objects.len()), (15, 1));
}

#[test]
fn a_potion_heals_no_more_than_the_wounds_and_is_used_up() {
    let (mut objects, [thief, first, second]) = heap(["Thief", "Tonic", "Tonic"]);
    for (potion, left) in [(first, 7), (second, 9)] {
        objects.send(potion, Drink);
        assert_eq!(objects.get::<Health>(thief).unwrap().left(), left);
        assert!(!objects.contains(potion));
    }
}

#[test]
fn the_dead_leave_the_loot_that_they_roll() {
    let (objects, _) = heap(["Corpse"]);
    let left = objects.with_value(&Tile(1, 1)).map(|it| objects.get::<Coins>(it).map(|it| it.0));
    assert_eq!(Vec::from_iter(left), [Some(7)]);
}

#[test]
fn misspelt_loot_is_found_when_the_templates_load() {
    let misspelt = THINGS.replace("of: Gold", "of: Glod");
    let error = Templates::<Vault>::parse([("things.yaml", &*misspelt)]).unwrap_err().to_string();
    assert!(error.contains("things.yaml:10") && error.contains("did you mean `Gold`"), "{error}");
}

#[test]
fn templates_with_a_byte_order_mark_and_crlf_read_like_clean_ones() {
    let edited = format!("\u{feff}{}", THINGS.replace('\n', "\r\n"));
    let [clean, edited] = [THINGS, &edited].map(|text| {
        let templates = Templates::<Vault>::parse([("things.yaml", text)]).unwrap();
        templates.explain("Corpse").unwrap().to_string()
    });
    assert_eq!(clean, edited);
}
