//! bevy_ecs in the shared scene. Writes bypass change detection, which the others don't do either.

use std::ops::Range;

use bevy_ecs::component::{Mutable, StorageType};
use bevy_ecs::prelude::{Commands, Component, DetectChangesMut, Entity, QueryState, With};
use bevy_ecs::query::{QueryData, QueryFilter};
use bevy_ecs::world::CommandQueue;
use workloads::scenes::{self, extra};
use workloads::{
    Changing, Form, Matrix, Parts, Queueing, Vector, World, in_fours, library, per_call,
};

/// A component that is kept in a table or in a sparse set.
pub struct Wrapped<T, const KIND: u8, const SPARSE: bool>(pub T);

impl<T: Send + Sync + 'static, const KIND: u8, const SPARSE: bool> Component
    for Wrapped<T, KIND, SPARSE>
{
    const STORAGE_TYPE: StorageType =
        if SPARSE { StorageType::SparseSet } else { StorageType::Table };
    type Mutability = Mutable;
}

type Position<const SPARSE: bool> = Wrapped<Vector, 0, SPARSE>;
type Velocity<const SPARSE: bool> = Wrapped<Vector, 1, SPARSE>;
type Rotation<const SPARSE: bool> = Wrapped<Vector, 2, SPARSE>;
type Transform<const SPARSE: bool> = Wrapped<Matrix, 3, SPARSE>;
type Spin<const SPARSE: bool> = Wrapped<Vector, 4, SPARSE>;
type Rare<const SPARSE: bool> = Wrapped<Vector, 5, SPARSE>;

fn body<const S: bool>(number: u32) -> (Position<S>, Velocity<S>, Rotation<S>, Transform<S>) {
    let (position, velocity, rotation, transform) = scenes::body(number);
    (Wrapped(position), Wrapped(velocity), Wrapped(rotation), Wrapped(transform))
}

/// A query's state, made at its first use and then kept, as a system keeps it.
struct Kept<D: QueryData, F: QueryFilter = ()>(Option<QueryState<D, F>>);

impl<D: QueryData, F: QueryFilter> Default for Kept<D, F> {
    fn default() -> Self {
        Self(None)
    }
}

impl<D: QueryData, F: QueryFilter> Kept<D, F> {
    fn state(&mut self, world: &mut bevy_ecs::world::World) -> &mut QueryState<D, F> {
        self.0.get_or_insert_with(|| world.query_filtered())
    }
}

impl<const KIND: u8, const S: bool> Kept<&'static Wrapped<Vector, KIND, S>> {
    fn sum(&mut self, world: &mut bevy_ecs::world::World, ids: &[Entity], form: Form) -> u64 {
        let read =
            |found: Option<&Wrapped<Vector, KIND, S>>| found.map_or(0, |found| found.0.read());
        if form == Form::View {
            let query = self.state(world).query(world);
            ids.iter().map(|&id| read(query.get(id).ok())).sum()
        } else {
            ids.iter().map(|&id| read(world.get(id))).sum()
        }
    }
}

impl<T: Component> Kept<(), With<T>> {
    fn count(&mut self, world: &mut bevy_ecs::world::World, ids: &[Entity], form: Form) -> u64 {
        if form == Form::View {
            let query = self.state(world).query(world);
            ids.iter().map(|&id| query.contains(id) as u64).sum()
        } else {
            let has = |id: Entity| world.get_entity(id).is_ok_and(|object| object.contains::<T>());
            ids.iter().map(|&id| has(id) as u64).sum()
        }
    }
}

impl<const A: u8, const B: u8, const S: bool, const T: bool>
    Kept<(&'static mut Wrapped<Vector, A, S>, &'static Wrapped<Vector, B, T>)>
{
    fn advance(&mut self, world: &mut bevy_ecs::world::World, form: Form) {
        let mut query = self.state(world).query_mut(world);
        if form == Form::Slices {
            for (mut values, by) in query.contiguous_iter_mut().expect("both are in tables") {
                let pairs = values.bypass_change_detection().iter_mut().zip(by);
                pairs.for_each(|(value, by)| value.0.advance(&by.0));
            }
        } else {
            let pairs = query.iter_mut();
            pairs.for_each(|(mut value, by)| value.bypass_change_detection().0.advance(&by.0));
        }
    }
}

