use partwise::prelude::*;

#[component]
#[derive(Clone)]
struct Position;
#[component]
struct Socket;

register_components! {
    struct Game { objects: 100, components: [Position, Socket] }
}

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    // error: `Socket` doesn't implement `Clone`
    let snapshot = objects.clone();
    // error: `Socket` doesn't implement `Clone`
    objects.clone_from(&snapshot);
}
