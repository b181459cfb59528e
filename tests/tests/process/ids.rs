//! `new` passes over the ids of the managers that were loaded.

use partwise::prelude::*;
use serde::{Deserialize, Serialize};

#[component]
#[derive(Serialize, Deserialize)]
struct Marker;

register_components! { struct Game { objects: 1, components: [Marker] } }

/// How many ids `new` takes in turn.
const TURNS: usize = 3_839;

/// A new manager and its one object. Two such handles are equal if their managers' ids are.
fn fresh() -> (ObjectManager<Game>, Handle) {
    let mut objects = ObjectManager::new();
    let handle = objects.create(()).unwrap();
    (objects, handle)
}

fn comes_round_again(handle: Handle) -> bool {
    (0..TURNS).any(|_| fresh().0.contains(handle))
}

// One test, as its end leaves the process with no id to prefer.
#[test]
fn new_avoids_each_loaded_id_until_none_is_left() {
    type Reload = fn(&ObjectManager<Game>) -> ObjectManager<Game>;
    let loads: [Reload; 3] = [
        |saved| postcard::from_bytes(&postcard::to_allocvec(saved).unwrap()).unwrap(),
        |saved| serde_json::from_value(serde_json::to_value(saved).unwrap()).unwrap(),
        |saved| ObjectManager::load(serde_json::to_value(saved).unwrap()).unwrap(),
    ];
    let loaded = loads.map(|load| {
        let (saved, handle) = fresh();
        assert!(comes_round_again(handle), "an id that was never loaded is used again");
        assert!(load(&saved).contains(handle));
        handle
    });
    for handle in loaded {
        assert!(!comes_round_again(handle), "the manager is gone, but its handles may not be");
    }

    for _ in 0..TURNS {
        loads[0](&fresh().0);
    }
    let ((first, _), (_, of_second)) = (fresh(), fresh());
    assert!(!first.contains(of_second), "managers still take turns");
}
