use partwise::prelude::*;
use partwise::{QueryData, SystemParam};

#[component]
struct Health;
#[component]
struct Mana;

register_components! {
    struct Game { objects: 100, components: [Health, Mana] }
}

#[derive(SystemParam)]
struct Healing<'w, R> {
    patients: Query<'w, R, &'static mut Health>,
    donors: Query<'w, R, &'static Health>,
}

#[derive(QueryData)]
struct Caster<'w>(&'w mut Mana);

#[derive(SystemParam)]
struct Spawner<'w>(Commands<'w, Game>);

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    // error: this system borrows `Health` mutably and again
    objects.run(|_: Healing<Game>| {});
    // error: this query borrows `Mana` mutably and again
    let _ = objects.query_mut::<(Caster, &Mana)>();
    // error: `Commands` twice
    objects.run(|_: Spawner, _: Commands<Game>| {});
}
