//! Sets, conditions and parallel systems.

use std::hint::black_box;

use partwise::prelude::*;
use workloads::library::{BASELINE, PARTWISE};
use workloads::scenes::{DT, SYSTEMS};
use workloads::schedules::{LANES, SETS, set_of};
use workloads::{Checksum, Entry, Matrix, shuffled};

use crate::behaviours::{Paused, Tallies, Total, tallies};
use crate::systems::{frames, small};

#[derive(Debug, PartialEq, Eq, Hash)]
struct Stage(u32);

#[inline(never)]
fn run_frame<R: Registry>(schedule: &mut Schedule<R>, objects: &mut ObjectManager<R>) {
    schedule.run(objects, DT);
}

fn is_playing(paused: Res<Paused>) -> bool {
    !paused.0
}

/// The small systems, each with a set and a condition.
pub fn conditional(size: usize, is_parallel: bool) -> Entry {
    let set_up = move || {
        let mut schedule = Schedule::<Tallies>::new();
        for set in 1..SETS {
            schedule.set(Stage(set)).after(Stage(set - 1));
        }
        macro_rules! add {
            ($($number:literal)*) => {$(
                let system = schedule.system(Phase::Update, small::<$number>);
                let system = system.in_set(Stage(set_of($number))).run_if(is_playing);
                if is_parallel {
                    system.parallel();
                }
            )*};
        }
        workloads::system_numbers!(add);
        (tallies(size), schedule)
    };
    frames(set_up)
}

#[component]
struct Lane<const NUMBER: usize>(Matrix);

register_components! {
    struct Lanes {
        objects: 10_000,
        components: [Lane<0>, Lane<1>, Lane<2>, Lane<3>, Lane<4>, Lane<5>, Lane<6>, Lane<7>],
    }
}

fn grind<const NUMBER: usize>(lanes: Query<Lanes, &mut Lane<NUMBER>>)
where
    Lanes: Has<Lane<NUMBER>>,
{
    lanes.for_each(|lane| lane.0.grind());
}

fn nudge<const NUMBER: usize>(lanes: Query<Lanes, &mut Lane<NUMBER>>)
where
    Lanes: Has<Lane<NUMBER>>,
{
    lanes.for_each(|lane| lane.0.0[3][1] += 1.0);
}

/// Objects that are dealt into the lanes, and the schedule that `fill` makes for them.
fn lanes(library: &'static str, size: usize, fill: fn(&mut Schedule<Lanes>)) -> Entry {
    let set_up = move || {
        let (mut objects, mut schedule) = (ObjectManager::new(), Schedule::new());
        macro_rules! create {
            ($($lane:literal)*) => {$(
                for number in ($lane..size as u32).step_by(LANES) {
                    objects.create(Lane::<$lane>(Matrix::numbered(number))).expect("there is room");
                }
            )*};
        }
        workloads::lane_numbers!(create);
        fill(&mut schedule);
        (objects, schedule)
    };
    Entry::new(
        library,
        set_up,
        |(objects, schedule), _| run_frame(schedule, objects),
        |(objects, _)| {
            let mut values = Vec::new();
            macro_rules! read {
                ($($lane:literal)*) => {
                    $(values.extend(objects.all::<Lane<$lane>>().iter().flat_map(|it| it.0.0[3]));)*
                };
            }
            workloads::lane_numbers!(read);
            Checksum::unordered(values)
        },
    )
}

/// One heavy system for each lane.
pub fn heavy(size: usize) -> Vec<Entry> {
    let parallel = |schedule: &mut Schedule<Lanes>| {
        macro_rules! add {
            ($($lane:literal)*) => { $(schedule.system(Phase::Update, grind::<$lane>).parallel();)* };
        }
        workloads::lane_numbers!(add);
    };
    let serial = |schedule: &mut Schedule<Lanes>| {
        macro_rules! add {
            ($($lane:literal)*) => { $(schedule.add(Phase::Update, grind::<$lane>);)* };
        }
        workloads::lane_numbers!(add);
    };
    vec![lanes(PARTWISE, size, parallel), lanes(BASELINE, size, serial)]
}

/// Small systems that take the lanes in turn, so that eight at a time can go to other threads.
pub fn scattered(size: usize) -> Entry {
    lanes(PARTWISE, size, |schedule| {
        for number in 0..SYSTEMS {
            macro_rules! add {
                ($($lane:literal)*) => {$(
                    if number % LANES == $lane {
                        schedule.system(Phase::Update, nudge::<$lane>).parallel();
                    }
                )*};
            }
            workloads::lane_numbers!(add);
        }
    })
}

/// Builds a schedule and runs it once, which orders it. Its systems come in a shuffled order, ten to a
/// set, and each is also ordered after the one that was added to its set before.
#[inline(never)]
fn build_and_run(numbers: &[usize], objects: &mut ObjectManager<Tallies>) {
    let mut schedule = Schedule::new();
    let mut latest = vec![None; numbers.len() / 10];
    for set in 1..latest.len() as u32 {
        schedule.set(Stage(set)).after(Stage(set - 1));
    }
    for &number in numbers {
        let system = schedule.system(Phase::Update, small::<1>).in_set(Stage(number as u32 / 10));
        if let Some(earlier) = latest[number / 10].replace(system.id()) {
            system.after(earlier);
        }
    }
    run_frame(black_box(&mut schedule), objects);
}

pub fn ordering(size: usize) -> Vec<Entry> {
    let entry = |library, schedules: usize| {
        Entry::new(
            library,
            move || (tallies(0).0, shuffled(size / schedules, 0), schedules),
            |(objects, numbers, schedules), _| {
                (0..*schedules).for_each(|_| build_and_run(numbers, objects));
            },
            |(objects, ..)| objects.resource::<Total>().0.into(),
        )
    };
    vec![entry(PARTWISE, 1), entry(BASELINE, 10)]
}
