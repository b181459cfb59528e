//! What runs, and in which order.

use std::cell::Cell;
use std::rc::Rc;

use partwise::Inbox;
use partwise::prelude::*;
use partwise_tests::allocations::measure;

use crate::traced::{Coin, Game, Objects, Ping, Speaker, Witness, says, start, trace};

#[test]
fn each_phase_runs_its_systems_in_the_order_added_and_then_its_behaviours() {
    let (mut schedule, mut objects) = start();
    objects.create(Witness::default()).unwrap();
    schedule.set_fixed_step(0.5);
    schedule.add(Phase::Last, says("draw"));
    schedule.add(Phase::Update, says("think"));
    schedule.add(Phase::Late, says("follow"));
    schedule.add(Phase::Fixed, says("move"));
    schedule.add(Phase::Update, says("act"));
    schedule.run(&mut objects, 1.0);
    assert_eq!(
        trace(&mut objects),
        "move 0.5, fixed_update 0.5, move 0.5, fixed_update 0.5, \
         think 1, act 1, update 1, follow 1, late_update 1, draw 1"
    );
}

#[test]
fn run_phase_runs_one_phase_once_and_leaves_the_accumulated_time_alone() {
    let (mut schedule, mut objects) = start();
    schedule.set_fixed_step(1.0);
    schedule.run(&mut objects, 0.25);
    objects.create(Witness::default()).unwrap();
    schedule.add(Phase::Fixed, says("move"));
    schedule.add(Phase::Update, Speaker("think"));
    schedule.run_phase(Phase::Fixed, &mut objects, 3.5);
    assert_eq!(trace(&mut objects), "init think, move 3.5, fixed_update 3.5");
    assert_eq!(schedule.alpha(), 0.25);
    schedule.run_phase(Phase::Last, &mut objects, 2.0);
    assert_eq!((trace(&mut objects).as_str(), objects.run(|dt: Dt| dt)), ("", Dt(2.0)));
}

#[test]
fn a_system_sees_what_the_one_before_it_queued() {
    let (mut schedule, mut objects) = start();
    schedule.add(Phase::Update, |mut commands: Commands<Game>| {
        commands.create(Coin(1))?;
        Ok(())
    });
    schedule.add(Phase::Update, |coins: Query<Game, &mut Coin>| coins.for_each(|it| it.0 *= 10));
    schedule.add(Phase::Update, |objects: &mut Objects| objects.all_mut::<Coin>()[0].0 += 2);
    schedule.run(&mut objects, 0.0);
    assert_eq!(objects.all::<Coin>(), [Coin(12)]);
}

#[test]
fn a_closure_keeps_its_state_and_need_not_be_send() {
    let (mut schedule, mut objects) = start();
    let seen = Rc::new(Cell::new(0));
    let (shared, mut runs) = (Rc::clone(&seen), 0);
    schedule.add(Phase::Update, move || {
        runs += 1;
        shared.set(runs);
    });
    (0..3).for_each(|_| schedule.run(&mut objects, 0.0));
    assert_eq!(seen.get(), 3);
    drop(schedule);
    assert_eq!(Rc::strong_count(&seen), 1);
}

#[test]
fn a_library_adds_its_systems_to_any_game_that_has_its_components() {
    fn interest<R: Has<Coin>>(coins: Query<R, &mut Coin>) {
        coins.for_each(|coin| coin.0 *= 2);
    }
    fn fee<R: Has<Coin>>(objects: &mut ObjectManager<R>) {
        objects.all_mut::<Coin>().iter_mut().for_each(|coin| coin.0 -= 1);
    }
    fn install<R: Has<Coin>>(schedule: &mut Schedule<R>) {
        schedule.add(Phase::Update, interest::<R>);
        schedule.add(Phase::Update, fee::<R>);
    }

    let (mut schedule, mut objects) = start();
    install(&mut schedule);
    objects.create(Coin(4)).unwrap();
    schedule.run(&mut objects, 0.0);
    assert_eq!(objects.all::<Coin>(), [Coin(7)]);
}

