//! Constraints on the order, and those that can't be met.

use partwise::prelude::*;
use partwise::{Behaviours, Error};
use partwise_tests::model::seeded;
use partwise_tests::panics::message_of;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::traced::Step::{Fight, Heal, Think};
use crate::traced::{Game, Speaker, Trace, Witness, frame, start, trace, word};

fn aim() {}
fn shoot() {}

/// What `check` says, without the path of this module.
fn complaint(schedule: &Schedule<Game>) -> String {
    let error = schedule.check().unwrap_err();
    assert!(matches!(error, Error::Order { .. }));
    error.to_string().replace(concat!(module_path!(), "::"), "")
}

#[test]
fn a_system_waits_for_what_it_is_ordered_after_and_the_others_keep_their_order() {
    let (mut schedule, mut objects) = start();
    schedule.system(Phase::Update, word("a")).after(Fight);
    let b = schedule.add(Phase::Update, word("b"));
    schedule.system(Phase::Update, word("c")).in_set(Fight);
    schedule.add(Phase::Update, word("d"));
    assert_eq!(frame(&mut schedule, &mut objects), "b, c, a, d");

    schedule.system(Phase::Update, word("e")).before(b);
    assert_eq!(frame(&mut schedule, &mut objects), "c, a, d, e, b");
}

#[test]
fn two_libraries_order_their_systems_through_a_set_whichever_is_installed_first() {
    let thinking = |schedule: &mut Schedule<Game>| {
        schedule.system(Phase::Update, word("think")).in_set(Think);
    };
    let fighting = |schedule: &mut Schedule<Game>| {
        schedule.set(Fight).after(Think);
        schedule.system(Phase::Update, word("fight")).in_set(Fight);
    };
    for libraries in [[thinking, fighting], [fighting, thinking]] {
        let (mut schedule, mut objects) = start();
        libraries.iter().for_each(|install| install(&mut schedule));
        assert_eq!(frame(&mut schedule, &mut objects), "think, fight");
    }
}

#[test]
fn sets_are_one_if_they_are_equal_values_of_one_type_whatever_their_hashes() {
    #[derive(Debug, PartialEq, Eq)]
    struct Colliding(u8);

    impl std::hash::Hash for Colliding {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }

    let (mut schedule, mut objects) = start();
    schedule.system(Phase::Update, word("a")).in_set(Colliding(1)).after(Colliding(2));
    schedule.system(Phase::Update, word("b")).in_set(Colliding(2)).after(String::from("c"));
    schedule.system(Phase::Update, word("c")).in_set(String::from("c")).in_set(1_u32).after(1_i32);
    schedule.system(Phase::Update, word("d")).in_set(1_i32);
    assert_eq!(frame(&mut schedule, &mut objects), "d, c, b, a");
}

#[test]
fn a_constraint_holds_through_empty_sets() {
    let (mut schedule, mut objects) = start();
    schedule.system(Phase::Update, word("heal")).in_set(Heal);
    schedule.system(Phase::Update, word("think")).in_set(Think);
    schedule.set(Fight).after(Think).before("loot");
    schedule.set(Heal).after("loot");
    assert_eq!(frame(&mut schedule, &mut objects), "think, heal");
}

#[test]
fn sets_that_span_phases_are_ordered_in_each() {
    let (mut schedule, mut objects) = start();
    schedule.set(Fight).after(Think);
    for phase in [Phase::Late, Phase::Fixed] {
        schedule.system(phase, word("fight")).in_set(Fight);
        schedule.system(phase, word("think")).in_set(Think);
    }
    assert_eq!(frame(&mut schedule, &mut objects), "think, fight, think, fight");
}

