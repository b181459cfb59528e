//! Saves of format version 3. They must load for ever, so never write these files again.
//!
//! In the saved game a guest arrived first. Then 300 ants and 300 leaves were made in turn, so that both
//! sets hold regions, and only every tenth of each was kept. The last three ants follow the first, and
//! the one numbered 10 carries a leaf. `Hud` has seen all but that last change and the next, in which
//! ant 20 was stopped.

mod colony;

use partwise::prelude::*;
use partwise::{Change, HandleMap, Object};
use serde_json::{Value, json};

use self::colony::*;
use crate::formats::Format;

const JSON: &str = include_str!("../fixtures/version-3.json");
const RON: &str = include_str!("../fixtures/version-3.ron");
const POSTCARD: &[u8] = include_bytes!("../fixtures/version-3.postcard");

fn fixtures() -> Vec<Objects> {
    vec![
        Format::Json.load(JSON.as_bytes()).unwrap(),
        Format::Ron.load(RON.as_bytes()).unwrap(),
        Format::Postcard.load(POSTCARD).unwrap(),
        #[cfg(feature = "file")]
        partwise::file::from_bytes(include_bytes!("../fixtures/version-3.save")).unwrap(),
    ]
}

fn owner<T: Component + PartialEq>(objects: &Objects, value: T) -> Handle
where
    Colony: Has<T>,
{
    objects.owners::<T>().find(|&it| objects.get(it) == Some(&value)).unwrap()
}

#[test]
fn the_fixtures_hold_the_objects_that_were_saved() {
    for mut objects in fixtures() {
        let kept = Vec::from_iter((0..300).step_by(10));
        assert_eq!(Vec::from_iter(objects.all::<Ant>().iter().map(|it| it.0)), kept);
        assert_eq!(Vec::from_iter(objects.all::<Leaf>().iter().map(|it| it.0)), kept);
        assert_eq!((objects.len(), objects.resource::<Day>().0), (61, 12));

        let [first, carrier, stopped] = [0, 10, 20].map(|it| owner(&objects, Ant(it)));
        let followers = [290, 270, 280].map(|it| owner(&objects, Ant(it)));
        assert_eq!(Vec::from_iter(objects.linked_to::<Follows>(first)), followers);
        let leaf = owner(&objects, Leaf(10));
        assert_eq!(objects.tree().parent(leaf), Some(carrier));
        assert!(objects.handles().all(|it| objects.tree().is_running(it) == (it != stopped)));
        let unseen = Vec::from_iter(objects.changes::<Hud, Object>());
        assert_eq!(unseen, [leaf, stopped].map(Change::Changed));
    }
}

#[test]
fn the_fixtures_are_written_again_as_they_are() {
    for objects in fixtures() {
        let stored: Value = serde_json::from_str(JSON).unwrap();
        assert_eq!(serde_json::to_value(&objects).unwrap(), stored);
        assert_eq!(Format::Postcard.save(&objects), POSTCARD);
    }
}

#[test]
fn the_sets_of_the_fixtures_keep_their_regions() {
    for mut objects in fixtures() {
        let ant = objects.create(Ant(1)).unwrap();
        let leaf = objects.create(Leaf(1)).unwrap();
        let shares_a_word = |new: Handle, old: Handle| new.index() / 64 == old.index() / 64;
        assert!(objects.owners::<Ant>().any(|it| it != ant && shares_a_word(ant, it)));
        assert!(objects.owners::<Leaf>().any(|it| it != leaf && shares_a_word(leaf, it)));
        assert!(!objects.owners::<Leaf>().any(|it| shares_a_word(ant, it)));
        assert!(!objects.owners::<Ant>().any(|it| shares_a_word(leaf, it)));
    }
}

#[test]
fn the_fixtures_keep_their_origin_and_know_who_sent_them_objects() {
    for mut objects in fixtures() {
        assert_eq!(serde_json::to_value(objects.extract(&[])).unwrap()["origin"], json!(OWN.1));
        // Foreign handles with the sender's id are the sender's, and not those of its namesake.
        for (from, stays) in [((SENDER.0, [1, 1]), false), (SENDER, true)] {
            let [guest, home] = visit(&mut objects, &mut HandleMap::new(), from);
            assert_eq!(objects.get::<Guest>(guest).unwrap().home == home, stays);
        }
    }
}

#[test]
fn a_map_finds_its_objects_in_the_fixtures() {
    for mut objects in fixtures() {
        let mut map = HandleMap::new();
        let [guest, home] = visit(&mut empty(OWN), &mut map, SENDER);
        assert_eq!(objects.get(guest), Some(&Guest { home }));
        assert_eq!(visit(&mut objects, &mut map, SENDER), [guest, home]);
        assert_eq!(objects.count::<Guest>(), 1);
    }
}
