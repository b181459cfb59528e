//! hecs in the shared scene.

use std::ops::Range;

use hecs::serialize::column::{self, DeserializeContext, SerializeContext};
use hecs::{Archetype, ColumnBatchBuilder, ColumnBatchType, CommandBuffer, Component, Entity};
use serde::de::SeqAccess;
use serde::ser::SerializeTuple;
use serde::{Serialize, Serializer};
use workloads::scenes::extra;
use workloads::{Changing, Form, Parts, Queueing, Saving, World, in_fours, library, per_call};

use crate::plain::{Position, Rare, Rotation, Spin, Transform, Velocity, body};

/// About where a batch of columns repays its allocations.
pub const FEWEST_IN_COLUMNS: usize = 32;

pub struct Hecs(hecs::World, CommandBuffer);

fn columns() -> ColumnBatchType {
    let mut columns = ColumnBatchType::new();
    columns.add_bundle::<(Position, Velocity, Rotation, Transform)>();
    columns
}

pub fn write_column<T: Component>(batch: &ColumnBatchBuilder, values: impl Iterator<Item = T>) {
    let mut writer = batch.writer().expect("the batch has this column");
    for value in values {
        assert!(writer.push(value).is_ok());
    }
}

impl Hecs {
    fn count_having<T: Component>(&mut self, ids: &[Entity]) -> u64 {
        let view = self.0.view_mut::<&T>();
        ids.iter().map(|&id| view.contains(id) as u64).sum()
    }
}

impl World for Hecs {
    type Id = Entity;
    const LIBRARY: &str = library::HECS;
    const CREATE: &[Form] = &[Form::Batch, Form::Columns];
    const PER_CALL: &[Form] = &[Form::Single, Form::View];
    const LOOP: &[Form] = &[Form::For, Form::ForEach, Form::Slices];

    fn new(_: usize) -> Self {
        Self(hecs::World::new(), CommandBuffer::new())
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn create(&mut self, numbers: Range<u32>, ids: &mut Vec<Entity>, form: Form) {
        let bodies = numbers.map(body);
        if form == Form::Batch {
            return ids.extend(self.0.spawn_batch(bodies));
        }
        let batch = columns().into_batch(bodies.len() as u32);
        write_column(&batch, bodies.clone().map(|body| body.0));
        write_column(&batch, bodies.clone().map(|body| body.1));
        write_column(&batch, bodies.clone().map(|body| body.2));
        write_column(&batch, bodies.map(|body| body.3));
        ids.extend(self.0.spawn_column_batch(batch.build().expect("the columns are full")));
    }

    fn create_one(&mut self, number: u32) -> Entity {
        self.0.spawn(body(number))
    }

    fn destroy(&mut self, ids: &[Entity], _: Form) {
        for &id in ids {
            let _ = self.0.despawn(id);
        }
    }

    fn get(&mut self, ids: &[Entity], _: Form) -> u64 {
        let view = self.0.view_mut::<&Position>();
        ids.iter().map(|&id| view.get(id).map_or(0, |found| found.0.read())).sum()
    }

    fn get_per_call(&mut self, ids: &[Entity], form: Form) -> u64 {
        if form == Form::Single {
            per_call(&mut self.0, ids, |world, id| {
                world.get::<&Position>(id).map_or(0, |found| found.0.read())
            })
        } else {
            per_call(&mut self.0, ids, |world, id| {
                world.query_one_mut::<&Position>(id).map_or(0, |found| found.0.read())
            })
        }
    }

    fn drift(&mut self, form: Form) {
        match form {
            Form::For => {
                for position in self.0.query_mut::<&mut Position>() {
                    position.0.drift();
                }
            }
            Form::ForEach => {
                let query = self.0.query_mut::<&mut Position>();
                query.into_iter().for_each(|position| position.0.drift());
            }
            _ => {
                for mut column in self.0.archetypes().filter_map(Archetype::get::<&mut Position>) {
                    in_fours(&mut column, |position| position.0.drift());
                }
            }
        }
    }

    fn advance(&mut self, form: Form) {
        advance_by::<Position, Velocity>(&mut self.0, form, |position, by| {
            position.0.advance(&by.0)
        });
    }

    fn count(&mut self) -> usize {
        self.0.query_mut::<&Rotation>().into_iter().count()
    }

    fn parts(&mut self, id: Entity) -> Parts {
        let object = self.0.entity(id).expect("the object is alive");
        Parts {
            vectors: [
                object.get::<&Position>().map(|part| part.0),
                object.get::<&Velocity>().map(|part| part.0),
                object.get::<&Rotation>().map(|part| part.0),
                object.get::<&Spin>().map(|part| part.0),
            ],
            transform: object.get::<&Transform>().map(|part| part.0),
        }
    }
}

pub fn advance_by<T: Component, U: Component>(
    world: &mut hecs::World,
    form: Form,
    step: impl Fn(&mut T, &U),
) {
    match form {
        Form::For => {
            for (value, by) in world.query_mut::<(&mut T, &U)>() {
                step(value, by);
            }
        }
        Form::ForEach => {
            world.query_mut::<(&mut T, &U)>().into_iter().for_each(|(value, by)| step(value, by));
        }
        _ => {
            for table in world.archetypes() {
                if let (Some(mut values), Some(by)) = (table.get::<&mut T>(), table.get::<&U>()) {
                    values.iter_mut().zip(by.iter()).for_each(|(value, by)| step(value, by));
                }
            }
        }
    }
}

impl Changing for Hecs {
    const JOIN: &[Form] = Self::LOOP;

