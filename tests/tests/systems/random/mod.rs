//! Random schedules give the same saves on any number of threads as one system at a time.

mod game;

use std::sync::mpsc;

use partwise::prelude::*;
use partwise::{Behaviours, Object, SystemId};
use partwise_tests::model::seeded;
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;

use self::game::*;

const SETS: usize = 3;
const FRAMES: usize = 4;

/// Adds one system, marked `parallel` or not.
type Add = fn(&mut Schedule<Game>, &Wish, bool) -> SystemId;

macro_rules! systems {
    ($($system:expr),* $(,)?) => {
        &[$(|schedule, wish, is_parallel| {
            let system = schedule.system(wish.phase, $system);
            let system = wish.set.iter().fold(system, |system, &set| system.in_set(set));
            if is_parallel { system.parallel().id() } else { system.id() }
        }),*]
    };
}

const SYSTEMS: &[Add] = systems![
    stir::<A>,
    stir::<B>,
    stir::<C>,
    stir::<E>,
    stir_on_threads,
    pour::<A, B>,
    pour::<B, C>,
    pour::<C, D>,
    pour::<D, E>,
    pour::<E, A>,
    gather::<A, X>,
    gather::<B, Y>,
    gather::<D, Z>,
    scatter::<X, C>,
    scatter::<Y, E>,
    scatter::<Z, A>,
    stir_some::<A>,
    stir_some::<E>,
    notice::<Hud, A, X>,
    notice::<Net, A, Y>,
    notice::<Hud, C, Z>,
    notice::<Net, D, X>,
    notice::<Net, E, Y>,
    notice::<Hud, Tile, Z>,
    notice::<Net, Object, X>,
    react,
    meet,
    follow,
    stir_pairs,
    count,
    breed,
    upset,
    complain,
];

const CONDITIONS: &[fn(partwise::SetBuilder<Game>)] = &[
    |it| _ = it.run_if(is_mostly::<X>),
    |it| _ = it.run_if(is_mostly::<Y>),
    |it| _ = it.run_if(is_crowded),
    |it| _ = it.run_if(are_mostly::<A>),
    |it| _ = it.run_if(are_mostly::<C>),
    |it| _ = it.run_if(are_mostly::<E>),
];

/// One system of a schedule.
#[derive(Clone, Debug)]
struct Wish {
    system: usize,
    phase: Phase,
    set: Option<usize>,
    condition: Option<usize>,
    is_parallel: bool,
    /// The frame in which it is switched off.
    rests_in: usize,
}

#[derive(Clone, Debug)]
struct Plan {
    systems: Vec<Wish>,
    set_conditions: Vec<Option<usize>>,
    /// For each set but the first, whether it is ordered before the one before.
    reversals: Vec<bool>,
}

fn plans() -> impl Strategy<Value = Plan> {
    let condition = |odds| weighted(odds, 0..CONDITIONS.len());
    let phase = prop_oneof![1 => Just(Phase::Fixed), 4 => Just(Phase::Update)];
    let (set, is_parallel) = (weighted(0.3, 0..SETS), prop::bool::weighted(0.9));
    let wish = (0..SYSTEMS.len(), phase, set, condition(0.2), is_parallel, 0..4 * FRAMES).prop_map(
        |(system, phase, set, condition, is_parallel, rests_in)| Wish {
            system,
            phase,
            set,
            condition,
            is_parallel,
            rests_in,
        },
    );
    (vec(wish, 2..32), vec(condition(0.5), SETS), vec(any::<bool>(), SETS - 1)).prop_map(
        |(systems, set_conditions, reversals)| Plan { systems, set_conditions, reversals },
    )
}

/// Each frame's save, and the errors in the order that the handler got them.
fn play(plan: &Plan, is_parallel: bool) -> (Vec<Vec<u8>>, Vec<partwise::Error>) {
    let (mut schedule, mut objects) = (Schedule::new(), start());
    let (sender, errors) = mpsc::channel();
    objects.set_error_handler(move |error| sender.send(error.clone()).unwrap());
    schedule.set(0_usize).after(Behaviours);
    for (set, _) in plan.reversals.iter().enumerate().filter(|it| *it.1) {
        schedule.set(set + 1).before(set);
    }
    for (set, condition) in plan.set_conditions.iter().enumerate() {
        condition.inspect(|&condition| CONDITIONS[condition](schedule.set(set)));
    }
    let add = |wish: &Wish| {
        let id = SYSTEMS[wish.system](&mut schedule, wish, is_parallel && wish.is_parallel);
        wish.condition.inspect(|&condition| CONDITIONS[condition](schedule.set(id)));
        (id, wish.rests_in)
    };
    let ids: Vec<_> = plan.systems.iter().map(add).collect();
    // Sets that share a phase can't contradict the phases.
    (0..SETS).for_each(|set| _ = schedule.system(Phase::Late, || {}).in_set(set));
    let frame = |frame| {
        ids.iter().for_each(|&(id, rests_in)| _ = schedule.set_allowed(id, frame != rests_in));
        schedule.run(&mut objects, 1.0 / 40.0);
        postcard::to_allocvec(&objects).unwrap()
    };
    ((0..FRAMES).map(frame).collect(), errors.try_iter().collect())
}

#[cfg(feature = "rayon")]
static POOLS: std::sync::LazyLock<[rayon::ThreadPool; 3]> = std::sync::LazyLock::new(|| {
    [1, 2, 8].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap())
});

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn parallel_systems_save_the_same_bytes_as_the_serial_run(plan in plans()) {
        let serial = play(&plan, false);
        prop_assert!(play(&plan, true) == serial);
        #[cfg(feature = "rayon")]
        for pool in &*POOLS {
            let threads = pool.current_num_threads();
            prop_assert!(pool.install(|| play(&plan, true)) == serial, "on {} threads", threads);
        }
    }
}
