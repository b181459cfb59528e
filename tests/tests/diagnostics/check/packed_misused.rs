use partwise::prelude::*;

// error: `packed` takes no value
#[component(packed = true)]
struct Depth;
#[derive(Default)]
struct Score;
struct Hud;

register_components! {
    struct Game {
        objects: 100,
        components: [Depth],
        // error: the resource `Score` can't be packed
        resources: [#[packed] Score],
        // error: the watcher `Hud` can't be packed
        watchers: [#[packed] Hud => [Depth]],
    }
}

fn main() {}
