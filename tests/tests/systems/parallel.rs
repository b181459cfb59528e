//! Systems that run at the same time.

use std::cell::Cell;
use std::rc::Rc;

use partwise::prelude::*;
use partwise::{Parts, PartsMut};

trait Number {
    fn get(&mut self) -> &mut u32;
}

macro_rules! numbers {
    ($($Name:ident)*) => {$(
        #[component]
        struct $Name(u32);

        impl Number for $Name {
            fn get(&mut self) -> &mut u32 {
                &mut self.0
            }
        }
    )*};
}
numbers!(A B);

#[component]
struct C(u32);

#[derive(Default)]
struct Score(u32);

struct Hud;
struct Net;

register_components! {
    struct Game {
        objects: 1_000,
        components: [A, B, C],
        resources: [Score],
        interfaces: [dyn Number],
        watchers: [Hud => [A], Net => [partwise::Object, A]],
    }
}

fn raise_a(all: Query<Game, &mut A>) {
    all.for_each(|a| a.0 += 1);
}

fn copy_a_to_c(all: Query<Game, (&A, &mut C)>) {
    all.for_each(|(a, c)| c.0 = a.0);
}

fn double_numbers(mut all: PartsMut<Game, dyn Number>) {
    all.iter_mut().for_each(|(_, number)| *number.get() *= 2);
}

fn count_numbers(all: Parts<Game, dyn Number>, mut score: ResMut<Score>) {
    score.0 += all.iter().count() as u32;
}

fn start() -> (Schedule<Game>, ObjectManager<Game>) {
    let mut objects = ObjectManager::new();
    objects.create((A(0), B(1), C(0))).unwrap();
    (Schedule::new(), objects)
}

fn values(objects: &ObjectManager<Game>) -> [u32; 4] {
    let score = objects.resource::<Score>().0;
    [objects.all::<A>()[0].0, objects.all::<B>()[0].0, objects.all::<C>()[0].0, score]
}

#[test]
fn with_threads_or_without_each_system_and_condition_sees_what_those_before_it_did() {
    let (mut schedule, mut objects) = start();
    schedule.system(Phase::Update, raise_a).parallel().parallel();
    let is_raised = |all: Query<Game, &A>| all.iter().all(|a| a.0 == 1);
    let reward = |mut score: ResMut<Score>| score.0 += 10;
    schedule.system(Phase::Update, reward).parallel().run_if(is_raised);
    schedule.system(Phase::Update, double_numbers).parallel();
    schedule.system(Phase::Update, copy_a_to_c).parallel();
    schedule.system(Phase::Update, |mut it: Commands<Game>| _ = it.create(B(0))).parallel();
    schedule.system(Phase::Update, count_numbers).parallel();
    schedule.run(&mut objects, 0.0);
    assert_eq!(values(&objects), [2, 2, 2, 13]);
    assert_eq!(format!("{schedule:?}").contains("batch"), cfg!(feature = "rayon"));
}

#[test]
fn commands_and_conditions_need_not_be_send() {
    #[component]
    struct Local(Rc<Cell<u32>>);

    register_components! { struct Mixed { objects: 4, components: [A, Local] } }

    let (mut schedule, mut objects) = (Schedule::new(), ObjectManager::<Mixed>::new());
    let asked = Rc::new(Cell::new(0));
    objects.create((A(0), Local(Rc::clone(&asked)))).unwrap();
    let ask = |all: Query<Mixed, &Local>| all.iter().all(|it| it.0.replace(1) == 0);
    let raise = |all: Query<Mixed, &mut A, With<Local>>| all.for_each(|a| a.0 += 1);
    schedule.system(Phase::Update, raise).run_if(ask).parallel();
    let create = |mut commands: Commands<Mixed>| _ = commands.create(Local(Rc::default()));
    schedule.system(Phase::Update, create).parallel();
    schedule.run(&mut objects, 0.0);
    assert_eq!((objects.all::<A>()[0].0, objects.len(), asked.get()), (1, 2, 1));
}

#[cfg(feature = "rayon")]
mod threads {
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
    use std::sync::{Arc, Barrier, mpsc};

    use partwise::{Changes, Object};
    use partwise_tests::panics::message_of;

    use super::*;

    fn on_threads(threads: usize, test: impl FnOnce() + Send) {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(test);
    }

    /// What is printed in brackets for each system.
    fn notes(build: impl FnOnce(&mut Schedule<Game>)) -> Vec<String> {
        let mut schedule = Schedule::new();
        build(&mut schedule);
        let note = |line: &str| line.split_once(" (").map_or("", |it| it.1).replace(')', "");
        format!("{schedule:?}").lines().skip(1).map(note).collect()
    }

    macro_rules! batches {
        ($($system:expr),*) => {
            notes(|schedule| { $(schedule.system(Phase::Update, $system).parallel();)* })
        };
    }

