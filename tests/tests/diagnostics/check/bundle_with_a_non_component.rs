use partwise::prelude::*;

#[component]
struct Position;
struct Mana;

register_components! {
    struct Game { objects: 100, components: [Position] }
}

fn main() {
    // error: `Mana` is not a component | #[component]
    // error: `Mana` is not a registered component of `Game`
    ObjectManager::<Game>::new().create((Position, Mana)).unwrap();
}
