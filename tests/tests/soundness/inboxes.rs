//! When every cue in an `Inbox` panics in its `Drop`, one panic comes out. A failure here aborts the
//! process.

use std::cell::Cell;

use partwise::Inbox;
use partwise::prelude::*;
use partwise_tests::ledger::{self, Token};
use partwise_tests::panics::{planned, survive};
use serde::{Deserialize, Serialize};

thread_local!(static IS_ARMED: Cell<bool> = const { Cell::new(false) });

/// Its `Drop` panics while the thread is armed, even during another panic.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Shell {
    #[serde(skip)]
    _token: Token,
}

impl Drop for Shell {
    fn drop(&mut self) {
        if IS_ARMED.get() {
            planned();
        }
    }
}

register_components! {
    struct Field {
        objects: 1, components: [], resources: [Inbox<Shell>], cues: [Shell => [Inbox<Shell>]],
    }
}

type Objects = ObjectManager<Field>;

fn inbox(objects: &mut Objects) -> &mut Inbox<Shell> {
    objects.resource_mut()
}

/// Runs `call` on a manager with four cues, of which it must leave so many and drop each other once.
#[track_caller]
fn one_panic_comes_out(left: usize, call: impl FnOnce(&mut Objects)) {
    ledger::reset();
    let mut objects = Objects::new();
    (0..4).for_each(|_| objects.publish(Shell::default()));
    IS_ARMED.set(true);
    let outcome = survive(|| call(&mut objects));
    IS_ARMED.set(false);
    assert!(outcome.is_none(), "no panic came out");
    assert_eq!((inbox(&mut objects).len(), ledger::alive()), (left, left));
}

#[test]
fn from_a_rollback() {
    one_panic_comes_out(0, |objects| objects.clone_from(&Objects::new()));
}

#[test]
fn from_dropping_the_inbox_or_its_manager() {
    one_panic_comes_out(0, |objects| drop(std::mem::take(inbox(objects))));
    one_panic_comes_out(0, |objects| drop(std::mem::take(objects)));
}

#[test]
fn from_a_drain_that_is_dropped_or_whose_loop_panics() {
    one_panic_comes_out(0, |objects| drop(inbox(objects).drain()));
    one_panic_comes_out(0, |objects| inbox(objects).drain().rev().for_each(drop));
}

#[test]
fn from_a_clone_that_fails_part_way() {
    one_panic_comes_out(4, |objects| {
        let outcome = ledger::with_fuse(Some(3), || inbox(objects).clone());
        assert!(outcome.is_none());
        planned();
    });
}

#[cfg(feature = "serde")]
#[test]
fn from_a_load_that_fails_part_way() {
    one_panic_comes_out(4, |_| _ = serde_json::from_str::<Inbox<Shell>>("[{}, {}, {}, 7]"));
}