    #[test]
    fn the_systems_of_a_batch_are_under_way_at_once() {
        on_threads(3, || {
            let (mut schedule, mut objects) = start();
            let meeting = Arc::new(Barrier::new(3));
            let meet = || {
                let meeting = Arc::clone(&meeting);
                move || u32::from(meeting.wait().is_leader())
            };
            let (a, b, c) = (meet(), meet(), meet());
            let first = move |all: Query<Game, &mut A>| all.for_each(|it| it.0 = a());
            let second = move |all: Query<Game, &mut C>| all.for_each(|it| it.0 = b());
            let third = move |mut score: ResMut<Score>, _: Commands<Game>| score.0 = c();
            schedule.system(Phase::Update, first).parallel();
            schedule.system(Phase::Update, second).parallel();
            schedule.system(Phase::Update, third).parallel();
            schedule.run(&mut objects, 0.0);
            let [a, _, c, score] = values(&objects);
            assert_eq!(a + c + score, 1);
        });
    }

    #[test]
    fn a_batch_ends_at_a_write_beside_any_other_borrow_of_the_type() {
        let apart = |name| [format!("batch 1, ended by a borrow of `{name}`"), "batch 2".into()];
        assert_eq!(batches!(raise_a, raise_a), apart("A"));
        assert_eq!(batches!(raise_a, copy_a_to_c), apart("A"));
        assert_eq!(batches!(|_: Query<Game, Option<&A>>| {}, raise_a), apart("A"));
        assert_eq!(batches!(|_: Res<Score>| {}, |_: ResMut<Score>| {}), apart("Score"));
        assert_eq!(batches!(|_: Query<Game, &B>| {}, double_numbers), apart("B"));
        assert_eq!(batches!(count_numbers, raise_a), apart("A"));
        assert_eq!(batches!(count_numbers, double_numbers), apart("A"));
        let (with, without) =
            (|_: Query<Game, &mut A, With<B>>| {}, |_: Query<Game, &mut A, Without<B>>| {});
        assert_eq!(batches!(with, without), apart("A"));
    }

    #[test]
    fn reads_filters_the_tree_and_the_step_share_a_batch() {
        let filtered = |_: Query<Game, &B, With<C>>, _: Tree<Game>, _: Dt| {};
        assert_eq!(batches!(copy_a_to_c, count_numbers, filtered, filtered), ["batch 1"; 4]);
    }

    #[test]
    fn taking_changes_conflicts_with_writes_and_other_watchers_but_not_with_reads() {
        let (hud, net) = (|_: Changes<Game, Hud, A>| {}, |_: Changes<Game, Net, A>| {});
        let apart = ["batch 1, ended by a borrow of `A`", "batch 2"];
        assert_eq!(batches!(hud, net), apart);
        assert_eq!(batches!(hud, raise_a), apart);
        assert_eq!(batches!(double_numbers, hud), apart);
        let objects = |_: Changes<Game, Net, Object>| {};
        assert_eq!(batches!(copy_a_to_c, hud, count_numbers, objects), ["batch 1"; 4]);
    }

    #[test]
    fn commands_a_serial_system_a_phase_and_a_constraint_each_end_a_batch() {
        assert_eq!(
            batches!(|| {}, |_: Commands<Game>| {}, || {}),
            ["batch 1", "batch 1, ended by `Commands`", "batch 2"]
        );
        let notes = notes(|schedule| {
            let first = schedule.system(Phase::Fixed, || {}).parallel().id();
            schedule.add(Phase::Fixed, || {});
            schedule.system(Phase::Fixed, || {}).parallel().after(first).before("empty");
            schedule.system(Phase::Fixed, || {}).parallel().after(first);
            schedule.system(Phase::Fixed, || {}).parallel().after("empty");
            schedule.system(Phase::Late, || {}).parallel().after(partwise::Behaviours);
            schedule.system(Phase::Last, || {}).parallel();
        });
        let ended = "batch 2, ended by a constraint";
        assert_eq!(notes, ["batch 1", "", "batch 2", ended, "batch 3", "", "batch 4", "batch 5"]);
    }

    #[test]
    fn a_condition_ends_a_batch_only_where_it_is_asked_and_reads_what_was_written() {
        let reads_a = |_: Query<Game, &A>| true;
        let notes = notes(|schedule| {
            schedule.set(1).run_if(reads_a);
            schedule.set(2).run_if(reads_a);
            schedule.system(Phase::Update, raise_a).parallel().in_set(1).run_if(reads_a);
            schedule.system(Phase::Update, || {}).parallel().in_set(1);
            schedule.system(Phase::Update, || {}).parallel().in_set(2);
            schedule.system(Phase::Update, raise_a).parallel();
        });
        let ended = "in 1, conditional, batch 1, ended by a condition on `A`";
        assert_eq!(
            notes,
            ["in 1, conditional, batch 1", ended, "in 2, conditional, batch 2", "batch 2"]
        );
    }

