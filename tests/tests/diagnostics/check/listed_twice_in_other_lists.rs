use partwise::prelude::*;

#[component]
struct Ship;
#[derive(Default)]
struct Score;
struct Paused;
trait Usable {}

impl Listener<Game, Paused> for Ship {
    fn on_cue(&mut self, _: &mut Context<Game>, _: &Paused) {}
}

register_components! {
    struct Game {
        objects: 100,
        components: [Ship],
        // error: `Score` is listed twice in `resources`
        resources: [Score, Score],
        // error: `dyn Usable` is listed twice in `interfaces`
        interfaces: [dyn Usable, dyn Usable],
        cues: [
            // error: `Ship` is listed twice in the route of `Paused`
            Paused => [Ship, Ship],
            // error: `Paused` is listed twice in `cues`
            Paused => [],
        ],
    }
}

fn main() {}
