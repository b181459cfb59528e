//! hecs's `EntityBuilder`.

use hecs::{EntityBuilder, World};
use workloads::library::HECS;
use workloads::{CARRIED, Entry, Form};

#[expect(dead_code, reason = "the fields only take up memory")]
struct Position(f32, f32, f32);
#[expect(dead_code, reason = "the fields only take up memory")]
struct Velocity(f32, f32, f32);
#[expect(dead_code, reason = "the field only takes up memory")]
struct Health(u32);

type State = (World, EntityBuilder);

#[inline(never)]
fn build((world, builder): &mut State, _: Form) {
    for _ in 0..CARRIED {
        builder.add(Position(0.0, 1.0, 2.0)).add(Velocity(0.5, 0.0, 0.0)).add(Health(7));
        world.spawn(builder.build());
    }
}

pub(crate) fn entry() -> Entry {
    let count = |it: &mut State| it.0.query_mut::<&Health>().into_iter().count() as u64;
    Entry::prepared(HECS, State::default, |it| it.0.clear(), build, count)
}
