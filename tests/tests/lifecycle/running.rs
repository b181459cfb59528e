//! Switches, and who sees what is stopped.

use crate::stage::*;

#[test]
fn an_object_runs_when_it_and_all_its_ancestors_are_allowed() {
    let (mut objects, all @ [_, b, ..]) = family();
    objects.set_allowed(b, false).unwrap();
    assert_eq!(all.map(|it| objects.tree().is_allowed(it)), [true, false, true, true]);
    assert_eq!(all.map(|it| objects.tree().is_running(it)), [true, false, false, true]);
    assert_eq!(all.map(|it| objects.is_component_running::<Actor>(it)), [true, false, false, true]);
}

#[test]
fn a_stopped_child_stays_stopped_when_its_parent_is_switched_off_and_on() {
    let (mut objects, all @ [a, b, _, d]) = family();
    objects.set_allowed(b, false).unwrap();
    objects.set_component_allowed::<Actor>(d, false).unwrap();
    objects.set_allowed(a, false).unwrap();
    objects.set_allowed(a, true).unwrap();
    assert_eq!(all.map(|it| objects.tree().is_running(it)), [true, false, false, true]);
    assert_eq!(
        all.map(|it| objects.is_component_running::<Actor>(it)),
        [true, false, false, false]
    );
}

#[test]
fn what_is_added_below_a_stopped_object_is_stopped() {
    let (mut objects, [a, _, c, _]) = family();
    objects.set_allowed(a, false).unwrap();
    objects.add(c, Prop(1)).unwrap();
    objects.create_child(c, Prop(2)).unwrap();
    assert_eq!(objects.query::<&Prop>().iter().count(), 0);
    objects.detach(c);
    assert_eq!(objects.query::<&Prop>().iter().count(), 2);
}

#[test]
fn queries_skip_a_stopped_object_and_the_manager_sees_it() {
    let (mut objects, [a, b]) = cast(["a", "b"]);
    objects.set_allowed(a, false).unwrap();
    assert_eq!(Vec::from_iter(objects.query::<Handle>()), [b]);
    assert_eq!(objects.query::<&Actor>().single(), Some(&Actor("b")));
    assert_eq!(objects.query::<&Actor>().get(a), None);
    assert_eq!(objects.query::<&Actor>().including_stopped().iter().count(), 2);

    assert!(objects.has::<Actor>(a) && objects.get_mut::<Actor>(a).is_some());
    assert_eq!(objects.fetch::<Option<&Actor>>(a), Some(Some(&Actor("a"))));
    assert_eq!((objects.all::<Actor>().len(), objects.parts::<Actor>(a).count()), (2, 1));
}

#[test]
fn slices_see_stopped_objects_if_the_query_does() {
    let mut objects = Objects::new();
    let handle = objects.create(Prop(1)).unwrap();
    objects.set_allowed(handle, false).unwrap();
    assert_eq!(objects.query::<&Prop>().slices().count(), 0);
    assert_eq!(Vec::from_iter(objects.query::<&Prop>().including_stopped().slices()), [[Prop(1)]]);
}

#[test]
fn a_stopped_component_is_none_and_fails_with_and_without() {
    let (mut objects, [a]) = cast(["a"]);
    objects.add(a, Prop(1)).unwrap();
    objects.set_component_allowed::<Prop>(a, false).unwrap();
    assert_eq!(objects.query::<(&Actor, Option<&Prop>)>().get(a), Some((&Actor("a"), None)));
    assert_eq!(objects.query::<&Actor>().with::<Prop>().get(a), None);
    assert_eq!(objects.query::<&Actor>().without::<Prop>().get(a), None);
    assert!(objects.query::<&Actor>().with::<Prop>().including_stopped().get(a).is_some());
}

#[test]
fn a_components_switch_outlasts_a_replacement_but_not_a_removal() {
    let (mut objects, [a]) = cast(["a"]);
    assert_eq!(
        Refusal::of(objects.set_component_allowed::<Prop>(a, true)),
        Refusal::Missing(a, "Prop")
    );
    objects.add(a, Prop(1)).unwrap();
    objects.set_component_allowed::<Prop>(a, false).unwrap();
    objects.add(a, Prop(2)).unwrap();
    assert!(!objects.is_component_running::<Prop>(a));
    objects.remove::<Prop>(a).unwrap();
    objects.add(a, Prop(3)).unwrap();
    assert!(objects.is_component_running::<Prop>(a));
}
