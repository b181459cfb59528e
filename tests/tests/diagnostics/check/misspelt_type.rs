use partwise::prelude::*;

#[component]
struct Position;
#[component]
struct Velocity;

register_components! {
    struct Game {
        objects: 100,
        // error: `Postion` | Position
        components: [Postion, Velocity],
    }
}

fn main() {
    ObjectManager::<Game>::new().create(Velocity).unwrap();
}
