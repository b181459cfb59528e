//! Long queues cost time in proportion to their length.
//!
//! Nothing here reads a clock. At these sizes quadratic work is billions of steps, so it would hang.

use partwise::prelude::*;

const MANY: usize = 100_000;

#[component]
struct Usher;

/// The objects whose creation is queued behind the cue.
#[derive(Default)]
struct Guests(Vec<Handle>);

struct Greet(fn(&mut Context<Hall>, Handle));

register_components! {
    struct Hall {
        objects: MANY + 10,
        components: [Usher],
        resources: [Guests],
        cues: [Greet => [Usher]],
    }
}

impl Listener<Hall, Greet> for Usher {
    fn on_cue(&mut self, cx: &mut Context<Hall>, greet: &Greet) {
        for guest in cx.resource::<Guests>().0.clone() {
            greet.0(cx, guest);
        }
    }
}

/// Has an usher queue commands for objects that don't exist yet. Also gives the usher.
fn greet_early(guests: usize, greet: Greet) -> (ObjectManager<Hall>, Handle) {
    let mut objects = ObjectManager::new();
    let usher = objects.create(Usher).ok().unwrap();
    let mut greet = Some(greet);
    objects.run(|mut commands: Commands<Hall>, mut list: ResMut<Guests>| {
        commands.publish(greet.take().unwrap());
        list.0 = (0..guests).map(|_| commands.create(()).unwrap()).collect();
    });
    (objects, usher)
}

/// A root with many children, and three other roots.
fn crowd() -> (ObjectManager<Hall>, Handle, [Handle; 3]) {
    let mut objects = ObjectManager::new();
    let root = objects.create(()).unwrap();
    for _ in 0..MANY {
        objects.create_child(root, ()).unwrap();
    }
    let others = [(); 3].map(|()| objects.create(()).unwrap());
    (objects, root, others)
}

#[test]
fn many_commands_wait_for_an_object_each() {
    let (objects, usher) = greet_early(MANY, Greet(|cx, guest| cx.set_allowed(guest, false)));
    assert_eq!(objects.len(), MANY + 1);
    assert_eq!(Vec::from_iter(objects.query::<Handle>()), [usher]);
}

#[test]
fn many_moves_wait_for_their_objects_and_keep_their_order() {
    let (objects, usher) = greet_early(MANY, Greet(|cx, guest| cx.set_parent(guest, cx.handle())));
    assert!(objects.tree().children(usher).eq(objects.resource::<Guests>().0.iter().copied()));
}

#[test]
fn many_commands_wait_for_one_object() {
    let greet = Greet(|cx, guest| (1..=MANY).for_each(|turn| cx.set_allowed(guest, turn < MANY)));
    let (objects, usher) = greet_early(1, greet);
    assert_eq!(Vec::from_iter(objects.query::<Handle>()), [usher], "the last command wins");
}

#[test]
fn moving_a_large_subtree_beside_a_queued_destroy_does_not_walk_it() {
    let (mut objects, root, [left, right, victim]) = crowd();
    objects.run(|mut commands: Commands<Hall>| {
        for _ in 0..MANY / 3 {
            commands.detach(root);
            commands.set_parent(root, left);
            commands.set_parent(root, right);
        }
        commands.destroy(victim);
    });
    assert_eq!((objects.tree().parent(root), objects.len()), (Some(right), MANY + 3));
}

#[test]
fn moving_a_large_subtree_between_doomed_parents_does_not_walk_it() {
    let (mut objects, root, [left, right, survivor]) = crowd();
    objects.run(|mut commands: Commands<Hall>| {
        for _ in 0..MANY / 2 {
            commands.set_parent(root, left);
            commands.set_parent(root, right);
        }
        commands.destroy(left);
        commands.destroy(right);
    });
    assert_eq!(Vec::from_iter(objects.handles()), [survivor]);
}
