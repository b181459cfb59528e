//! Copies of a manager, and of a subtree.

use crate::game::*;

#[test]
fn a_clone_keeps_the_id_and_goes_its_own_way() {
    let (mut objects, [hero]) = with_healths([1]);
    objects.resource_mut::<Score>().0 = 3;
    let clone = objects.clone();
    objects.destroy(hero);
    assert_eq!((clone.get(hero), clone.resource::<Score>()), (Some(&Health(1)), &Score(3)));
}

#[test]
fn generic_code_clones_any_manager_that_is_clone() {
    fn undo_clear<R: Registry>(objects: &mut ObjectManager<R>)
    where
        ObjectManager<R>: Clone,
    {
        let snapshot = objects.clone();
        objects.clear();
        objects.clone_from(&snapshot);
    }
    let (mut objects, [hero]) = with_healths([1]);
    undo_clear(&mut objects);
    assert_eq!(objects.get(hero), Some(&Health(1)));
}

#[test]
fn rolling_back_issues_the_same_handles_again() {
    let (mut objects, [first, second, _]) = with_healths([1, 2, 3]);
    objects.destroy(first);
    let snapshot = objects.clone();
    let play = |objects: &mut Objects| {
        objects.destroy(second);
        objects.resource_mut::<Score>().0 += 1;
        [(); 4].map(|()| objects.create(Crown(0)).or_else(|_| objects.create(())).unwrap())
    };
    let future = play(&mut objects);
    objects.clone_from(&snapshot);
    assert!(objects.contains(second) && !future.iter().any(|&it| objects.contains(it)));
    assert_eq!(play(&mut objects), future);
    assert_eq!(objects.resource::<Score>(), &Score(1));
}

#[test]
fn clone_from_brings_the_id_along() {
    let ((source, [theirs]), (mut objects, [ours, _])) = (with_healths([1]), with_healths([2, 3]));
    objects.clone_from(&source);
    assert_eq!(objects.get(theirs), Some(&Health(1)));
    assert_eq!(Refusal::of(objects.remove::<Health>(ours)), Refusal::Foreign(ours));
    assert_eq!(objects.create(()), source.clone().create(()));
}

#[component]
#[derive(Clone, Debug, PartialEq)]
struct Target(Handle);
#[component]
struct Unique;
struct Alarm;
register_components! { struct Mixed { objects: 8, components: [Target, Unique] } }
register_components! { struct Noisy { objects: 8, components: [Target], cues: [Alarm => []] } }

#[test]
fn cues_need_not_be_clone() {
    let mut objects = ObjectManager::<Noisy>::new();
    objects.create(Target(Handle::DANGLING)).unwrap();
    objects.publish(Alarm);
    assert_eq!(objects.clone().len(), 1);
}

#[test]
fn duplicate_clones_a_subtree_beside_it_whose_handles_follow() {
    let mut objects = ObjectManager::<Mixed>::new();
    let root = objects.create(Unique).unwrap();
    let original = objects.create_child(root, ()).unwrap();
    objects.create_child(original, Target(original)).unwrap();
    let copy = objects.duplicate(original).unwrap();
    assert_eq!(Vec::from_iter(objects.tree().children(root)), [original, copy]);
    let [(child, target)] = objects.parts_in_children::<Target>(copy).collect::<Vec<_>>()[..]
    else {
        panic!("the copy has one child")
    };
    assert_eq!((objects.tree().parent(child), target), (Some(copy), &Target(copy)));
}

#[test]
fn duplicate_names_the_component_that_is_not_clone() {
    let mut objects = ObjectManager::<Mixed>::new();
    let root = objects.create(Target(Handle::DANGLING)).unwrap();
    objects.create_child(root, Unique).unwrap();
    assert_eq!(Refusal::of(objects.duplicate(root)), Refusal::Unsupported("Unique", "Clone"));
    assert_eq!(objects.len(), 2);
}
