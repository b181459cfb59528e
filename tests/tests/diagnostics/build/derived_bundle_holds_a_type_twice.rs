use partwise::Bundle;
use partwise::prelude::*;

#[component]
struct Position;
#[component]
struct Health;

register_components! {
    struct Game { objects: 100, components: [Position, Health] }
}

#[derive(Bundle)]
struct Body(Position, Health);

#[derive(Bundle)]
struct Monster {
    body: Body,
    home: Position,
}

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    // error: `Position` twice
    objects.create(Monster { body: Body(Position, Health), home: Position }).unwrap();
}
