//! An older piece is migrated apart from the manager, and then applied.

use std::error::Error;

use partwise::prelude::*;
use partwise::{HandleMap, ParsedPiece};
use serde::{Deserialize, Serialize};

use crate::game::{self, FORGED, Rate, money, old_game};
use crate::{assert_refused, cbor, json};

#[test]
fn an_older_piece_is_migrated_in_every_way_and_the_managers_own_objects_are_not() {
    let (old, hero) = old_game(5);
    let (piece, mut objects) = (old.extract(&[hero]), game::Objects::new());
    objects.create((game::Money(1), game::Purse)).unwrap();

    let mut map = HandleMap::new();
    objects.apply(json(&piece), &mut map).unwrap();
    assert_eq!(objects.get(map.get(hero).unwrap()), Some(&game::Money(500)));

    objects.provide(Rate(7));
    let parsed: ParsedPiece<_> = ciborium::from_reader(&cbor(&piece)[..]).unwrap();
    parsed.apply_to(&mut objects, &mut HandleMap::new()).unwrap();
    assert_eq!((money(&objects), objects.resource::<Rate>().0), (vec![1, 500, 35], 7));

    #[cfg(feature = "file")]
    {
        let file = partwise::file::to_bytes(&piece).unwrap();
        let parsed: ParsedPiece<_> = partwise::file::from_bytes(&file).unwrap();
        parsed.apply_to(&mut objects, &mut map).unwrap();
        assert_eq!(money(&objects), [1, 35, 35], "an object that the map knows is updated");
    }
}

#[test]
fn a_piece_of_the_present_version_is_not_migrated() {
    let (mut source, mut objects) = (game::Objects::new(), game::Objects::new());
    let hero = source.create((game::Money(5), game::Purse)).unwrap();
    let parsed: ParsedPiece<_> =
        ciborium::from_reader(&cbor(&source.extract(&[hero]))[..]).unwrap();
    parsed.apply_to(&mut objects, &mut HandleMap::new()).unwrap();
    assert_eq!(money(&objects), [5]);
}

#[test]
fn an_older_piece_that_can_not_be_migrated_changes_nothing() {
    let ((old, hero), mut map) = (old_game(FORGED), HandleMap::new());
    let piece = json(&old.extract(&[hero]));

    let mut careless = ObjectManager::<game::Careless>::new();
    assert_refused(careless.apply(&piece, &mut map), "the piece is from version 1 of the game");
    let mut objects = game::Objects::new();
    let cause = "the piece of version 1 can't be migrated: the coins are forged";
    assert_refused(objects.apply(&piece, &mut map), cause);

    let mut delta = piece.clone();
    delta["whole"] = false.into();
    delta.as_object_mut().unwrap().remove("outside");
    delta["stamp"] = serde_json::json!({ "replicator": 1, "connection": 1, "tick": 1, "base": 0, "complete": true });
    assert_refused(objects.apply(&delta, &mut map), "only whole objects can be migrated");
    let mut stray = piece;
    stray["pools"]["Money"]["owners"]["slots"] = "4".into();
    assert_refused(objects.apply(&stray, &mut map), "it lacks the object 4v1");
    assert_eq!((careless.len(), objects.len(), map.len()), (0, 0, 0));
}

#[component(link(cascade))]
#[derive(Clone, Serialize, Deserialize)]
struct Owner(Handle);
#[derive(Component, Serialize, Deserialize)]
struct Sees(Handle);
/// In version 1 an object of its own takes the place of this one's.
#[derive(Component, Serialize, Deserialize)]
struct Egg;
#[derive(Component, Serialize, Deserialize)]
struct Chick;
/// Counts its hooks.
#[derive(Component, Serialize, Deserialize)]
struct Lamp(u32);

impl Behaviour<Farm> for Lamp {
    fn assemble(&mut self, _: &mut Context<Farm>) {
        self.0 += 1;
    }
}

register_components! { struct OldFarm { objects: 20, components: [Owner, Sees, Egg, Lamp] } }
register_components! {
    struct Farm { objects: 20, version: 1, migrate: hatch, components: [Owner, Sees, Egg, Chick, Lamp] }
}

