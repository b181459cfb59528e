use partwise::HandleMap;
use partwise::prelude::*;
use serde_json::{Deserializer, from_str, to_string};

use crate::game::*;

/// The same game before it had any rules.
mod lax {
    use serde::{Deserialize, Serialize};

    #[partwise::component]
    #[derive(Serialize, Deserialize)]
    pub struct Transform(pub u8);
    #[partwise::component]
    #[derive(Serialize, Deserialize)]
    pub struct Alive;

    partwise::register_components! {
        pub struct Game { objects: 12, components: [Transform, Alive, crate::game::Dead] }
    }
}

#[test]
fn a_load_gives_a_saved_type_its_transient_defaults() {
    let mut objects = Objects::new();
    let shot = objects.create((Transform(4), Global(9))).unwrap();
    let save = to_string(&objects).unwrap();
    objects.load_from(&mut Deserializer::from_str(&save)).unwrap();
    let migrated = Objects::load_with(&mut Deserializer::from_str(&save), |_, _| Ok(())).unwrap();
    for mut loaded in [from_str(&save).unwrap(), objects, migrated] {
        assert_eq!((loaded.get(shot), loaded.get(shot)), (Some(&Transform(4)), Some(&Global(0))));
        assert_eq!(Vec::from_iter(loaded.with_value(&Cell(0))), [shot]);
        loaded.update(0.0);
        assert_eq!(hooks(&mut loaded), ["assemble"]);
    }
}

#[test]
fn a_piece_brings_defaults_and_leaves_those_that_are_there() {
    let (mut source, mut replica, mut map) = (Objects::new(), Objects::new(), HandleMap::new());
    let shot = source.create(Transform(4)).unwrap();
    let piece = to_string(&source.extract(&[shot])).unwrap();
    replica.apply(&mut Deserializer::from_str(&piece), &mut map).unwrap();
    let copy = map.get(shot).unwrap();
    assert_eq!(types(&replica, copy), ["Transform", "Global", "Cell"]);
    assert_eq!(hooks(&mut replica), ["assemble"]);
    assert_eq!(Vec::from_iter(replica.with_value(&Cell(0))), [copy]);

    replica.get_mut::<Global>(copy).unwrap().0 = 7;
    replica.apply(&mut Deserializer::from_str(&piece), &mut map).unwrap();
    assert_eq!(replica.get(copy), Some(&Global(7)));
}

#[test]
fn a_save_or_a_piece_that_breaks_a_rule_is_refused_and_changes_nothing() {
    let (mut undead, mut crowd) =
        (ObjectManager::<lax::Game>::new(), ObjectManager::<lax::Game>::new());
    undead.create((lax::Alive, Dead)).ok().unwrap();
    crowd.create_many(0..4, |number, _| lax::Transform(number)).unwrap();
    for (source, cause) in [(undead, "exclude each other"), (crowd, "the pool of `Global` is full")]
    {
        let mut objects = Objects::new();
        let stone = objects.create(Stone).unwrap();
        let save = to_string(&source).unwrap();
        let error = objects.load_from(&mut Deserializer::from_str(&save)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");

        let piece = to_string(&source.extract(&Vec::from_iter(source.handles()))).unwrap();
        let applied = objects.apply(&mut Deserializer::from_str(&piece), &mut HandleMap::new());
        assert!(applied.unwrap_err().to_string().contains(cause));
        assert_eq!(Vec::from_iter(objects.handles()), [stone]);
    }
}

#[test]
fn a_replica_makes_the_defaults_that_its_watcher_leaves_out() {
    struct Net;
    register_components! {
        struct Online { objects: 4, components: [Hen, Egg], watchers: [Net => [partwise::Object, Hen]] }
    }
    let (mut server, mut replica) =
        (ObjectManager::<Online>::new(), ObjectManager::<Online>::new());
    let mut replicator = partwise::Replicator::<Online, Net>::new();
    let client = replicator.connect();
    server.create(Hen).unwrap();
    replicator.tick(&mut server);
    let delta = to_string(&replicator.delta(client, &server)).unwrap();
    replica.apply(&mut Deserializer::from_str(&delta), &mut HandleMap::new()).unwrap();
    assert_eq!((delta.contains("Egg"), replica.count::<Egg>()), (false, 1));
}

#[test]
fn a_replica_drops_a_default_that_a_delta_leaves_no_place_for() {
    struct Net;
    register_components! {
        struct Online {
            objects: 4,
            components: [Lungs, Breath, Alive, Dead, Stone],
            watchers: [Net => [partwise::Object, Lungs, Alive, Dead, Stone]],
        }
    }
    let [mut server, mut replica] = [(); 2].map(|()| ObjectManager::<Online>::new());
    let (mut replicator, mut map) = (partwise::Replicator::<Online, Net>::new(), HandleMap::new());
    let client = replicator.connect();
    let mut breaths = |server: &mut ObjectManager<Online>| {
        replicator.tick(server);
        let delta = to_string(&replicator.delta(client, server)).unwrap();
        replica.apply(&mut Deserializer::from_str(&delta), &mut map).unwrap();
        replicator.acknowledge(client, map.receipt());
        replica.count::<Breath>()
    };
    let [statue, corpse] = [(); 2].map(|()| server.create((Alive, Lungs)).unwrap());
    assert_eq!(breaths(&mut server), 2);
    server.remove_all::<Lungs>().unwrap();
    server.remove_all::<Breath>().unwrap();
    server.add(statue, Stone).unwrap();
    assert_eq!(breaths(&mut server), 1);
    server.remove::<Alive>(corpse).unwrap();
    assert_eq!(breaths(&mut server), 0);
}

#[test]
fn a_save_and_a_piece_are_not_taken_for_each_other() {
    let mut objects = Objects::new();
    let stone = objects.create(Stone).unwrap();
    let (save, piece) =
        (to_string(&objects).unwrap(), to_string(&objects.extract(&[stone])).unwrap());
    let error = objects.load_from(&mut Deserializer::from_str(&piece)).unwrap_err();
    assert!(error.to_string().contains("a piece and not a save"), "{error}");
    let error =
        objects.apply(&mut Deserializer::from_str(&save), &mut HandleMap::new()).unwrap_err();
    assert!(error.to_string().contains("a save and not a piece"), "{error}");
}
