//! When every `Drop` in a call panics, one panic comes out. A failure here aborts the process.

use std::cell::Cell;

use partwise::prelude::*;
use partwise_tests::ledger::{self, Token};
use partwise_tests::panics::{planned, survive};
use serde::{Deserialize, Serialize};

thread_local! {
    static IS_ARMED: Cell<bool> = const { Cell::new(false) };
    static BLASTS: Cell<usize> = const { Cell::new(0) };
    /// How many more clones succeed.
    static CLONES: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Its `Drop` panics while the thread is armed, even during another panic.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Mine {
    #[serde(skip)]
    _token: Token,
}

impl Drop for Mine {
    fn drop(&mut self) {
        if IS_ARMED.get() {
            BLASTS.set(BLASTS.get() + 1);
            planned();
        }
    }
}

impl Clone for Mine {
    fn clone(&self) -> Self {
        CLONES.set(CLONES.get().checked_sub(1).unwrap_or_else(|| planned()));
        Self::default()
    }
}

macro_rules! mines {
    ($($(#[$kind:meta])? $name:ident),*) => {$(
        $(#[$kind])?
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        struct $name(Mine);
    )*};
}
mines!(
    #[component]
    A,
    #[component]
    B,
    #[component]
    C,
    #[component]
    Snare,
    Depot,
    Silo,
    Shell
);

/// Its `assemble` and its listener panic while the thread is armed.
#[component]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Tripwire;

impl Behaviour<Field> for Tripwire {
    fn assemble(&mut self, _: &mut Context<Field>) {
        if IS_ARMED.get() {
            planned();
        }
    }
}

impl Behaviour<Field> for Snare {
    fn disassemble(&mut self, cx: &mut Context<Field>) {
        if IS_ARMED.get() {
            cx.create(mines()).unwrap();
            planned();
        }
    }
}

impl Listener<Field, Shell> for Tripwire {
    fn on_cue(&mut self, cx: &mut Context<Field>, _: &Shell) {
        cx.publish(Shell::default());
        planned();
    }
}

register_components! {
    struct Field {
        objects: 16,
        components: [A, B, C, Snare, Tripwire],
        groups: [(A, B)],
        resources: [Depot, Silo],
        cues: [Shell => [Tripwire]],
    }
}

type Objects = ObjectManager<Field>;

fn mines() -> (A, B, C) {
    Default::default()
}

/// Runs `call` on a manager that has a root with two children, and that root. Then checks that at
/// least `blasts` drops panicked, that the manager works, and that each value was dropped once.
#[track_caller]
fn one_panic_comes_out(blasts: usize, call: impl FnOnce(&mut Objects, Handle)) {
    ledger::reset();
    let mut objects = Objects::new();
    let root = objects.create(mines()).unwrap();
    objects.create_child(root, mines()).unwrap();
    objects.create_child(root, (mines(), Tripwire)).unwrap();

    BLASTS.set(0);
    IS_ARMED.set(true);
    let outcome = survive(|| call(&mut objects, root));
    IS_ARMED.set(false);
    CLONES.set(usize::MAX);
    assert!(outcome.is_none(), "no panic came out");
    assert!(BLASTS.get() >= blasts, "only {} drops panicked", BLASTS.get());

    objects.clear();
    objects.create_many(0..16, |_, _| mines()).unwrap();
    assert_eq!(objects.query::<(&A, &B, &C)>().iter().count(), 16);
    drop(objects);
    assert_eq!(ledger::alive(), 0);
}

/// Does some preparation during which no `Drop` or hook panics.
fn safely<T>(work: impl FnOnce() -> T) -> T {
    let was_armed = IS_ARMED.replace(false);
    let result = work();
    IS_ARMED.set(was_armed);
    result
}

#[test]
fn when_objects_are_destroyed() {
    one_panic_comes_out(3, |objects, root| _ = objects.destroy(root));
    one_panic_comes_out(3, |objects, root| _ = objects.destroy_many(&[root, root]));
    one_panic_comes_out(3, |objects, _| objects.clear());
}

#[test]
fn when_a_pool_is_emptied() {
    one_panic_comes_out(1, |objects, _| _ = objects.remove_all::<A>());
    one_panic_comes_out(1, |objects, _| _ = objects.remove_all::<C>());
}

#[test]
fn when_the_manager_is_dropped() {
    one_panic_comes_out(11, |objects, _| drop(std::mem::take(objects)));
}

#[test]
fn when_the_manager_is_dropped_by_another_panic() {
    one_panic_comes_out(11, |objects, _| {
        let _dropped = std::mem::take(objects);
        planned();
    });
}

#[test]
fn when_a_bundle_replaces_values() {
    one_panic_comes_out(3, |objects, root| _ = objects.add_all(root, mines()));
    one_panic_comes_out(3, |objects, root| {
        _ = objects.add_all(root, (A::default(), (B::default(), (C::default(),))));
    });
}

#[test]
fn when_a_hook_panics_while_replaced_values_wait() {
    one_panic_comes_out(3, |objects, root| _ = objects.add_all(root, (mines(), Tripwire)));
}

#[test]
fn when_the_old_values_hook_panics_while_new_values_wait() {
    one_panic_comes_out(4, |objects, root| {
        objects.add(root, Snare::default()).unwrap();
        _ = objects.add(root, Snare::default());
    });
    one_panic_comes_out(7, |objects, root| {
        objects.add(root, Snare::default()).unwrap();
        _ = objects.add_all(root, (mines(), Snare::default()));
    });
    one_panic_comes_out(7, |objects, root| {
        objects.add(root, Snare::default()).unwrap();
        objects.run(|mut commands: Commands<Field>| {
            commands.add_all(root, (mines(), Snare::default())).unwrap();
        });
    });
}

#[test]
fn when_making_a_batch_panics_while_items_wait() {
    one_panic_comes_out(1, |objects, _| {
        _ = objects.create_many([None, Some(Mine::default())], |_, _| -> A { planned() });
    });
}

#[test]
fn when_a_queued_bundle_replaces_values() {
    one_panic_comes_out(3, |objects, root| {
        objects.run(|mut commands: Commands<Field>| commands.add_all(root, mines()).unwrap());
    });
}

#[test]
fn when_a_bundle_is_queued_for_a_dead_object() {
    one_panic_comes_out(3, |objects, root| {
        safely(|| objects.destroy(root));
        objects.run(|mut commands: Commands<Field>| commands.add_all(root, mines()).unwrap());
    });
}

#[test]
fn when_the_object_of_a_queued_bundle_dies_first() {
    for as_child in [false, true] {
        one_panic_comes_out(3, |objects, _| {
            let doomed = objects.create(()).unwrap();
            objects.run(|mut commands: Commands<Field>| {
                commands.destroy(doomed);
                if as_child {
                    commands.create_child(doomed, mines()).unwrap();
                } else {
                    commands.add_all(doomed, mines()).unwrap();
                }
            });
        });
    }
}

fn queue_seven_mines(commands: &mut Commands<Field>, root: Handle) {
    commands.create(mines()).unwrap();
    commands.add_all(root, mines()).unwrap();
    commands.publish(Shell::default());
}

#[test]
fn when_a_queued_removal_panics_before_other_commands() {
    one_panic_comes_out(8, |objects, root| {
        objects.run(|mut commands: Commands<Field>| {
            commands.remove::<A>(root);
            queue_seven_mines(&mut commands, root);
        });
    });
}

#[test]
fn when_a_system_panics_after_it_queued_values() {
    one_panic_comes_out(7, |objects, root| {
        objects.run(|mut commands: Commands<Field>| {
            queue_seven_mines(&mut commands, root);
            planned();
        })
    });
}

#[test]
fn when_the_queue_panics_while_a_systems_result_waits() {
    one_panic_comes_out(2, |objects, root| {
        objects.run(|mut commands: Commands<Field>| {
            commands.remove::<A>(root);
            Mine::default()
        });
    });
}

#[test]
fn when_a_listener_panics_while_it_hears_a_cue() {
    one_panic_comes_out(2, |objects, _| objects.publish(Shell::default()));
    one_panic_comes_out(2, |objects, _| {
        let listener = objects.owners::<Tripwire>().next().unwrap();
        objects.send(listener, Shell::default());
    });
    one_panic_comes_out(2, |objects, _| {
        objects.run(|mut commands: Commands<Field>| commands.publish(Shell::default()));
    });
}

#[test]
fn when_clone_from_drops_what_was_there() {
    one_panic_comes_out(9, |objects, _| {
        let empty = Objects::new();
        objects.clone_from(&empty);
    });
}

#[test]
fn when_a_clone_panics_in_clone_from() {
    for clones in 0..11 {
        one_panic_comes_out(0, |objects, _| {
            let mut copy = Objects::new();
            CLONES.set(clones);
            copy.clone_from(objects);
        });
    }
}

#[test]
fn when_a_clone_panics_after_others_were_made() {
    // The manager has nine values and two resources.
    for clones in 0..11 {
        one_panic_comes_out(0, |objects, _| {
            CLONES.set(clones);
            _ = objects.clone();
        });
    }
    for clones in 0..9 {
        one_panic_comes_out(0, |objects, root| {
            CLONES.set(clones);
            _ = objects.duplicate(root);
        });
    }
}

#[cfg(feature = "serde")]
#[test]
fn when_a_load_is_refused_part_of_the_way() {
    let mut cut = 0;
    let mut is_whole = false;
    while !is_whole {
        one_panic_comes_out(2, |objects, _| {
            let save = serde_json::to_string(objects).unwrap();
            // Each round has another manager, whose id may take fewer digits.
            is_whole = cut >= save.len();
            let loaded = serde_json::from_str::<Objects>(&save[..cut.min(save.len())]);
            assert_eq!(loaded.is_ok(), is_whole);
            // A save that is cut off early has made nothing yet, and so nothing has panicked.
            drop(loaded);
            drop(Objects::new());
        });
        cut += 1;
    }
}

#[cfg(feature = "templates")]
#[test]
fn when_a_clone_panics_in_a_spawn() {
    let text =
        "Trap: { components: { A: , B: , C: }, children: { spare: { components: { A: } } } }";
    for (clones, is_queued) in (0..4).flat_map(|clones| [(clones, false), (clones, true)]) {
        one_panic_comes_out(0, |objects, _| {
            let templates = safely(|| Templates::<Field>::parse([("traps.yaml", text)]).unwrap());
            let trap = templates.get("Trap").unwrap();
            CLONES.set(clones);
            let outcome = survive(|| match is_queued {
                true => objects.run(|mut commands: Commands<Field>| commands.spawn(&trap)),
                false => objects.spawn(&trap),
            });
            safely(|| drop((trap, templates)));
            outcome.unwrap_or_else(|| planned()).unwrap();
        });
    }
}
