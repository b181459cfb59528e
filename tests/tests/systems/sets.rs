//! What names a set, and how long a schedule keeps one.

use std::rc::Rc;

use partwise::SystemId;
use partwise::prelude::*;
use partwise_tests::allocations::measure;
use partwise_tests::panics::message_of;

use crate::traced::Step::{Fight, Heal, Think};
use crate::traced::{Game, frame, start, word};

#[test]
fn a_list_that_was_meant_as_several_sets_or_systems_is_refused() {
    type Mistake = fn(&mut Schedule<Game>, [SystemId; 2]);
    let mistakes: [Mistake; 7] = [
        |it, _| _ = it.set((Think, Fight)).run_if(|| false),
        |it, _| _ = it.set((Think,)).run_if(|| false),
        |it, _| _ = it.set(Heal).after([Think, Fight]),
        |it, _| _ = it.set(vec![Think, Fight]).before(Heal),
        |it, _| _ = it.system(Phase::Update, || {}).in_set((Think, Fight)),
        |it, ids| _ = it.system(Phase::Update, || {}).before(ids),
        |it, ids| _ = it.system(Phase::Update, || {}).after((ids[0], Fight)),
    ];
    for mistake in mistakes {
        let (mut schedule, mut objects) = start();
        let ids = [Think, Fight].map(|set| schedule.system(Phase::Update, || {}).in_set(set).id());
        mistake(&mut schedule, ids);
        let complaint = schedule.check().unwrap_err().to_string();
        assert!(complaint.contains("` names one set of its own, and not each"), "{complaint}");
        assert_eq!(message_of(|| schedule.run(&mut objects, 0.0)), complaint);
    }
}

#[test]
fn a_tuple_still_names_a_set_of_its_own() {
    let (mut schedule, mut objects) = start();
    schedule.system(Phase::Update, word("think")).in_set(Think);
    schedule.system(Phase::Update, word("fight")).in_set(Fight);
    // The first has no member yet, but lists more than sets. The second has a member and a rule.
    schedule.set((Think, 3)).before(Think);
    let duel = schedule.system(Phase::Update, word("duel")).in_set((Think, Fight)).id();
    schedule.set((Think, Fight)).before(Fight);
    assert!(frame(&mut schedule, &mut objects).starts_with("think, duel, fight"));

    schedule.remove(duel);
    schedule.system(Phase::Update, word("third")).in_set((Think, 3));
    assert!(frame(&mut schedule, &mut objects).starts_with("fight, third, think"));
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Quest(u32, Rc<()>);

#[test]
fn a_set_goes_with_the_last_system_that_names_it() {
    let ((mut schedule, mut objects), names) = (start(), Rc::new(()));
    let mut round = |number| {
        let [own, other] = [number, number + 1].map(|it| Quest(it, names.clone()));
        let id = schedule.system(Phase::Update, || {}).in_set(own).after(other).id();
        schedule.run(&mut objects, 0.0);
        assert_eq!(Rc::strong_count(&names), 3);
        schedule.remove(id);
    };
    let bytes = Vec::from_iter((0..200).map(|at| measure(|| round(2 * at)).1.allocated));
    assert_eq!(bytes[199], bytes[9], "a later plan costs more");
}

#[test]
fn the_other_sets_keep_their_members_and_rules_when_one_goes() {
    let (mut schedule, mut objects) = start();
    let passing = schedule.system(Phase::Update, word("passing")).in_set("unused").id();
    let healer = schedule.system(Phase::Update, word("heal")).in_set(Heal).id();
    schedule.system(Phase::Update, word("fight")).in_set(Fight);
    schedule.system(Phase::Update, word("think")).in_set(Think);
    schedule.set(Think).before("middle");
    schedule.set(Fight).after("middle");
    schedule.set(Heal).run_if(|| false);
    assert!(schedule.remove(passing) && schedule.remove(healer));
    assert_eq!(frame(&mut schedule, &mut objects), "think, fight");

    schedule.system(Phase::Update, word("heal again")).in_set(Heal);
    schedule.system(Phase::Update, word("middle")).in_set("middle");
    schedule.system(Phase::Update, word("passing again")).in_set("unused");
    assert_eq!(frame(&mut schedule, &mut objects), "think, middle, fight, passing again");
}
