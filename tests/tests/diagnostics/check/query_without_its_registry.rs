use partwise::prelude::*;

#[component]
struct Position(f32);
#[component]
struct Velocity;

register_components! {
    struct Game { objects: 100, components: [Position, Velocity] }
}

fn drift(positions: Query<&mut Position, With<Velocity>>) {
    // error: is not an iterator
    for position in positions {
        position.0 += 1.0;
    }
}

fn main() {
    // error: names the registry first
    ObjectManager::<Game>::new().run(drift);
}
