use partwise::prelude::*;

#[component]
struct Position;
#[derive(Default)]
struct Score;
struct Paused;
trait Usable {}

register_components! {
    struct Game { objects: 100, components: [Position] }
}

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    // error: `Score` is not a registered resource of `Game`
    objects.resource::<Score>();
    // error: `Score` is not a registered resource of `Game`
    objects.run(|_: Res<Score>| {});
    // error: dyn Usable | is not a registered component or interface of `Game`
    let _ = objects.parts::<dyn Usable>(Handle::DANGLING);
    // error: `Paused` is not a registered cue of `Game`
    objects.publish(Paused);
}
