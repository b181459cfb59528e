use partwise::prelude::*;

mod physics {
    #[partwise::component]
    pub struct Collider;
}
use physics::Collider;

register_components! {
    struct Game {
        objects: 100,
        components: [
            Collider,
            // error: ListedOnce | `Collider`
            physics::Collider,
        ],
    }
}

fn main() {
    ObjectManager::<Game>::new().create(Collider).unwrap();
}
