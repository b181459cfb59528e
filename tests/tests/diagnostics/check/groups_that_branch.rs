use partwise::prelude::*;

#[component]
struct Position;
#[component]
struct Sprite;
#[component]
struct Velocity;
#[component]
struct Health;

register_components! {
    struct Game {
        objects: 100,
        components: [Position, Sprite, Velocity, Health],
        groups: [
            (Position, Sprite),
            (Position, Sprite, Velocity),
            // error: `Position` is in two groups | neither contains the other | nest them
            (Position, Sprite, Health),
        ],
    }
}

fn main() {}
