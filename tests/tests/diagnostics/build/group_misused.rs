use partwise::prelude::*;

#[component]
struct Position;
#[component]
struct Velocity;
#[component]
struct Health;

register_components! {
    struct Game {
        objects: 100,
        components: [Position, Velocity, Health],
        groups: [(Position, Velocity)],
    }
}

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    // error: `(Position, Health)` is not a group
    objects.group_mut::<(Position, Health)>();
    // error: `Position` is in a group
    objects.align::<Position, Health>();
}
