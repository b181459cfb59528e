//! Declare components, list them once, and reach them through handles.

use partwise::prelude::*;

#[component]
#[derive(Debug)]
struct Position(f32, f32);

#[component(requires(Position))]
struct Velocity(f32, f32);

#[component(capacity = 1)]
#[derive(Debug, Default)]
struct Crown;

register_components! {
    struct Game {
        objects: 1_000,
        components: [Position, Velocity, Crown],
    }
}

fn main() -> Result<(), partwise::Error> {
    // All the memory is taken here.
    let mut objects = ObjectManager::<Game>::new();
    let king = objects.create((Position(0.0, 0.0), Velocity(1.0, 0.5), Crown))?;
    let tree = objects.create(Position(5.0, 5.0))?;

    // A query visits the objects that have all its types.
    for (position, velocity) in objects.query_mut::<(&mut Position, &Velocity)>() {
        position.0 += velocity.0;
        position.1 += velocity.1;
    }
    println!("the king is at {:?}", objects.get::<Position>(king).unwrap());

    // A refused change says why, and hands the value back.
    if let Err(rejected) = objects.add(tree, Crown) {
        println!("no {:?} for the tree: {}", rejected.value, rejected.error);
    }

    // A destroyed object's handle never works again.
    objects.destroy(king);
    println!("the king still has a position: {}", objects.has::<Position>(king));

    // The factory table reaches a type by its name.
    let crown = Game::factory("Crown").unwrap();
    crown.add_default(&mut objects, tree)?;
    println!("{objects:?}");
    Ok(())
}
