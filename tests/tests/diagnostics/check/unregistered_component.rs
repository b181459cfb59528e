use partwise::prelude::*;

#[component]
struct Position;
#[component]
struct Mana;

register_components! {
    struct Game { objects: 100, components: [Position] }
}

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    // error: `Mana` is not a registered component of `Game` | add `Mana`
    let hero = objects.create((Position, Mana)).unwrap();
    // error: `Mana` is not a registered component of `Game`
    objects.get::<Mana>(hero);
    // error: `Mana` is not a registered component of `Game`
    objects.add(hero, Mana).unwrap();
}
