//! Batches, copies and sweeping changes, when they come through the queue.

use std::cell::RefCell;

use partwise::Error;
use partwise::prelude::*;
use partwise_tests::allocations::measure;
use partwise_tests::panics::{planned, survive};

#[component]
#[derive(Clone, Debug, PartialEq)]
struct Number(u32);

#[component(capacity = 4)]
#[derive(Clone)]
struct Rare;

#[component(requires(Rare))]
#[derive(Clone)]
struct Needy;

#[component]
struct Unique;

/// Logs its hooks, and the cues that it queues as it starts.
#[component]
#[derive(Clone)]
struct Loud(u32);

#[component]
struct Brittle;

impl Clone for Brittle {
    fn clone(&self) -> Self {
        planned()
    }
}

type Script = Box<dyn Fn(&mut Context<Game>)>;

/// Runs its script at each `Go`.
#[component]
struct Actor(Script);
struct Go;

#[derive(Default)]
struct Log(Vec<String>);
struct Started(u32);

impl Behaviour<Game> for Loud {
    fn assemble(&mut self, cx: &mut Context<Game>) {
        let line = format!("assemble {} of {}", self.0, cx.count::<Self>());
        cx.resource_mut::<Log>().0.push(line);
        cx.send(cx.handle(), Started(self.0));
    }

    fn resume(&mut self, cx: &mut Context<Game>) {
        cx.resource_mut::<Log>().0.push(format!("resume {}", self.0));
    }
}

impl Listener<Game, Started> for Loud {
    fn on_cue(&mut self, cx: &mut Context<Game>, cue: &Started) {
        cx.resource_mut::<Log>().0.push(format!("cue {}", cue.0));
    }
}

impl Listener<Game, Go> for Actor {
    fn on_cue(&mut self, cx: &mut Context<Game>, _: &Go) {
        self.0(cx);
    }
}

register_components! {
    struct Game {
        objects: 8,
        components: [Number, Rare, Needy, Unique, Loud, Brittle, Actor],
        resources: [Log],
        cues: [Started => [Loud], Go => [Actor]],
    }
}

thread_local!(static LATE: RefCell<Vec<Error>> = RefCell::default());

fn manager() -> ObjectManager<Game> {
    let mut objects = ObjectManager::with_id(1);
    objects.set_error_handler(|error| LATE.with_borrow_mut(|late| late.push(error.clone())));
    objects
}

/// A `Rare` with another as its child.
fn pair(objects: &mut ObjectManager<Game>) -> Handle {
    let root = objects.create(Rare).unwrap();
    objects.create_child(root, Rare).unwrap();
    root
}

/// No promise has outlived its command.
#[track_caller]
fn assert_all_room_is_free(mut objects: ObjectManager<Game>) {
    objects.clear();
    objects.run(|mut commands: Commands<Game>| {
        commands.create_many(0..4, |_, _| Rare).unwrap();
        commands.create_many(0..4, |_, _| ()).unwrap();
    });
    assert_eq!((objects.len(), LATE.take()), (8, vec![]));
}

#[test]
fn a_queued_batch_is_one_change_like_the_managers() {
    let (mut direct, mut queued) = (manager(), manager());
    direct.create_many(1..3, |number, _| Loud(number)).unwrap();
    queued.run(|mut commands: Commands<Game>| commands.create_many(1..3, |n, _| Loud(n)).unwrap());
    let expected = ["assemble 1 of 2", "assemble 2 of 2", "resume 1", "resume 2", "cue 1", "cue 2"];
    assert_eq!(queued.resource::<Log>().0, expected);
    assert_eq!(direct.resource::<Log>().0, expected);
    assert!(queued.handles().eq(direct.handles()));
}

#[test]
fn a_queued_batch_reserves_all_its_room_or_takes_no_item() {
    let mut objects = manager();
    objects.run(|mut commands: Commands<Game>| {
        commands.create_many(0..3, |_, _| Rare).unwrap();
        let refused = commands.create_many(0..2, |_, _| -> Rare { unreachable!() });
        assert!(matches!(refused, Err(Error::PoolFull { .. })));
        let refused = commands.create_many(0..6, |_, _| -> Number { unreachable!() });
        assert!(matches!(refused, Err(Error::ObjectsFull { .. })));
    });
    assert_eq!(objects.len(), 3);
    assert_all_room_is_free(objects);
}

#[test]
fn a_command_that_comes_up_early_waits_for_the_whole_batch() {
    let mut objects = manager();
    objects.run(|mut commands: Commands<Game>| {
        let first = std::rc::Rc::new(std::cell::Cell::new(Handle::DANGLING));
        let known = first.clone();
        commands.create(Actor(Box::new(move |cx| _ = cx.destroy(known.get())))).unwrap();
        commands.publish(Go);
        let make = |number, handle| {
            if number == 1 {
                first.set(handle);
            }
            Loud(number)
        };
        commands.create_many(1..3, make).unwrap();
    });
    assert_eq!(objects.resource::<Log>().0[..2], ["assemble 1 of 2", "assemble 2 of 2"]);
    assert_eq!(objects.count::<Loud>(), 1);
}

#[test]
fn a_panic_in_make_retires_its_handle_and_keeps_those_before_if_it_is_caught() {
    let (mut objects, mut last) = (manager(), Handle::DANGLING);
    let mut fail = |commands: &mut Commands<Game>| {
        commands.create_many(1..4, |number, handle| {
            last = handle;
            if number == 2 { planned() } else { (Loud(number), Rare) }
        })
    };
    assert!(survive(|| objects.run(|mut commands: Commands<Game>| fail(&mut commands))).is_none());
    assert!(objects.is_empty());
    objects.run(|mut commands: Commands<Game>| assert!(survive(|| fail(&mut commands)).is_none()));
    assert_eq!(objects.resource::<Log>().0, ["assemble 1 of 1", "resume 1", "cue 1"]);
    assert_ne!(objects.create(()).unwrap(), last);
    assert_all_room_is_free(objects);
}

