use partwise::prelude::*;

#[component]
struct Position;
#[component(requires(Position))]
struct Velocity;

register_components! {
    struct Game { objects: 100, components: [Position, Velocity] }
}

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    // error: `Velocity` requires `Position`
    objects.create(Velocity).unwrap();
}