    #[test]
    fn switching_removing_and_adding_between_runs_reaches_the_batches() {
        let (mut schedule, mut objects) = start();
        let raise = schedule.system(Phase::Update, raise_a).parallel().id();
        let score = |mut score: ResMut<Score>| score.0 += 1;
        let score = schedule.system(Phase::Update, score).parallel().id();
        schedule.system(Phase::Update, copy_a_to_c).parallel();
        schedule.run(&mut objects, 0.0);
        schedule.set_allowed(score, false);
        schedule.run(&mut objects, 0.0);
        assert_eq!(values(&objects), [2, 1, 2, 1]);
        schedule.set_allowed(score, true);
        schedule.remove(raise);
        schedule.system(Phase::Update, double_numbers).parallel();
        schedule.run(&mut objects, 0.0);
        assert_eq!(values(&objects), [4, 2, 2, 2]);
    }

    #[test]
    fn parallel_systems_that_start_parallel_loops_end_on_any_number_of_threads() {
        for threads in [1, 2, 8] {
            on_threads(threads, || {
                let (mut schedule, mut objects) = start();
                (1..500).for_each(|_| _ = objects.create((A(0), C(0))));
                let first = |all: Query<Game, &mut A>| all.par_for_each(|a| a.0 += 1);
                let second = |all: Query<Game, &mut C>| all.par_for_each(|c| c.0 += 2);
                schedule.system(Phase::Update, first).parallel();
                schedule.system(Phase::Update, second).parallel();
                schedule.run(&mut objects, 0.0);
                let all = objects.query::<(&A, &C)>();
                assert_eq!(all.iter().filter(|(a, c)| (a.0, c.0) == (1, 2)).count(), 500);
            });
        }
    }

    #[test]
    fn a_helper_that_comes_after_its_batch_has_ended_finds_nothing_to_do() {
        on_threads(2, || {
            let meeting = Arc::new(Barrier::new(2));
            let other = Arc::clone(&meeting);
            rayon::spawn(move || (0..2).for_each(|_| _ = other.wait()));
            meeting.wait();

            let (mut schedule, mut objects) = start();
            schedule.system(Phase::Update, raise_a).parallel();
            schedule.system(Phase::Update, |mut score: ResMut<Score>| score.0 += 1).parallel();
            schedule.run(&mut objects, 0.0);
            let ends = values(&objects);
            // The offer of work is still queued, and outlives all that it was about.
            drop((schedule, objects));
            let late = rayon::yield_now();
            meeting.wait();
            assert_eq!((ends, late), ([1, 1, 0, 1], Some(rayon::Yield::Executed)));
        });
    }

    /// A payload that panics again when it is dropped, unless it is the first.
    struct Payload(u32);

    impl Drop for Payload {
        fn drop(&mut self) {
            if self.0 > 1 {
                resume_unwind(Box::new(Self(self.0 - 1)));
            }
        }
    }

    #[test]
    fn the_first_panic_reaches_the_caller_with_its_payload_after_the_batch() {
        for threads in [1, 2, 8] {
            on_threads(threads, || {
                let (mut schedule, mut objects) = start();
                let panics = [1, 2, 3].map(|number| {
                    let panics = move || -> () { resume_unwind(Box::new(Payload(number))) };
                    schedule.system(Phase::Update, panics).parallel().id()
                });
                schedule.system(Phase::Update, raise_a).parallel();
                let create = |mut commands: Commands<Game>| _ = commands.create(B(0));
                schedule.system(Phase::Update, create).parallel();
                schedule.system(Phase::Update, copy_a_to_c).parallel();

                let outcome = catch_unwind(AssertUnwindSafe(|| schedule.run(&mut objects, 0.0)));
                assert_eq!(outcome.unwrap_err().downcast::<Payload>().unwrap().0, 1);
                assert_eq!((values(&objects), objects.len()), ([1, 1, 0, 0], 1));

                panics.iter().for_each(|&id| assert!(schedule.set_allowed(id, false)));
                schedule.run(&mut objects, 0.0);
                assert_eq!((values(&objects), objects.len()), ([2, 1, 2, 0], 2));
            });
        }
    }

    #[test]
    fn errors_reach_the_handler_in_the_order_and_on_the_calling_thread() {
        let (mut schedule, mut objects) = start();
        for number in 0..20 {
            schedule.system(Phase::Update, move || Err(Rc::new(number))).parallel();
        }
        assert!(message_of(|| schedule.run(&mut objects, 0.0)).ends_with("failed: 0"));

        let (caller, (sender, errors)) = (std::thread::current().id(), mpsc::channel());
        objects.set_error_handler(move |error| {
            assert_eq!(std::thread::current().id(), caller);
            sender.send(error.to_string().rsplit(' ').next().unwrap().parse().unwrap()).unwrap();
        });
        schedule.run(&mut objects, 0.0);
        assert_eq!(errors.try_iter().collect::<Vec<u32>>(), Vec::from_iter(0..20));
    }
}
