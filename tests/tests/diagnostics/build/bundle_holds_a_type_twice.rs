use partwise::prelude::*;

#[component]
struct Position;
#[component]
struct Health;

register_components! {
    struct Game { objects: 100, components: [Position, Health] }
}

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    // error: `Position` twice
    objects.create((Position, (Health, Position))).unwrap();
}
