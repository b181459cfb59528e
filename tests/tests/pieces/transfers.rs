//! `transfer`.

use partwise::prelude::*;
use partwise::{Error, HandleMap};

use crate::game::*;

#[test]
fn a_subtree_moves_with_its_handles_switches_and_values_that_cant_be_cloned() {
    let (mut level, mut next, mut map) = (Objects::new(), Objects::new(), HandleMap::new());
    let [old, turret, _, enemy] = tank(&mut level);
    level.add(old, Sound(Box::new(turret))).unwrap();
    let (fan, coin) = (level.create(Target(old)).unwrap(), level.create(OwnedBy(old)).unwrap());
    level.set_parent(old, enemy).unwrap();

    let moved = level.transfer(old, &mut next, &mut map).unwrap();
    check_tank(&next, moved, enemy);
    assert_eq!((map.get(old), map.len(), next.len()), (Some(moved), 4, 4));
    assert_eq!(Some(*next.get::<Sound>(moved).unwrap().0), map.get(turret));
    assert_eq!(diary(&mut level), ["disassemble 2", "disassemble 1"]);
    assert_eq!(diary(&mut next), ["assemble 1 lost", "assemble 2"]);
    assert_eq!((level.len(), children(&level, enemy)), (2, vec![]));
    assert!(!level.has::<Target>(fan) && !level.contains(coin));
    assert!(next.linked_to::<OwnedBy>(moved).eq(map.get(coin)));
}

#[test]
fn a_handle_to_what_went_earlier_follows_it() {
    let (mut level, mut next, mut map) = (Objects::new(), Objects::new(), HandleMap::new());
    let hero = level.create(()).unwrap();
    let dog = level.create(Aim { at: vec![hero] }).unwrap();
    let [hero, dog] = [hero, dog].map(|it| level.transfer(it, &mut next, &mut map).unwrap());
    assert_eq!(next.get::<Aim>(dog).unwrap().at, [hero]);
}

#[test]
fn what_doesnt_fit_stays_whole() {
    let (mut level, mut next, mut map) = (Objects::new(), Objects::new(), HandleMap::new());
    let [old, _, barrel, enemy] = tank(&mut level);
    level.add(barrel, Crown).unwrap();
    next.create_many(0..2, |_, _| Crown).unwrap();
    let refusal = level.transfer(old, &mut next, &mut map);
    assert!(matches!(refusal, Err(Error::PoolFull { .. })), "{refusal:?}");
    assert!(level.transfer(Handle::DANGLING, &mut next, &mut map).is_err());
    check_tank(&level, old, enemy);
    assert!(map.is_empty() && next.len() == 2 && diary(&mut level).is_empty());
}

#[test]
fn a_required_link_that_would_be_left_off_refuses_the_move() {
    #[component(requires(OwnedBy))]
    struct Worn;
    register_components! { struct Game { objects: 4, components: [OwnedBy, Worn] } }

    let [mut level, mut next] = [(); 2].map(|()| ObjectManager::<Game>::new());
    let hero = level.create(()).unwrap();
    let hat = level.create((OwnedBy(hero), Worn)).unwrap();
    let refusal = level.transfer(hat, &mut next, &mut HandleMap::new());
    assert!(matches!(refusal, Err(Error::Requires { .. })) && level.contains(hat));
    level.set_parent(hat, hero).unwrap();
    let hero = level.transfer(hero, &mut next, &mut HandleMap::new()).unwrap();
    assert_eq!(next.linked_to::<OwnedBy>(hero).count(), 1);
}

#[test]
fn an_inventory_of_links_goes_along_in_one_call() {
    let (mut level, mut next, mut map) = (Objects::new(), Objects::new(), HandleMap::new());
    let hero = level.create(()).unwrap();
    let coin = level.create((OwnedBy(hero), Writer(1))).unwrap();
    let hat = level.create_child(hero, OwnedBy(hero)).unwrap();
    let party: Vec<_> = level.linked_to::<OwnedBy>(hero).chain([hero, coin]).collect();
    level.transfer_many(&party, &mut next, &mut map).unwrap();
    let [hero, coin, hat] = [hero, coin, hat].map(|it| map.get(it).unwrap());
    assert!(level.is_empty() && next.linked_to::<OwnedBy>(hero).eq([coin, hat]));
    assert_eq!((children(&next, hero), diary(&mut next)), (vec![hat], vec!["assemble 1".into()]));
}

#[test]
fn all_that_would_die_with_what_moves_comes_along() {
    let (mut level, mut next, mut map) = (Objects::new(), Objects::new(), HandleMap::new());
    let [hero, shelf] = [(); 2].map(|()| level.create(()).unwrap());
    let bag = level.create_child(shelf, OwnedBy(hero)).unwrap();
    let gem = level.create_child(bag, OwnedBy(hero)).unwrap();
    let glow = level.create(OwnedBy(gem)).unwrap();
    level.add(hero, OwnedBy(glow)).unwrap();
    level.transfer(hero, &mut next, &mut map).unwrap();
    let [hero, bag, gem, glow] = [hero, bag, gem, glow].map(|it| map.get(it).unwrap());
    assert!(level.handles().eq([shelf]) && next.linked_to::<OwnedBy>(hero).eq([bag, gem]));
    assert_eq!([bag, gem, glow].map(|it| next.tree().parent(it)), [None, Some(bag), None]);
    next.destroy(glow);
    assert!(next.is_empty());
}

#[test]
fn a_hero_whose_inventory_doesnt_fit_stays() {
    let (mut level, mut next, mut map) = (Objects::new(), Objects::new(), HandleMap::new());
    let hero = level.create(()).unwrap();
    level.create((OwnedBy(hero), Crown)).unwrap();
    next.create_many(0..2, |_, _| Crown).unwrap();
    assert!(matches!(level.transfer(hero, &mut next, &mut map), Err(Error::PoolFull { .. })));
    assert_eq!((level.len(), next.len(), map.len()), (2, 2, 0));
}

#[test]
fn handles_to_what_stays_behind_stay_different_and_are_mended_once_that_arrives() {
    for mut next in [Objects::new(), Objects::with_id(1)] {
        let (mut level, mut map) = (Objects::with_id(1), HandleMap::new());
        let rivals = [(); 3].map(|()| level.create(()).unwrap());
        next.create_many(0..4, |_, _| ()).unwrap();
        let hero = level.create(Aim { at: rivals.into() }).unwrap();
        let hero = level.transfer(hero, &mut next, &mut map).unwrap();
        let left = next.get::<Aim>(hero).unwrap().at.clone();
        assert!(left.is_sorted_by(|a, b| a < b));
        assert!(
            left.iter().all(|&it| matches!(next.set_allowed(it, true), Err(Error::Foreign { .. })))
        );

        let rival = level.transfer(rivals[1], &mut next, &mut map).unwrap();
        next.remap(&map);
        assert_eq!(next.get::<Aim>(hero).unwrap().at, [left[0], rival, left[2]]);
    }
}