#[test]
fn behaviours_come_last_but_for_what_is_ordered_after_them_in_its_own_phase() {
    let (mut schedule, mut objects) = start();
    objects.create(Witness::default()).unwrap();
    schedule.system(Phase::Fixed, word("physics")).after(Behaviours).before(Think);
    schedule.add(Phase::Fixed, word("forces"));
    schedule.system(Phase::Update, word("think")).in_set(Think).before(Behaviours);
    schedule.system(Phase::Last, word("draw")).after(Behaviours);
    assert_eq!(
        frame(&mut schedule, &mut objects),
        "forces, fixed_update 1, physics, think, update 1, late_update 1, draw"
    );
}

#[test]
fn a_system_that_was_added_plainly_is_ordered_and_gated_through_its_id() {
    let (mut schedule, mut objects) = start();
    let [a, b, c] = ["a", "b", "c"].map(|it| schedule.add(Phase::Update, word(it)));
    assert_eq!(frame(&mut schedule, &mut objects), "a, b, c");
    schedule.set(a).after(c);
    schedule.set(b).run_if(|| false);
    assert_eq!(frame(&mut schedule, &mut objects), "c, a");
    assert!(
        message_of(|| schedule.system(Phase::Update, aim).in_set(a).id()).contains("one system")
    );
}

#[test]
fn a_cycle_is_named_and_a_run_panics_with_that_text_before_anything_happens() {
    let (mut schedule, mut objects) = start();
    schedule.add(Phase::Fixed, Speaker("bystander"));
    schedule.system(Phase::Update, word("downstream")).after(Fight);
    let first = schedule.system(Phase::Update, aim).before(Fight).id();
    let second = schedule.system(Phase::Update, shoot).in_set(Fight).before(first).id();
    assert_eq!(
        complaint(&schedule),
        "the schedule's order has a cycle: \
         `aim` is before `Fight`, which contains `shoot`, which is before `aim`"
    );
    let text = schedule.check().unwrap_err().to_string();
    assert_eq!(message_of(|| schedule.run(&mut objects, 1.0)), text);
    assert_eq!(message_of(|| schedule.run_phase(Phase::Fixed, &mut objects, 1.0)), text);
    assert!(format!("{schedule:?}").contains(&text));
    assert_eq!((trace(&mut objects).as_str(), schedule.alpha()), ("", 0.0));

    schedule.remove(second);
    assert_eq!(schedule.check(), Ok(()));
    assert_eq!(frame(&mut schedule, &mut objects), "init bystander, bystander, downstream");
}

#[test]
fn the_smallest_cycles_are_named_too() {
    let cycle = |build: fn(&mut Schedule<Game>)| {
        let mut schedule = Schedule::new();
        build(&mut schedule);
        complaint(&schedule).replace("the schedule's order has a cycle: ", "")
    };
    assert_eq!(
        cycle(|it| _ = it.system(Phase::Late, aim).in_set(Think).after(Think)),
        "`aim` is in `Think`, which is before `aim`"
    );
    assert_eq!(
        cycle(|it| _ = it.set(Think).after(Fight).before(Fight)),
        "`Think` is before `Fight`, which is before `Think`"
    );
    assert_eq!(cycle(|it| _ = it.set(Heal).after(Heal)), "`Heal` is before `Heal`");
    let own_id = |it: &mut Schedule<Game>| {
        let id = it.add(Phase::Last, aim);
        it.set(id).after(id);
    };
    assert_eq!(cycle(own_id), "`aim` is before `aim`");
}

#[test]
fn a_constraint_that_the_phases_contradict_is_named_and_one_that_they_meet_is_fine() {
    let mut schedule = Schedule::new();
    let early = schedule.add(Phase::Fixed, shoot);
    schedule.system(Phase::Late, aim).after(early).before(Think);
    schedule.set(Think).before(Fight);
    assert_eq!(schedule.check(), Ok(()));
    schedule.set(Fight).before(early);
    assert_eq!(
        complaint(&schedule),
        "`aim` can't run before `shoot`: \
         `aim` runs in the phase `Late`, and `shoot` in the earlier phase `Fixed`"
    );

    let mut schedule = Schedule::new();
    schedule.system(Phase::Last, aim).in_set(Heal);
    schedule.set(Heal).before(Behaviours);
    assert!(complaint(&schedule).starts_with("`Heal` can't run before `Behaviours`"));
}