/// `BODY` puts the four components of every object in sparse sets, and `EXTRA` the added ones.
#[derive(Default)]
pub struct Bevy<const BODY: bool, const EXTRA: bool> {
    world: bevy_ecs::world::World,
    queue: CommandQueue,
    positions: Kept<&'static Position<BODY>>,
    drifting: Kept<&'static mut Position<BODY>>,
    moving: Kept<(&'static mut Position<BODY>, &'static Velocity<BODY>)>,
    spinning: Kept<(&'static mut Rotation<BODY>, &'static Spin<EXTRA>)>,
    with_spin: Kept<(), With<Spin<EXTRA>>>,
    rare: Kept<&'static Rare<EXTRA>>,
    with_rare: Kept<(), With<Rare<EXTRA>>>,
}

pub type Tables = Bevy<false, false>;
pub type SparseSets = Bevy<true, true>;
pub type Mixed = Bevy<false, true>;

/// The forms of a loop: only tables have slices.
const fn loops(sparse: bool) -> &'static [Form] {
    if sparse { &[Form::ForEach] } else { &[Form::ForEach, Form::Slices] }
}

/// Runs `step` on every value of one type.
pub fn each<T: Component<Mutability = Mutable>>(
    state: &mut QueryState<&'static mut T>,
    world: &mut bevy_ecs::world::World,
    form: Form,
    step: impl Fn(&mut T),
) {
    let mut query = state.query_mut(world);
    if form == Form::Slices {
        for mut values in query.contiguous_iter_mut().expect("it is in tables") {
            in_fours(values.bypass_change_detection(), &step);
        }
    } else {
        query.iter_mut().for_each(|mut value| step(value.bypass_change_detection()));
    }
}

impl<const BODY: bool, const EXTRA: bool> World for Bevy<BODY, EXTRA> {
    type Id = Entity;
    const LIBRARY: &str = if EXTRA { library::BEVY_SPARSE } else { library::BEVY_TABLE };
    const VARIANT: &str = if BODY == EXTRA { "" } else { "the rest in tables" };
    const CREATE: &[Form] = &[Form::Batch];
    const LOOK_UP: &[Form] = &[Form::View, Form::Single];
    const LOOP: &[Form] = loops(BODY);

    fn new(_: usize) -> Self {
        Self::default()
    }

    fn clear(&mut self) {
        self.world.clear_entities();
    }

    fn tidy(&mut self) {
        self.world.clear_trackers();
    }

    fn create(&mut self, numbers: Range<u32>, ids: &mut Vec<Entity>, _: Form) {
        ids.extend(self.world.spawn_batch(numbers.map(body::<BODY>)));
    }

    fn create_one(&mut self, number: u32) -> Entity {
        self.world.spawn(body::<BODY>(number)).id()
    }

    fn destroy(&mut self, ids: &[Entity], _: Form) {
        for &id in ids {
            self.world.despawn(id);
        }
    }

    fn get(&mut self, ids: &[Entity], form: Form) -> u64 {
        self.positions.sum(&mut self.world, ids, form)
    }

    fn get_per_call(&mut self, ids: &[Entity], _: Form) -> u64 {
        per_call(&mut self.world, ids, |world, id| {
            world.get::<Position<BODY>>(id).map_or(0, |found| found.0.read())
        })
    }

    fn drift(&mut self, form: Form) {
        let state = self.drifting.state(&mut self.world);
        each(state, &mut self.world, form, |position| position.0.drift());
    }

    fn advance(&mut self, form: Form) {
        self.moving.advance(&mut self.world, form);
    }

