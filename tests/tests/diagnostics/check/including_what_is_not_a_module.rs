use partwise::prelude::*;

#[component]
pub struct Health;
mod physics {
    pub trait Solid {}
}

partwise::register_module! {
    pub trait Combat { components: [Health] }
}

register_components! {
    struct Game {
        objects: 100,
        include: [
            // error: `Health` is not a module
            Health,
            Combat,
            // error: `physics::Solid` is not a module
            physics::Solid,
            // error: expected the name of a module
            "Ai",
        ],
    }
}

fn main() {
    ObjectManager::<Game>::new().create(Health).unwrap();
}
