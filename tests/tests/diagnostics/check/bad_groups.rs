use partwise::prelude::*;

#[component]
struct Position;
#[component]
struct Velocity;
#[component]
struct Sprite;
#[component]
struct Health;
#[component]
struct Mana;

register_components! {
    struct Game {
        objects: 100,
        components: [Position, Velocity, Sprite, Health],
        groups: [
            (Position, Velocity),
            // error: `Sprite` is in this group twice
            (Sprite, Position, Sprite),
            // error: `Health` is alone in its group
            (Health,),
            // error: `Mana` is in a group, but is not a registered component
            (Health, Mana),
        ],
    }
}

fn main() {}
