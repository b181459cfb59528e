use partwise::prelude::*;

#[component]
struct Position;
#[component]
struct Mass;
#[component(requires(Position, Mass))]
struct Velocity;

register_components! {
    struct Game {
        objects: 100,
        // error: `Velocity` requires `Mass` | add `Mass`
        components: [Position, Velocity],
    }
}

fn main() {}
