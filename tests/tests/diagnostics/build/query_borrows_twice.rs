use partwise::prelude::*;

#[component]
struct Position;

register_components! {
    struct Game { objects: 100, components: [Position] }
}

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    // error: `Position` | mutably
    for _ in objects.query_mut::<(&mut Position, &Position)>() {}
}
