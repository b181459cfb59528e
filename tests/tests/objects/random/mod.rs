//! Random operations, hooks and panics, checked against plain maps after each one.

mod batches;
mod queries;
mod session;
mod strategies;

use partwise_tests::model::parts::*;
use partwise_tests::model::{Verb, Wish, seeded};
use proptest::prelude::*;

use self::session::*;
use self::strategies::Odds;

/// For a registry without hooks.
const FUSES: Odds = Odds { fuses: 0.25, reactions: 1, panics: 0.0 };
const CALM_HOOKS: Odds = Odds { fuses: 0.0, reactions: 12, panics: 0.0 };
const PANICKING_HOOKS: Odds = Odds { fuses: 0.1, reactions: 12, panics: 0.06 };

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_manager_whose_hooks_queue_changes_and_cues_agrees_with_plain_maps(turns in CALM_HOOKS.lives(40)) {
        Session::<Hooked>::check(Hooks::default(), &turns);
    }

    #[test]
    fn a_manager_whose_hooks_and_drops_panic_agrees_with_plain_maps(turns in PANICKING_HOOKS.lives(40)) {
        Session::<Hooked>::check(Hooks::default(), &turns);
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_full_manager_agrees_with_plain_maps(turns in FUSES.changes(24, 60)) {
        Session::<Tight>::check(Panics, &turns);
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_crowded_manager_with_batches_and_saves_agrees_with_plain_maps(turns in FUSES.batches(20, 40)) {
        Session::<Crowded>::check(Panics, &turns);
    }

    #[test]
    fn a_manager_with_hooks_batches_and_saves_agrees_with_plain_maps(
        turns in prop_oneof![3 => CALM_HOOKS.batches(12, 40), 1 => PANICKING_HOOKS.batches(12, 40)],
    ) {
        Session::<Hooked>::check(Hooks::default(), &turns);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_manager_of_two_blocks_agrees_with_plain_maps(turns in FUSES.batches(150, 24)) {
        Session::<Roomy>::check(Panics, &turns);
    }

    #[test]
    fn a_manager_whose_regions_run_out_agrees_with_plain_maps(turns in FUSES.batches(250, 24)) {
        Session::<Filled>::check(Panics, &turns);
    }

    #[test]
    fn the_same_calls_give_the_same_handles_and_order_also_after_a_clone(
        before in FUSES.changes(24, 20),
        after in FUSES.changes(24, 20),
    ) {
        let [straight, cloned] = [None, Some(Step::Clone.into())].map(|between| {
            let mut session = Session::<Tight>::new();
            for turn in before.iter().chain(&between).chain(&after) {
                session.take(&mut Panics, turn);
            }
            order(&session.objects)
        });
        prop_assert_eq!(straight, cloned);
    }
}

/// Runs of neighbours that begin, end or have a gap just around a word of bits.
#[test]
fn queries_are_right_at_every_boundary_before_and_after_a_sort() {
    let wish = |verb, pick, what| Wish { verb, picks: [pick, 0], what, value: 0 };
    let everything = wish(Verb::Create, 0, WHOLE_BUNDLES - 1);
    for (count, gap) in [(63, 0), (64, 63), (65, 64), (127, 62), (128, 127), (129, 65), (150, 128)]
    {
        let mut session = Session::<Roomy>::new();
        for step in [
            Step::Burst { wish: everything, count, stride: 1 },
            Step::Change(wish(Verb::SetAllowed, gap, 0)),
            Step::Sort { kind: Odd::KIND, classes: 499 },
            Step::AllowEverything,
        ] {
            session.take(&mut Panics, &step.into());
            session.check_queries(0..queries::SHAPES);
        }
    }
}
