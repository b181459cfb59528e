//! Nothing recurses: a chain as deep as the manager is large works everywhere.

use partwise::prelude::*;

const DEPTH: usize = 100_000;

#[component]
#[derive(Clone, Debug)]
struct Link;

/// How many links are between `resume` and `suspend`.
#[derive(Clone, Default)]
struct Running(usize);

/// Passed from each link to its child.
struct Tug;

impl Behaviour<Chain> for Link {
    fn resume(&mut self, cx: &mut Context<Chain>) {
        cx.resource_mut::<Running>().0 += 1;
    }

    fn suspend(&mut self, cx: &mut Context<Chain>) {
        cx.resource_mut::<Running>().0 -= 1;
    }
}

impl Listener<Chain, Tug> for Link {
    fn on_cue(&mut self, cx: &mut Context<Chain>, _: &Tug) {
        let child = cx.tree().children(cx.handle()).next();
        match child {
            Some(child) => cx.send(child, Tug),
            None => assert!(cx.destroy(cx.handle())),
        }
    }
}

register_components! {
    struct Chain { objects: DEPTH, components: [Link], resources: [Running], cues: [Tug => [Link]] }
}

/// Runs `check` on a small stack, with a chain's manager, its top and its bottom.
fn with_chain(depth: usize, check: fn(ObjectManager<Chain>, Handle, Handle)) {
    let work = move || {
        let mut objects = ObjectManager::new();
        let top = objects.create(Link).unwrap();
        let bottom = (1..depth).fold(top, |parent, _| objects.create_child(parent, Link).unwrap());
        check(objects, top, bottom);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_deep_chain_is_walked_cloned_and_printed() {
    with_chain(DEPTH, |mut objects, top, bottom| {
        assert_eq!(objects.tree().descendants(top).last(), Some(bottom));
        assert_eq!(objects.parts_in_parents::<Link>(bottom).count(), DEPTH);
        assert!(objects.set_parent(top, bottom).is_err());
        assert_eq!(objects.clone().parts_in_children_mut::<Link>(top).count(), DEPTH);
        let text = format!("{objects:?}");
        assert!(text.lines().count() == DEPTH + 1 && text.len() < 200 * DEPTH);
    });
}

#[test]
fn a_deep_chain_is_stopped_started_and_destroyed() {
    with_chain(DEPTH, |mut objects, top, bottom| {
        objects.set_allowed(top, false).unwrap();
        assert_eq!(
            (objects.resource::<Running>().0, objects.tree().is_running(bottom)),
            (0, false)
        );
        objects.set_allowed(top, true).unwrap();
        assert_eq!(objects.resource::<Running>().0, DEPTH);
        objects.run(|mut commands: Commands<Chain>| {
            assert!(commands.destroy(top) && commands.is_doomed(bottom));
        });
        assert_eq!((objects.resource::<Running>().0, objects.len()), (0, 0));
    });
}

#[test]
fn a_deep_chain_is_duplicated_and_cleared() {
    with_chain(DEPTH / 2, |mut objects, top, _| {
        let copy = objects.duplicate(top).unwrap();
        assert_eq!(objects.tree().descendants(copy).count(), DEPTH / 2 - 1);
        assert_eq!(objects.resource::<Running>().0, DEPTH);
        objects.clear();
        assert_eq!(objects.resource::<Running>().0, 0);
    });
}

#[test]
fn a_cue_is_passed_down_a_deep_chain_without_running_away() {
    with_chain(DEPTH, |mut objects, top, bottom| {
        objects.send(top, Tug);
        assert_eq!((objects.len(), objects.contains(bottom)), (DEPTH - 1, false));
    });
}
