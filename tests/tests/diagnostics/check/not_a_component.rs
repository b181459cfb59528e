use partwise::prelude::*;

struct Position;

register_components! {
    struct Game {
        objects: 100,
        // error: `Position` is not a component | #[component]
        components: [Position],
    }
}

fn main() {
    ObjectManager::<Game>::new();
}
