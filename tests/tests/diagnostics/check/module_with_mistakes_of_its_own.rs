use partwise::prelude::*;

#[component]
pub struct Health;
#[component]
pub struct Armour;
pub struct Mana;

partwise::register_module! {
    pub trait Combat {
        // error: a module takes no `objects`
        objects: 100,
        // error: a module takes no `version`
        version: 2,
        components: [
            Health,
            // error: `Health` is listed twice
            Health,
            // error: `Armour` has a capacity of 0
            Armour = 0,
            // error: `Mana` is not a component
            Mana,
        ],
        // error: did you mean `groups`?
        group: [(Health, Armour)],
    }
}

partwise::register_module! {
    // error: write the module as `trait Combat { include: [..]
    pub trait Magic: Combat {}
}

register_components! {
    struct Game { objects: 100, include: [Combat, Magic] }
}

fn main() {}
