//! The shared scene in a manager whose other objects use the tree, behaviours and cues.

use partwise::Name;
use partwise::prelude::*;
use workloads::scenes::DT;

use crate::behaviours::{Hit, Tally, Timer};
use crate::scene::{Position, Rare, Rotation, Scene, Spin, Transform, Velocity};

const OTHERS: usize = 64;

register_components! {
    pub struct Busy {
        objects: 100_000 + OTHERS,
        components: [Position, Velocity, Rotation, Transform, Spin, Rare = 100, Timer, Tally, Name],
        cues: [Hit => [Tally]],
    }
}

impl Scene for Busy {
    fn furnish(objects: &mut ObjectManager<Self>) {
        let mut last = objects.create(Name::new("root")).expect("there is room");
        for _ in 1..OTHERS {
            let parts = (Timer { elapsed: 0.0, rate: 1.0 }, Tally(0));
            last = objects.create_child(last, parts).expect("there is room");
        }
        objects.set_allowed(last, false).expect("it is alive");
        objects.update(DT);
        objects.publish(Hit(1));
    }
}
