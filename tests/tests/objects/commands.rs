//! Queued changes, and the room that they reserve.

use partwise_tests::ledger::alive;
use partwise_tests::panics::message_of;

use crate::game::*;

#[test]
fn commands_change_nothing_until_the_function_returns() {
    let (mut objects, [first, second]) = with_healths([1, 2]);
    let third =
        objects.run(|all: Query<Game, &Health>, tree: Tree<Game>, mut commands: Commands<Game>| {
            let third = commands.create(Health(3)).unwrap();
            commands.add(first, Health(9)).unwrap();
            commands.remove::<Health>(second);
            commands.set_parent(second, first);
            commands.set_allowed(first, false);
            assert_eq!(Vec::from_iter(all), [&Health(1), &Health(2)]);
            assert!(
                tree.roots().eq([first, second])
                    && tree.is_running(first)
                    && !tree.is_allowed(third)
            );
            third
        });
    let healths = [first, second, third].map(|it| objects.get::<Health>(it).map(|it| it.0));
    assert_eq!(healths, [Some(9), None, Some(3)]);
    assert!(objects.tree().parent(second) == Some(first) && !objects.tree().is_running(second));
}

#[test]
fn a_loop_whose_first_visit_destroys_both_objects_still_visits_every_one() {
    let (mut objects, [first, second, survivor]) = with_healths([1, 2, 3]);
    let mut visited = Vec::new();
    objects.run(|all: Query<Game, (Handle, &Health)>, mut commands: Commands<Game>| {
        for (handle, health) in all {
            if visited.is_empty() {
                assert!(commands.destroy(first) && commands.destroy(second));
            }
            visited.push((handle, health.0));
        }
    });
    assert_eq!(visited, [(first, 1), (second, 2), (survivor, 3)]);
    assert_eq!(sorted(objects.query::<Handle>()), [survivor]);
}

#[test]
fn full_reaches_the_caller_at_once() {
    let (mut objects, [first, second]) = with_healths([1, 2]);
    objects.run(|mut commands: Commands<Game>| {
        commands.create(Crown(1)).unwrap();
        commands.add(first, Crown(2)).unwrap();
        let rejected = commands.add(second, Crown(3)).unwrap_err();
        assert_eq!(
            (rejected.value, rejected.error.into()),
            (Crown(3), Refusal::PoolFull("Crown", 2))
        );
        assert_eq!(std::iter::from_fn(|| commands.create(()).ok()).count(), 97);
        assert_eq!(Refusal::of(commands.create(())), Refusal::ObjectsFull(100));
    });
    assert_eq!((objects.len(), objects.all::<Crown>().len()), (100, 2));
}

/// Both crowns are taken, by the first two.
fn court() -> (Objects, [Handle; 3]) {
    let (mut objects, handles) = with_healths([1, 2, 3]);
    objects.set_error_handler(record_failure);
    for handle in &handles[..2] {
        objects.add(*handle, Crown(0)).unwrap();
    }
    (objects, handles)
}

#[test]
fn a_queued_removal_frees_room_only_when_it_is_applied() {
    let (mut objects, [king, queen, heir]) = court();
    objects.run(|mut commands: Commands<Game>| {
        commands.remove::<Crown>(king);
        commands.destroy(queen);
        assert_eq!(Refusal::of(commands.add(heir, Crown(1))), Refusal::PoolFull("Crown", 2));
    });
    assert_eq!(objects.add(heir, Crown(1)), Ok(None));
}

#[test]
fn a_queued_replacement_needs_no_room_even_after_a_removal() {
    let (mut objects, [king, ..]) = court();
    objects.run(|mut commands: Commands<Game>| {
        commands.add(king, Crown(1)).unwrap();
        commands.remove::<Crown>(king);
        commands.add(king, Crown(2)).unwrap();
    });
    assert_eq!((objects.get(king), take_failures()), (Some(&Crown(2)), vec![]));
}

