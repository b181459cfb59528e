use partwise::prelude::*;

#[component]
struct Position;
#[component(name = "Position")]
struct Place;
#[component]
struct Health;
struct Mana;
struct Score;

register_components! {
    struct Game {
        objects: 100,
        components: [
            Position,
            // error: both called "Position"
            Place,
            // error: `Health` has a capacity of 0
            Health = 0,
            // error: `Mana` is not a component
            Mana,
            // error: `Position` is listed twice
            Position,
        ],
        // error: `Score` doesn't implement `Default`
        resources: [Score],
        // error: did you mean `retired`?
        retird: ["Stamina"],
        #[doc = "Conditions make the macro read its input twice."]
        groups: [#[cfg(any())] (Position, Gizmo)],
    }
}

fn main() {}
