//! Reading a real manager back, and holding it to its mirror.

use std::cell::RefCell;
use std::collections::BTreeMap;

use partwise::Error;
use partwise::prelude::*;

use super::parts::*;
use super::slices::compare_slices;
use super::{Answer, Change, Mirror, Object, Refusal, Stored, enqueue};
use crate::with_kind;

thread_local!(static FAILURES: RefCell<Vec<Refusal>> = RefCell::default());

/// An error handler that keeps the errors for [`take_failures`].
pub fn record_failure(error: &Error) {
    FAILURES.with_borrow_mut(|failures| failures.push(error.clone().into()));
}

/// What [`record_failure`] has heard on this thread since the last call.
pub fn take_failures() -> Vec<Refusal> {
    FAILURES.take()
}

/// What the manager says that it holds.
pub fn observe<R: Roster>(objects: &ObjectManager<R>) -> BTreeMap<Handle, Object> {
    let tree = objects.tree();
    let object = |handle| Object {
        parts: std::array::from_fn(|kind| {
            with_kind!(kind, T => objects.get::<T>(handle).map(|part| Stored {
                value: part.value(),
                allowed: objects.is_component_allowed::<T>(handle),
            }))
        }),
        allowed: tree.is_allowed(handle),
        parent: tree.parent(handle),
        children: tree.children(handle).collect(),
    };
    objects.handles().map(|handle| (handle, object(handle))).collect()
}

/// Checks every way to read the manager, but for queries, against the mirror.
pub fn compare<R: Roster>(objects: &mut ObjectManager<R>, mirror: &Mirror) {
    let observed = observe(objects);
    assert_eq!(Vec::from_iter(observed.keys()), Vec::from_iter(mirror.objects.keys()));
    assert_eq!((objects.len(), objects.is_empty()), (observed.len(), observed.is_empty()));
    assert!(objects.handles().is_sorted_by(|a, b| a.index() < b.index()));
    assert_eq!(objects.tree().roots().collect::<Vec<_>>(), mirror.roots());
    for (&handle, object) in &mirror.objects {
        assert_eq!(observed[&handle], *object, "{handle:?}");
        compare_object(objects, mirror, handle, object);
    }
    let dead = mirror.issued.iter().filter(|handle| !mirror.objects.contains_key(handle));
    // A sample, as the dead pile up.
    let dead = dead.copied().step_by(1 + mirror.issued.len() / 32);
    for handle in dead.chain([mirror.foreign, Handle::DANGLING]) {
        assert!(!objects.contains(handle) && !objects.tree().is_running(handle), "{handle:?}");
        assert_eq!(objects.components(handle).count(), 0);
        for kind in 0..KIND_COUNT {
            assert!(
                with_kind!(kind, T => !objects.has::<T>(handle) && objects.get::<T>(handle).is_none())
            );
        }
    }
    for kind in 0..KIND_COUNT {
        with_kind!(kind, T => compare_pool::<R, T>(objects, mirror));
    }
    compare_slices!(objects, mirror, (Position a, Velocity b));
    compare_slices!(objects, mirror, (Bone a, Mesh b, Skin c));
    compare_slices!(objects, mirror, (Health a, Odd b, Tag c));
    compare_slices!(objects, mirror, (Yin a, Yang b));
}

fn compare_object<R: Roster>(
    objects: &ObjectManager<R>,
    mirror: &Mirror,
    handle: Handle,
    object: &Object,
) {
    let (tree, runs) = (objects.tree(), mirror.runs(handle));
    assert!(objects.contains(handle));
    assert_eq!(tree.root(handle), mirror.lineage(handle).last());
    assert_eq!(tree.is_running(handle), runs, "{handle:?}");
    assert!(tree.ancestors(handle).eq(mirror.lineage(handle).skip(1)), "{handle:?}");
    assert!(tree.descendants(handle).eq(mirror.subtree(handle).into_iter().skip(1)), "{handle:?}");
    assert!(object.children.iter().all(|child| mirror.objects[child].parent == Some(handle)));
    let kinds = (0..KIND_COUNT).filter(|&kind| object.parts[kind].is_some());
    assert!(objects.components(handle).map(|factory| factory.id()).eq(kinds), "{handle:?}");
    for (kind, part) in object.parts.iter().enumerate() {
        let seen = with_kind!(kind, T => {
            (objects.has::<T>(handle), objects.is_component_running::<T>(handle))
        });
        let expected = (part.is_some(), runs && part.is_some_and(|part| part.allowed));
        assert_eq!(seen, expected, "{} of {handle:?}", KINDS[kind].name);
        assert!(
            part.is_none() || KINDS[kind].requires.iter().all(|&it| object.parts[it].is_some())
        );
    }
}

fn compare_pool<R: Has<T>, T: Part>(objects: &ObjectManager<R>, mirror: &Mirror) {
    let (factory, mut owners) = (&R::FACTORIES[T::KIND], Vec::from_iter(objects.owners::<T>()));
    assert_eq!((objects.all::<T>().len(), factory.len(objects)), (owners.len(), owners.len()));
    for (&owner, part) in owners.iter().zip(objects.all::<T>()) {
        assert!(objects.get::<T>(owner).is_some_and(|found| std::ptr::eq(found, part)));
        assert!(factory.has(objects, owner));
        assert!(part.payload().token().is_none_or(|token| token.is_alive()), "{owner:?}");
    }
    assert_eq!(objects.count::<T>(), owners.len());
    owners.sort();
    assert_eq!(owners, Vec::from_iter(mirror.owners(T::KIND)), "{}", factory.name());
}

/// Checks that exactly as many of a bundle can be queued as the mirror has room for. They are
/// queued below a dead parent, so none comes to life.
pub fn compare_room<R: Roster>(objects: &mut ObjectManager<R>, mirror: &Mirror, bundle: usize) {
    let probe = Change::Create { parent: Some(Handle::DANGLING), bundle, value: 0 };
    let room = probe.load().0.into_iter().map(|kind| mirror.room_for(kind));
    let room = room.fold(mirror.room_for_objects(), usize::min);
    let accepted = objects.run(|mut commands: Commands<R>| {
        (0..=room).filter(|_| matches!(enqueue(&mut commands, &probe), Answer::Born(_))).count()
    });
    assert_eq!(accepted, room, "the room for bundle {bundle}");
}
