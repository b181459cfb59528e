use partwise::prelude::*;

#[component]
struct Position;
#[component]
struct Sprite;
#[component]
struct Health;
#[component]
struct Armour;
#[component]
struct Shield;

register_components! {
    struct Game {
        objects: 100,
        components: [Position, Sprite, Health, Armour, Shield],
        groups: [
            (Position, Sprite),
            (Health, Armour),
            (Position, Sprite, Health, Armour, Shield),
            // error: this group of `Sprite` contains two groups that share nothing
            (Sprite, Position, Health, Armour),
        ],
    }
}

fn main() {}
