//! Any bytes are refused as a piece and leave no trace, or leave a manager that is consistent.
#![no_main]

#[allow(dead_code)]
#[path = "../../tests/tests/pieces/game.rs"]
mod game;

use game::*;
use libfuzzer_sys::fuzz_target;
use partwise::{HandleMap, LoadError};

/// Applied first, so that the bytes can name objects that the map knows.
const KNOWN: &[u8] = include_bytes!("../../tests/tests/pieces/fixtures/piece-1.postcard");

fn attempt(apply: impl Fn(&mut Objects, &mut HandleMap) -> Result<(), LoadError>) {
    for mut map in [HandleMap::new(), HandleMap::keeping()] {
        let mut objects = Objects::with_id(3);
        objects.apply(&mut postcard::Deserializer::from_bytes(KNOWN), &mut map).unwrap();
        tank(&mut objects);
        let state = |objects: &Objects, map: &HandleMap| {
            (postcard::to_allocvec(objects).unwrap(), format!("{map:?}"))
        };
        let before = state(&objects, &map);
        let outcome = apply(&mut objects, &mut map);
        let after = state(&objects, &map);
        assert!(outcome.is_ok() || after == before);
        // Loading checks the tree, the pools, the lookups, the watchers and `requires`.
        postcard::from_bytes::<Objects>(&after.0).unwrap();
        assert!(objects.all::<Target>().iter().all(|link| objects.contains(link.0)));
        objects.clear();
    }
}

fuzz_target!(|bytes: &[u8]| {
    attempt(|objects, map| objects.apply(&mut postcard::Deserializer::from_bytes(bytes), map));
    attempt(|objects, map| objects.apply(&mut serde_json::Deserializer::from_slice(bytes), map));
});
