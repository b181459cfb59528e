use partwise::prelude::*;

#[component]
pub struct Position;
#[component(requires(Position))]
pub struct Velocity;

partwise::register_module! { pub trait Physics { components: [Velocity] } }
partwise::register_module! { pub trait Flight { include: [Physics], components: [Velocity] } }

register_components! {
    struct Game {
        objects: 100,
        // error: `Velocity` requires `Position`, which is not a registered component of `Game`
        include: [Flight],
    }
}

register_components! {
    struct Complete { objects: 100, include: [Flight], components: [Position] }
}

fn main() {}
