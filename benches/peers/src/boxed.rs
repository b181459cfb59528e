//! Behaviours as they are commonly written beside hecs: a vector of boxed trait objects.

use hecs::{Entity, World};
use workloads::scenes::{DT, extra};
use workloads::{Checksum, Entry, library};

use crate::plain::Position;

trait Script {
    fn update(&mut self, world: &mut World, dt: f32);
}

struct Walker {
    owner: Entity,
    speed: f32,
}

impl Script for Walker {
    fn update(&mut self, world: &mut World, dt: f32) {
        if let Ok(position) = world.query_one_mut::<&mut Position>(self.owner) {
            position.0.x += self.speed * dt;
        }
    }
}

pub fn entry(size: usize) -> Entry {
    let set_up = move || {
        let mut world = World::new();
        let walker = |number| -> Box<dyn Script> {
            Box::new(Walker {
                owner: world.spawn((Position(extra(number)),)),
                speed: number as f32,
            })
        };
        let scripts: Vec<_> = (0..size as u32).map(walker).collect();
        (world, scripts)
    };
    Entry::new(
        library::BASELINE,
        set_up,
        |(world, scripts), _| scripts.iter_mut().for_each(|script| script.update(world, DT)),
        |(world, _)| {
            Checksum::unordered(world.query_mut::<&Position>().into_iter().map(|at| at.0.x))
        },
    )
}
