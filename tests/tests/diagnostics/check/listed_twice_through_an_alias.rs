use partwise::prelude::*;

#[component]
struct Position;

type Place = Position;

register_components! {
    struct Game {
        objects: 100,
        components: [
            Position,
            // error: ListedOnce | `Position`
            Place,
        ],
    }
}

fn main() {
    ObjectManager::<Game>::new().create(Position).unwrap();
}
