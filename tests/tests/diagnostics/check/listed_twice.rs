use partwise::prelude::*;

#[component]
struct Position;

register_components! {
    struct Game {
        objects: 100,
        components: [
            Position,
            // error: `Position` is listed twice | remove one
            Position,
        ],
    }
}

fn main() {
    ObjectManager::<Game>::new().create(Position).unwrap();
}
