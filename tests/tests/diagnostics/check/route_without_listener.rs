use partwise::prelude::*;

#[component]
struct Ship;
struct ShotDown;

register_components! {
    // error: `Ship` | `ShotDown` | impl Listener
    struct Game { objects: 100, components: [Ship], cues: [ShotDown => [Ship]] }
}

fn main() {}
