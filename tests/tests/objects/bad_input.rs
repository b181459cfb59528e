//! A call that can't succeed says why, changes nothing and hands the value back.

use partwise::{Error, Rejected};

use crate::game::*;

/// Tries every call that takes a handle, and returns the errors. None may change anything.
fn try_everything(objects: &mut Objects, bad: Handle) -> Vec<Refusal> {
    let (before, good) = (format!("{objects:?}"), objects.handles().next().unwrap());
    let factory = Game::factory("Position").unwrap();
    assert!(!objects.contains(bad) && !objects.destroy(bad) && !objects.detach(bad));
    assert!(!objects.has::<Position>(bad) && !objects.has::<Crown>(bad));
    assert!(objects.get::<Position>(bad).is_none() && objects.get_mut::<Crown>(bad).is_none());
    assert!(objects.fetch::<Handle>(bad).is_none());
    assert!(objects.fetch_mut::<Option<&mut Position>>(bad).is_none());
    assert!(objects.query::<&Position>().get(bad).is_none());
    assert!(!objects.is_component_running::<Position>(bad));
    assert!(!factory.has(objects, bad) && factory.debug(objects, bad).is_none());
    assert_eq!(objects.components(bad).count() + objects.parts::<Position>(bad).count(), 0);
    assert_eq!(objects.parts_in_children::<Position>(bad).count(), 0);
    assert_eq!(objects.parts_in_parents::<Position>(bad).count(), 0);
    let tree = objects.tree();
    assert!(tree.parent(bad).is_none() && !tree.is_allowed(bad) && !tree.is_running(bad));
    assert_eq!(
        tree.children(bad).chain(tree.ancestors(bad)).chain(tree.descendants(bad)).count(),
        0
    );
    objects.detach_children(bad);
    let refusals = vec![
        refused(Health(7), |value| objects.add(bad, value)),
        refused((Health(7), Frozen), |value| objects.add_all(bad, value)),
        refused(Health(7), |value| objects.create_child(bad, value)),
        Refusal::of(objects.remove::<Position>(bad)),
        Refusal::of(objects.duplicate(bad)),
        Refusal::of(objects.set_parent(bad, good)),
        Refusal::of(objects.set_parent(good, bad)),
        Refusal::of(objects.set_allowed(bad, false)),
        Refusal::of(objects.set_component_allowed::<Position>(bad, false)),
        Refusal::of(factory.add_default(objects, bad)),
        Refusal::of(factory.remove(objects, bad)),
    ];
    assert_eq!(format!("{objects:?}"), before);
    refusals
}

#[track_caller]
fn refused<V: Copy + PartialEq, T>(
    value: V,
    call: impl FnOnce(V) -> Result<T, Rejected<V>>,
) -> Refusal {
    Refusal::of(call(value).inspect_err(|rejected| assert!(rejected.value == value)))
}

/// Its first slot has been reused, and has a child.
fn family() -> (Objects, Handle) {
    let mut objects = Objects::with_id(1);
    let stale = objects.create((Position(0), Crown(0))).unwrap();
    objects.destroy(stale);
    let parent = objects.create((Position(1), Crown(1))).unwrap();
    objects.create_child(parent, Position(2)).unwrap();
    (objects, stale)
}

#[test]
fn a_stale_or_dangling_handle_is_dead_to_every_call() {
    let (mut objects, stale) = family();
    for bad in [stale, Handle::DANGLING] {
        assert_eq!(try_everything(&mut objects, bad), [Refusal::Dead(bad); 11]);
    }
}

#[test]
fn another_managers_handle_is_foreign_to_every_call() {
    let (mut objects, _) = family();
    let (_, [_, foreign]) = with_healths([1, 2]);
    assert_eq!(try_everything(&mut objects, foreign), [Refusal::Foreign(foreign); 11]);
}

