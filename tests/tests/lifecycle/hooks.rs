//! When the four lifecycle hooks run, and in which order.

use crate::stage::*;

#[test]
fn a_component_is_assembled_once_and_resumed_each_time_it_starts() {
    let mut objects = Objects::new();
    let a = objects.create(Actor("a")).unwrap();
    assert_eq!(log(), "assemble a, resume a");
    for allowed in [true, false, false, true] {
        objects.set_allowed(a, allowed).unwrap();
    }
    assert_eq!(log(), "suspend a, resume a");
    for allowed in [true, false, false, true] {
        objects.set_component_allowed::<Actor>(a, allowed).unwrap();
    }
    assert_eq!(log(), "suspend a, resume a");
    objects.remove::<Actor>(a).unwrap();
    assert_eq!(log(), "suspend a, disassemble a");
}

#[test]
fn a_component_that_never_ran_is_not_disassembled() {
    let (mut objects, [a]) = cast(["a"]);
    objects.set_allowed(a, false).unwrap();
    objects.add(a, Twin("removed")).unwrap();
    objects.remove::<Twin>(a).unwrap();
    objects.create_child(a, Actor("destroyed")).unwrap();
    assert_eq!(log(), "suspend a");
    objects.destroy(a);
    assert_eq!(log(), "disassemble a");
}

#[test]
fn replacing_ends_one_life_and_starts_another() {
    let (mut objects, [a]) = cast(["old"]);
    assert_eq!(objects.add(a, Actor("new")), Ok(Some(Actor("old"))));
    assert_eq!(log(), "suspend old, disassemble old, assemble new, resume new");
    objects.set_component_allowed::<Actor>(a, false).unwrap();
    objects.add(a, Actor("off")).unwrap();
    assert_eq!(log(), "suspend new, disassemble new");
}

#[test]
fn clear_remove_all_and_the_factory_run_hooks() {
    let (mut objects, [a]) = cast(["a"]);
    let factory = Play::factory("Twin").unwrap();
    factory.add_default(&mut objects, a).unwrap();
    factory.remove(&mut objects, a).unwrap();
    assert_eq!(log(), "assemble , resume , suspend , disassemble ");
    objects.add(a, Late("l")).unwrap();
    objects.remove_all::<Late>().unwrap();
    objects.clear();
    assert_eq!(log(), "assemble l, resume l, suspend l, disassemble l, suspend a, disassemble a");
}

#[test]
fn assigning_cloning_and_dropping_run_no_hooks() {
    let (mut objects, [a]) = cast(["a"]);
    *objects.get_mut(a).unwrap() = Actor("b");
    let mut clone = objects.clone();
    objects.clone_from(&Objects::new());
    drop(clone.clone());
    assert_eq!(log(), "");
    clone.update(0.0);
    clone.destroy(a);
    assert_eq!(log(), "update b, suspend b, disassemble b");
}

#[test]
fn within_an_object_hooks_go_by_priority_and_then_in_list_order() {
    let mut objects = Objects::new();
    let all = objects.create((Twin("t"), Late("l"), Early("e"), Actor("a"))).unwrap();
    assert_eq!(
        log(),
        "assemble e, assemble a, assemble t, assemble l, resume e, resume a, resume t, resume l"
    );
    objects.set_allowed(all, false).unwrap();
    assert_eq!(log(), "suspend l, suspend t, suspend a, suspend e");
}

#[test]
fn a_subtree_starts_parents_first_and_stops_in_exact_reverse() {
    let (mut objects, [a, ..]) = family();
    let copy = objects.duplicate(a).unwrap();
    assert_eq!(
        log(),
        "assemble a, assemble b, assemble c, assemble d, resume a, resume b, resume c, resume d"
    );
    objects.destroy(copy);
    assert_eq!(
        log(),
        "suspend d, suspend c, suspend b, suspend a, \
         disassemble d, disassemble c, disassemble b, disassemble a"
    );
}

#[test]
fn all_of_a_new_object_is_in_place_before_any_hook_runs() {
    let (mut objects, [parent]) = cast(["parent"]);
    on("assemble e", move |cx| {
        assert_eq!(cx.tree().parent(cx.handle()), Some(parent));
        assert_eq!(cx.fetch::<(&Late, &Prop)>(cx.handle()), Some((&Late("l"), &Prop(1))));
    });
    objects.create_child(parent, (Early("e"), Late("l"), Prop(1))).unwrap();
    assert!(log().starts_with("assemble e"));
}

#[test]
fn nothing_is_removed_before_the_last_hook_has_run() {
    let (mut objects, [a, b, c, d]) = family();
    on("disassemble a", move |cx| {
        assert!(cx.parts_in_children::<Actor>(a).map(|(owner, _)| owner).eq([b, c, d]));
    });
    objects.destroy(a);
    assert!(log().ends_with("disassemble a"));
}

#[test]
fn set_parent_runs_hooks_only_where_running_changes() {
    let (mut objects, [item, hand, belt, bag, chest]) = cast(["item", "", "", "", ""]);
    objects.set_allowed(bag, false).unwrap();
    objects.set_allowed(chest, false).unwrap();
    log();
    let logs = [hand, belt, bag, chest, hand].map(|parent| {
        objects.set_parent(item, parent).unwrap();
        log()
    });
    assert_eq!(logs, ["", "", "suspend item", "", "resume item"]);
}

#[test]
fn a_disassemble_that_removes_a_sibling_fires_each_hook_once() {
    let (mut objects, [with, without, kept]) = cast(["a"; 3]);
    on("disassemble a", |cx| cx.remove::<Twin>(cx.handle()));
    objects.add(with, Twin("b")).unwrap();
    objects.add(kept, Twin("b")).unwrap();
    log();
    objects.destroy(with);
    assert_eq!(log(), "suspend b, suspend a, disassemble b, disassemble a");
    objects.destroy(without);
    assert_eq!(log(), "suspend a, disassemble a");
    objects.remove::<Actor>(kept).unwrap();
    assert_eq!(log(), "suspend a, disassemble a, suspend b, disassemble b");
}

#[test]
fn a_library_ships_behaviour_for_any_game() {
    #[component(behaviour)]
    struct Spin;

    impl<R: Has<Prop> + Has<Self>> Behaviour<R> for Spin {
        fn update(&mut self, cx: &mut Context<R>, dt: f32) {
            cx.get_mut::<Prop>(cx.handle()).unwrap().0 += dt as i32;
        }
    }

    register_components! { struct Fair { objects: 1, components: [Spin, Prop] } }
    let mut objects = ObjectManager::<Fair>::new();
    objects.create((Spin, Prop(1))).unwrap();
    objects.update(2.0);
    assert_eq!(objects.all::<Prop>(), [Prop(3)]);
}

#[test]
fn an_object_is_doomed_in_the_hooks_of_destroy_and_of_clear() {
    let (mut objects, [first, _]) = cast(["a"; 2]);
    on("suspend a", |cx| assert!(cx.is_doomed(cx.handle()) && !cx.destroy(cx.handle())));
    objects.destroy(first);
    objects.clear();
    assert_eq!(log().matches("suspend a").count(), 2);
}
