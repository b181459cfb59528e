use partwise::prelude::*;

#[component]
struct Position;
#[component]
struct Velocity;
#[component]
struct Health;
#[derive(Default)]
struct Score;
struct Paused;
trait Usable {}

register_components! {
    struct Game {
        objects: 100,
        components: [
            // error: expected `,`
            Position Velocity,
            // error: write a capacity as `Health = 100`
            Health: 5,
        ],
        // error: write a group in parentheses
        groups: [Position, Velocity],
        // error: write the list as `resources: [..]`
        resources: (
            // error: the resource `Score` is one value
            Score = 1,
        ),
        // error: write `dyn Usable`
        interfaces: [Usable],
        // error: write the cue as `Paused => [..]`
        cues: [Paused],
        // error: expected a name in quotes
        retired: [Mana],
    }
}

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    objects.create((Position, Velocity, Health)).unwrap();
    objects.resource::<Score>();
    objects.publish(Paused);
    let _ = objects.parts::<dyn Usable>(Handle::DANGLING);
}
