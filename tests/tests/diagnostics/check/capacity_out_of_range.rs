use partwise::prelude::*;

// error: `Position` has a capacity of 0
#[component(capacity = 0)]
struct Position;
#[component]
struct Velocity;
#[component]
struct Health;
#[component(capacity = N)]
struct Slots<const N: usize>;

const ENEMIES: usize = 60;

register_components! {
    struct Game {
        objects: 100,
        // error: `default_capacity` is 500, but `objects` is only 100
        default_capacity: 500,
        components: [
            Position,
            // error: `Velocity` has a capacity of 0
            Velocity = 0,
            // error: `Health` has a capacity of 120, but `objects` is only 100
            Health = 2 * ENEMIES,
            // error: `Slots<0>` has a capacity of 0
            Slots<0>,
        ],
    }
}

fn main() {}
