use partwise::prelude::*;

#[component(excludes(Dead))]
#[derive(Default)]
struct Alive;
#[component]
struct Dead;
#[component(requires(Alive = default))]
struct Hunger;
#[component(requires(Stomach = default))]
struct Mouth;
#[component(requires(Hunger))]
#[derive(Default)]
struct Stomach;

register_components! {
    struct Game { objects: 100, components: [Alive, Dead, Hunger, Mouth, Stomach] }
}

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    // error: `Alive` and `Dead` exclude each other
    let object = objects.create((Alive, Dead)).unwrap();
    // error: `Dead` and `Alive` exclude each other
    objects.add_all(object, (Dead, Hunger)).unwrap();
    // error: `Stomach` requires `Hunger`
    objects.create(Mouth).unwrap();
    // error: this bundle holds `Dead` twice
    objects.create((Dead, Some(Dead))).unwrap();
}
