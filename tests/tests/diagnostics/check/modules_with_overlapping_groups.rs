use partwise::prelude::*;

#[component]
pub struct Position;
#[component]
pub struct Velocity;
#[component]
pub struct Sprite;

partwise::register_module! {
    pub trait Physics { components: [Position, Velocity], groups: [(Position, Velocity)] }
}
partwise::register_module! {
    pub trait Drawing { components: [Position, Sprite], groups: [(Position, Sprite)] }
}

register_components! {
    struct Game {
        objects: 100,
        include: [
            Physics,
            // error: `Position (in Drawing)` is in two groups
            Drawing,
        ],
    }
}

fn main() {}
