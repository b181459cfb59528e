//! A schedule's first run costs time in proportion to its systems.
//!
//! Nothing here reads a clock. At this size quadratic work is billions of steps, so it would hang.

use partwise::Frame;
use partwise::prelude::*;

#[component]
struct Unused;

#[derive(Default)]
struct Calls {
    inits: usize,
    runs: usize,
}

register_components! { struct Game { objects: 1, components: [Unused], resources: [Calls] } }

struct Numbered(usize);

impl System<Game> for Numbered {
    fn init(&mut self, objects: &mut ObjectManager<Game>) {
        let calls = objects.resource_mut::<Calls>();
        assert_eq!(calls.inits, self.0, "systems are set up in the order added");
        calls.inits += 1;
    }

    fn run(&mut self, objects: &mut ObjectManager<Game>, _: &mut Frame<Game>) {
        objects.resource_mut::<Calls>().runs += 1;
    }
}

#[test]
fn the_first_run_sets_up_each_of_very_many_systems_once() {
    const EACH: usize = 80_000;
    let (mut objects, mut schedule) = (ObjectManager::<Game>::new(), Schedule::new());
    for number in 0..3 * EACH {
        schedule.add([Phase::Update, Phase::Late, Phase::Last][number / EACH], Numbered(number));
    }
    schedule.run(&mut objects, 0.0);
    let calls = objects.resource::<Calls>();
    assert_eq!((calls.inits, calls.runs), (3 * EACH, 3 * EACH));
}

#[test]
fn very_many_systems_are_ordered_by_sets_and_ids_and_batched() {
    const EACH: usize = 60_000;
    let (mut objects, mut schedule) = (ObjectManager::<Game>::new(), Schedule::new());
    let counts = |expected| {
        move |mut calls: ResMut<Calls>| {
            assert_eq!(calls.runs, expected);
            calls.runs += 1;
        }
    };
    // A chain that is added backward, a set for each link, and two large sets around it.
    let mut later = schedule.system(Phase::Update, counts(EACH)).before("readers").id();
    for number in (0..EACH).rev() {
        later = schedule.system(Phase::Update, counts(number)).before(later).in_set(number).id();
        schedule.set(number).after("first").before(number + 1);
        schedule.system(Phase::Fixed, || {}).in_set("first");
        let reader = |calls: Res<Calls>| assert_eq!(calls.runs, EACH + 1);
        schedule.system(Phase::Update, reader).in_set("readers").parallel();
    }
    schedule.run(&mut objects, 0.0);
    assert_eq!(objects.resource::<Calls>().runs, EACH + 1);
}
