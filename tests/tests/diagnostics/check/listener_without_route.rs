use partwise::prelude::*;

#[component]
struct Ship;
struct ShotDown;

// error: `Game` doesn't route the cue `ShotDown` to `Ship`
impl Listener<Game, ShotDown> for Ship {
    fn on_cue(&mut self, _: &mut Context<Game>, _: &ShotDown) {}
}

register_components! {
    struct Game { objects: 100, components: [Ship], cues: [ShotDown => []] }
}

fn main() {}
