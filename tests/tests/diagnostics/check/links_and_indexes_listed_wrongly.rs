use partwise::prelude::*;

#[component(link)]
struct Target(Handle);
#[component(requires(Target))]
struct Homing;
#[component(link)]
#[derive(PartialEq, Eq, Hash)]
struct Friend(Handle);
#[component]
#[derive(PartialEq, Eq, Hash)]
struct Tile(i32);
#[derive(Default)]
struct Score;
struct Quake;

impl Behaviour<Game> for Target {}
impl Listener<Game, Quake> for Tile {}

register_components! {
    struct Game {
        objects: 100,
        components: [
            // error: `Target` is a link, so it can't have a `Behaviour` | `modify`
            Target,
            // error: `Homing` requires `Target`, a link that is removed when its target dies
            Homing,
            // error: `Friend` is a link, so it can't be indexed too
            #[indexed] Friend,
            #[indexed] Tile,
        ],
        // error: the resource `Score` can't be indexed
        resources: [#[indexed] Score],
        // error: `Tile` is indexed, so it can't hear cues | `modify`
        cues: [Quake => [Tile]],
    }
}

#[component]
struct Height(f32);

register_components! {
    // error: `Height` can't be indexed, as it lacks `Hash` or `Eq`
    struct Other { objects: 100, components: [#[indexed] Height] }
}

fn main() {}
