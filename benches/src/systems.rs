//! The schedule and state machines.

use partwise::State;
use partwise::prelude::*;
use workloads::library::{BASELINE, PARTWISE};
use workloads::scenes::DT;
use workloads::{Checksum, Entry};

use crate::behaviours::{Tallied, Tallies, Tally, Total, digest, tallies};

pub fn small<const NUMBER: u32>(tallies: Query<Tallies, &mut Tally>, mut total: ResMut<Total>) {
    for tally in tallies {
        tally.0 = tally.0.wrapping_add(NUMBER);
    }
    total.0 = total.0.wrapping_add(NUMBER);
}

#[inline(never)]
fn run_frame(schedule: &mut Schedule<Tallies>, objects: &mut ObjectManager<Tallies>) {
    schedule.run(objects, DT);
}

pub fn schedule(size: usize) -> Entry {
    let set_up = move || {
        let mut schedule = Schedule::new();
        macro_rules! add {
            ($($number:literal)*) => { $(schedule.add(Phase::Update, small::<$number>);)* };
        }
        workloads::system_numbers!(add);
        (tallies(size), schedule)
    };
    frames(set_up)
}

/// Times the frames of a schedule of [`small`] systems.
pub fn frames(set_up: impl Fn() -> (Tallied, Schedule<Tallies>) + 'static) -> Entry {
    Entry::new(
        PARTWISE,
        set_up,
        |((objects, _), schedule), _| run_frame(schedule, objects),
        |(scene, _)| Checksum::of([digest(scene), scene.0.resource::<Total>().0.into()]),
    )
}

/// About one guard in 64 changes state in a tick.
enum Guard {
    Waiting { left: f32 },
    Walking { distance: f32 },
    Turning { angle: f32 },
}

impl Guard {
    fn numbered(number: usize) -> Self {
        let progress = (number / 3 % 64) as f32 * DT;
        match number % 3 {
            0 => Self::Waiting { left: progress },
            1 => Self::Walking { distance: progress * 2.0 },
            _ => Self::Turning { angle: progress * 3.0 },
        }
    }

    #[inline]
    fn step(&mut self, dt: f32) -> Option<Self> {
        match self {
            Self::Waiting { left } => {
                *left -= dt;
                (*left <= 0.0).then_some(Self::Walking { distance: 0.0 })
            }
            Self::Walking { distance } => {
                *distance += 2.0 * dt;
                (*distance >= 2.0).then_some(Self::Turning { angle: 0.0 })
            }
            Self::Turning { angle } => {
                *angle += 3.0 * dt;
                (*angle >= 3.0).then_some(Self::Waiting { left: 1.0 })
            }
        }
    }

    fn digest(&self) -> f32 {
        match self {
            Self::Waiting { left } => *left,
            Self::Walking { distance } => 10.0 + distance,
            Self::Turning { angle } => 20.0 + angle,
        }
    }
}

impl State<Guards> for Guard {
    fn update(&mut self, _: &mut Context<Guards>, dt: f32) -> Option<Self> {
        self.step(dt)
    }
}

register_components! {
    struct Guards { objects: 100_000, components: [StateMachine<Guard>] }
}

#[inline(never)]
fn tick_machines(objects: &mut ObjectManager<Guards>) {
    objects.update(DT);
}

#[inline(never)]
fn tick_by_match(guards: &mut [Guard]) {
    for guard in guards {
        if let Some(next) = guard.step(DT) {
            *guard = next;
        }
    }
}

pub fn machines(size: usize) -> Vec<Entry> {
    let guards = move || (0..size).map(Guard::numbered);
    let set_up = move || {
        let mut objects = ObjectManager::new();
        for guard in guards() {
            objects.create(StateMachine::new(guard)).expect("there is room");
        }
        objects
    };
    vec![
        Entry::new(
            PARTWISE,
            set_up,
            |objects, _| tick_machines(objects),
            |objects| {
                let machines = objects.all::<StateMachine<Guard>>().iter();
                Checksum::of(machines.map(|machine| machine.state().digest().to_bits().into()))
            },
        ),
        Entry::new(
            BASELINE,
            move || guards().collect::<Vec<_>>(),
            |guards, _| tick_by_match(guards),
            |guards| Checksum::of(guards.iter().map(|guard| guard.digest().to_bits().into())),
        ),
    ]
}