/// Replaces each egg by two chicks, of which the first sees the second.
fn hatch(_: u32, objects: &mut ObjectManager<Farm>) -> Result<(), Box<dyn Error>> {
    objects.run(|lamps: Query<Farm, &mut Lamp>| lamps.into_iter().for_each(|lamp| lamp.0 += 10));
    for egg in Vec::from_iter(objects.owners::<Egg>()) {
        let nest = objects.tree().parent(egg).ok_or("an egg has no nest")?;
        objects.destroy(egg);
        let [first, second] = [(); 2].map(|()| objects.create_child(nest, Chick).ok().unwrap());
        objects.add(first, Sees(second))?;
    }
    Ok(())
}

#[test]
fn a_migrated_piece_keeps_its_tree_its_switches_and_its_handles_to_other_objects() {
    let (mut old, mut objects) = (ObjectManager::<OldFarm>::new(), ObjectManager::<Farm>::new());
    let (farmer, mut map) = (old.create(()).unwrap(), HandleMap::new());
    let barn = old.create((Owner(farmer), Sees(farmer), Lamp(0))).unwrap();
    let [loft, stall] = [(); 2].map(|()| old.create_child(barn, Sees(barn)).unwrap());
    old.set_parent(loft, stall).unwrap();
    old.set_parent(loft, barn).unwrap();
    old.set_allowed(loft, false).unwrap();
    old.set_component_allowed::<Sees>(stall, false).unwrap();
    for root in [farmer, barn] {
        objects.apply(json(&old.extract(&[root])), &mut map).unwrap();
    }

    let [farmer, barn, loft, stall] = [farmer, barn, loft, stall].map(|it| map.get(it).unwrap());
    assert!(objects.linked_to::<Owner>(farmer).eq([barn]));
    assert_eq!([barn, loft].map(|it| objects.get::<Sees>(it).unwrap().0), [farmer, barn]);
    assert!(objects.tree().children(barn).eq([stall, loft]));
    assert!(!objects.tree().is_allowed(loft) && !objects.is_component_allowed::<Sees>(stall));
    assert_eq!(objects.get::<Lamp>(barn).unwrap().0, 11, "it is migrated, and assembled once");
}

#[test]
fn objects_that_a_migration_creates_are_never_taken_for_the_sources() {
    let (mut old, mut objects) = (ObjectManager::<OldFarm>::new(), ObjectManager::<Farm>::new());
    let (nest, mut map) = (old.create(()).unwrap(), HandleMap::new());
    let egg = old.create_child(nest, Egg).unwrap();
    let fox = old.create(()).unwrap();
    old.add(nest, Sees(fox)).unwrap();
    let piece = json(&old.extract(&[nest]));
    // The source gives the egg's slot to a stone, as the migration will to a chick.
    old.destroy(egg);
    let stone = old.create(()).unwrap();
    assert_eq!(stone.index(), egg.index());
    objects.apply(json(&old.extract(&[fox, stone])), &mut map).unwrap();
    let known = [fox, stone].map(|it| map.get(it).unwrap());

    // The second time, the same chicks are updated.
    (0..2).for_each(|_| objects.apply(&piece, &mut map).unwrap());
    assert_eq!([fox, stone].map(|it| map.get(it).unwrap()), known);
    assert!(known.iter().all(|&it| objects.components(it).count() == 0));
    let nest = map.get(nest).unwrap();
    let chicks = Vec::from_iter(objects.tree().children(nest));
    assert_eq!((chicks.len(), objects.count::<Chick>(), objects.count::<Egg>()), (2, 2, 0));
    assert_eq!(
        [nest, chicks[0]].map(|it| objects.get::<Sees>(it).unwrap().0),
        [known[0], chicks[1]]
    );
}

#[test]
fn nor_are_they_taken_for_those_that_it_creates_for_another_piece() {
    let (mut old, mut objects) = (ObjectManager::<OldFarm>::new(), ObjectManager::<Farm>::new());
    let (nests, mut map) = ([(); 3].map(|()| old.create(()).unwrap()), HandleMap::new());
    for nest in nests {
        old.create_child(nest, Egg).unwrap();
        objects.apply(json(&old.extract(&[nest])), &mut map).unwrap();
    }
    let chicks = nests.map(|it| objects.tree().children(map.get(it).unwrap()).count());
    assert_eq!(chicks, [2; 3]);
}
