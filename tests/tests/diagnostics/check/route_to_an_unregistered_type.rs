use partwise::prelude::*;

#[component]
struct Ship;
struct ShotDown;

impl Listener<Game, ShotDown> for Ship {
    fn on_cue(&mut self, _: &mut Context<Game>, _: &ShotDown) {}
}

register_components! {
    // error: `Ship` is not a registered component of `Game`
    struct Game { objects: 100, components: [], cues: [ShotDown => [Ship]] }
}

fn main() {}
