use partwise::prelude::*;

#[component]
pub struct Health;
#[component]
pub struct Armour;
#[component]
pub struct Mana;

partwise::register_module! {
    pub trait Combat { components: [Health = 500, Armour], retired: ["Mana"] }
}

register_components! {
    struct Game {
        objects: 100,
        // error: a name of `Armour (in Combat)` is empty
        include: [Combat],
        components: [
            // error: has a capacity of 200, but `objects` is only 100
            Health = 200,
            #[name = concat!()] Armour,
            // error: `Mana` uses the retired name "Mana"
            Mana,
        ],
    }
}

fn main() {}
