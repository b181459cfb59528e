use partwise::prelude::*;

#[component]
struct Position;
// error: `Postion` | Position
#[component(requires(Postion))]
struct Velocity;

register_components! {
    struct Game { objects: 100, components: [Position, Velocity] }
}

fn main() {}
