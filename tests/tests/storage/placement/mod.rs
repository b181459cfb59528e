//! Which slot an object gets.

mod regions;
#[cfg(feature = "serde")]
mod saves;
mod sources;
mod state;

use serde::{Deserialize, Serialize};

use crate::game::*;

macro_rules! tags {
    ($($Tag:ident)*) => {$(
        #[component]
        #[derive(Clone, Default, Serialize, Deserialize)]
        struct $Tag {}
    )*};
}
tags!(Place Speed Hull Fuse Glow Loot Mind Song);

register_module! { trait Tags { components: [Place, Speed, Hull, Fuse, Glow, Loot, Mind, Song] } }

/// Declares registries of those types, each with its `objects`.
macro_rules! registries {
    ($($Name:ident: $objects:literal),*) => {$(
        register_components! { struct $Name { objects: $objects, include: [Tags] } }
    )*};
}
use registries;

registries!(Roomy: 40_000);

/// How many sets [`create`] has.
const SETS: usize = 4;

fn create<R: Tags>(objects: &mut ObjectManager<R>, set: usize) -> Option<Handle> {
    match set % SETS {
        0 => objects.create(Place {}).ok(),
        1 => objects.create((Place {}, Speed {})).ok(),
        2 => objects.create((Place {}, Speed {}, Hull {})).ok(),
        _ => objects.create(()).ok(),
    }
}

/// Creates objects of each set in turn.
fn create_in_turn<R: Tags>(objects: &mut ObjectManager<R>, count: usize) -> Vec<Handle> {
    (0..count).map(|set| create(objects, set).unwrap()).collect()
}

/// Creates and destroys waves of objects, and gives the handles that it got.
fn play<R: Tags>(objects: &mut ObjectManager<R>, seed: usize, waves: usize) -> Vec<Handle> {
    let mut made = Vec::new();
    for wave in 0..waves {
        let roll = |at| noise(seed, 8 * wave + at);
        let (count, set, stride) = (roll(0) % 400, roll(1), roll(2) % 2);
        made.extend((0..count).filter_map(|at| create(objects, set + at * stride)));
        let doomed = objects.handles().skip(roll(3) % (objects.len() + 1)).step_by(1 + roll(4) % 2);
        objects.destroy_many(&Vec::from_iter(doomed.take(roll(5) % 300)));
    }
    made
}

/// Checks that new objects get every slot that is vacant, and no other.
#[track_caller]
fn assert_fills_up<R: Tags>(objects: &mut ObjectManager<R>) {
    let room = R::OBJECTS - objects.len();
    assert_eq!((0..).map_while(|set| create(objects, set)).count(), room);
    assert!(objects.handles().map(Handle::index).eq(0..R::OBJECTS));
}
