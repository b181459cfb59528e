use partwise::prelude::*;
use partwise::{Object, Replicator};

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
    // error: `Screen` watches `Texture`, which can't go into a delta
    _ = Replicator::<Game, Screen>::new();
    // error: `Velocity` requires `Position`, which a replica would lack
    _ = Replicator::<Game, Net>::with_id(1);
}
