//! partwise in the shared scene.

use std::ops::Range;

use partwise::prelude::*;
use workloads::scenes::extra;
use workloads::{Changing, Entry, Form, Parts, Work, World, library, per_call, walk};

workloads::components!(#[derive(Component)]);

/// A registry that lists the scene's components.
pub trait Scene:
    Has<Position> + Has<Velocity> + Has<Rotation> + Has<Transform> + Has<Spin> + Has<Rare>
{
    /// Adds what an empty manager holds besides the scene.
    fn furnish(_: &mut ObjectManager<Self>) {}
}

macro_rules! scene {
    ($name:ident, $objects:literal) => {
        register_components! {
            pub struct $name {
                objects: $objects,
                components: [Position, Velocity, Rotation, Transform, Spin, Rare = 100],
            }
        }
        impl Scene for $name {}
    };
}

scene!(Thousand, 1_000);
scene!(TenThousand, 10_000);
scene!(HundredThousand, 100_000);
scene!(Million, 1_000_000);

pub struct Partwise<R: Registry>(pub ObjectManager<R>);

pub fn entries<R: Scene>(work: Work, size: usize) -> Vec<Entry> {
    let fixed = workloads::fixed_entry::<Partwise<R>>(work, size);
    Vec::from_iter(fixed.or_else(|| workloads::changing_entry::<Partwise<R>>(work, size)))
}

impl<R: Scene> World for Partwise<R> {
    type Id = Handle;
    const LIBRARY: &str = library::PARTWISE;
    const CREATE: &[Form] = &[Form::Single, Form::Batch];
    const LOOP: &[Form] = &[Form::For, Form::ForEach];

    fn new(_: usize) -> Self {
        let mut objects = ObjectManager::new();
        R::furnish(&mut objects);
        Self(objects)
    }

    fn clear(&mut self) {
        self.0.clear();
        R::furnish(&mut self.0);
    }

    #[inline(never)]
    fn create(&mut self, numbers: Range<u32>, ids: &mut Vec<Handle>, form: Form) {
        if form == Form::Batch {
            let make = |number, id| {
                ids.push(id);
                body(number)
            };
            return self.0.create_many(numbers, make).expect("there is room");
        }
        ids.extend(numbers.map(|number| self.0.create(body(number)).expect("there is room")));
    }

    #[inline(never)]
    fn create_one(&mut self, number: u32) -> Handle {
        self.0.create(body(number)).expect("there is room")
    }

    #[inline(never)]
    fn destroy(&mut self, ids: &[Handle], form: Form) {
        if form == Form::Batch {
            self.0.destroy_many(ids);
        } else {
            for &id in ids {
                self.0.destroy(id);
            }
        }
    }

    #[inline(never)]
    fn get(&mut self, ids: &[Handle], _: Form) -> u64 {
        ids.iter().map(|&id| self.0.get::<Position>(id).map_or(0, |found| found.0.read())).sum()
    }

    #[inline(never)]
    fn get_per_call(&mut self, ids: &[Handle], _: Form) -> u64 {
        per_call(&mut self.0, ids, |objects, id| {
            objects.get::<Position>(id).map_or(0, |found| found.0.read())
        })
    }

    #[inline(never)]
    fn drift(&mut self, form: Form) {
        walk!(form, self.0.query_mut::<&mut Position>(), |position| position.0.drift());
    }

    #[inline(never)]
    fn advance(&mut self, form: Form) {
        let query = self.0.query_mut::<(&mut Position, &Velocity)>();
        walk!(form, query, |(position, velocity)| position.0.advance(&velocity.0));
    }

    fn count(&mut self) -> usize {
        self.0.all::<Rotation>().len()
    }

    fn parts(&mut self, id: Handle) -> Parts {
        Parts {
            vectors: [
                self.0.get::<Position>(id).map(|part| part.0),
                self.0.get::<Velocity>(id).map(|part| part.0),
                self.0.get::<Rotation>(id).map(|part| part.0),
                self.0.get::<Spin>(id).map(|part| part.0),
            ],
            transform: self.0.get::<Transform>(id).map(|part| part.0),
        }
    }
}

impl<R: Scene> Changing for Partwise<R> {
    const JOIN: &[Form] = Self::LOOP;

    fn create_bare(&mut self, number: u32) -> Handle {
        self.0.create(Rotation(extra(number))).expect("there is room")
    }

    #[inline(never)]
    fn add_spin(&mut self, ids: &[Handle], _: Form) {
        for (number, &id) in (0..).zip(ids) {
            let _ = self.0.add(id, Spin(extra(number)));
        }
    }

    #[inline(never)]
    fn remove_spin(&mut self, ids: &[Handle]) {
        for &id in ids {
            let _ = self.0.remove::<Spin>(id);
        }
    }

    #[inline(never)]
    fn has_spin(&mut self, ids: &[Handle], _: Form) -> u64 {
        ids.iter().map(|&id| self.0.has::<Spin>(id) as u64).sum()
    }

    fn join(&mut self, form: Form) {
        if form == Form::For { join_with_for(&mut self.0) } else { join_with_for_each(&mut self.0) }
    }

    fn add_rare(&mut self, id: Handle, number: u32) {
        self.0.add(id, Rare(extra(number))).expect("there is room");
    }

    #[inline(never)]
    fn get_rare(&mut self, ids: &[Handle], _: Form) -> u64 {
        ids.iter().map(|&id| self.0.get::<Rare>(id).map_or(0, |found| found.0.read())).sum()
    }

    #[inline(never)]
    fn has_rare(&mut self, ids: &[Handle], _: Form) -> u64 {
        ids.iter().map(|&id| self.0.has::<Rare>(id) as u64).sum()
    }
}

#[inline(never)]
fn join_with_for<R: Scene>(objects: &mut ObjectManager<R>) {
    for (rotation, spin) in objects.query_mut::<(&mut Rotation, &Spin)>() {
        rotation.0.advance(&spin.0);
    }
}

#[inline(never)]
fn join_with_for_each<R: Scene>(objects: &mut ObjectManager<R>) {
    let query = objects.query_mut::<(&mut Rotation, &Spin)>();
    query.for_each(|(rotation, spin)| rotation.0.advance(&spin.0));
}
