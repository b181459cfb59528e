//! The module in the smallest game that includes it.

use std::collections::BTreeSet;

use dungeon_combat::{Bonus, Combat, Fighter, Health, Hunter, Prey, Strike};
use partwise::prelude::*;
use space::{Map, Sight, Solid, Tile};

register_components! { struct Arena { objects: 10, include: [Combat] } }

/// A hunter that does 1 damage at the left end of `row`, and prey with 2 health at the right.
fn chase(row: &str, turns: u32) -> (Tile, Option<u16>) {
    let (mut objects, mut schedule) = (ObjectManager::<Arena>::new(), Schedule::new());
    space::add_systems(&mut schedule);
    dungeon_combat::add_systems(&mut schedule);
    *objects.resource_mut() = Map(vec![row.into()]);

    let body = |x| (Tile(x, 0), Solid, Health { max: 2, wounds: 0 });
    let teeth = (Hunter::default(), Sight::new(9), Fighter { attack: 1, defence: 0 });
    let hunter = objects.create((body(0), teeth)).unwrap();
    let prey = objects.create((body(row.len() as i32 - 1), Prey)).unwrap();
    for _ in 0..turns {
        schedule.run(&mut objects, 0.0);
    }
    (*objects.get(hunter).unwrap(), objects.get::<Health>(prey).map(Health::left))
}

#[test]
fn a_hunter_looks_closes_in_and_kills() {
    assert_eq!(chase("....", 1), (Tile(0, 0), Some(2)));
    assert_eq!(chase("....", 3), (Tile(2, 0), Some(2)));
    assert_eq!(chase("....", 4), (Tile(2, 0), Some(1)));
    assert_eq!(chase("....", 5), (Tile(2, 0), None));
}

#[test]
fn a_hunter_stays_put_while_its_prey_is_out_of_sight() {
    assert_eq!(chase("............", 5), (Tile(0, 0), Some(2)));
}

#[test]
fn bonuses_count_on_both_sides_of_a_blow() {
    let damages = |attack, defence| {
        let mut objects = ObjectManager::<Arena>::new();
        let health = Health { max: 9, wounds: 0 };
        let fighter = (health, Fighter { attack: 1, defence: 0 }, Bonus { attack, defence });
        let [attacker, target] = [(); 2].map(|()| objects.create(fighter.clone()).unwrap());
        BTreeSet::from_iter((0..100).map(|_| {
            objects.send(attacker, Strike(target));
            std::mem::take(&mut objects.get_mut::<Health>(target).unwrap().wounds)
        }))
    };
    assert_eq!(damages(0, 0), [1].into());
    assert_eq!(damages(2, 0), [1, 2, 3].into());
    assert_eq!(damages(0, 5), [0, 1].into());
}
