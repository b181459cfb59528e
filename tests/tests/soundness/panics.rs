//! Panics from the less usual places, and user code that comes back for more.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::panic::resume_unwind;

use partwise_tests::ledger::{Token, alive};
use partwise_tests::panics::{planned, survive};

use crate::game::*;

/// A panic's payload, which panics again when it is dropped.
struct Shrapnel;

impl Drop for Shrapnel {
    fn drop(&mut self) {
        planned();
    }
}

/// Its drop calls a function.
#[component]
struct Charge<const NUMBER: u8>(fn(), #[expect(dead_code)] Token);

impl<const NUMBER: u8> Drop for Charge<NUMBER> {
    fn drop(&mut self) {
        self.0();
    }
}

fn charge<const NUMBER: u8>(on_drop: fn()) -> Charge<NUMBER> {
    Charge(on_drop, Token::default())
}

register_components! {
    struct Mined {
        objects: 4,
        components: [Charge<0>, Charge<1>, Text],
        groups: [(Charge<0>, Text)],
    }
}

#[test]
fn a_change_is_finished_even_if_dropping_a_second_panics_payload_panics() {
    let changes: [fn(&mut ObjectManager<Mined>, Handle); 2] =
        [|objects, it| assert!(objects.destroy(it)), |objects, _| objects.clear()];
    for change in changes {
        let mut objects = ObjectManager::<Mined>::new();
        let charges =
            (charge::<0>(|| planned()), charge::<1>(|| resume_unwind(Box::new(Shrapnel))));
        let handle = objects.create((charges, pair(7).0)).unwrap();
        assert_eq!(survive(|| change(&mut objects, handle)), None);
        assert_eq!((objects.len(), objects.count::<Text>(), alive()), (0, 0, 0));
        assert!(
            objects.query::<(&Text, &Charge<0>)>().including_stopped().slices().next().is_none()
        );
    }
}

#[test]
fn a_default_that_panics_adds_nothing_and_keeps_the_old_value() {
    #[component]
    struct Faulty(Token);
    impl Default for Faulty {
        fn default() -> Self {
            planned()
        }
    }
    register_components! { struct Unlucky { objects: 2, components: [Faulty] } }

    let mut objects = ObjectManager::<Unlucky>::new();
    let handles = [objects.create(Faulty(Token::default())).unwrap(), objects.create(()).unwrap()];
    for handle in handles {
        assert_eq!(survive(|| Unlucky::FACTORIES[0].add_default(&mut objects, handle)), None);
    }
    assert!(objects.count::<Faulty>() == 1 && objects.all::<Faulty>()[0].0.is_alive());
    assert_eq!(alive(), 1);
}

#[test]
fn a_comparison_that_lies_and_panics_keeps_a_group_together() {
    for (fuse, seed) in [0, 1, 50, 400, usize::MAX].into_iter().zip(1_u32..) {
        let (mut objects, handles) = counting(200);
        let (mut calls, mut state) = (0, seed);
        let compare = |_: &Text, _: &Text| {
            calls += 1;
            if calls - 1 == fuse {
                planned();
            }
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            [Ordering::Less, Ordering::Equal, Ordering::Greater][(state >> 16) as usize % 3]
        };
        // The standard sort may itself panic when it notices.
        let sort = std::panic::AssertUnwindSafe(|| objects.sort_by(compare));
        assert!(std::panic::catch_unwind(sort).is_err() || fuse > 400);
        assert_intact(&mut objects, &handles);
    }
}

#[test]
fn what_a_comparison_writes_through_a_cell_is_kept() {
    #[component]
    struct Shifty(RefCell<String>);
    register_components! { struct Shifting { objects: 50, components: [#[packed] Shifty] } }

    let mut objects = ObjectManager::<Shifting>::new();
    while objects.create(Shifty(RefCell::default())).is_ok() {}
    let mut calls = 0;
    objects.sort_by::<Shifty>(|a, _| {
        calls += 1;
        a.0.replace_with(|old| format!("{old}x"));
        Ordering::Equal
    });
    assert_eq!(objects.all::<Shifty>().iter().map(|it| it.0.borrow().len()).sum::<usize>(), calls);
}

#[test]
fn an_error_handler_that_panics_discards_the_rest_of_the_queue() {
    let (mut objects, handles) = counting(2);
    objects.set_error_handler(|_| planned());
    let system = |mut commands: Commands<Game>| {
        commands.set_parent(handles[0], handles[0]);
        let unborn = commands.create(pair(8)).unwrap();
        commands.create_child(unborn, pair(9)).unwrap();
        commands.publish(Shout("!".into()));
        commands.destroy(handles[1]);
    };
    assert_eq!(survive(|| objects.run(system)), None);
    assert_intact(&mut objects, &handles);
    assert_eq!(std::iter::from_fn(|| objects.create(pair(0)).ok()).count(), Game::OBJECTS - 2);
}

#[test]
fn a_drop_may_work_on_another_manager_of_its_registry_in_the_middle_of_a_change() {
    thread_local!(static DROPS: Cell<usize> = const { Cell::new(0) });
    fn meddle() {
        let mut other = ObjectManager::<Mined>::with_id(1);
        let count = || DROPS.set(DROPS.get() + 1);
        other.run(|mut queue: Commands<Mined>| queue.create(charge::<0>(count)).map(drop)).unwrap();
        other.clear();
    }

    let mut objects = ObjectManager::<Mined>::with_id(1);
    let handle = objects.create((charge::<0>(meddle), pair(7).0)).unwrap();
    objects.run(|mut commands: Commands<Mined>| {
        commands.add(handle, charge::<0>(meddle)).unwrap();
        commands.remove::<Charge<0>>(handle);
    });
    assert_eq!((DROPS.get(), alive(), objects.all::<Text>().to_vec()), (2, 0, vec![pair(7).0]));
}