    fn create_bare(&mut self, number: u32) -> Entity {
        self.0.spawn((Rotation(extra(number)),))
    }

    fn add_spin(&mut self, ids: &[Entity], _: Form) {
        for (number, &id) in (0..).zip(ids) {
            let _ = self.0.insert_one(id, Spin(extra(number)));
        }
    }

    fn remove_spin(&mut self, ids: &[Entity]) {
        for &id in ids {
            let _ = self.0.remove_one::<Spin>(id);
        }
    }

    fn has_spin(&mut self, ids: &[Entity], _: Form) -> u64 {
        self.count_having::<Spin>(ids)
    }

    fn join(&mut self, form: Form) {
        advance_by::<Rotation, Spin>(&mut self.0, form, |rotation, by| rotation.0.advance(&by.0));
    }

    fn add_rare(&mut self, id: Entity, number: u32) {
        self.0.insert_one(id, Rare(extra(number))).expect("the object is alive");
    }

    fn get_rare(&mut self, ids: &[Entity], _: Form) -> u64 {
        let view = self.0.view_mut::<&Rare>();
        ids.iter().map(|&id| view.get(id).map_or(0, |found| found.0.read())).sum()
    }

    fn has_rare(&mut self, ids: &[Entity], _: Form) -> u64 {
        self.count_having::<Rare>(ids)
    }
}

impl Queueing for Hecs {
    fn queue_create(&mut self, numbers: Range<u32>, ids: &mut Vec<Entity>) {
        // The buffer's own `spawn` gives no handle.
        for (id, number) in self.0.reserve_entities(numbers.len() as u32).zip(numbers) {
            self.1.insert(id, body(number));
            ids.push(id);
        }
        self.1.run_on(&mut self.0);
    }

    fn queue_destroy(&mut self, ids: &[Entity]) {
        ids.iter().for_each(|&id| self.1.despawn(id));
        self.1.run_on(&mut self.0);
    }

    fn queue_add_spin(&mut self, ids: &[Entity], _: Form) {
        (0..).zip(ids).for_each(|(number, &id)| self.1.insert_one(id, Spin(extra(number))));
        self.1.run_on(&mut self.0);
    }

    fn queue_remove_spin(&mut self, ids: &[Entity]) {
        ids.iter().for_each(|&id| self.1.remove_one::<Spin>(id));
        self.1.run_on(&mut self.0);
    }
}

/// The column format, for a world whose objects all have the four components.
struct FourColumns;

impl SerializeContext for FourColumns {
    fn component_count(&self, _: &Archetype) -> usize {
        4
    }

    fn serialize_component_ids<S: SerializeTuple>(
        &mut self,
        _: &Archetype,
        mut out: S,
    ) -> Result<S::Ok, S::Error> {
        (0..4u8).try_for_each(|id| out.serialize_element(&id))?;
        out.end()
    }

    fn serialize_components<S: SerializeTuple>(
        &mut self,
        table: &Archetype,
        mut out: S,
    ) -> Result<S::Ok, S::Error> {
        column::try_serialize::<Position, _>(table, &mut out)?;
        column::try_serialize::<Velocity, _>(table, &mut out)?;
        column::try_serialize::<Rotation, _>(table, &mut out)?;
        column::try_serialize::<Transform, _>(table, &mut out)?;
        out.end()
    }
}

impl DeserializeContext for FourColumns {
    fn deserialize_component_ids<'de, A: SeqAccess<'de>>(
        &mut self,
        mut ids: A,
    ) -> Result<ColumnBatchType, A::Error> {
        while ids.next_element::<u8>()?.is_some() {}
        Ok(columns())
    }

    fn deserialize_components<'de, A: SeqAccess<'de>>(
        &mut self,
        count: u32,
        mut input: A,
        batch: &mut ColumnBatchBuilder,
    ) -> Result<(), A::Error> {
        column::deserialize_column::<Position, _>(count, &mut input, batch)?;
        column::deserialize_column::<Velocity, _>(count, &mut input, batch)?;
        column::deserialize_column::<Rotation, _>(count, &mut input, batch)?;
        column::deserialize_column::<Transform, _>(count, &mut input, batch)
    }
}

impl Serialize for Hecs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        column::serialize(&self.0, &mut FourColumns, serializer)
    }
}

impl Saving for Hecs {
    fn save(&self, buffer: &mut [u8]) -> usize {
        workloads::encode(self, buffer)
    }

    fn load(bytes: &[u8]) -> Self {
        let mut input = postcard::Deserializer::from_bytes(bytes);
        let world = column::deserialize(&mut FourColumns, &mut input).expect("the save is whole");
        Self(world, CommandBuffer::new())
    }
}
