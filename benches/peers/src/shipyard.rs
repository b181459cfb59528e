//! shipyard in the shared scene.

use std::ops::Range;

use serde::Deserialize;
use shipyard::{
    Component, Delete, EntitiesView, EntitiesViewMut, EntityId, Get, IntoIter, View, ViewMut,
};
use workloads::scenes::extra;
use workloads::{Changing, Form, Parts, Saving, World, library, per_call};

workloads::components!(#[derive(Component)]);

pub struct Shipyard(shipyard::World);

impl Shipyard {
    fn view<T: Component>(&self) -> View<'_, T> {
        self.0.borrow::<View<T>>().expect("nothing else borrows it")
    }

    fn view_mut<T: Component>(&self) -> ViewMut<'_, T> {
        self.0.borrow::<ViewMut<T>>().expect("nothing else borrows it")
    }

    fn count_having<T: Component>(&self, ids: &[EntityId]) -> u64 {
        let view = self.view::<T>();
        ids.iter().map(|&id| view.contains(id) as u64).sum()
    }
}

impl World for Shipyard {
    type Id = EntityId;
    const LIBRARY: &str = library::SHIPYARD;
    const CREATE: &[Form] = &[Form::Batch, Form::View];
    const LOOP: &[Form] = &[Form::ForEach];

    fn new(_: usize) -> Self {
        Self(shipyard::World::new())
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn create(&mut self, numbers: Range<u32>, ids: &mut Vec<EntityId>, form: Form) {
        if form == Form::Batch {
            return ids.extend(self.0.bulk_add_entity(numbers.map(body)));
        }
        // The batch call never reuses the slot of a destroyed object; this does.
        let mut entities = self.0.borrow::<EntitiesViewMut>().expect("nothing else borrows it");
        let (mut a, mut b) = (self.view_mut::<Position>(), self.view_mut::<Velocity>());
        let (mut c, mut d) = (self.view_mut::<Rotation>(), self.view_mut::<Transform>());
        ids.extend(numbers.map(|n| entities.add_entity((&mut a, &mut b, &mut c, &mut d), body(n))));
    }

    fn create_one(&mut self, number: u32) -> EntityId {
        self.0.add_entity(body(number))
    }

    fn destroy(&mut self, ids: &[EntityId], _: Form) {
        for &id in ids {
            self.0.delete_entity(id);
        }
    }

    fn get(&mut self, ids: &[EntityId], _: Form) -> u64 {
        let view = self.view::<Position>();
        ids.iter().map(|&id| view.get(id).map_or(0, |found| found.0.read())).sum()
    }

    fn get_per_call(&mut self, ids: &[EntityId], _: Form) -> u64 {
        per_call(&mut self.0, ids, |world, id| {
            world.get::<&Position>(id).map_or(0, |found| found.0.read())
        })
    }

    fn drift(&mut self, _: Form) {
        (&mut self.view_mut::<Position>()).iter().for_each(|position| position.0.drift());
    }

    fn advance(&mut self, _: Form) {
        let (mut positions, velocities) = (self.view_mut::<Position>(), self.view::<Velocity>());
        (&mut positions, &velocities).iter().for_each(|(position, by)| position.0.advance(&by.0));
    }

    fn count(&mut self) -> usize {
        self.view::<Rotation>().len()
    }

    fn parts(&mut self, id: EntityId) -> Parts {
        assert!(self.0.is_entity_alive(id));
        Parts {
            vectors: [
                self.0.get::<&Position>(id).ok().map(|part| part.0),
                self.0.get::<&Velocity>(id).ok().map(|part| part.0),
                self.0.get::<&Rotation>(id).ok().map(|part| part.0),
                self.0.get::<&Spin>(id).ok().map(|part| part.0),
            ],
            transform: self.0.get::<&Transform>(id).ok().map(|part| part.0),
        }
    }
}

impl Changing for Shipyard {
    const JOIN: &[Form] = Self::LOOP;

    fn create_bare(&mut self, number: u32) -> EntityId {
        self.0.add_entity(Rotation(extra(number)))
    }

    fn add_spin(&mut self, ids: &[EntityId], _: Form) {
        let entities = self.0.borrow::<EntitiesView>().expect("nothing else borrows it");
        let mut spins = self.view_mut::<Spin>();
        for (number, &id) in (0..).zip(ids) {
            entities.add_component(id, &mut spins, Spin(extra(number)));
        }
    }

    fn remove_spin(&mut self, ids: &[EntityId]) {
        let mut spins = self.view_mut::<Spin>();
        for &id in ids {
            spins.delete(id);
        }
    }

    fn has_spin(&mut self, ids: &[EntityId], _: Form) -> u64 {
        self.count_having::<Spin>(ids)
    }

    fn join(&mut self, _: Form) {
        let (mut rotations, spins) = (self.view_mut::<Rotation>(), self.view::<Spin>());
        (&mut rotations, &spins).iter().for_each(|(rotation, by)| rotation.0.advance(&by.0));
    }

    fn add_rare(&mut self, id: EntityId, number: u32) {
        self.0.add_component(id, Rare(extra(number)));
    }

    fn get_rare(&mut self, ids: &[EntityId], _: Form) -> u64 {
        let view = self.view::<Rare>();
        ids.iter().map(|&id| view.get(id).map_or(0, |found| found.0.read())).sum()
    }

    fn has_rare(&mut self, ids: &[EntityId], _: Form) -> u64 {
        self.count_having::<Rare>(ids)
    }
}

impl Saving for Shipyard {
    fn save(&self, buffer: &mut [u8]) -> usize {
        let entities = self.0.borrow::<EntitiesView>().expect("nothing else borrows it");
        // The view doesn't announce its length, which postcard needs.
        let entities: Vec<_> = entities.iter().collect();
        let motion = (self.view::<Position>(), self.view::<Velocity>());
        let pose = (self.view::<Rotation>(), self.view::<Transform>());
        workloads::encode(&(entities, motion, pose), buffer)
    }

    fn load(bytes: &[u8]) -> Self {
        let loaded = Self::new(0);
        let input = &mut postcard::Deserializer::from_bytes(bytes);
        let entities = loaded.0.borrow::<EntitiesViewMut>().expect("nothing else borrows it");
        let motion = (loaded.view_mut::<Position>(), loaded.view_mut::<Velocity>());
        let pose = (loaded.view_mut::<Rotation>(), loaded.view_mut::<Transform>());
        Deserialize::deserialize_in_place(input, &mut (entities, motion, pose))
            .expect("the save is whole");
        loaded
    }
}
