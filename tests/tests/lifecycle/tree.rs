//! Parents and children.

use crate::stage::*;

#[test]
fn relatives_come_in_order_and_leave_out_the_object_itself() {
    let (objects, [a, b, c, d]) = family();
    let tree = objects.tree();
    assert_eq!([a, b, c, d].map(|it| tree.parent(it)), [None, Some(a), Some(b), Some(a)]);
    assert_eq!(Vec::from_iter(tree.children(a)), [b, d]);
    assert_eq!(Vec::from_iter(tree.descendants(a)), [b, c, d]);
    assert_eq!(Vec::from_iter(tree.descendants(b)), [c]);
    assert_eq!(Vec::from_iter(tree.ancestors(c)), [b, a]);
    assert_eq!(Vec::from_iter(tree.roots()), [a]);
    assert_eq!([a, c, Handle::DANGLING].map(|it| tree.root(it)), [Some(a), Some(a), None]);
}

#[test]
fn a_new_or_moved_child_becomes_the_last() {
    let (mut objects, [a, b, c, d]) = family();
    let new = objects.create_child(a, ()).unwrap();
    objects.set_parent(c, a).unwrap();
    objects.set_parent(b, a).unwrap();
    assert_eq!(Vec::from_iter(objects.tree().children(a)), [d, new, c, b]);
    assert_eq!(objects.tree().children(b).count(), 0);
}

#[test]
fn an_object_cannot_be_the_child_of_itself_or_of_its_grandchild() {
    let (mut objects, [a, _, c, _]) = family();
    let before = format!("{objects:?}");
    assert_eq!(Refusal::of(objects.set_parent(c, c)), Refusal::Cycle(c, c));
    assert_eq!(Refusal::of(objects.set_parent(a, c)), Refusal::Cycle(a, c));
    assert_eq!(format!("{objects:?}"), before);
}

#[test]
fn detach_says_whether_there_was_a_parent_and_keeps_the_subtree() {
    let (mut objects, [a, b, c, _]) = family();
    assert_eq!([a, b, b].map(|it| objects.detach(it)), [false, true, false]);
    assert_eq!(Vec::from_iter(objects.tree().ancestors(c)), [b]);
}

#[test]
fn detached_children_outlive_their_parent() {
    let (mut objects, [a, b, c, d]) = family();
    objects.detach_children(a);
    objects.destroy(a);
    assert_eq!(Vec::from_iter(objects.tree().roots()), [d, b]);
    assert_eq!(objects.tree().parent(c), Some(b));
}

#[test]
fn destroy_takes_the_whole_subtree_and_its_slots_come_back_without_relatives() {
    let (mut objects, [a, b, c, d]) = family();
    objects.destroy(b);
    assert_eq!([a, b, c, d].map(|it| objects.contains(it)), [true, false, false, true]);
    for new in [(); 2].map(|()| objects.create(()).unwrap()) {
        assert_eq!(objects.tree().ancestors(new).chain(objects.tree().children(new)).count(), 0);
    }
    assert_eq!(Vec::from_iter(objects.tree().descendants(a)), [d]);
}

#[test]
fn debug_prints_the_tree_with_each_objects_components() {
    let (mut objects, [_, b, _, d]) = family();
    objects.add(d, Prop(1)).unwrap();
    objects.set_component_allowed::<Prop>(d, false).unwrap();
    objects.set_allowed(b, false).unwrap();
    let expected = r#"ObjectManager: 4 of 20 objects
  2v1: Actor("a")
    3v1 (off): Actor("b")
      1v1 (stopped): Actor("c")
    0v1: Actor("d"), Prop(1) (off)"#;
    assert_eq!(format!("{objects:?}"), expected);
}
