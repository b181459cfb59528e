use partwise::prelude::*;

#[component]
struct Health;
#[component]
struct Sprite;
struct Hud;
struct Net;
struct Log;
struct Map;

mod other {
    pub struct Hud;
}

register_components! {
    struct Game {
        objects: 100,
        components: [Health],
        watchers: [
            // error: `Sprite` is watched, but is not a registered component
            Hud => [Sprite],
            // error: `Health` is listed twice in the list of `Net`
            Net => [Health, Health],
            // error: `Net` is listed twice in `watchers`
            Net => [Health],
            // error: the watcher `Log` can't be transient | `#[external]`
            #[transient] Log => [Health],
            // error: write the watcher as `Map => [..]`
            Map,
            // error: `Hud` and `other::Hud` are both called "Hud"
            other::Hud => [Health],
        ],
    }
}

fn main() {}
