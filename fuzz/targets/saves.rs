//! Any bytes are refused as a save, or give a manager that is consistent and can play on.
#![no_main]

#[allow(dead_code)]
#[path = "../../tests/tests/saves/game.rs"]
mod game;

use game::*;
use libfuzzer_sys::fuzz_target;

fn check(objects: &Objects) {
    let tree = objects.tree();
    let reached: usize = tree.roots().map(|root| 1 + tree.descendants(root).count()).sum();
    assert_eq!((reached, objects.handles().count()), (objects.len(), objects.len()));
    let runs = objects.query::<(&Position, &Velocity)>().including_stopped().slices();
    assert_eq!(runs.map(|run| run.0.len()).sum::<usize>(), objects.count::<Velocity>());

    let loaded = postcard::from_bytes(&postcard::to_allocvec(objects).unwrap()).unwrap();
    assert_eq!(describe(&loaded), describe(objects));
}

fn play(mut objects: Objects) {
    check(&objects);
    despite_trips(|| objects.update(0.5));
    for (rank, handle) in objects.handles().take(12).collect::<Vec<_>>().into_iter().enumerate() {
        despite_trips(|| match rank % 4 {
            0 => objects.duplicate(handle).is_ok(),
            1 => objects.set_allowed(handle, !objects.tree().is_allowed(handle)).is_ok(),
            2 => objects.add_all(handle, (at(1.0), Velocity(1), Crown)).is_ok(),
            _ => objects.destroy(handle),
        });
    }
    check(&objects);

    let before = objects.len();
    let made = std::iter::from_fn(|| objects.create(()).ok()).count();
    assert_eq!(objects.handles().count(), before + made, "a slot was handed out twice");
    despite_trips(|| objects.clear());
}

fuzz_target!(|bytes: &[u8]| {
    let loaded = [serde_json::from_slice(bytes).ok(), postcard::from_bytes(bytes).ok()];
    loaded.into_iter().flatten().for_each(play);
});
