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
    // error: `Velocity` requires `Position`
    objects.create_many(0..2, |_, _| Velocity).unwrap();
}
