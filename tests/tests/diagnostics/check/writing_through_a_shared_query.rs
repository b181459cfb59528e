use partwise::prelude::*;

#[component]
struct Position(f32);

register_components! {
    struct Game { objects: 100, components: [Position] }
}

fn drift(objects: &ObjectManager<Game>) {
    // error: &mut Position | query_mut
    for position in objects.query::<&mut Position>() {
        position.0 += 1.0;
    }
}

fn main() {}
