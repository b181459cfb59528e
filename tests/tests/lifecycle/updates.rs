//! Who gets a phase, and in which order.

use crate::stage::*;

#[test]
fn each_phase_calls_its_own_hook() {
    let (mut objects, _) = cast(["a"]);
    objects.late_update(0.0);
    objects.fixed_update(0.0);
    objects.update(0.0);
    assert_eq!(log(), "late_update a, fixed_update a, update a");
}

#[test]
fn a_phase_goes_type_by_type_and_within_a_type_in_pool_order() {
    let (mut objects, [y, x]) = cast(["y", "x"]);
    objects.add_all(y, (Late("l"), Twin("t"))).unwrap();
    objects.add(x, Early("e")).unwrap();
    objects.sort_by::<Actor>(|a, b| a.0.cmp(b.0));
    log();
    objects.update(0.0);
    assert_eq!(log(), "update e, update x, update y, update t, update l");
}

#[test]
fn only_running_components_are_updated() {
    let (mut objects, [_, b, _, d]) = family();
    objects.set_allowed(b, false).unwrap();
    objects.set_component_allowed::<Actor>(d, false).unwrap();
    log();
    objects.update(0.0);
    assert_eq!(log(), "update a");
}

#[test]
fn a_doomed_object_and_its_children_get_no_further_updates() {
    let (mut objects, [_, b, c, _]) = cast(["a", "b", "c", "d"]);
    objects.set_parent(c, b).unwrap();
    on("update a", move |cx| assert!(cx.destroy(b)));
    objects.update(0.0);
    assert_eq!(log(), "update a, update d, suspend c, suspend b, disassemble c, disassemble b");
}

#[test]
fn what_one_type_queues_is_applied_before_the_next_type() {
    let (mut objects, _) = cast(["a", "b"]);
    on("update a", |cx| assert!(cx.create((Actor("new"), Late("l"))).is_ok()));
    objects.update(0.0);
    assert_eq!(
        log(),
        "update a, update b, assemble new, assemble l, resume new, resume l, update l"
    );
}
