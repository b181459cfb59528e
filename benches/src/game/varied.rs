//! The registries of the varied game.

use partwise::Template;
use serde_json::json;
use workloads::game::Seed;

use super::*;

pub fn sized(variant: Variant, size: usize) -> Entry {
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

workloads::varied_components!();

macro_rules! game {
    ($module:ident, objects: $objects:literal, rare: $rare:literal) => {
        mod $module {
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

// In the small world of many shapes no type is rare.
game!(thousand, objects: 1_000, rare: 1_000);
game!(ten_thousand, objects: 10_000, rare: 400);
game!(hundred_thousand, objects: 100_000, rare: 4_000);
game!(million, objects: 1_000_000, rare: 40_000);

/// Takes the place of the direct `create!` from here on. It queues each object, or spawns a
/// template of the standard values with the object's own.
macro_rules! create {
    ($Store:ty, $own:tt [$($Standard:ident),*]) => {{
        let template = template(json!({
            $(stringify!($Standard): $Standard::from_seed(Seed::STANDARD)),*
        }));
        Box::new(move |store, seeds, ids| {
            if store.variant == Variant::Templates {
                let spawn = |&seed| {
                    store.objects.spawn_with(&template, game_bundle!(seed, $own []))
                        .expect("there is room")
                };
                return ids.extend(seeds.iter().map(spawn));
            }
            store.objects.run(|mut commands: Commands<Game>| {
                let queue = |&seed| {
                    commands.create(game_bundle!(seed, $own [$($Standard),*]))
                        .expect("there is room")
                };
                ids.extend(seeds.iter().map(queue));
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

game!(indirect, objects: 100_000, rare: 4_000);
