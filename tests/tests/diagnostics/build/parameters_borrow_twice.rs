use partwise::prelude::*;

#[component]
struct Position;
#[derive(Default)]
struct Score;

register_components! {
    struct Game { objects: 100, components: [Position], resources: [Score] }
}

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    // error: `Position` | mutably
    objects.run(|_: Query<Game, &mut Position>, _: Query<Game, &Position>| {});
    // error: `Score` | mutably
    objects.run(|_: ResMut<Score>, _: Res<Score>| {});
    // error: `Commands`
    objects.run(|_: Commands<Game>, _: Commands<Game>| {});
}
