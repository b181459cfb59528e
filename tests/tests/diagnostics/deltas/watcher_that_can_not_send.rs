use partwise::Object;
use partwise::prelude::*;

#[component]
struct Texture;
#[derive(Component, serde::Serialize)]
struct Position;
#[derive(Component, serde::Serialize)]
#[component(requires(Position))]
struct Velocity;

struct Screen;
struct Net;

register_components! {
    struct Game {
        objects: 100,
        components: [Texture, Position, Velocity],
        watchers: [Screen => [Object, Texture], Net => [Object, Velocity]],
    }
}

fn main() {
    let objects = ObjectManager::<Game>::new();
    // error: `Screen` watches `Texture`, which can't go into a delta
    _ = objects.delta::<Screen>();
    // error: `Velocity` requires `Position`, which a replica would lack
    _ = objects.full_delta::<Net>();
}
