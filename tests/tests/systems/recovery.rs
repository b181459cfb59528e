//! Systems that fail.

use std::cell::RefCell;
use std::mem;

use partwise::prelude::*;
use partwise::{Error, Frame};
use partwise_tests::panics::message_of;

use crate::traced::{Coin, Game, Objects, Speaker, mint_three, says, start, trace};

thread_local! {
    static HANDLED: RefCell<Vec<Error>> = const { RefCell::new(Vec::new()) };
}

#[test]
fn an_error_reaches_the_handler_and_the_frame_goes_on() {
    let (mut schedule, mut objects) = start();
    objects.set_error_handler(|error| HANDLED.with_borrow_mut(|all| all.push(error.clone())));
    schedule.add(Phase::Update, mint_three);
    schedule
        .add(Phase::Update, |objects: &mut Objects| objects.set_allowed(Handle::DANGLING, true));
    schedule.add(Phase::Update, says("next"));
    schedule.run(&mut objects, 0.0);

    let handled = HANDLED.take();
    assert!(matches!(handled[..], [Error::PoolFull { component: "Coin", .. }, Error::Dead { .. }]));
    assert_eq!(objects.all::<Coin>(), [Coin(1), Coin(2)], "what it had queued is applied");
    assert_eq!(trace(&mut objects), "next 0");
}

#[test]
fn with_no_handler_an_error_panics_and_names_the_system_and_the_cause() {
    let (mut schedule, mut objects) = start();
    schedule.add(Phase::Update, mint_three);
    let message = message_of(|| schedule.run(&mut objects, 0.0));
    assert!(message.contains("mint_three` failed: the pool of `Coin` is full"), "{message}");
}

#[test]
fn a_panic_loses_the_rest_of_its_frame_and_nothing_more() {
    let (mut schedule, mut objects) = start();
    schedule.set_fixed_step(1.0);
    schedule.add(Phase::Fixed, Speaker("before"));
    let mut is_first = true;
    schedule.add(Phase::Fixed, move |mut commands: Commands<Game>| {
        commands.create(Coin(is_first.into())).unwrap();
        assert!(!mem::take(&mut is_first), "the first step fails");
    });
    schedule.add(Phase::Last, Speaker("after"));

    assert_eq!(message_of(|| schedule.run(&mut objects, 3.5)), "the first step fails");
    assert_eq!(trace(&mut objects), "init before, init after, before");
    schedule.run(&mut objects, 0.5);
    assert_eq!(trace(&mut objects), "before, after");
    assert_eq!(objects.all::<Coin>(), [Coin(0)]);
}

#[test]
fn an_init_that_panics_counts_as_run_and_the_later_ones_still_come() {
    struct Brittle(u32);

    impl System<Game> for Brittle {
        fn init(&mut self, _: &mut Objects) {
            panic!("no assets");
        }

        fn run(&mut self, _: &mut Objects, _: &mut Frame<Game>) {
            self.0 += 1;
        }
    }

    let (mut schedule, mut objects) = start();
    schedule.add(Phase::Update, Speaker("a"));
    schedule.add(Phase::Update, Brittle(0));
    schedule.add(Phase::Update, Speaker("b"));
    assert_eq!(message_of(|| schedule.run(&mut objects, 0.0)), "no assets");
    schedule.run(&mut objects, 0.0);
    assert_eq!(trace(&mut objects), "init a, init b, a, b");
    assert_eq!(schedule.get::<Brittle>().unwrap().0, 1);
}
