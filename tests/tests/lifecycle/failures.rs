//! Full pools, endless chains and panics inside hooks all leave a manager that works.

use partwise_tests::panics::{message_of, planned, survive};

use crate::stage::*;

const LIMIT: usize = 10_000 + 4 * Play::OBJECTS;

/// How many more objects fit, and how many of them with a `Prop`.
fn room(objects: &mut Objects) -> (usize, usize) {
    let props = std::iter::from_fn(|| objects.create(Prop(0)).ok()).count();
    (props + std::iter::from_fn(|| objects.create(()).ok()).count(), props)
}

#[test]
fn a_full_pool_reaches_the_hook_that_asked() {
    let (mut objects, _) = cast(["a"; 3]);
    on("update a", |cx| {
        if let Err(rejected) = cx.add(cx.handle(), Prop(7)) {
            assert_eq!(Refusal::from(rejected.error), Refusal::PoolFull("Prop", 2));
            cx.resource_mut::<Applause>().0 += rejected.value.0 as u32;
        }
    });
    objects.update(0.0);
    assert_eq!((objects.all::<Prop>().len(), objects.resource::<Applause>().0), (2, 7));
}

#[test]
fn a_replacement_keeps_the_place_that_an_earlier_removal_frees() {
    let (mut objects, [a, b]) = cast(["a", "b"]);
    objects.set_error_handler(record_failure);
    objects.add(a, Prop(1)).unwrap();
    objects.add(b, Prop(2)).unwrap();
    on("vacancy b", |cx| assert!(cx.create(Prop(3)).is_err()));
    objects.run(|mut commands: Commands<Play>| {
        commands.remove::<Prop>(a);
        commands.send(b, Shout("vacancy"));
        commands.add(a, Prop(4)).unwrap();
    });
    assert_eq!(take_failures(), []);
    assert_eq!(objects.all::<Prop>(), [Prop(2), Prop(4)]);
}

#[test]
fn a_replaced_components_hooks_cannot_take_the_room_that_its_bundle_needs() {
    let (mut objects, [a, b]) = cast(["a", "b"]);
    objects.add(b, Prop(1)).unwrap();
    on("disassemble a", |cx| assert!(cx.create(Prop(2)).is_err()));
    objects.add_all(a, (Actor("new"), Prop(3))).unwrap();
    assert_eq!(objects.all::<Prop>(), [Prop(1), Prop(3)]);
}

#[test]
fn an_endless_chain_of_cues_is_cut_off_at_the_limit() {
    let (mut objects, _) = cast(["a"]);
    on("echo a", |cx| cx.publish(Shout("echo")));
    assert!(message_of(|| objects.publish(Shout("echo"))).contains(&LIMIT.to_string()));
    log();
    objects.set_error_handler(record_failure);
    objects.publish(Shout("echo"));
    assert_eq!(take_failures(), [Refusal::Runaway(LIMIT)]);
    assert_eq!(log().matches("echo a").count(), 1 + LIMIT);
}

#[test]
fn a_runaway_drops_what_its_item_caused_and_nothing_else() {
    let (mut objects, [a, b, c]) = cast(["a", "b", "c"]);
    objects.set_error_handler(record_failure);
    on("start a", move |cx| {
        cx.send(a, Shout("fork"));
        cx.create(Prop(1)).unwrap();
        cx.destroy(b);
    });
    on("fork a", move |cx| (0..2).for_each(|_| cx.send(a, Shout("fork"))));
    on("after b", move |cx| assert!(!cx.is_doomed(b)));
    objects.run(|mut commands: Commands<Play>| {
        commands.send(a, Shout("start"));
        commands.send(b, Shout("after"));
        commands.destroy(c);
    });
    assert_eq!(take_failures(), [Refusal::Runaway(LIMIT)]);
    assert!(log().ends_with("fork a, after b, suspend c, disassemble c"));
    assert_eq!(room(&mut objects), (18, 2));
}

#[test]
fn a_runaway_does_not_cancel_another_items_destroy_of_the_same_object() {
    let (mut objects, [a, b]) = cast(["a", "b"]);
    objects.set_error_handler(record_failure);
    on("echo a", move |cx| {
        cx.send(a, Shout("echo"));
        cx.destroy(b);
    });
    objects.run(|mut commands: Commands<Play>| {
        commands.send(a, Shout("echo"));
        commands.destroy(b);
    });
    assert_eq!((take_failures().len(), objects.contains(b)), (1, false));
}

#[test]
fn objects_that_endlessly_replace_each_other_are_a_runaway() {
    let (mut objects, [a]) = cast(["a"]);
    objects.set_error_handler(record_failure);
    on("disassemble a", |cx| assert!(cx.create(Actor("a")).is_ok()));
    on("resume a", |cx| assert!(cx.destroy(cx.handle())));
    objects.destroy(a);
    assert_eq!(take_failures(), [Refusal::Runaway(LIMIT)]);
    assert_eq!(objects.len() + room(&mut objects).0, Play::OBJECTS);
}

#[test]
fn many_items_side_by_side_are_no_runaway() {
    let (mut objects, [a]) = cast(["a"]);
    on("burst a", move |cx| (0..2 * LIMIT).for_each(|_| cx.send(a, Shout("one"))));
    objects.send(a, Shout("burst"));
    assert_eq!(log().matches("one a").count(), 2 * LIMIT);
}

#[test]
fn a_hook_that_panicked_counts_as_run_and_the_rest_come_before_the_next_pass() {
    let passes: [fn(&mut Objects); 4] = [
        |objects| objects.update(0.0),
        |objects| objects.run(|| ()),
        |objects| objects.publish(Whisper),
        |objects| objects.send(Handle::DANGLING, Whisper),
    ];
    on("assemble a", |_| planned());
    for pass in passes {
        let mut objects = Objects::new();
        assert_eq!(survive(|| objects.create((Actor("a"), Late("l"))).is_ok()), None);
        assert_eq!((log(), objects.len()), ("assemble a".into(), 1));
        pass(&mut objects);
        assert!(log().starts_with("assemble l, resume a, resume l"));
    }
}

#[test]
fn a_destroy_that_a_panic_cut_short_can_be_finished() {
    let (mut objects, [a]) = cast(["a"]);
    objects.add(a, Late("l")).unwrap();
    on("disassemble l", |_| planned());
    assert_eq!(survive(|| objects.destroy(a)), None);
    log();
    objects.update(0.0);
    objects.publish(Shout("hear"));
    assert_eq!(log(), "resume a, update a, hear a");
    assert!(objects.destroy(a));
    assert_eq!(log(), "suspend a, disassemble a");
}

#[test]
fn a_panic_in_an_update_discards_what_the_pass_had_queued() {
    let (mut objects, [_, b, _]) = cast(["a", "b", "c"]);
    on("update a", move |cx| assert!(cx.create(Prop(1)).is_ok() && cx.destroy(b)));
    on("update c", |_| planned());
    assert_eq!(survive(|| objects.update(0.0)), None);
    forget_directions();
    objects.update(0.0);
    assert_eq!(log(), "update a, update c, update a, update b, update c");
    assert_eq!(room(&mut objects), (17, 2));
}
