use partwise::prelude::*;

#[component]
struct Terrain([u8; 1000]);

register_components! {
    struct Game {
        objects: 10_000,
        components: [Terrain],
        // error: `Game` needs 10 | bytes, but `memory` allows 1048576
        memory: 1 << 20,
    }
}

fn main() {}
