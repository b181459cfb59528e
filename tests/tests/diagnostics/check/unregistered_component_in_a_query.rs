use partwise::prelude::*;

#[component]
struct Position;
#[component]
struct Mana;

register_components! {
    struct Game { objects: 100, components: [Position] }
}

fn drain(objects: &mut ObjectManager<Game>) {
    // error: `Mana` is not a registered component of `Game`
    for (_, _) in objects.query_mut::<(&Position, &mut Mana)>() {}
}

fn filter(objects: &ObjectManager<Game>) {
    // error: `Mana` is not a registered component of `Game`
    let _ = objects.query::<&Position>().without::<Mana>();
}

fn run(objects: &mut ObjectManager<Game>) {
    // error: `Mana` is not a registered component of `Game`
    objects.run(|_: Query<Game, &Mana>| {});
}

fn main() {}
