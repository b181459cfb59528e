//! When what a hook queues is applied.

use std::cell::Cell;
use std::rc::Rc;

use crate::stage::*;

#[test]
fn whatever_an_item_causes_is_applied_before_the_next_item() {
    let (mut objects, [a, _]) = cast(["a", "b"]);
    on("update a", move |cx| ["first", "second"].into_iter().for_each(|it| cx.send(a, Shout(it))));
    on("update b", move |cx| cx.send(a, Shout("third")));
    on("first a", |cx| cx.publish(Shout("echo")));
    on("echo a", move |cx| cx.send(a, Shout("deeper")));
    objects.update(0.0);
    assert_eq!(log(), "update a, update b, first a, echo a, echo b, deeper a, second a, third a");
}

#[test]
fn a_cue_reaches_its_whole_route_before_anything_is_applied() {
    let (mut objects, [a]) = cast(["a"]);
    objects.add(a, Twin("t")).unwrap();
    on("hear t", move |cx| cx.remove::<Actor>(a));
    log();
    objects.publish(Shout("hear"));
    assert_eq!(log(), "hear t, hear a, suspend a, disassemble a");
}

#[test]
fn all_the_hooks_of_a_change_run_before_their_commands_apply() {
    let mut objects = Objects::new();
    on("assemble a", |cx| assert!(cx.destroy(cx.handle())));
    let handle = objects.create(Actor("a")).unwrap();
    assert_eq!(log(), "assemble a, resume a, suspend a, disassemble a");
    assert!(!objects.contains(handle));
}

#[test]
fn a_removal_completes_before_its_hooks_commands_apply() {
    let (mut objects, [a]) = cast(["old"]);
    on("disassemble old", |cx| cx.add(cx.handle(), Actor("phoenix")).unwrap());
    assert_eq!(objects.remove(a), Ok(Actor("old")));
    assert_eq!(objects.get(a), Some(&Actor("phoenix")));
}

#[test]
fn an_object_that_a_hook_creates_during_clear_stays() {
    let (mut objects, _) = cast(["a"]);
    on("disassemble a", |cx| assert!(cx.create(Prop(1)).is_ok()));
    objects.clear();
    assert_eq!((objects.len(), objects.all::<Prop>().to_vec()), (1, vec![Prop(1)]));
}

#[test]
fn a_command_waits_for_the_creation_of_its_object() {
    let (mut objects, [a]) = cast(["a"]);
    let unborn = Rc::new(Cell::new(Handle::DANGLING));
    let promised = unborn.clone();
    on("update a", move |cx| {
        cx.send(a, Shout("soon"));
        promised.set(cx.create(Twin("t")).unwrap());
    });
    on("soon a", move |cx| {
        assert!(!cx.contains(unborn.get()));
        cx.send(unborn.get(), Shout("welcome"));
    });
    objects.update(0.0);
    assert_eq!(log(), "update a, soon a, assemble t, resume t, welcome t, update t");
}

#[test]
fn a_child_that_is_moved_away_in_time_escapes_its_parents_doom() {
    let (mut objects, [a, b, c, d]) = family();
    on("check c", move |cx| assert_eq!([b, c, d].map(|it| cx.is_doomed(it)), [false, false, true]));
    objects.run(|mut commands: Commands<Play>| {
        commands.detach(b);
        commands.send(c, Shout("check"));
        assert!(commands.destroy(a) && commands.is_doomed(c));
    });
    assert!(log().starts_with("check c"));
    objects.update(0.0);
    assert_eq!(Vec::from_iter(objects.handles()), [c, b]);
    assert_eq!(log().matches("update").count(), 2);
}
