//! Which object a handle means, among managers of one id and after rollbacks.

use std::collections::BTreeMap;

use partwise::prelude::*;
use partwise::{Change, Error, HandleMap, Name, Object};
use serde::{Deserialize, Serialize};

use crate::game::Net;
use crate::sending::{Feed, apply, bytes};

#[derive(Component, Clone, Serialize, Deserialize)]
struct Opens(Handle);
#[derive(Component, Clone, Serialize, Deserialize)]
struct DamageBy(BTreeMap<Handle, u32>);
struct Screen;

register_components! {
    struct Game {
        objects: 16,
        components: [Name, Opens, DamageBy],
        watchers: [#[external] Screen => [Object, Name], Net => [Object, DamageBy]],
    }
}

type Objects = ObjectManager<Game>;

fn named(objects: &mut Objects, name: &str) -> Handle {
    objects.create(Name::new(name)).unwrap()
}

fn names(objects: &Objects) -> Vec<String> {
    objects.all::<Name>().iter().map(ToString::to_string).collect()
}

/// The name of what an object opens.
fn opened(objects: &Objects, lever: &str) -> Option<String> {
    let gate = objects.get::<Opens>(objects.find_named(lever).unwrap()).unwrap().0;
    objects.get::<Name>(gate).map(ToString::to_string)
}

fn reload(objects: &mut Objects, save: &[u8]) {
    objects.load_from(&mut postcard::Deserializer::from_bytes(save)).unwrap();
}

/// A manager with the id 1 and an origin of its own, as in another run of a program.
fn of_run(run: u32) -> Objects {
    let mut save = serde_json::to_value(Objects::with_id(1)).unwrap();
    save["provenance"]["origin"] = serde_json::json!([run, u32::MAX]);
    serde_json::from_value(save).unwrap()
}

/// The pieces of a lever and of its gate.
fn chunks(mut objects: Objects, place: &str) -> [Vec<u8>; 2] {
    let gate = named(&mut objects, &format!("{place} gate"));
    let lever = objects.create((Name::new(place), Opens(gate))).unwrap();
    [lever, gate].map(|root| bytes(objects.extract(&[root])))
}

#[test]
fn a_streamed_lever_opens_its_gate_even_between_managers_of_one_id() {
    let [lever, gate] = chunks(Objects::with_id(1), "castle");
    for mut objects in [Objects::with_id(1), Objects::with_id(2), of_run(1)] {
        let (player, map) = (named(&mut objects, "player"), &mut HandleMap::new());
        objects.create((Name::new("bell"), Opens(player))).unwrap();
        objects.destroy(player);
        apply(&mut objects, &lever, map).unwrap();
        objects.remap(map);
        assert_eq!(opened(&objects, "castle"), None);
        apply(&mut objects, &gate, map).unwrap();
        objects.remap(map);
        assert_eq!(opened(&objects, "castle").unwrap(), "castle gate");
        assert_eq!(opened(&objects, "bell"), None);
    }
}

#[test]
fn sources_of_one_id_need_a_map_each_and_then_stay_apart() {
    let [castle, forest] = [(1, "castle"), (2, "forest")].map(|(run, it)| chunks(of_run(run), it));
    for mut objects in [of_run(3), Objects::new()] {
        let [first, second] = &mut [HandleMap::new(), HandleMap::new()];
        apply(&mut objects, &castle[0], first).unwrap();
        let refusal = apply(&mut objects, &forest[0], first).unwrap_err().to_string();
        assert!(refusal.contains("a `HandleMap` for each source") && objects.len() == 1);

        // A save remembers whose the foreign handles are.
        let save = postcard::to_allocvec(&objects).unwrap();
        reload(&mut objects, &save);
        forest.iter().for_each(|chunk| apply(&mut objects, chunk, second).unwrap());
        objects.remap(second);
        assert_eq!(opened(&objects, "castle"), None);
        apply(&mut objects, &castle[1], first).unwrap();
        objects.remap(first);
        assert_eq!(opened(&objects, "castle").unwrap(), "castle gate");
        assert_eq!(opened(&objects, "forest").unwrap(), "forest gate");
    }
}

#[test]
fn a_transfer_from_another_origin_is_refused_too() {
    let (mut town, mut map) = (Objects::new(), HandleMap::new());
    let outcomes = [1, 2].map(|run| {
        let mut cave = of_run(run);
        let hero = named(&mut cave, "hero");
        (cave.transfer(hero, &mut town, &mut map), cave.len())
    });
    assert!(matches!(outcomes, [(Ok(_), 0), (Err(Error::OtherOrigin { id: 1, .. }), 1)]));
}

#[test]
fn keeping_keeps_only_the_handles_of_the_managers_own_origin() {
    let mut home = of_run(1);
    let gate = named(&mut home, "gate");
    let lever = home.create((Name::new("castle"), Opens(gate))).unwrap();
    let (lever, _) = (bytes(home.extract(&[lever])), home.destroy(lever));
    let saved = postcard::from_bytes(&postcard::to_allocvec(&home).unwrap()).unwrap();
    for (mut objects, is_home) in [(home.clone(), true), (saved, true), (of_run(2), false)] {
        named(&mut objects, "first");
        apply(&mut objects, &lever, &mut HandleMap::keeping()).unwrap();
        assert_eq!(opened(&objects, "castle").is_some(), is_home);
    }
}

#[test]
#[cfg(not(any(miri, target_family = "wasm")))]
fn each_run_of_a_program_has_another_origin() {
    const NAME: &str = "identity::each_run_of_a_program_has_another_origin";
    if std::env::var_os("WRITE_A_PIECE").is_some() {
        let mut objects = Objects::new();
        let root = named(&mut objects, "castle");
        return println!("\n{}", serde_json::to_string(&objects.extract(&[root])).unwrap());
    }
    let (mut objects, mut map) = (Objects::new(), HandleMap::new());
    let outcomes = [(); 2].map(|()| {
        let mut run = std::process::Command::new(std::env::current_exe().unwrap());
        let output = run.args(["--exact", NAME, "--nocapture"]).env("WRITE_A_PIECE", "").output();
        let output = String::from_utf8(output.unwrap().stdout).unwrap();
        let piece = output.lines().find(|line| line.starts_with('{')).unwrap();
        objects.apply(&mut serde_json::Deserializer::from_str(piece), &mut map).is_ok()
    });
    assert_eq!(outcomes, [true, false]);
}

#[test]
fn a_replica_keeps_the_entries_of_dead_attackers() {
    for mut client in [Objects::with_id(1), Objects::new()] {
        let (mut server, map) = (Objects::with_id(1), &mut HandleMap::new());
        let heroes = [(); 3].map(|()| server.create(()).unwrap());
        server.create(DamageBy(heroes.into_iter().zip([10, 20, 30]).collect())).unwrap();
        server.destroy_many(&heroes[..2]);
        apply(&mut client, &Feed::new().delta(&mut server), map).unwrap();
        let entries = &client.all::<DamageBy>()[0].0;
        assert_eq!(entries.values().sum::<u32>(), 60);
        assert!(entries.iter().all(|(&hero, &damage)| client.contains(hero) == (damage == 30)));
    }
}

#[test]
fn after_a_rollback_or_a_load_a_map_spares_the_object_that_has_taken_a_handle() {
    let [_, gate] = chunks(Objects::new(), "castle");
    for (is_load, is_saved_again) in [(false, false), (true, false), (false, true), (true, true)] {
        let (mut objects, map) = (Objects::new(), &mut HandleMap::new());
        let (snapshot, save) = (objects.clone(), postcard::to_allocvec(&objects).unwrap());
        apply(&mut objects, &gate, map).unwrap();
        if is_load {
            reload(&mut objects, &save)
        } else {
            objects.clone_from(&snapshot)
        }
        let bullet = named(&mut objects, "bullet");
        assert!(map.original_of(bullet).is_some());
        if is_saved_again {
            let save = postcard::to_allocvec(&objects).unwrap();
            reload(&mut objects, &save);
        }
        apply(&mut objects, &gate, map).unwrap();
        assert_eq!(names(&objects), ["bullet", "castle gate"]);
    }
}

#[test]
fn nor_does_it_take_what_another_map_made_of_the_same_piece() {
    let ([_, gate], mut objects) = (chunks(Objects::new(), "castle"), Objects::new());
    let (snapshot, [first, second]) = (objects.clone(), &mut [HandleMap::new(), HandleMap::new()]);
    apply(&mut objects, &gate, first).unwrap();
    objects.clone_from(&snapshot);
    apply(&mut objects, &gate, second).unwrap();
    apply(&mut objects, &gate, first).unwrap();
    assert_eq!(objects.len(), 2);
}

#[test]
fn a_map_still_knows_the_objects_that_outlive_a_rollback_or_a_load() {
    let ([lever, gate], mut objects) = (chunks(Objects::new(), "castle"), Objects::new());
    let map = &mut HandleMap::new();
    apply(&mut objects, &gate, map).unwrap();
    let (snapshot, old_map) = (objects.clone(), map.clone());
    let save = postcard::to_allocvec(&objects).unwrap();
    for round in 0..6 {
        if round % 2 == 0 {
            objects.clone_from(&snapshot)
        } else {
            reload(&mut objects, &save)
        }
        if round >= 4 {
            map.clone_from(&old_map);
        }
        [&lever, &gate, &lever].iter().for_each(|it| apply(&mut objects, it, map).unwrap());
        assert_eq!(opened(&objects, "castle").unwrap(), "castle gate");
        assert_eq!(objects.len(), 2);
    }
}

#[test]
fn an_inserted_entry_is_followed_until_a_rollback_takes_its_object() {
    let (mut cave, mut town, mut map) = (Objects::new(), Objects::new(), HandleMap::new());
    let (snapshot, king) = (town.clone(), named(&mut cave, "king"));
    let own_king = named(&mut town, "king");
    map.insert(king, own_king);
    let mut send = |town: &mut Objects| {
        let envoy = cave.create((Name::new("envoy"), Opens(king))).unwrap();
        cave.transfer(envoy, town, &mut map).unwrap();
        opened(town, "envoy")
    };
    assert_eq!(send(&mut town).unwrap(), "king");
    town.clone_from(&snapshot);
    assert_eq!((named(&mut town, "jester"), send(&mut town)), (own_king, None));
}

#[test]
fn a_handle_that_the_source_issues_again_is_not_taken_for_the_earlier_object() {
    let (mut source, mut objects) = (Objects::new(), Objects::new());
    let (snapshot, map) = (source.clone(), &mut HandleMap::new());
    for name in ["bullet", "enemy"] {
        source.clone_from(&snapshot);
        let it = named(&mut source, name);
        apply(&mut objects, &bytes(source.extract(&[it])), map).unwrap();
    }
    assert_eq!(names(&objects), ["bullet", "enemy"]);

    source.clone_from(&snapshot);
    let gate = named(&mut source, "gate");
    let lever = source.create((Name::new("lever"), Opens(gate))).unwrap();
    source.transfer(lever, &mut objects, map).unwrap();
    objects.remap(map);
    assert_eq!(opened(&objects, "lever"), None);
}

#[test]
fn nor_is_it_where_a_piece_points_to_it_whichever_of_the_two_arrives_first() {
    let mut source = Objects::new();
    let snapshot = source.clone();
    let timelines = ["castle", "forest"].map(|place| {
        source.clone_from(&snapshot);
        let gate = named(&mut source, &format!("{place} gate"));
        let lever = source.create_child(gate, (Name::new(place), Opens(gate))).unwrap();
        [lever, gate].map(|root| {
            let piece = bytes(source.extract(&[root]));
            source.destroy(lever);
            piece
        })
    });
    let [[castle, _], [_, forest_gate]] = &timelines;
    for pieces in [[castle, forest_gate], [forest_gate, castle]] {
        let (mut objects, map) = (Objects::new(), &mut HandleMap::new());
        pieces.iter().for_each(|piece| apply(&mut objects, piece, map).unwrap());
        objects.remap(map);
        assert_eq!(opened(&objects, "castle"), None);
        assert_eq!(objects.tree().parent(objects.find_named("castle").unwrap()), None);
    }

    // The source is now in the forest's timeline.
    apply(&mut source, castle, &mut HandleMap::keeping()).unwrap();
    assert_eq!(opened(&source, "castle"), None);
}

#[test]
fn a_traveller_that_returns_finds_its_home_unless_that_handle_names_another() {
    let fresh: fn() -> Objects = Objects::new;
    let cases = [
        (fresh, HandleMap::new(), false, Some("home")),
        (fresh, HandleMap::new(), true, None),
        (|| Objects::with_id(1), HandleMap::keeping(), false, Some("home")),
        (|| Objects::with_id(1), HandleMap::new(), false, None),
    ];
    for (new, mut back, rolls_back, expected) in cases {
        let (mut town, mut cave) = (new(), Objects::new());
        let snapshot = town.clone();
        let home = named(&mut town, "home");
        let hero = town.create((Name::new("hero"), Opens(home))).unwrap();
        let hero = town.transfer(hero, &mut cave, &mut HandleMap::new()).unwrap();
        if rolls_back {
            town.clone_from(&snapshot);
            assert_eq!(named(&mut town, "jail"), home);
        }
        cave.transfer(hero, &mut town, &mut back).unwrap();
        assert_eq!(opened(&town, "hero").as_deref(), expected);
    }
}

#[test]
fn nor_does_it_find_one_in_another_manager_of_that_id() {
    let (mut town, mut cave, mut city) = (of_run(1), Objects::new(), of_run(2));
    let [home, _] = [&mut town, &mut city].map(|it| named(it, "home"));
    let hero = town.create((Name::new("hero"), Opens(home))).unwrap();
    let hero = town.transfer(hero, &mut cave, &mut HandleMap::new()).unwrap();
    cave.transfer(hero, &mut city, &mut HandleMap::keeping()).unwrap();
    assert_eq!(opened(&city, "hero"), None);
}

#[test]
fn an_editor_that_reloads_its_level_goes_on_updating_the_same_objects() {
    let reopened =
        |it: &Objects| postcard::from_bytes(&postcard::to_allocvec(it).unwrap()).unwrap();
    let mut editor: Objects = reopened(&Objects::new());
    let gate = named(&mut editor, "gate");
    let lever = editor.create((Name::new("lever"), Opens(gate))).unwrap();
    let (mut game, map) = (Objects::new(), &mut HandleMap::new());
    for root in [lever, gate, gate, lever] {
        apply(&mut game, &bytes(editor.extract(&[root])), map).unwrap();
        game.remap(map);
        assert_eq!(opened(&game, "lever").is_some(), game.len() == 2);
        editor = reopened(&editor);
    }
    assert_eq!(names(&game), ["lever", "gate"]);
}

#[test]
fn an_external_watcher_hears_of_a_removal_and_an_addition_where_a_handle_names_another() {
    use Change::{Added, Changed, Removed};

    let mut confirmed = Objects::new();
    let hero = named(&mut confirmed, "hero");
    let mut predicted = confirmed.clone();
    let shared = named(&mut predicted, "bullet");
    assert_eq!(named(&mut confirmed, "enemy"), shared);
    predicted.catch_up::<Screen>();
    // A second rollback before the watcher has looked hides nothing.
    (0..2).for_each(|_| predicted.clone_from(&confirmed));
    let expected = [Removed(shared), Changed(hero), Added(shared)];
    assert_eq!(Vec::from_iter(predicted.changes::<Screen, Name>()), expected);
    assert_eq!(Vec::from_iter(predicted.changes::<Screen, Object>()), expected);

    let shared = named(&mut predicted, "bullet");
    assert_eq!(named(&mut confirmed, "enemy"), shared);
    predicted.catch_up::<Screen>();
    reload(&mut predicted, &postcard::to_allocvec(&confirmed).unwrap());
    let heard = predicted.changes::<Screen, Name>();
    let enemy = confirmed.find_named("enemy").unwrap();
    assert!(heard.eq([Removed(shared), Changed(hero), Changed(enemy), Added(shared)]));
}

#[test]
fn so_it_does_after_loading_another_run_or_a_sibling_of_an_earlier_save() {
    let save = |mut objects: Objects, name| {
        (named(&mut objects, name), postcard::to_allocvec(&objects).unwrap())
    };
    let mut objects = of_run(1);
    named(&mut objects, "menu");
    for (shared, save) in [save(of_run(2), "bullet"), save(of_run(2), "enemy")] {
        objects.catch_up::<Screen>();
        reload(&mut objects, &save);
        assert!(
            objects.changes::<Screen, Name>().eq([Change::Removed(shared), Change::Added(shared)])
        );
    }
}