#[test]
fn a_queued_copy_is_of_the_subtree_at_its_turn_and_later_commands_reach_it() {
    let mut objects = manager();
    let root = pair(&mut objects);
    let copy = objects.run(|mut commands: Commands<Game>| {
        commands.add(root, Number(1)).unwrap();
        let copy = commands.duplicate(root).unwrap();
        commands.add(root, Number(2)).unwrap();
        commands.add(copy, Unique).map(|()| copy).unwrap()
    });
    assert_eq!(objects.fetch::<(&Number, &Unique)>(copy).unwrap().0, &Number(1));
    assert_eq!((objects.tree().children(copy).count(), objects.count::<Rare>()), (1, 4));
    assert_all_room_is_free(objects);
}

#[test]
fn a_queued_copy_keeps_its_room_from_other_commands() {
    let mut objects = manager();
    let (root, unique) = (pair(&mut objects), objects.create(Unique).unwrap());
    objects.run(|mut commands: Commands<Game>| {
        assert!(matches!(commands.duplicate(unique), Err(Error::Unsupported { .. })));
        commands.duplicate(root).unwrap();
        assert!(matches!(commands.duplicate(root), Err(Error::PoolFull { .. })));
        assert!(commands.add(unique, Rare).is_err());
        assert_eq!(std::iter::from_fn(|| commands.create(()).ok()).count(), 3);
        assert!(matches!(commands.duplicate(root), Err(Error::ObjectsFull { .. })));
    });
    assert_eq!((objects.len(), objects.count::<Rare>()), (8, 4));
    assert_all_room_is_free(objects);
}

#[test]
fn a_copy_that_outgrew_its_room_fails_late_and_takes_no_one_elses() {
    let mut objects = manager();
    let root = objects.create(Rare).unwrap();
    let [copy, other] = objects.run(|mut commands: Commands<Game>| {
        commands.create_child(root, Rare).unwrap();
        [commands.duplicate(root).unwrap(), commands.create(Rare).unwrap()]
    });
    assert!(matches!(LATE.take()[..], [Error::PoolFull { component: "Rare", .. }]));
    assert_eq!((objects.contains(copy), objects.contains(other), objects.len()), (false, true, 3));
    assert_all_room_is_free(objects);
}

#[test]
fn a_queued_original_is_copied_and_a_dead_one_is_not() {
    let mut objects = manager();
    let (root, foreign) = (pair(&mut objects), ObjectManager::<Game>::new().create(()).unwrap());
    let [copy, stillborn] = objects.run(|mut commands: Commands<Game>| {
        assert!(matches!(commands.duplicate(foreign), Err(Error::Foreign { .. })));
        let original = commands.create(Number(7)).unwrap();
        commands.destroy(root);
        [original, root].map(|it| commands.duplicate(it).unwrap())
    });
    assert_eq!((objects.get(copy), objects.contains(stillborn)), (Some(&Number(7)), false));
    assert_all_room_is_free(objects);
}

#[test]
fn a_clone_that_panics_leaves_nothing_of_a_queued_copy() {
    let mut objects = manager();
    let root = objects.create(Rare).unwrap();
    objects.create_child(root, Brittle).unwrap();
    let twice = |mut commands: Commands<Game>| [(); 2].map(|()| commands.duplicate(root).unwrap());
    assert!(survive(|| objects.run(twice)).is_none());
    assert_eq!(objects.len(), 2);
    assert_all_room_is_free(objects);
}

#[test]
fn a_queued_remove_all_takes_what_exists_at_its_turn_or_nothing() {
    let mut objects = manager();
    let root = pair(&mut objects);
    objects.run(|mut commands: Commands<Game>| {
        commands.create(Rare).unwrap();
        commands.remove_all::<Rare>();
        commands.add_all(root, (Rare, Needy)).unwrap();
        commands.remove_all::<Rare>();
    });
    assert_eq!((objects.count::<Rare>(), objects.has::<Rare>(root)), (1, true));
    assert!(matches!(LATE.take()[..], [Error::RequiredBy { .. }]));
    assert_all_room_is_free(objects);
}

#[test]
fn a_hook_detaches_its_children_before_it_is_destroyed() {
    let mut objects = manager();
    let script = |cx: &mut Context<Game>| {
        cx.create_child(cx.handle(), Number(2)).unwrap();
        cx.detach_children(cx.handle());
        cx.destroy(cx.handle());
        cx.detach_children(cx.handle());
    };
    let parent = objects.create(Actor(Box::new(script))).unwrap();
    objects.create_child(parent, Number(1)).unwrap();
    objects.publish(Go);
    assert_eq!((objects.len(), objects.tree().roots().count()), (2, 2));
    assert_all_room_is_free(objects);
}

#[test]
fn a_warm_queue_allocates_nothing_for_batches_and_copies() {
    let mut objects = manager();
    let mut frame = || {
        let root = pair(&mut objects);
        objects.run(|mut commands: Commands<Game>| {
            commands.duplicate(root).unwrap();
            commands.create_many(0..4, |number, _| Number(number)).unwrap();
        });
        objects.clear();
    };
    frame();
    assert_eq!(measure(frame).1.allocations, 0);
}
