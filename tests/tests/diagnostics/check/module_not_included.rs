use partwise::prelude::*;

#[component]
pub struct Health;
#[component]
pub struct Armour;
#[derive(Default)]
pub struct Rules;

partwise::register_module! { pub trait Life { components: [Health] } }
partwise::register_module! {
    pub trait Combat { include: [Life], components: [Armour], resources: [Rules] }
}

register_components! { struct Game { objects: 100, components: [] } }

fn fight<R: Combat>(_: &mut ObjectManager<R>) {}

fn live<R: Life>(objects: &mut ObjectManager<R>) {
    // error: `R` doesn't include the module `Combat` | `R: Combat`
    fight(objects);
}

fn main() {
    // error: `Game` doesn't include the module `Combat` | include: [..]
    fight(&mut ObjectManager::<Game>::new());
}