#[test]
fn a_new_handle_can_be_used_in_later_commands() {
    let mut objects = Objects::new();
    let [parent, child, brief] = objects.run(|mut commands: Commands<Game>| {
        let parent = commands.create(Position(1)).unwrap();
        commands.add(parent, Velocity(2)).unwrap();
        let handles =
            [parent, commands.create_child(parent, ()).unwrap(), commands.create(()).unwrap()];
        assert!(commands.destroy(handles[2]) && commands.is_doomed(handles[2]));
        handles
    });
    assert_eq!(
        (objects.get(parent), objects.tree().parent(child)),
        (Some(&Velocity(2)), Some(parent))
    );
    assert!(!objects.contains(brief));
}

#[test]
fn two_bullets_cannot_score_one_asteroid() {
    let (mut objects, [asteroid, bystander]) = with_healths([1, 2]);
    let moon = objects.create_child(asteroid, ()).unwrap();
    objects.run(|mut commands: Commands<Game>| {
        assert_eq!([asteroid, asteroid, moon].map(|it| commands.destroy(it)), [true, false, false]);
        assert_eq!(
            [asteroid, moon, bystander].map(|it| commands.is_doomed(it)),
            [true, true, false]
        );
    });
    let heir = objects.create(()).unwrap();
    objects.run(|commands: Commands<Game>| {
        assert!(!commands.is_doomed(heir) && !commands.is_doomed(asteroid))
    });
}

#[test]
fn a_command_whose_object_has_died_does_nothing() {
    let (mut objects, [earlier, now, other]) = with_healths([1, 2, 3]);
    objects.destroy(earlier);
    let children = objects.run(|mut commands: Commands<Game>| {
        commands.destroy(now);
        [earlier, now].map(|dead| {
            commands.add(dead, Loot::default()).unwrap();
            commands.add_all(dead, (Crown(1), Velocity(1))).unwrap();
            commands.remove::<Health>(dead);
            commands.set_parent(dead, other);
            commands.set_parent(other, dead);
            commands.detach(dead);
            commands.set_allowed(dead, false);
            commands.set_component_allowed::<Crown>(dead, false);
            commands.create_child(dead, Loot::default()).unwrap()
        })
    });
    assert_eq!((sorted(objects.tree().roots()), objects.len(), alive()), (vec![other], 1, 0));
    let room = std::iter::from_fn(|| objects.create(Crown(0)).ok()).count();
    assert_eq!((room, std::iter::from_fn(|| objects.create(()).ok()).count()), (2, 97));
    assert!(!children.iter().any(|&child| objects.contains(child)));
}

#[test]
fn removing_what_is_already_gone_does_nothing() {
    let (mut objects, [hero]) = with_healths([1]);
    objects.run(|mut commands: Commands<Game>| [(); 2].map(|()| commands.remove::<Health>(hero)));
    assert!(objects.contains(hero) && !objects.has::<Health>(hero));
}

#[test]
fn late_failures_go_to_the_handler_and_the_queue_goes_on() {
    let (mut objects, [hero, ..]) = court();
    let (_, [foreign]) = with_healths([1]);
    objects.run(|mut commands: Commands<Game>| {
        assert_eq!(Refusal::of(commands.add(foreign, Frozen)), Refusal::Foreign(foreign));
        commands.add(hero, Velocity(1)).unwrap();
        commands.add_all(hero, (Position(1), Velocity(2))).unwrap();
        commands.remove::<Position>(hero);
        commands.set_parent(hero, hero);
        commands.set_component_allowed::<Frozen>(hero, false);
        commands.remove::<Health>(foreign);
    });
    let expected = [
        Refusal::Requires("Velocity", "Position"),
        Refusal::RequiredBy("Position", "Velocity"),
        Refusal::Cycle(hero, hero),
        Refusal::Missing(hero, "Frozen"),
        Refusal::Foreign(foreign),
    ];
    assert_eq!((objects.get(hero), take_failures()), (Some(&Velocity(2)), expected.to_vec()));
}

#[test]
fn the_default_handler_panics_with_the_errors_text() {
    let (mut objects, [hero]) = with_healths([1]);
    let message = message_of(|| {
        objects.run(|mut commands: Commands<Game>| {
            commands.add(hero, Velocity(1)).unwrap();
            commands.destroy(hero);
        });
    });
    assert!(message.contains("`Velocity` requires `Position`"), "{message}");
    assert!(objects.contains(hero));
}
