use partwise::Inbox;
use partwise::prelude::*;

#[derive(Clone)]
struct Hit;
#[derive(Clone)]
struct Healed;

register_components! {
    struct Game {
        objects: 100,
        components: [],
        // error: `Inbox<Hit>` would never get a cue
        resources: [Inbox<Hit>],
        cues: [
            Hit => [],
            // error: Inbox<Healed> | is not a registered resource of `Game`
            Healed => [Inbox<Healed>],
        ],
    }
}

fn main() {}