#[test]
fn a_system_that_is_switched_off_keeps_its_place_and_a_removed_one_is_gone() {
    let (mut schedule, mut objects) = start();
    let [a, b, _] = ["a", "b", "c"].map(|word| schedule.add(Phase::Update, Speaker(word)));
    assert!(schedule.set_allowed(a, false) && !schedule.is_allowed(a));
    assert!(schedule.remove(b));
    schedule.run(&mut objects, 0.0);
    assert_eq!(trace(&mut objects), "init a, init c, c");

    assert!(schedule.set_allowed(a, true) && schedule.is_allowed(a));
    assert!(!schedule.remove(b) && !schedule.set_allowed(b, true) && !schedule.is_allowed(b));
    schedule.run(&mut objects, 0.0);
    assert_eq!(trace(&mut objects), "a, c");
}

#[test]
fn an_id_means_nothing_to_another_schedule() {
    let [mut ours, mut theirs] = [Schedule::<Game>::new(), Schedule::new()];
    let own = ours.add(Phase::Update, || {});
    let foreign = theirs.add(Phase::Update, || {});
    assert!(!ours.remove(foreign));
    assert!(ours.is_allowed(own));
}

#[test]
fn systems_get_their_step_after_another_has_replaced_the_manager() {
    let (mut schedule, mut objects) = start();
    schedule.add(Phase::Update, |objects: &mut Objects| *objects = Objects::new());
    schedule.add(Phase::Update, says("next"));
    schedule.run(&mut objects, 0.125);
    assert_eq!(trace(&mut objects), "next 0.125");
}

#[test]
fn each_cue_is_heard_once_whether_a_frame_has_no_fixed_steps_or_three() {
    let (mut schedule, mut objects) = start();
    let witness = objects.create(Witness::default()).unwrap();
    schedule.set_fixed_step(1.0);
    schedule.add(Phase::Update, |mut commands: Commands<Game>| commands.publish(Ping));
    for (frames, (dt, steps)) in (1..).zip([(0.0, 0), (3.0, 3), (0.5, 0), (2.5, 3)]) {
        schedule.run(&mut objects, dt);
        assert_eq!(trace(&mut objects).matches("fixed_update").count(), steps);
        assert_eq!(objects.get::<Witness>(witness).unwrap().pings, frames);
    }
}

#[test]
fn an_inbox_yields_each_cue_once_whether_a_frame_has_no_fixed_steps_or_three() {
    #[derive(Default)]
    struct Steps(Vec<Vec<u8>>);
    register_components! {
        struct Post {
            objects: 1,
            components: [],
            resources: [Inbox<u8>, Steps],
            cues: [u8 => [Inbox<u8>]],
        }
    }

    let (mut schedule, mut objects) = (Schedule::new(), ObjectManager::<Post>::new());
    schedule.set_fixed_step(1.0);
    schedule.add(Phase::Fixed, |mut inbox: ResMut<Inbox<u8>>, mut steps: ResMut<Steps>| {
        steps.0.push(inbox.drain().collect());
    });
    for (cue, dt) in (1_u8..).zip([0.0, 0.0, 3.0, 0.5, 2.5]) {
        objects.publish(cue);
        schedule.run(&mut objects, dt);
    }
    assert_eq!(objects.resource::<Steps>().0, [&[1, 2, 3][..], &[], &[], &[4, 5], &[], &[]]);
}

#[test]
fn a_frame_allocates_nothing() {
    let (mut schedule, mut objects) = start();
    objects.create(Coin(0)).unwrap();
    for phase in [Phase::Fixed, Phase::Update, Phase::Late, Phase::Last] {
        schedule.add(phase, |coins: Query<Game, &mut Coin>| coins.for_each(|it| it.0 += 1));
    }
    let ((), usage) = measure(|| schedule.run(&mut objects, 1.0 / 30.0));
    assert_eq!((usage.allocations, objects.all::<Coin>().to_vec()), (0, vec![Coin(5)]));
}

#[test]
fn a_schedule_prints_its_systems_in_order() {
    fn fall() {}

    let mut schedule = Schedule::<Game>::new();
    schedule.set_fixed_step(0.5);
    let speaker = schedule.add(Phase::Late, Speaker(""));
    schedule.add(Phase::Fixed, fall);
    schedule.set_allowed(speaker, false);
    let text = format!("{schedule:?}");
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines[0], "Schedule: a fixed step of 0.5 s");
    assert!(lines[1].starts_with("  Fixed: ") && lines[1].ends_with("::fall"), "{text}");
    assert!(lines[2].starts_with("  Late: ") && lines[2].ends_with("::Speaker (off)"), "{text}");
}
