//! partwise in the varied game. It declares nothing but the capacities of its two rare types.

use partwise::Template;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;
use workloads::varied::{Holds, Seed, Store, Value, Variant};
use workloads::{Entry, Form, library, varied_bundle, walk};

use crate::no_registry;

type Id = Handle;

pub fn entry(variant: Variant, size: usize) -> Entry {
    match (variant, size) {
        (Variant::Commands | Variant::Templates, 100_000) => indirect::entry(variant, size),
        (Variant::Commands | Variant::Templates, _) => no_registry(size),
        (_, 1_000) => thousand::entry(variant, size),
        (_, 10_000) => ten_thousand::entry(variant, size),
        (_, 100_000) => hundred_thousand::entry(variant, size),
        (_, 1_000_000) => million::entry(variant, size),
        _ => no_registry(size),
    }
}

struct Partwise<R: Registry> {
    objects: ObjectManager<R>,
    variant: Variant,
}

impl<R: Registry> Store for Partwise<R> {
    type Id = Handle;
    const LIBRARY: &str = library::PARTWISE;
    const FORMS: &[Form] = &[Form::ForEach, Form::For];

    fn new(variant: Variant) -> Self {
        Self { objects: ObjectManager::new(), variant }
    }

    #[inline(never)]
    fn create_empty(&mut self, count: usize, ids: &mut Vec<Handle>) {
        ids.extend((0..count).map(|_| self.objects.create(()).expect("there is room")));
    }

    #[inline(never)]
    fn destroy(&mut self, ids: &[Handle]) {
        self.objects.destroy_many(ids);
    }
}

impl<T: Value + Component, R: Has<T>> Holds<T> for Partwise<R> {
    #[inline(never)]
    fn add(&mut self, values: impl Iterator<Item = (Handle, T)>) {
        for (id, value) in values {
            self.objects.add(id, value).expect("there is room");
        }
    }

    #[inline(never)]
    fn remove(&mut self, ids: &[Handle]) {
        for &id in ids {
            let _ = self.objects.remove::<T>(id);
        }
    }

    fn read(&self, id: Handle) -> Option<T> {
        self.objects.get::<T>(id).copied()
    }
}

macro_rules! component {
    ($class:ident $Name:ident $declaration:item) => {
        #[derive(Component, Serialize, Deserialize)]
        $declaration
    };
}

workloads::varied_components!();

macro_rules! create_directly {
    ($Store:ty, $own:tt $standard:tt) => {
        Box::new(|store, seeds, ids| {
            let make = |&seed, id| {
                ids.push(id);
                varied_bundle!(seed, $own $standard)
            };
            store.objects.create_many(seeds, make).expect("there is room");
        })
    };
}

/// Queues each object, or spawns a template of the standard values with the object's own.
macro_rules! create_indirectly {
    ($Store:ty, $own:tt [$($Standard:ident),*]) => {{
        let template = template(json!({
            $(stringify!($Standard): $Standard::from_seed(Seed::STANDARD)),*
        }));
        Box::new(move |store, seeds, ids| {
            if store.variant == Variant::Templates {
                let spawn = |&seed| store.objects.spawn_with(&template, varied_bundle!(seed, $own []));
                return ids.extend(seeds.iter().map(spawn).map(|id| id.expect("there is room")));
            }
            store.objects.run(|mut commands: Commands<Game>| {
                let queue = |&seed| commands.create(varied_bundle!(seed, $own [$($Standard),*]));
                ids.extend(seeds.iter().map(queue).map(|id| id.expect("there is room")));
            });
        })
    }};
}

fn template(components: serde_json::Value) -> Template<indirect::Game> {
    let text = json!({ "Kind": { "components": components } }).to_string();
    let templates =
        Templates::parse([("kind.json", text.as_str())]).expect("the template is right");
    templates.get("Kind").expect("it is there")
}

macro_rules! system {
    ($Store:ty, $store:ident, $lists:ident, [$($id:ident: $Id:ty)?] [$($w:ident: $W:ident),*]
        [$($r:ident: $R:ident),*] [$($With:ident),*] [$($Without:ident),*] [] $rule:block
    ) => {
        Box::new(|store, $lists, form| {
            let query = store.objects.query_mut::<($($Id,)? $(&mut $W,)* $(&$R,)*)>();
            let query = query$(.with::<$With>())*$(.without::<$Without>())*;
            walk!(form, query, |($($id,)? $($w,)* $($r,)*)| $rule);
        })
    };
    ($Store:ty, $store:ident, $lists:ident, [] [$($w:ident: $W:ident),*] [$($r:ident: $R:ident),*]
        [] [] [$find:ident: $Found:ident] $rule:block
    ) => {
        Box::new(|store, $lists, form| {
            store.objects.run(|query: Query<Game, ($(&mut $W,)* $(&$R,)*)>, others: Query<Game, &$Found>| {
                let $find = |id| others.get(id).copied();
                walk!(form, query, |($($w,)* $($r,)*)| $rule);
            });
        })
    };
}

macro_rules! game {
    ($module:ident, objects: $objects:literal, rare: $rare:literal, $create:ident) => {
        mod $module {
            use super::$create as create;
            use super::*;

            register_components! {
                pub(super) struct Game {
                    objects: $objects,
                    components: [
                        Position, Velocity, Heading, Spin, Transform, Bounds, Sprite, Animation,
                        Lifetime, Health, Mana, Target, Patient, Brain, Loot, Weapon, Armor, Shield,
                        Enemy, Falling, Burning, Poisoned, Frozen, Light = $rare, Inventory = $rare,
                    ],
                }
            }

            workloads::varied_game!(Partwise<Game>);
        }
    };
}
use {create_directly, create_indirectly};

// In the small world of many shapes no type is rare.
game!(thousand, objects: 1_000, rare: 1_000, create_directly);
game!(ten_thousand, objects: 10_000, rare: 400, create_directly);
game!(hundred_thousand, objects: 100_000, rare: 4_000, create_directly);
game!(million, objects: 1_000_000, rare: 40_000, create_directly);
game!(indirect, objects: 100_000, rare: 4_000, create_indirectly);
