use partwise::prelude::*;

// error: unknown option `capacty`; did you mean `capacity`?
#[component(capacty = 10)]
struct Position;

#[derive(Component)]
#[component(name = "Hp")]
// error: `name` is given twice
#[component(name = "Life")]
struct Health;

#[component(
    // error: write it as `requires(Position, Velocity)`
    requires = Position,
    // error: `transient` takes no value
    transient = true,
    // error: expected a name in quotes
    name = Speed,
)]
struct Velocity;

register_components! {
    struct Game { objects: 100, components: [Position, Health, Velocity] }
}

fn main() {
    ObjectManager::<Game>::new().create((Position, Health, Velocity)).unwrap();
}
