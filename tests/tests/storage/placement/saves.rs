//! Placement in a save, and saves whose placement doesn't fit.

use partwise_tests::model::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::state::assert_copies_go_on_alike;
use super::*;

registries!(Tight: 1_500, Medium: 5_000);

fn carry<T: DeserializeOwned>(objects: &impl Serialize) -> T {
    postcard::from_bytes(&postcard::to_allocvec(objects).unwrap()).unwrap()
}

#[test]
fn a_loaded_manager_hands_out_the_same_handles() {
    assert_copies_go_on_alike::<Roomy>(carry);
    assert_copies_go_on_alike::<Tight>(carry);
}

#[test]
fn so_does_one_that_was_loaded_in_place() {
    assert_copies_go_on_alike::<Medium>(|objects| {
        let mut other = ObjectManager::<Medium>::new();
        play(&mut other, 99, 6);
        other.load_from(serde_json::to_value(objects).unwrap()).unwrap();
        other
    });
}

#[test]
fn sets_keep_their_regions_when_the_list_changes() {
    register_components! {
        struct Reordered { objects: 40_000, components: [Song, Direct, Hull, #[packed] Speed, Place] }
    }
    let mut objects = ObjectManager::<Roomy>::new();
    create_in_turn(&mut objects, 3_000);
    let mut save = serde_json::to_value(&objects).unwrap();
    save["pools"].as_object_mut().unwrap().retain(|_, pool| pool["owners"] != "");
    let mut loaded: ObjectManager<Reordered> = serde_json::from_value(save).unwrap();
    for _ in 0..500 {
        assert_eq!(loaded.create((Place {}, Speed {})).ok(), create(&mut objects, 1));
        assert_eq!(loaded.create(Place {}).ok(), create(&mut objects, 0));
    }
}

#[test]
fn a_save_loads_into_a_larger_manager_and_into_a_smaller_one_that_reaches_its_slots() {
    registries!(Larger: 9_000, Smaller: 3_001);
    let mut objects = ObjectManager::<Medium>::new();
    assert_fills_up(&mut objects);
    assert_fills_up(&mut carry::<ObjectManager<Larger>>(&objects));

    let gone = objects.handles().filter(|it| it.index() > 3_001 || it.index().is_multiple_of(3));
    objects.destroy_many(&Vec::from_iter(gone));
    let refusal = ObjectManager::<Smaller>::load(serde_json::to_value(&objects).unwrap());
    assert!(refusal.unwrap_err().to_string().contains("`objects` of 3001 doesn't reach"));

    objects.destroy(objects.handles().last().unwrap());
    let mut smaller: ObjectManager<Smaller> = carry(&objects);
    assert!(smaller.handles().eq(objects.handles()));
    assert_fills_up(&mut smaller);
    play(&mut smaller, 1, 10);
    smaller.clear();
    assert_fills_up(&mut smaller);
}

/// A save with holes, whose slots reach into a second block.
fn played() -> Value {
    let mut objects = ObjectManager::<Medium>::new();
    create_in_turn(&mut objects, 4_400);
    objects.destroy_many(&Vec::from_iter(objects.handles().skip(500).take(3_000)));
    play(&mut objects, 1, 4);
    serde_json::to_value(&objects).unwrap()
}

/// Loads a save, and checks that the manager has its objects and works.
fn assert_harmless(save: &Value) {
    let mut objects: ObjectManager<Medium> = serde_json::from_value(save.clone()).unwrap();
    assert_eq!(serde_json::to_value(&objects).unwrap()["pools"], save["pools"]);
    let mut again: ObjectManager<Medium> = carry(&objects);
    assert_eq!(play(&mut again, 2, 3), play(&mut objects, 2, 3));
    assert_fills_up(&mut objects);
    objects.clear();
    assert!(create_in_turn(&mut objects, 256).into_iter().map(Handle::index).eq(0..256));
}

#[test]
fn a_placement_of_absurd_numbers_is_dropped() {
    let mut save = played();
    for [sizes, holders, sets] in [
        ["", "", ""],
        ["0 5", "1 1", "31*4096"],
        ["1000000000*1000000000", "1*1000000000", "33*1000000000"],
        ["1*1000000000", "0*1000000000", "32"],
        ["1*79", "2-80", "34-200"],
        ["63 2 64", "2 2 1000000000", "34 34 1000000000"],
    ] {
        save["placement"] = json!({ "sizes": sizes, "holders": holders, "sets": sets });
        assert_harmless(&save);
    }
}

#[test]
fn any_regions_and_holders_do_no_harm() {
    let save = played();
    let size = prop_oneof![4 => 1..4_usize, 1 => 0..70_usize];
    proptest!(seeded(24), |(regions in vec((size, 0..8_usize), 0..60))| {
        let text = |numbers: Vec<usize>| Vec::from_iter(numbers.iter().map(usize::to_string)).join(" ");
        let (sizes, holders) = regions.into_iter().unzip();
        let mut save = save.clone();
        save["placement"]["sizes"] = text(sizes).into();
        save["placement"]["holders"] = text(holders).into();
        assert_harmless(&save);
    });
}

#[test]
fn a_large_save_of_an_older_format_loads_whole() {
    for format in [1, 2] {
        // Its pools and its vacant slots are in the orders that those formats could have.
        let mut save = json!({
            "format": format, "manager": 3, "resources": {},
            "objects": {
                "generations": "1*5000", "free": "4200-4100 7", "spent": "",
                "children": "", "parents": "", "disallowed": "",
            },
            "pools": { "Direct": {
                "owners": "4999-4201 8-4099", "disallowed": "", "lifecycle": null,
                "values": Vec::from_iter((4_201..5_000).rev().chain(8..4_100)),
            } },
        });
        if format == 2 {
            save["version"] = json!(0);
            (save["lookups"], save["watchers"]) = (json!({}), json!({}));
        }
        let mut objects: Objects = serde_json::from_value(save).unwrap();
        assert!(numbers(objects.all::<Direct>()).into_iter().eq((8..4_100).chain(4_201..5_000)));
        assert!(
            objects.query::<(Handle, &Direct)>().iter().all(|(it, value)| it.index() == value.0)
        );
        assert_eq!(objects.create(()).unwrap().index(), 7);
        assert_eq!(fill(&mut objects).len(), Game::OBJECTS);
    }
}
