//! Random operations with batches, hooks and saves.

use partwise_tests::model::Batch;
use partwise_tests::with_bundle;

use super::session::turns::{Call, Crowded, Filled, Hooked, Hooks, Panics, Turn, check};
use super::*;

fn fuse() -> impl Strategy<Value = Option<usize>> {
    weighted(0.2, prop_oneof![0..3_usize, 0..140_usize])
}

fn create_many(longest: usize) -> impl Strategy<Value = Call> {
    // The last whole bundle has nearly every type, and so is in most joins.
    let bundle = prop_oneof![3 => 0..WHOLE_BUNDLES, 1 => Just(WHOLE_BUNDLES - 1)];
    (bundle, prop_oneof![0..5_usize, 0..longest], any::<u16>(), fuse()).prop_map(
        |(bundle, count, value, fuse)| Call::CreateMany {
            batch: Batch { bundle, count, value },
            fuse,
        },
    )
}

/// Takes a run of objects into some joins, or out of them. Few would reach the wide ones by chance.
fn crossing(longest: usize) -> impl Strategy<Value = Call> {
    let bundle = |kinds: &[usize]| {
        let holds = |&bundle: &usize| with_bundle!(bundle, B => B::kinds()) == kinds;
        (Verb::AddAll, (0..WHOLE_BUNDLES).find(holds).expect("there is such a bundle"))
    };
    let ways = vec![
        bundle(&[Position::KIND, Velocity::KIND]),
        bundle(&[Mesh::KIND, Skin::KIND, Bone::KIND]),
        bundle(&[Yin::KIND, Yang::KIND]),
        bundle(&[Yin::KIND, Yang::KIND]),
        (Verb::Add, Health::KIND),
        (Verb::Add, Tag::KIND),
        (Verb::Remove, Rare::KIND),
        (Verb::Remove, Bone::KIND),
        (Verb::Remove, Velocity::KIND),
    ];
    // With an odd value, `Add` keeps to its kind.
    let wish = (select(ways), prop_oneof![Just(0), 0..3_000_usize], any::<u16>()).prop_map(
        |((verb, what), pick, value)| Wish { verb, picks: [pick, 0], what, value: value | 1 },
    );
    burst(wish, longest).prop_map(Call::Step)
}

/// `longest` bounds how many objects one call touches.
fn call(longest: usize) -> impl Strategy<Value = Call> {
    prop_oneof![
        14 => step(longest).prop_map(Call::Step),
        6 => crossing(longest),
        3 => create_many(longest),
        2 => (vec(0..4096_usize, 0..longest / 2), fuse())
            .prop_map(|(picks, fuse)| Call::DestroyMany { picks, fuse }),
        1 => Just(Call::Update),
        1 => Just(Call::Reload),
    ]
}

/// In a turn, fewer than `reacting` hooks queue changes.
fn turns(longest: usize, most: usize, reacting: usize) -> impl Strategy<Value = Vec<Turn>> {
    let reactions = || vec(vec(Wish::queued(), 0..3), 0..reacting);
    let turn = |(call, reactions)| Turn { call, reactions };
    let opening = vec(
        (prop_oneof![create_many(longest), crossing(longest)], reactions()).prop_map(turn),
        0..14,
    );
    let rest = vec((call(longest), reactions()).prop_map(turn), 0..most);
    (opening, rest).prop_map(|(opening, rest)| [opening, rest].concat())
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_crowded_manager_with_batches_and_saves_agrees_with_plain_maps(turns in turns(20, 40, 1)) {
        check::<Crowded, Panics>(&turns);
    }

    #[test]
    fn a_manager_with_hooks_agrees_with_plain_maps(turns in turns(12, 40, 8)) {
        check::<Hooked, Hooks>(&turns);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_manager_of_two_blocks_agrees_with_plain_maps(turns in turns(150, 24, 1)) {
        check::<Roomy, Panics>(&turns);
    }

    #[test]
    fn a_manager_whose_regions_run_out_agrees_with_plain_maps(turns in turns(250, 24, 1)) {
        check::<Filled, Panics>(&turns);
    }
}