#[test]
fn any_bits_are_safe_to_pass_in() {
    let (mut objects, _) = family();
    let real = objects.handles().next().unwrap().to_bits();
    let near =
        (0..64).flat_map(|bit| [1 << bit, u64::MAX << bit, u64::MAX >> bit, real ^ 1 << bit]);
    // Just inside and just outside the slots.
    let edges = (98..102).map(|index| real + index);
    let made_up = Vec::from_iter(near.chain(edges).filter_map(Handle::from_bits));
    assert!(made_up.len() > 150);
    objects.set_error_handler(record_failure);
    for bad in made_up {
        for refusal in try_everything(&mut objects, bad) {
            assert!([Refusal::Dead(bad), Refusal::Foreign(bad)].contains(&refusal));
        }
        objects.run(|mut commands: Commands<Game>| {
            assert!(!commands.destroy(bad) && !commands.is_doomed(bad));
            let _ = (commands.add(bad, Health(1)), commands.create_child(bad, Health(1)));
            commands.remove::<Position>(bad);
        });
        assert!(take_failures().iter().all(|&failure| failure == Refusal::Foreign(bad)));
        assert_eq!((objects.len(), objects.all::<Health>().len()), (2, 0));
    }
}

#[test]
fn one_object_more_than_fits_is_refused_with_the_limit() {
    let (mut objects, handles) = with_healths([0; Game::OBJECTS]);
    assert_eq!(refused(Position(1), |value| objects.create(value)), Refusal::ObjectsFull(100));
    assert_eq!(Refusal::of(objects.create_child(handles[0], ())), Refusal::ObjectsFull(100));
    assert_eq!(Refusal::of(objects.duplicate(handles[0])), Refusal::ObjectsFull(100));
    assert_eq!((objects.len(), objects.all::<Position>().len()), (100, 0));
    objects.destroy(handles[40]);
    assert!(objects.create(()).is_ok());
}

#[test]
fn a_bundle_that_meets_a_full_pool_changes_nothing() {
    let (mut objects, [first, second, third]) = with_healths([1, 2, 3]);
    objects.add(first, Crown(1)).unwrap();
    objects.add(second, Crown(2)).unwrap();
    let mut untouched = objects.clone();
    let (bundle, full) = ((Health(9), Position(9), Crown(9)), Refusal::PoolFull("Crown", 2));
    assert_eq!(refused(bundle, |value| objects.create(value)), full);
    assert_eq!(refused(bundle, |value| objects.add_all(third, value)), full);
    assert_eq!(refused(Crown(9), |value| objects.add(third, value)), full);
    assert_eq!(Refusal::of(objects.duplicate(first)), full);
    assert_eq!(format!("{objects:?}"), format!("{untouched:?}"));
    assert_eq!(objects.create(()), untouched.create(()));
}

#[test]
fn an_errors_text_names_the_component_and_the_limit() {
    fn says<T>(result: Result<T, impl Into<Error>>, words: &[&str]) {
        let text = result.err().unwrap().into().to_string();
        assert!(words.iter().all(|word| text.contains(word)), "{text}");
    }
    let (mut objects, handles) = with_healths([0; Game::OBJECTS]);
    let (_, [foreign]) = with_healths([0]);
    let [first, second, third, ..] = handles;
    objects.add_all(first, (Crown(0), Position(0), Velocity(0))).unwrap();
    objects.add(second, Crown(0)).unwrap();
    says(objects.create(()), &["full", "100"]);
    says(objects.add(third, Crown(0)), &["full", "`Crown`", "2"]);
    says(objects.add(third, Velocity(0)), &["`Velocity` requires `Position`"]);
    says(objects.remove::<Position>(first), &["`Position` is required by `Velocity`"]);
    says(objects.remove::<Frozen>(first), &["0v1", "no `Frozen`"]);
    says(objects.set_parent(first, first), &["0v1", "cycle"]);
    says(objects.remove::<Health>(foreign), &["another manager"]);
    says(
        Game::factory("Health").unwrap().add_default(&mut objects, first),
        &["`Health`", "`Default`"],
    );
    objects.destroy(third);
    says(objects.remove::<Health>(third), &["2v1", "dead"]);
}

#[test]
fn a_rejection_reads_like_its_error_and_can_be_boxed() {
    let rejected = Objects::new().add(Handle::DANGLING, Health(1)).unwrap_err();
    let text = rejected.error.to_string();
    assert_eq!(Box::<dyn std::error::Error>::from(rejected).to_string(), text);
}
