use partwise::prelude::*;

#[component]
struct Ship;

// error: `Ship` is not a registered component of `Game`
impl Behaviour<Game> for Ship {
    fn update(&mut self, _: &mut Context<Game>, _: f32) {}
}

register_components! {
    struct Game { objects: 100, components: [] }
}

fn main() {}
