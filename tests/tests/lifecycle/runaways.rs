//! Chains of causes that widen at each step are cut off early, and large honest ones are not.

use std::cell::Cell;

use partwise::Error;
use partwise::prelude::*;
use partwise_tests::allocations::measure;
use partwise_tests::ledger::{self, Token};
use partwise_tests::panics::message_of;

const OBJECTS: usize = 10_000;
/// How many commands may wait, beside four times the largest pass.
const BACKLOG: usize = 100_000 + 16 * OBJECTS;

/// Does what the cue that it hears says.
#[component]
struct Crier;
/// Its `assemble` queues its own replacement a hundred times.
#[component]
struct Weed;
#[component(capacity = 1)]
struct Flag;

struct Call(fn(&mut Context<Town>));
struct Parcel(#[expect(dead_code, reason = "it is only counted")] Token);
struct Countdown(u32);

register_components! {
    struct Town {
        objects: OBJECTS,
        components: [Crier, Weed, Flag],
        cues: [Call => [Crier], Parcel => [Crier], Countdown => [Crier]],
    }
}

thread_local! {
    static STEPS: Cell<usize> = const { Cell::new(0) };
    static RUNAWAYS: Cell<usize> = const { Cell::new(0) };
}

/// Counts a command, and fails the test before a chain that isn't cut off can fill the memory.
fn step() {
    STEPS.set(STEPS.get() + 1);
    assert!(STEPS.get() < 2 * BACKLOG, "the chain was not cut off");
}

impl Listener<Town, Call> for Crier {
    fn on_cue(&mut self, cx: &mut Context<Town>, call: &Call) {
        call.0(cx);
    }
}

impl Listener<Town, Parcel> for Crier {
    fn on_cue(&mut self, cx: &mut Context<Town>, _: &Parcel) {
        step();
        cx.publish(Parcel(Token::default()));
    }
}

impl Listener<Town, Countdown> for Crier {
    fn on_cue(&mut self, cx: &mut Context<Town>, &Countdown(left): &Countdown) {
        step();
        if left > 0 {
            (0..2).for_each(|_| cx.publish(Countdown(left - 1)));
        }
    }
}

impl Behaviour<Town> for Weed {
    fn assemble(&mut self, cx: &mut Context<Town>) {
        for _ in 0..100 {
            step();
            assert!(cx.add(cx.handle(), Weed).is_ok());
        }
    }
}

fn town(criers: usize) -> ObjectManager<Town> {
    STEPS.set(0);
    RUNAWAYS.set(0);
    let mut objects = ObjectManager::new();
    objects.set_error_handler(|error| {
        assert!(matches!(error, Error::Runaway { .. }), "{error}");
        RUNAWAYS.set(RUNAWAYS.get() + 1);
    });
    objects.create_many(0..criers, |_, _| Crier).unwrap();
    objects
}

fn echo(cx: &mut Context<Town>) {
    step();
    cx.publish(Call(echo));
}

/// `pass` is how many commands each step of the chain queues.
#[track_caller]
fn assert_cut_off_at_the_limit(pass: usize) {
    assert_eq!(RUNAWAYS.get(), 1);
    let (steps, limit) = (STEPS.get(), BACKLOG + 4 * pass);
    // Each pass also took one command off the queue.
    assert!((limit..=limit + pass + steps / pass).contains(&steps), "{steps} commands");
}

#[test]
fn a_broadcast_that_every_listener_repeats_is_cut_off_in_little_memory() {
    for criers in [100, 1_000, OBJECTS] {
        let mut objects = town(criers);
        let ((), usage) = measure(|| objects.publish(Call(echo)));
        assert_cut_off_at_the_limit(criers);
        assert!(usage.allocated < 100 << 20, "{criers} listeners: {usage:?}");
    }
}

#[test]
fn a_listener_that_sends_itself_many_cues_is_cut_off() {
    fn flood(cx: &mut Context<Town>) {
        for _ in 0..500 {
            step();
            cx.send(cx.handle(), Call(flood));
        }
    }
    town(1).publish(Call(flood));
    assert_cut_off_at_the_limit(500);
}

#[test]
fn a_hook_that_causes_itself_many_times_is_cut_off() {
    let mut objects = town(0);
    assert!(objects.create(Weed).is_ok());
    assert_cut_off_at_the_limit(100);
    assert_eq!(objects.count::<Weed>(), 1);
}

#[test]
fn commands_that_wait_for_an_object_count_towards_the_limit() {
    thread_local!(static UNBORN: Cell<Handle> = const { Cell::new(Handle::DANGLING) });
    fn pester(cx: &mut Context<Town>) {
        for _ in 0..500 {
            step();
            cx.set_allowed(UNBORN.get(), false);
        }
        cx.publish(Call(pester));
    }
    let mut objects = town(1);
    objects.run(|mut commands: Commands<Town>| {
        commands.publish(Call(pester));
        UNBORN.set(commands.create(()).unwrap());
    });
    assert_eq!(RUNAWAYS.get(), 1);
    assert_eq!(objects.query::<Handle>().get(UNBORN.get()), Some(UNBORN.get()), "it runs");
}

#[test]
fn the_cues_of_a_chain_that_is_cut_off_are_dropped() {
    ledger::reset();
    let mut objects = town(1_000);
    objects.publish(Parcel(Token::default()));
    assert_eq!((RUNAWAYS.get(), ledger::alive()), (1, 0));
}

#[test]
fn a_chain_that_is_cut_off_gives_back_the_room_it_was_promised() {
    fn echo_and_create(cx: &mut Context<Town>) {
        echo(cx);
        if STEPS.get() == 500 {
            assert!(cx.create(Flag).is_ok());
        }
    }
    let mut objects = town(1_000);
    objects.publish(Call(echo_and_create));
    assert_eq!((RUNAWAYS.get(), objects.len()), (1, 1_000));
    assert!(objects.create(Flag).is_ok());
    objects.create_many(objects.len()..OBJECTS, |_, _| ()).unwrap();
}

#[test]
fn the_other_commands_of_a_system_outlive_its_runaway() {
    let mut objects = town(1_000);
    let (before, after) = objects.run(|mut commands: Commands<Town>| {
        let before = commands.create(()).unwrap();
        commands.publish(Call(echo));
        (before, commands.create(Flag).ok().unwrap())
    });
    assert_eq!(RUNAWAYS.get(), 1);
    assert!(objects.contains(before) && objects.has::<Flag>(after));
}

#[test]
fn without_a_handler_a_wide_runaway_panics_and_the_manager_goes_on() {
    STEPS.set(0);
    let mut objects = ObjectManager::<Town>::new();
    objects.create_many(0..1_000, |_, _| Crier).unwrap();
    assert!(message_of(|| objects.publish(Call(echo))).contains("runaway"));
    STEPS.set(0);
    objects.publish(Countdown(0));
    assert_eq!(STEPS.get(), 1_000);
}

#[test]
fn one_pass_may_queue_more_than_the_limit() {
    const MANY: usize = BACKLOG + 10_000;
    let mut objects = town(1);
    objects.run(|mut commands: Commands<Town>| {
        (0..MANY).for_each(|_| commands.publish(Countdown(0)));
    });
    assert_eq!((STEPS.take(), RUNAWAYS.get()), (MANY, 0));
    objects.publish(Call(|cx| (0..MANY).for_each(|_| cx.publish(Countdown(0)))));
    assert_eq!((STEPS.take(), RUNAWAYS.get()), (MANY, 0));
}

#[test]
fn a_chain_may_cause_more_than_the_limit_if_little_waits_at_once() {
    town(1).publish(Countdown(17));
    assert_eq!((STEPS.get(), RUNAWAYS.get()), ((1 << 18) - 1, 0));
    assert!(STEPS.get() > BACKLOG);
}
