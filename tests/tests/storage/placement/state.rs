//! Placement is part of a manager's state, so a copy hands out the same handles.

use super::*;

registries!(Tight: 1_500);

/// Checks that copies from many moments of a game go on as the game does.
pub(super) fn assert_copies_go_on_alike<R: Tags>(
    mut copy: impl FnMut(&ObjectManager<R>) -> ObjectManager<R>,
) {
    let mut objects = ObjectManager::<R>::new();
    for seed in 0..40 {
        let mut other = copy(&objects);
        assert_eq!(play(&mut other, seed, 3), play(&mut objects, seed, 3), "round {seed}");
    }
}

#[test]
fn a_clone_hands_out_the_same_handles() {
    assert_copies_go_on_alike::<Roomy>(|objects| objects.clone());
    assert_copies_go_on_alike::<Tight>(|objects| objects.clone());
}

#[test]
fn so_does_a_manager_that_was_rolled_back_from_any_other_state() {
    let mut waves = [0, 60, 4].into_iter().cycle();
    assert_copies_go_on_alike::<Roomy>(|objects| {
        let mut other = ObjectManager::<Roomy>::new();
        play(&mut other, 99, waves.next().unwrap());
        other.clone_from(objects);
        other
    });
}
