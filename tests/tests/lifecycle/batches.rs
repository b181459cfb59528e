//! The hooks of `create_many` and `destroy_many`.

use partwise_tests::panics::{planned, survive};

use crate::stage::*;

#[test]
fn a_whole_batch_exists_then_assembles_then_resumes_and_then_its_queue_applies() {
    let (mut objects, [x, _, z]) = cast(["x", "y", "z"]);
    objects.destroy_many(&[x, z]);
    log();
    on("assemble a", |cx| {
        assert_eq!(cx.tree().roots().count(), 4);
        cx.create(Actor("queued")).unwrap();
    });
    // Two reuse slots, in an order that isn't the slots', and the third takes a fresh one.
    objects.create_many(["a", "b", "c"], |name, _| Actor(name)).unwrap();
    assert_eq!(
        log(),
        "assemble a, assemble b, assemble c, resume a, resume b, resume c, \
         assemble queued, resume queued"
    );
}

#[test]
fn the_objects_before_a_panic_get_their_hooks_before_the_next_phase() {
    let mut objects = Objects::new();
    let make = |name, _| if name == "b" { planned() } else { Actor(name) };
    assert!(survive(|| objects.create_many(["a", "b"], make)).is_none());
    objects.update(0.0);
    assert_eq!(log(), "assemble a, resume a, update a");
}

#[test]
fn a_hook_sees_the_objects_before_its_own_gone_and_those_after_it_whole() {
    let (mut objects, [a, b]) = cast(["a", "b"]);
    let [before, after] = [1, 2].map(|number| objects.create(Prop(number)).unwrap());
    on("disassemble a", move |cx| {
        assert_eq!(Vec::from_iter(cx.query::<&Prop>()), [&Prop(2)]);
        cx.destroy(b);
    });
    assert_eq!(objects.destroy_many(&[before, a, after, b]), 3);
    assert_eq!(log(), "suspend a, disassemble a, suspend b, disassemble b");
    assert!(objects.is_empty());
}
