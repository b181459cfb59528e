use partwise::prelude::*;

#[component]
struct Position(f32);
#[component]
struct Velocity;

register_components! {
    struct Game { objects: 100, components: [Position, Velocity] }
}

fn drift(positions: Query<&mut Position, With<Velocity>>) {
    for position in positions {
        position.0 += 1.0;
    }
}

fn rest(mut positions: Query<(Handle, &mut Position), (Without<Velocity>, With<Position>)>) {
    for (_, position) in &mut positions {
        position.0 = 0.0;
    }
}

fn main() {
    // error: the registry comes first, as in `Query<Game,
    ObjectManager::<Game>::new().run(drift);
    // error: the registry comes first, as in `Query<Game,
    Schedule::<Game>::new().add(Phase::Update, rest);
}
