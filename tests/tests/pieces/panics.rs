//! The user's code panics at each of its steps in turn, while objects are carried.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use partwise::prelude::*;
use partwise::{HandleMap, MapHandles, Object};
use serde::{Deserialize, Serialize};

use crate::game::{Net, OwnedBy, Target};
use crate::sending::{Feed, apply, bytes};

thread_local! {
    /// How many more steps pass before one panics.
    static FUSE: Cell<Option<usize>> = const { Cell::new(None) };
    static LIVING: Cell<isize> = const { Cell::new(0) };
}

fn step() {
    if FUSE.replace(FUSE.get().and_then(|it| it.checked_sub(1))) == Some(0) {
        resume_unwind(Box::new(()));
    }
}

#[derive(Component, Serialize, Deserialize)]
#[serde(from = "Handle")]
struct Bomb(Box<Handle>);

impl From<Handle> for Bomb {
    fn from(handle: Handle) -> Self {
        step();
        LIVING.set(LIVING.get() + 1);
        Self(Box::new(handle))
    }
}

impl Clone for Bomb {
    fn clone(&self) -> Self {
        Self::from(*self.0)
    }
}

impl Drop for Bomb {
    fn drop(&mut self) {
        LIVING.set(LIVING.get() - 1);
        if !std::thread::panicking() {
            step();
        }
    }
}

impl MapHandles for Bomb {
    fn map_handles(&mut self, map: &mut dyn FnMut(Handle) -> Handle) {
        self.0.map_handles(map);
        step();
    }
}

impl Behaviour<Game> for Bomb {
    fn assemble(&mut self, _: &mut Context<Game>) {
        step();
    }

    fn disassemble(&mut self, _: &mut Context<Game>) {
        step();
    }
}

register_components! {
    struct Game {
        objects: 8,
        components: [Bomb, Target, OwnedBy],
        groups: [(Bomb, Target)],
        watchers: [Net => [Object, Bomb, Target, OwnedBy]],
    }
}

type Objects = ObjectManager<Game>;

fn family(objects: &mut Objects) -> Handle {
    let root = objects.create(Bomb::from(Handle::DANGLING)).unwrap();
    let child = objects.create_child(root, (Bomb::from(root), Target(root))).unwrap();
    objects.create_child(child, (Bomb::from(child), OwnedBy(root))).unwrap();
    root
}

/// Afterwards no value is lost or dropped twice, and each manager has whole families with sound links.
fn survives(
    prepare: impl Fn(&mut [Objects; 2], Handle, &mut HandleMap) -> Vec<u8>,
    work: impl Fn(&mut [Objects; 2], Handle, &mut HandleMap, &[u8]),
) {
    for fuse in 0.. {
        let (mut both, mut map) = ([(); 2].map(|()| Objects::new()), HandleMap::new());
        let root = family(&mut both[0]);
        let piece = prepare(&mut both, root, &mut map);
        FUSE.set(Some(fuse));
        let outcome = catch_unwind(AssertUnwindSafe(|| work(&mut both, root, &mut map, &piece)));
        FUSE.set(None);
        let held: usize = both.iter().map(|it| it.all::<Bomb>().len()).sum();
        assert_eq!(LIVING.get(), held as isize, "step {fuse}");
        for objects in &both {
            let roots = objects.handles().filter(|&it| objects.tree().parent(it).is_none());
            let families = roots.inspect(|&root| {
                assert_eq!(objects.linked_to::<OwnedBy>(root).count(), 1, "step {fuse}");
            });
            assert_eq!(objects.len(), 3 * families.count(), "step {fuse}");
            assert_eq!(objects.all::<Bomb>().len(), objects.len(), "step {fuse}");
            assert_eq!(objects.all::<Target>().len(), objects.len() / 3, "step {fuse}");
            postcard::from_bytes::<Objects>(&postcard::to_allocvec(objects).unwrap()).unwrap();
        }
        if outcome.is_ok() {
            return assert!(fuse >= 3);
        }
    }
}

#[test]
fn a_copy_is_whole_or_absent() {
    survives(|_, _, _| vec![], |[level, _], root, _, _| _ = level.duplicate(root));
}

#[test]
fn a_transfer_leaves_the_subtree_whole_in_one_manager() {
    survives(|_, _, _| vec![], |[level, next], root, map, _| _ = level.transfer(root, next, map));
}

#[test]
fn a_piece_that_is_applied_again_leaves_its_objects_whole() {
    survives(
        |[level, next], root, map| {
            let piece = bytes(level.extract(&[root]));
            apply(next, &piece, map).unwrap();
            piece
        },
        |[_, next], _, map, piece| apply(next, piece, map).unwrap(),
    );
}

#[test]
fn a_delta_that_replaces_a_subtree_is_applied_whole_or_not_at_all() {
    survives(
        |[source, replica], root, map| {
            let mut feed = Feed::new();
            apply(replica, &feed.delta(source), map).unwrap();
            source.destroy(root);
            family(source);
            feed.delta(source)
        },
        |[_, replica], _, map, delta| apply(replica, delta, map).unwrap(),
    );
}