#[test]
fn an_id_that_was_removed_or_is_of_another_schedule_constrains_nothing() {
    let (mut schedule, mut objects) = start();
    let foreign = Schedule::<Game>::new().add(Phase::Last, aim);
    let removed = schedule.add(Phase::Last, aim);
    schedule.remove(removed);
    schedule.system(Phase::Update, word("a")).after(foreign).after(removed);
    schedule.system(Phase::Update, word("b")).before(foreign).before(removed);
    schedule.set(foreign).run_if(|| false);
    assert_eq!(frame(&mut schedule, &mut objects), "a, b");
}

#[test]
fn inits_keep_the_order_added_and_get_follows_the_order_of_running() {
    let (mut schedule, mut objects) = start();
    let second = schedule.add(Phase::Update, Speaker("second"));
    schedule.system(Phase::Update, Speaker("first")).before(second);
    assert_eq!(schedule.get::<Speaker>().unwrap().0, "first");
    assert_eq!(frame(&mut schedule, &mut objects), "init second, init first, first, second");
    assert_eq!(schedule.get_mut::<Speaker>().unwrap().0, "first");
}

const SYSTEMS: usize = 7;
const SETS: usize = 4;

/// The order by the manual's rule, worked out pair by pair. Sides from `SYSTEMS` up are sets.
fn model(sets: &[Vec<usize>], constraints: &[(usize, usize)]) -> Option<Vec<usize>> {
    let is_in = |system: usize, side| side == system || sets[system].contains(&side);
    let sides = 0..SYSTEMS + SETS;
    let mut before = [[false; SYSTEMS + SETS]; SYSTEMS + SETS];
    constraints.iter().for_each(|&(first, second)| before[first][second] = true);
    for through in sides.clone() {
        for (a, b) in sides.clone().flat_map(|a| sides.clone().map(move |b| (a, b))) {
            before[a][b] |= before[a][through] && before[through][b];
        }
    }
    let waits_for = |late, early| {
        let mut earlier = sides.clone().filter(|&side| is_in(early, side));
        earlier.any(|a| sides.clone().any(|b| is_in(late, b) && before[a][b]))
    };
    let (mut left, mut order): (Vec<_>, Vec<_>) = ((0..SYSTEMS).collect(), Vec::new());
    while !left.is_empty() {
        let free = left.iter().position(|&it| !left.iter().any(|&other| waits_for(it, other)))?;
        order.push(left.remove(free));
    }
    sides.clone().all(|side| !before[side][side]).then_some(order)
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn any_constraints_give_the_order_that_the_rule_does_or_a_cycle(
        sets in vec(vec(SYSTEMS..SYSTEMS + SETS, 0..2), SYSTEMS),
        constraints in vec((0..SYSTEMS + SETS, 0..SYSTEMS + SETS), 0..6),
    ) {
        let (mut schedule, mut objects) = start();
        let add = |(number, sets): (usize, &Vec<usize>)| {
            let says = move |mut trace: ResMut<Trace>| trace.0.push(number.to_string());
            sets.iter().fold(schedule.system(Phase::Update, says), |it, &set| it.in_set(set)).id()
        };
        let ids: Vec<_> = sets.iter().enumerate().map(add).collect();
        for &(first, second) in &constraints {
            let first = if first < SYSTEMS { schedule.set(ids[first]) } else { schedule.set(first) };
            if second < SYSTEMS { first.before(ids[second]) } else { first.before(second) };
        }
        match model(&sets, &constraints) {
            Some(order) => {
                let words: Vec<_> = order.iter().map(usize::to_string).collect();
                prop_assert_eq!(frame(&mut schedule, &mut objects), words.join(", "));
            }
            None => prop_assert!(complaint(&schedule).contains("has a cycle")),
        }
    }
}
