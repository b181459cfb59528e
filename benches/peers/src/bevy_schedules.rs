//! bevy_ecs's sets, conditions and executors.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{MultiThreadedExecutor, SingleThreadedExecutor};
use bevy_tasks::{ComputeTaskPool, TaskPool};
use workloads::library::BEVY_TABLE;
use workloads::scenes::SYSTEMS;
use workloads::schedules::{LANES, SETS, set_of};
use workloads::{Checksum, Entry, Matrix, Work};

use crate::bevy_scenes::{Total, digest, small, tallies};

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Stage(u32);

#[derive(Resource, Default)]
struct Paused(bool);

#[derive(Component)]
struct Lane<const NUMBER: usize>(Matrix);

pub fn entry(work: Work, size: usize) -> Option<Entry> {
    match work {
        Work::ConditionalSystems => Some(conditional(size, false)),
        Work::ParallelSystems => Some(conditional(size, true)),
        Work::HeavySystems => Some(heavy(size)),
        Work::ScatteredSystems => Some(scattered(size)),
        _ => None,
    }
}

/// No system has commands, so the schedule needn't look for any.
fn schedule(is_parallel: bool) -> Schedule {
    let mut schedule = Schedule::default();
    if is_parallel {
        ComputeTaskPool::get_or_init(TaskPool::default);
        schedule.set_executor(MultiThreadedExecutor::new());
    } else {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    schedule.set_apply_final_deferred(false);
    schedule
}

fn is_playing(paused: Res<Paused>) -> bool {
    !paused.0
}

fn conditional(size: usize, is_parallel: bool) -> Entry {
    let set_up = move || {
        let mut schedule = schedule(is_parallel);
        for set in 1..SETS {
            schedule.configure_sets(Stage(set).after(Stage(set - 1)));
        }
        macro_rules! add {
            ($($number:literal)*) => {$(
                let system = small::<$number>.in_set(Stage(set_of($number)));
                schedule.add_systems(system.run_if(is_playing));
            )*};
        }
        workloads::system_numbers!(add);
        let scene = tallies(size, |world, _| {
            world.init_resource::<Total>();
            world.init_resource::<Paused>();
        });
        (scene, schedule)
    };
    Entry::new(
        BEVY_TABLE,
        set_up,
        |((world, _), schedule), _| schedule.run(world),
        |(scene, _)| Checksum::of([digest(scene), scene.0.resource::<Total>().0.into()]),
    )
}

fn grind<const NUMBER: usize>(mut lanes: Query<&mut Lane<NUMBER>>) {
    lanes.iter_mut().for_each(|mut lane| lane.bypass_change_detection().0.grind());
}

fn nudge<const NUMBER: usize>(mut lanes: Query<&mut Lane<NUMBER>>) {
    lanes.iter_mut().for_each(|mut lane| lane.bypass_change_detection().0.0[3][1] += 1.0);
}

fn lanes(size: usize, fill: fn(&mut Schedule)) -> Entry {
    let set_up = move || {
        let (mut world, mut schedule) = (World::new(), schedule(true));
        macro_rules! create {
            ($($lane:literal)*) => {$(
                let numbers = ($lane..size as u32).step_by(LANES);
                world.spawn_batch(numbers.map(|number| Lane::<$lane>(Matrix::numbered(number))));
            )*};
        }
        workloads::lane_numbers!(create);
        fill(&mut schedule);
        (world, schedule)
    };
    Entry::new(
        BEVY_TABLE,
        set_up,
        |(world, schedule), _| schedule.run(world),
        |(world, _)| {
            let mut values = Vec::new();
            macro_rules! read {
                ($($lane:literal)*) => {
                    $(values.extend(world.query::<&Lane<$lane>>().iter(world).flat_map(|it| it.0.0[3]));)*
                };
            }
            workloads::lane_numbers!(read);
            Checksum::unordered(values)
        },
    )
}

fn heavy(size: usize) -> Entry {
    lanes(size, |schedule| {
        macro_rules! add {
            ($($lane:literal)*) => { $(schedule.add_systems(grind::<$lane>);)* };
        }
        workloads::lane_numbers!(add);
    })
}

fn scattered(size: usize) -> Entry {
    lanes(size, |schedule| {
        for number in 0..SYSTEMS {
            macro_rules! add {
                ($($lane:literal)*) => {$(
                    if number % LANES == $lane {
                        schedule.add_systems(nudge::<$lane>);
                    }
                )*};
            }
            workloads::lane_numbers!(add);
        }
    })
}
