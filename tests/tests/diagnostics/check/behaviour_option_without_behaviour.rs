use partwise::prelude::*;

#[component]
struct Position;
#[component(behaviour)]
struct Spin;
#[component(behaviour)]
struct Wobble;

impl<R: Has<Position> + Has<Self>> Behaviour<R> for Spin {}

register_components! {
    struct Game {
        objects: 100,
        components: [
            // error: `Position` is not a registered component of `Game` | `Spin`
            Spin,
            // error: `Wobble` | Behaviour<Game>
            Wobble,
        ],
    }
}

fn main() {}
