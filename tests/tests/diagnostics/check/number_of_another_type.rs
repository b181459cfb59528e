use partwise::prelude::*;

#[component]
struct Position;

const OBJECTS: u32 = 100;

register_components! {
    // error: expected `usize`, found `u32`
    struct Game { objects: OBJECTS, components: [Position] }
}

fn main() {}
