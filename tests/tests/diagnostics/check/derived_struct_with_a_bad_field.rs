use std::rc::Rc;

use partwise::prelude::*;
use partwise::{Bundle, QueryData, SystemParam};

#[component]
struct Health;
#[component]
struct Mana;
#[component]
struct Script(Rc<str>);

register_components! {
    struct Game { objects: 100, components: [Health, Script] }
}

#[derive(QueryData)]
struct Owner {
    handle: Handle,
    health: Health,
}

#[derive(SystemParam)]
struct Counter<'w> {
    tree: Tree<'w, Game>,
    count: u32,
}

#[derive(Bundle)]
struct Wizard(Health, Mana);

#[derive(QueryData)]
struct Caster<'w>(&'w Mana);

#[derive(SystemParam)]
struct Casters<'w>(Query<'w, Game, &'static Mana>);

#[derive(QueryData)]
struct Patient<'w>(&'w mut Health);

#[derive(QueryData)]
struct Scripted<'w>(&'w Script);

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    // error: a query can't ask for `Health`
    // error: a query can't be made of `Health`
    let _ = objects.query_mut::<Owner>();
    // error: `u32` is not a parameter
    objects.run(|_: Counter| {});
    // error: `Mana` is not a registered component
    let _ = objects.create(Wizard(Health, Mana));
    // error: `Mana` is not a registered component
    let _ = objects.query::<Caster>();
    // error: `Mana` is not a registered component
    objects.run(|_: Casters| {});
    // error: can't be part of a shared query
    let _ = objects.query::<Patient>();
    // error: `Send` and `Sync`
    let _ = objects.query::<Scripted>();
}
