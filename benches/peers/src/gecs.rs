//! gecs in the shared scene. Its handles name the shape of their object, which can't change.

use std::ops::Range;

use gecs::prelude::*;
use workloads::{Form, Parts, in_fours, library, per_call};

use crate::plain::{Position, Rotation, Transform, Velocity, body};

ecs_world! {
    ecs_archetype!(Body, dyn, Position, Velocity, Rotation, Transform);
}

pub struct Gecs(EcsWorld);

#[inline]
fn read(world: &mut EcsWorld, id: Entity<Body>) -> u64 {
    ecs_find!(world, id, |found: &Position| -> u64 { found.0.read() }).unwrap_or(0)
}

impl workloads::World for Gecs {
    type Id = Entity<Body>;
    const LIBRARY: &str = library::GECS;
    const LOOP: &[Form] = &[Form::ForEach, Form::Slices];

    fn new(capacity: usize) -> Self {
        Self(EcsWorld::with_capacity(capacity))
    }

    fn clear(&mut self) {
        // Last first, so that the slots are handed out again in their order.
        while let Some(&id) = self.0.body.get_slice_entities().last() {
            self.0.body.destroy(id);
        }
    }

    fn create(&mut self, numbers: Range<u32>, ids: &mut Vec<Self::Id>, _: Form) {
        ids.extend(numbers.map(|number| self.0.create::<Body>(body(number))));
    }

    fn create_one(&mut self, number: u32) -> Self::Id {
        self.0.create::<Body>(body(number))
    }

    fn destroy(&mut self, ids: &[Self::Id], _: Form) {
        for &id in ids {
            self.0.destroy(id);
        }
    }

    fn get(&mut self, ids: &[Self::Id], _: Form) -> u64 {
        ids.iter().map(|&id| read(&mut self.0, id)).sum()
    }

    fn get_per_call(&mut self, ids: &[Self::Id], _: Form) -> u64 {
        per_call(&mut self.0, ids, read)
    }

    fn drift(&mut self, form: Form) {
        let world = &mut self.0;
        if form == Form::ForEach {
            ecs_iter!(world, |position: &mut Position| { position.0.drift() });
        } else {
            in_fours(world.body.get_slice_mut::<Position>(), |position| position.0.drift());
        }
    }

    fn advance(&mut self, form: Form) {
        let world = &mut self.0;
        if form == Form::ForEach {
            ecs_iter!(world, |position: &mut Position, by: &Velocity| {
                position.0.advance(&by.0)
            });
        } else {
            let slices = world.body.get_all_slices_mut();
            let pairs = slices.position.iter_mut().zip(slices.velocity);
            pairs.for_each(|(position, by)| position.0.advance(&by.0));
        }
    }

    fn count(&mut self) -> usize {
        self.0.body.len()
    }

    fn parts(&mut self, id: Self::Id) -> Parts {
        let view = self.0.body.view(id).expect("the object is alive");
        Parts {
            vectors: [Some(view.position.0), Some(view.velocity.0), Some(view.rotation.0), None],
            transform: Some(view.transform.0),
        }
    }
}
