//! Systems and sets that run only sometimes.

use std::cell::Cell;
use std::rc::Rc;

use partwise::Behaviours;
use partwise::prelude::*;
use partwise_tests::allocations::measure;
use partwise_tests::panics::{planned, survive};

use crate::traced::Step::{Fight, Think};
use crate::traced::{Coin, Game, Objects, Speaker, Trace, Witness, frame, start, trace, word};

/// A condition with a fixed answer, and how often it has been asked.
fn counted(answer: bool) -> (impl FnMut() -> bool, Rc<Cell<u32>>) {
    let count = Rc::new(Cell::new(0));
    let shared = Rc::clone(&count);
    let condition = move || {
        shared.set(shared.get() + 1);
        answer
    };
    (condition, count)
}

fn has_coins(coins: Query<Game, &Coin>) -> bool {
    coins.iter().next().is_some()
}

#[test]
fn a_system_runs_only_if_its_own_conditions_and_those_of_all_its_sets_hold() {
    for answers in 0..16 {
        let answer = |bit: u8| move || answers >> bit & 1 == 1;
        let (mut schedule, mut objects) = start();
        schedule.set(Think).run_if(answer(0));
        let system = schedule.system(Phase::Update, word("ran")).in_set(Think).in_set(Fight);
        system.run_if(answer(1)).run_if(answer(2));
        schedule.set(Fight).run_if(answer(3));
        assert_eq!(frame(&mut schedule, &mut objects), if answers == 15 { "ran" } else { "" });
    }
}

#[test]
fn a_condition_is_not_asked_once_the_answer_is_known() {
    let (mut schedule, mut objects) = start();
    let [(no, asked), (a, after_no), (b, when_off), (c, in_closed_set)] =
        [false, true, true, true].map(counted);
    schedule.system(Phase::Update, word("a")).run_if(no).run_if(a);
    let off = schedule.system(Phase::Update, word("b")).run_if(b).id();
    schedule.set_allowed(off, false);
    schedule.system(Phase::Update, word("c")).run_if(c).in_set(Think);
    schedule.set(Think).run_if(|| false);
    assert_eq!(frame(&mut schedule, &mut objects), "");
    assert_eq!([asked, after_no, when_off, in_closed_set].map(|it| it.get()), [1, 0, 0, 0]);
}

#[test]
fn a_condition_sees_what_the_system_before_it_queued_and_the_step_of_its_phase() {
    let (mut schedule, mut objects) = start();
    schedule.system(Phase::Update, word("too early")).run_if(has_coins);
    schedule.add(Phase::Update, |mut commands: Commands<Game>| _ = commands.create(Coin(1)));
    schedule.system(Phase::Update, word("rich")).run_if(has_coins);
    schedule.add(Phase::Update, |objects: &mut Objects| objects.set_dt(9.0));
    schedule.system(Phase::Update, word("in step")).run_if(|Dt(dt): Dt| dt == 1.0);
    assert_eq!(frame(&mut schedule, &mut objects), "rich, in step");
}

#[test]
fn a_sets_answer_from_before_its_first_member_stands_for_that_run_of_the_phase() {
    let (mut schedule, mut objects) = start();
    schedule.set(Fight).run_if(|trace: Res<Trace>| trace.0 == ["go"]);
    schedule.add(Phase::Update, word("go"));
    schedule.system(Phase::Update, word("first")).in_set(Fight);
    schedule.add(Phase::Update, word("between"));
    schedule.system(Phase::Update, word("second")).in_set(Fight);
    schedule.system(Phase::Late, word("next phase")).in_set(Fight);
    assert_eq!(frame(&mut schedule, &mut objects), "go, first, between, second");
}

#[test]
fn a_set_is_asked_once_in_each_run_of_a_phase_where_it_has_members_even_if_they_are_off() {
    let (mut schedule, mut objects) = start();
    let [(often, asked), (never, unasked)] = [true, true].map(counted);
    schedule.set(Fight).run_if(often);
    schedule.set(Think).run_if(never);
    schedule.system(Phase::Fixed, || {}).in_set(Fight).in_set(Fight);
    schedule.system(Phase::Fixed, || {}).in_set(Fight);
    let off = schedule.system(Phase::Last, || {}).in_set(Fight).id();
    schedule.set_allowed(off, false);
    schedule.set_fixed_step(1.0);
    schedule.run(&mut objects, 3.0);
    assert_eq!((asked.get(), unasked.get()), (4, 0));
}

#[test]
fn a_condition_on_the_behaviours_pauses_them() {
    let (mut schedule, mut objects) = start();
    objects.create(Witness::default()).unwrap();
    schedule.set(Behaviours).run_if(has_coins);
    assert_eq!(frame(&mut schedule, &mut objects), "");
    objects.create(Coin(1)).unwrap();
    assert_eq!(frame(&mut schedule, &mut objects), "fixed_update 1, update 1, late_update 1");
}

#[test]
fn a_skipped_system_still_gets_its_init() {
    let (mut schedule, mut objects) = start();
    schedule.system(Phase::Update, Speaker("idle")).run_if(|| false);
    assert_eq!(frame(&mut schedule, &mut objects), "init idle");
}

#[test]
fn after_a_panic_a_set_is_asked_afresh() {
    let (mut schedule, mut objects) = start();
    schedule.set(Fight).run_if(has_coins);
    schedule.system(Phase::Update, word("fight")).in_set(Fight);
    schedule
        .system(Phase::Update, || {})
        .run_if(|coins: Query<Game, &Coin>| has_coins(coins) || planned());
    assert!(survive(|| schedule.run_phase(Phase::Update, &mut objects, 0.0)).is_none());
    objects.create(Coin(1)).unwrap();
    schedule.run_phase(Phase::Update, &mut objects, 0.0);
    assert_eq!(trace(&mut objects), "fight");
}

#[test]
fn a_library_gates_its_parallel_systems_in_any_game() {
    fn is_rich<R: Has<Coin>>(coins: Query<R, &Coin>) -> bool {
        coins.iter().any(|coin| coin.0 > 4)
    }
    fn tax<R: Has<Coin>>(coins: Query<R, &mut Coin>, _: Commands<R>) {
        coins.for_each(|coin| coin.0 -= 1);
    }
    fn install<R: Has<Coin>>(schedule: &mut Schedule<R>) {
        schedule.system(Phase::Update, tax::<R>).run_if(is_rich::<R>).parallel();
    }

    let (mut schedule, mut objects) = start();
    install(&mut schedule);
    objects.create(Coin(6)).unwrap();
    (0..5).for_each(|_| schedule.run(&mut objects, 0.0));
    assert_eq!(objects.all::<Coin>(), [Coin(4)]);
}

#[test]
fn a_warm_frame_with_sets_conditions_and_timing_allocates_nothing() {
    let (mut schedule, mut objects) = start();
    objects.create(Coin(0)).unwrap();
    let earn = |coins: Query<Game, &mut Coin>| coins.for_each(|it| it.0 += 1);
    schedule.set(Fight).after(Think).run_if(has_coins);
    schedule.system(Phase::Update, earn).in_set(Fight).after(Behaviours);
    schedule.system(Phase::Update, earn).in_set(Think).run_if(has_coins).parallel();
    schedule.set_timing(true);
    schedule.run(&mut objects, 0.0);
    let ((), usage) = measure(|| schedule.run(&mut objects, 0.0));
    assert_eq!((usage.allocations, objects.all::<Coin>().to_vec()), (0, vec![Coin(4)]));
}
