//! sparsey in the shared scene, with position and velocity as a group.

use std::ops::Range;

use sparsey::Entity;
use sparsey::component::Component;
use workloads::scenes::extra;
use workloads::{Changing, Form, Parts, World, in_fours, library, per_call};

use crate::plain::{Position, Rare, Rotation, Spin, Transform, Velocity, body};

pub struct Sparsey(sparsey::World);

impl Sparsey {
    fn count_having<T: Component>(&self, ids: &[Entity]) -> u64 {
        let view = self.0.borrow::<T>();
        ids.iter().map(|&id| view.contains(id) as u64).sum()
    }
}

impl World for Sparsey {
    type Id = Entity;
    const LIBRARY: &str = library::SPARSEY;
    const CREATE: &[Form] = &[Form::Batch];
    const LOOP: &[Form] = &[Form::ForEach, Form::Slices];

    fn new(_: usize) -> Self {
        let mut builder = sparsey::World::builder();
        builder.add_group::<(Position, Velocity)>();
        builder.register::<Rotation>().register::<Transform>();
        Self(builder.register::<Spin>().register::<Rare>().build())
    }

    fn clear(&mut self) {
        self.0.reset();
    }

    fn create(&mut self, numbers: Range<u32>, ids: &mut Vec<Entity>, _: Form) {
        ids.extend_from_slice(self.0.extend(numbers.map(body)));
    }

    fn create_one(&mut self, number: u32) -> Entity {
        self.0.create(body(number))
    }

    fn destroy(&mut self, ids: &[Entity], _: Form) {
        for &id in ids {
            self.0.destroy(id);
        }
    }

    fn tidy(&mut self) {
        self.0.maintain();
    }

    fn get(&mut self, ids: &[Entity], _: Form) -> u64 {
        let view = self.0.borrow::<Position>();
        ids.iter().map(|&id| view.get(id).map_or(0, |found| found.0.read())).sum()
    }

    fn get_per_call(&mut self, ids: &[Entity], _: Form) -> u64 {
        per_call(&mut self.0, ids, |world, id| {
            world.borrow::<Position>().get(id).map_or(0, |found| found.0.read())
        })
    }

    fn drift(&mut self, form: Form) {
        if form == Form::ForEach {
            return self.0.for_each::<&mut Position>(|position| position.0.drift());
        }
        in_fours(self.0.borrow_mut::<Position>().as_mut_slice(), |position| position.0.drift());
    }

    fn advance(&mut self, form: Form) {
        let mut query = self.0.query_all::<(&mut Position, &Velocity)>();
        if form == Form::ForEach {
            return query.for_each(|(position, by)| position.0.advance(&by.0));
        }
        let (positions, velocities) = query.slice().expect("they are a group");
        positions.iter_mut().zip(velocities).for_each(|(position, by)| position.0.advance(&by.0));
    }

    fn count(&mut self) -> usize {
        self.0.borrow::<Rotation>().len()
    }

    fn parts(&mut self, id: Entity) -> Parts {
        Parts {
            vectors: [
                self.0.borrow::<Position>().get(id).map(|part| part.0),
                self.0.borrow::<Velocity>().get(id).map(|part| part.0),
                self.0.borrow::<Rotation>().get(id).map(|part| part.0),
                self.0.borrow::<Spin>().get(id).map(|part| part.0),
            ],
            transform: self.0.borrow::<Transform>().get(id).map(|part| part.0),
        }
    }
}

impl Changing for Sparsey {
    const JOIN: &[Form] = &[Form::ForEach];

    fn create_bare(&mut self, number: u32) -> Entity {
        self.0.create((Rotation(extra(number)),))
    }

    fn add_spin(&mut self, ids: &[Entity], _: Form) {
        for (number, &id) in (0..).zip(ids) {
            self.0.insert(id, (Spin(extra(number)),));
        }
    }

    fn remove_spin(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.0.delete::<(Spin,)>(id);
        }
    }

    fn has_spin(&mut self, ids: &[Entity], _: Form) -> u64 {
        self.count_having::<Spin>(ids)
    }

    fn join(&mut self, _: Form) {
        self.0.for_each::<(&mut Rotation, &Spin)>(|(rotation, by)| rotation.0.advance(&by.0));
    }

    fn add_rare(&mut self, id: Entity, number: u32) {
        self.0.insert(id, (Rare(extra(number)),));
    }

    fn get_rare(&mut self, ids: &[Entity], _: Form) -> u64 {
        let view = self.0.borrow::<Rare>();
        ids.iter().map(|&id| view.get(id).map_or(0, |found| found.0.read())).sum()
    }

    fn has_rare(&mut self, ids: &[Entity], _: Form) -> u64 {
        self.count_having::<Rare>(ids)
    }
}
