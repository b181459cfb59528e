use partwise::prelude::*;

#[component]
struct Position;
#[component]
struct Health;

register_components! {
    struct Game {
        objects: 100,
        // error: unknown key `component`; did you mean `components`?
        component: [
            Position,
            // error: unknown attribute `transent`; did you mean `transient`?
            #[transent] Health,
        ],
        // error: unknown key `systems`; use one of
        systems: [movement],
        // error: `objects` is given twice
        objects: 200,
    }
}

fn main() {
    ObjectManager::<Game>::new().create((Position, Health)).unwrap();
}
