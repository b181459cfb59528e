//! Saves of format version 1. They must load for ever, so never write these files again.

use std::collections::BTreeSet;

use partwise::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::formats::Format;
use crate::game::*;

const JSON: &str = include_str!("fixtures/version-1.json");
const RON: &str = include_str!("fixtures/version-1.ron");
const POSTCARD: &[u8] = include_bytes!("fixtures/version-1.postcard");

fn fixtures() -> [Objects; 3] {
    [(Format::Json, JSON.as_bytes()), (Format::Ron, RON.as_bytes()), (Format::Postcard, POSTCARD)]
        .map(|(format, bytes)| format.load(bytes).unwrap())
}

fn names(handles: impl Iterator<Item = Handle>) -> String {
    handles.map(|handle| handle.to_string()).collect::<Vec<_>>().join(" ")
}

/// What a manager holds, in whatever order its pools are.
fn facts(objects: &Objects) -> BTreeSet<String> {
    describe(objects).lines().map(String::from).collect()
}

#[test]
fn the_fixtures_hold_the_objects_that_were_saved() {
    for mut objects in fixtures() {
        assert_eq!(facts(&objects), facts(&scene()));
        let king = objects.find_named("Þór 王").unwrap();
        assert_eq!(names(objects.tree().descendants(king)), "4v1 3v1 6v1 11v1");
        assert_eq!(names(objects.owners::<Position>()), "4v1 3v1 2v1 1v1 5v1 6v1");
        assert_eq!(objects.all::<Velocity>(), [Velocity(3), Velocity(-4)]);
        assert_eq!(objects.run(|dt: Dt| dt.0), 0.25);
    }
}

#[test]
fn the_fixtures_hand_out_the_lowest_free_slots_and_never_the_spent_one() {
    for mut objects in fixtures() {
        let made: Vec<_> = std::iter::from_fn(|| objects.create(()).ok()).collect();
        assert_eq!(names(made[..4].iter().copied()), "7v2 8v2 9v2 12v1");
        assert_eq!(objects.len(), Game::OBJECTS - 1);
    }
}

#[test]
fn the_fixtures_go_on_with_each_lifecycle_where_it_stood() {
    for mut objects in fixtures() {
        take_log(&mut objects);
        let king = objects.find_named("Þór 王").unwrap();
        let sleeper = objects.tree().children(king).last().unwrap();
        objects.update(1.0);
        objects.set_component_allowed::<Actor>(king, true).unwrap();
        objects.set_allowed(sleeper, true).unwrap();
        objects.clear();
        assert_eq!(
            take_log(&mut objects).join(", "),
            "Update 3v1, Resume 2v1, Assemble 11v1, Resume 11v1, \
             Suspend 11v1, Suspend 3v1, Suspend 2v1, \
             Disassemble 11v1, Disassemble 3v1, Disassemble 2v1"
        );
    }
}

#[test]
fn the_save_in_the_manual_loads_and_is_written_again_as_shown() {
    #[derive(Component, Serialize, Deserialize)]
    struct Health(u32);
    #[derive(Component, Serialize, Deserialize)]
    struct Hunter {
        prey: Handle,
    }
    impl Behaviour<Hunt> for Hunter {}
    #[derive(Default, Serialize, Deserialize)]
    struct Score(u32);
    register_components! {
        struct Hunt { objects: 9, components: [Health, Hunter], resources: [Score] }
    }

    let page = include_str!("../../../docs/saves.md");
    let shown = page.split("```").find_map(|block| block.strip_prefix("json")).unwrap();
    let objects: ObjectManager<Hunt> = serde_json::from_str(shown).unwrap();
    assert_eq!(objects.get::<Health>(objects.all::<Hunter>()[0].prey).unwrap().0, 7);
    let written: Value = serde_json::from_slice(&Format::Json.save(&objects)).unwrap();
    assert_eq!(written, serde_json::from_str::<Value>(shown).unwrap());
}
