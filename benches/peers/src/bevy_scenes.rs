//! bevy_ecs's observers, hierarchy and schedule.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use workloads::library::{BASELINE, BEVY_TABLE};
use workloads::scenes::{FAN_OUT, PER_SYSTEM, parent_of};
use workloads::{Checksum, Entry, Form, Work, shuffled};

#[derive(Component)]
pub struct Tally(u32);

#[derive(EntityEvent)]
struct Hit {
    entity: Entity,
    amount: u32,
}

#[derive(Event)]
struct Quake(u32);

#[derive(Resource, Default)]
pub struct Total(pub u32);

type Scene = (World, Vec<Entity>);

pub fn entries(work: Work, size: usize) -> Vec<Entry> {
    match work {
        Work::Send => vec![
            sending(size, observe_hits_on_each).variant("an observer each"),
            sending(size, |world, _| _ = world.add_observer(on_hit)).variant("one observer"),
        ],
        Work::Publish => vec![
            publishing(size, observe_quakes_for_each),
            publishing(size, |world, _| _ = world.add_observer(on_quake)).filed_under(BASELINE),
        ],
        Work::Tree => vec![tree(size as u32)],
        Work::Systems => vec![systems()],
        _ => Vec::new(),
    }
}

pub fn tallies(count: usize, observe: fn(&mut World, &[Entity])) -> Scene {
    let mut world = World::new();
    let ids: Vec<_> = world.spawn_batch((0..count as u32).map(Tally)).collect();
    observe(&mut world, &ids);
    world.flush();
    (world, shuffled(count, 0).into_iter().map(|index| ids[index]).collect())
}

pub fn digest((world, ids): &mut Scene) -> u64 {
    Checksum::of(ids.iter().map(|&id| world.get::<Tally>(id).expect("it has one").0.into()))
}

fn count(tally: &mut Mut<Tally>, amount: u32) {
    let tally = tally.bypass_change_detection();
    tally.0 = tally.0.wrapping_add(amount);
}

fn on_hit(hit: On<Hit>, mut tallies: Query<&mut Tally>) {
    if let Ok(mut tally) = tallies.get_mut(hit.entity) {
        count(&mut tally, hit.amount);
    }
}

fn on_quake(quake: On<Quake>, mut tallies: Query<&mut Tally>) {
    tallies.iter_mut().for_each(|mut tally| count(&mut tally, quake.0));
}

fn observe_hits_on_each(world: &mut World, ids: &[Entity]) {
    for &id in ids {
        world.entity_mut(id).observe(on_hit);
    }
}

fn observe_quakes_for_each(world: &mut World, ids: &[Entity]) {
    for &id in ids {
        world.add_observer(move |quake: On<Quake>, mut tallies: Query<&mut Tally>| {
            if let Ok(mut tally) = tallies.get_mut(id) {
                count(&mut tally, quake.0);
            }
        });
    }
}

fn sending(size: usize, observe: fn(&mut World, &[Entity])) -> Entry {
    let send = |(world, ids): &mut Scene, _| {
        for (amount, &entity) in (1..).zip(&*ids) {
            world.trigger(Hit { entity, amount });
        }
    };
    Entry::new(BEVY_TABLE, move || tallies(size, observe), send, digest)
}

fn publishing(size: usize, observe: fn(&mut World, &[Entity])) -> Entry {
    let publish = |(world, _): &mut Scene, _| world.trigger(Quake(3));
    Entry::new(BEVY_TABLE, move || tallies(size, observe), publish, digest)
}

fn grow(world: &mut World, ids: &mut Vec<Entity>, size: u32, form: Form) {
    ids.clear();
    ids.push(world.spawn(Tally(0)).id());
    let child = |ids: &[Entity], number| (Tally(number), ChildOf(ids[parent_of(number)]));
    while (ids.len() as u32) < size {
        let start = ids.len() as u32;
        if form == Form::Batch {
            let level = (start..size.min(start * FAN_OUT + 1)).map(|number| child(ids, number));
            let level: Vec<_> = world.spawn_batch(level).collect();
            ids.extend(level);
        } else {
            ids.push(world.spawn(child(ids, start)).id());
        }
    }
}

fn tree(size: u32) -> Entry {
    Entry::prepared(
        BEVY_TABLE,
        move || (World::new(), Vec::new(), size),
        |(world, ..)| world.clear_trackers(),
        |(world, ids, size), form| {
            grow(world, ids, *size, form);
            world.despawn(ids[0]);
        },
        |(world, ids, size)| {
            grow(world, ids, *size, Form::Batch);
            let mut checksum = Checksum(world.query::<&Tally>().iter(world).count() as u64);
            for children in ids.iter().filter_map(|&id| world.get::<Children>(id)) {
                let number = |child| world.get::<Tally>(child).expect("it has one").0.into();
                checksum.add(Checksum::of(children.iter().map(number)));
            }
            world.despawn(ids[0]);
            checksum.0
        },
    )
    .forms(&[Form::Single, Form::Batch])
}

pub fn small<const NUMBER: u32>(mut tallies: Query<&mut Tally>, mut total: ResMut<Total>) {
    tallies.iter_mut().for_each(|mut tally| count(&mut tally, NUMBER));
    let total = total.bypass_change_detection();
    total.0 = total.0.wrapping_add(NUMBER);
}

fn systems() -> Entry {
    let set_up = || {
        let mut schedule = Schedule::default();
        schedule.set_executor(SingleThreadedExecutor::new());
        macro_rules! add {
            ($($number:literal)*) => { $(schedule.add_systems(small::<$number>);)* };
        }
        workloads::system_numbers!(add);
        (tallies(PER_SYSTEM as usize, |world, _| _ = world.init_resource::<Total>()), schedule)
    };
    Entry::new(
        BEVY_TABLE,
        set_up,
        |((world, _), schedule), _| schedule.run(world),
        |(scene, _)| Checksum::of([digest(scene), scene.0.resource::<Total>().0.into()]),
    )
}
