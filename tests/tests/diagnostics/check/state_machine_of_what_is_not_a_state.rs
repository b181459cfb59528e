use partwise::prelude::*;

enum Door {
    Shut,
}

register_components! {
    struct Game {
        objects: 100,
        // error: `Door` is not a state | impl State<Game
        components: [StateMachine<Door>],
    }
}

fn main() {
    let _ = StateMachine::new(Door::Shut);
}
