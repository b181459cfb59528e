use partwise::prelude::*;

#[component]
struct Mana;
#[derive(Default)]
struct Score;

register_components! {
    struct Game {
        objects: 100,
        // error: `Mana` uses the retired name "Mana"
        components: [Mana],
        // error: `Score` uses the retired name "Score"
        resources: [Score],
        retired: ["Mana", "Score"],
    }
}

fn main() {}
