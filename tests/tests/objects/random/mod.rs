//! Random operations, checked against plain maps after each one.

mod batches;
mod queries;
mod session;
mod turns;

use partwise::prelude::*;
use partwise_tests::model::parts::*;
use partwise_tests::model::{Verb, Wish, seeded};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use session::turns::Roomy;
use session::{Session, Step};

register_components! {
    /// Everything fills up quickly. `Rare` is paged, `Health` and the grouped types are direct, and the
    /// rest is flat.
    struct Tight {
        objects: 70,
        default_capacity: 12,
        components: [
            Position = 20, Velocity, Mesh, Skin = 9, Bone = 2, Health = 70, Rare = 2, Tag, Odd = 16,
            Yin = 5, Yang = 4,
        ],
        groups: [(Position, Velocity), (Mesh, Skin, Bone)],
    }
}

/// `longest` bounds how many objects one step touches.
fn burst(wish: impl Strategy<Value = Wish>, longest: usize) -> impl Strategy<Value = Step> {
    (wish, 1..longest, prop_oneof![Just(1), 0..9_usize])
        .prop_map(|(wish, count, stride)| Step::Burst { wish, count, stride })
}

fn step(longest: usize) -> impl Strategy<Value = Step> {
    let fuse = || weighted(0.25, prop_oneof![0..3_usize, 0..40_usize]);
    let sweeps = [(2, Verb::Add), (2, Verb::AddAll), (1, Verb::Remove), (1, Verb::SetAllowed)];
    prop_oneof![
        12 => (Wish::any(), fuse()).prop_map(|(wish, fuse)| Step::Change { wish, fuse }),
        2 => burst(Wish::of(&[(1, Verb::Create)]), longest),
        2 => burst(Wish::of(&sweeps), longest),
        2 => burst(Wish::queued(), longest / 2),
        5 => (vec(Wish::queued(), 0..24), 1..40_usize, fuse(), prop::bool::weighted(0.1))
            .prop_map(|(wishes, crowd, fuse, gives_up)| Step::Queue { wishes, crowd, fuse, gives_up }),
        2 => (select(&SORTABLE[..]), 1..500_u16, fuse())
            .prop_map(|(kind, classes, fuse)| Step::Sort { kind, classes, fuse }),
        1 => Just(Step::AllowEverything),
        1 => fuse().prop_map(|fuse| Step::Snapshot { fuse }),
        1 => fuse().prop_map(|fuse| Step::RollBack { fuse }),
    ]
}

fn steps(longest: usize, most: usize) -> impl Strategy<Value = Vec<Step>> {
    let opening = vec(burst(Wish::of(&[(1, Verb::Create)]), longest), 0..5);
    (opening, vec(step(longest), 0..most)).prop_map(|(opening, rest)| [opening, rest].concat())
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_crowded_manager_agrees_with_plain_maps(steps in steps(24, 60)) {
        Session::<Tight>::check(&steps);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn the_same_calls_give_the_same_handles_and_order_also_after_a_clone(
        before in steps(24, 20),
        after in steps(24, 20),
    ) {
        let [straight, cloned] = [false, true].map(|is_cloned| {
            let mut session = Session::<Tight>::new();
            before.iter().for_each(|step| session.take(step));
            if is_cloned {
                session.objects = session.objects.clone();
            }
            after.iter().for_each(|step| session.take(step));
            session::order(&session.objects)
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
        for steps in [
            vec![Step::Burst { wish: everything, count, stride: 1 }],
            vec![Step::Change { wish: wish(Verb::SetAllowed, gap, 0), fuse: None }],
            vec![Step::Sort { kind: Odd::KIND, classes: 499, fuse: None }],
            vec![Step::AllowEverything],
        ] {
            steps.iter().for_each(|step| session.take(step));
            session.check_queries(0..queries::SHAPES);
        }
    }
}