    fn count(&mut self) -> usize {
        self.world.iter_entities().filter(|object| object.contains::<Rotation<BODY>>()).count()
    }

    fn parts(&mut self, id: Entity) -> Parts {
        let object = self.world.entity(id);
        Parts {
            vectors: [
                object.get::<Position<BODY>>().map(|part| part.0),
                object.get::<Velocity<BODY>>().map(|part| part.0),
                object.get::<Rotation<BODY>>().map(|part| part.0),
                object.get::<Spin<EXTRA>>().map(|part| part.0),
            ],
            transform: object.get::<Transform<BODY>>().map(|part| part.0),
        }
    }
}

impl<const BODY: bool, const EXTRA: bool> Changing for Bevy<BODY, EXTRA> {
    const ADD: &[Form] = &[Form::Batch, Form::Single];
    const JOIN: &[Form] = loops(EXTRA);

    fn create_bare(&mut self, number: u32) -> Entity {
        self.world.spawn::<Rotation<BODY>>(Wrapped(extra(number))).id()
    }

    fn add_spin(&mut self, ids: &[Entity], form: Form) {
        let spins = (0..).zip(ids).map(|(number, &id)| (id, Wrapped(extra(number))));
        if form == Form::Batch {
            self.world.insert_batch::<_, Spin<EXTRA>>(spins);
        } else {
            for (id, spin) in spins {
                self.world.entity_mut(id).insert(spin);
            }
        }
    }

    fn remove_spin(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.entity_mut(id).remove::<Spin<EXTRA>>();
        }
    }

    fn has_spin(&mut self, ids: &[Entity], form: Form) -> u64 {
        self.with_spin.count(&mut self.world, ids, form)
    }

    fn join(&mut self, form: Form) {
        self.spinning.advance(&mut self.world, form);
    }

    fn add_rare(&mut self, id: Entity, number: u32) {
        self.world.entity_mut(id).insert::<Rare<EXTRA>>(Wrapped(extra(number)));
    }

    fn get_rare(&mut self, ids: &[Entity], form: Form) -> u64 {
        self.rare.sum(&mut self.world, ids, form)
    }

    fn has_rare(&mut self, ids: &[Entity], form: Form) -> u64 {
        self.with_rare.count(&mut self.world, ids, form)
    }
}

impl<const BODY: bool, const EXTRA: bool> Bevy<BODY, EXTRA> {
    fn apply(&mut self, queue: impl FnOnce(&mut Commands)) {
        queue(&mut Commands::new(&mut self.queue, &self.world));
        self.queue.apply(&mut self.world);
    }
}

impl<const BODY: bool, const EXTRA: bool> Queueing for Bevy<BODY, EXTRA> {
    const QUEUE_ADD: &[Form] = Self::ADD;

    fn queue_create(&mut self, numbers: Range<u32>, ids: &mut Vec<Entity>) {
        // The queued `spawn_batch` gives no handles.
        self.apply(|commands| {
            ids.extend(numbers.map(|number| commands.spawn(body::<BODY>(number)).id()));
        });
    }

    fn queue_destroy(&mut self, ids: &[Entity]) {
        self.apply(|commands| ids.iter().for_each(|&id| commands.entity(id).despawn()));
    }

    fn queue_add_spin(&mut self, ids: &[Entity], form: Form) {
        let spins = (0..).zip(ids).map(|(number, &id)| (id, Wrapped(extra(number))));
        self.apply(|commands| {
            if form == Form::Batch {
                return commands.insert_batch::<Vec<_>, Spin<EXTRA>>(spins.collect());
            }
            for (id, spin) in spins {
                commands.entity(id).insert(spin);
            }
        });
    }

    fn queue_remove_spin(&mut self, ids: &[Entity]) {
        self.apply(|commands| {
            for &id in ids {
                commands.entity(id).remove::<Spin<EXTRA>>();
            }
        });
    }
}
