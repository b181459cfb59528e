use partwise::prelude::*;

#[component]
pub struct Texture;
#[component]
pub struct Window;

partwise::register_module! {
    pub trait Drawing {
        // error: the component `Texture` can't be external
        components: [#[external] Texture],
    }
}

register_components! {
    struct Game {
        objects: 100,
        include: [Drawing],
        // error: the component `Window` can't be external
        components: [#[external] Window],
    }
}

fn main() {}
