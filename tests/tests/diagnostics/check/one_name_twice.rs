use partwise::prelude::*;

mod physics {
    #[partwise::component]
    pub struct Body;
}
#[component]
struct Body;
#[component(name = "Hp")]
struct Health;
#[component(alias = "Hp")]
struct Shield;
#[derive(Default)]
struct Score;
#[derive(Default)]
struct Points;

register_components! {
    struct Game {
        objects: 100,
        components: [
            Body,
            // error: `Body` and `physics::Body` are both called "Body" | #[name
            physics::Body,
            Health,
            // error: `Health` and `Shield` are both called "Hp"
            Shield,
        ],
        // error: `Score` and `Points` are both called "Score"
        resources: [Score, #[alias = "Score"] Points],
    }
}

fn main() {}
