//! Random turns. `longest` bounds how many objects one step touches, and `most` the number of turns.

use partwise_tests::model::parts::*;
use partwise_tests::model::{Batch, Verb, Wish};
use partwise_tests::with_bundle;
use proptest::bool::weighted as chance;
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use super::session::{Act, PHASES, Queue, Reaction, Step, Turn};

/// How often the steps come with panics, and with hooks that act.
#[derive(Clone, Copy)]
pub struct Odds {
    /// The odds that a step has a fuse.
    pub fuses: f64,
    /// Fewer hooks than this queue something in one turn.
    pub reactions: usize,
    /// The odds that such a hook then panics.
    pub panics: f64,
}

impl Odds {
    fn turns<S: Strategy<Value = Step>>(
        self,
        step: S,
        most: usize,
    ) -> impl Strategy<Value = Vec<Turn>> + use<S> {
        let fuse =
            prop_oneof![3 => 0..3_usize, 1 => 0..6_usize, 2 => 0..40_usize, 1 => 0..140_usize];
        let reaction = (vec(act(), 0..3), chance(self.panics))
            .prop_map(|(acts, panics)| Reaction { acts, panics });
        let turn = (step, chance(self.fuses), fuse, vec(reaction, 0..self.reactions)).prop_map(
            |(step, is_lit, fuse, reactions)| Turn {
                step,
                fuse: is_lit.then_some(fuse),
                reactions,
            },
        );
        vec(turn, 0..most)
    }

    /// Mostly single changes, after some runs of them have filled the manager.
    pub fn changes(self, longest: usize, most: usize) -> impl Strategy<Value = Vec<Turn>> {
        let opening = self.turns(burst(Wish::of(&[(1, Verb::Create)]), longest), 5);
        (opening, self.turns(change(longest), most)).prop_map(|(a, b)| [a, b].concat())
    }

    /// Changes, batches and saves, among objects that are in many joins.
    pub fn batches(self, longest: usize, most: usize) -> impl Strategy<Value = Vec<Turn>> {
        let step = prop_oneof![
            14 => change(longest),
            6 => crossing(longest),
            3 => create_many(longest),
            2 => vec(0..4096_usize, 0..longest / 2).prop_map(Step::DestroyMany),
            1 => select(&PHASES[..]).prop_map(Step::Phase),
            1 => Just(Step::Reload),
        ];
        let opening = self.turns(prop_oneof![create_many(longest), crossing(longest)], 14);
        (opening, self.turns(step, most)).prop_map(|(a, b)| [a, b].concat())
    }

    /// A few small trees, with many updates and cues. In the end they are cleared.
    pub fn lives(self, most: usize) -> impl Strategy<Value = Vec<Turn>> {
        let step = prop_oneof![
            4 => Wish::of(&[(1, Verb::Create), (2, Verb::CreateChild)]).prop_map(Step::Change),
            10 => Wish::any().prop_map(Step::Change),
            2 => target().prop_map(Step::Cue),
            3 => queue(6),
            4 => select(&PHASES[..]).prop_map(Step::Phase),
            1 => Just(Step::Clone),
        ];
        let clear = Step::Change(Wish { verb: Verb::Clear, picks: [0; 2], what: 0, value: 0 });
        let ending = [Step::Phase(PHASES[1]), clear].map(Turn::from);
        self.turns(step, most).prop_map(move |turns| [&turns[..], &ending].concat())
    }
}

fn target() -> impl Strategy<Value = Option<usize>> {
    weighted(0.5, 0..4096_usize)
}

fn act() -> impl Strategy<Value = Act> {
    prop_oneof![6 => Wish::queued().prop_map(Act::Change), 1 => target().prop_map(Act::Cue)]
}

fn queue(longest: usize) -> impl Strategy<Value = Step> {
    (vec(act(), 0..longest), 1..40_usize, chance(0.1))
        .prop_map(|(acts, crowd, gives_up)| Step::Queue(Queue { acts, crowd, gives_up }))
}

fn burst(wish: impl Strategy<Value = Wish>, longest: usize) -> impl Strategy<Value = Step> {
    (wish, 1..longest, prop_oneof![Just(1), 0..9_usize])
        .prop_map(|(wish, count, stride)| Step::Burst { wish, count, stride })
}

fn change(longest: usize) -> impl Strategy<Value = Step> {
    let sweeps = [(2, Verb::Add), (2, Verb::AddAll), (1, Verb::Remove), (1, Verb::SetAllowed)];
    prop_oneof![
        12 => Wish::any().prop_map(Step::Change),
        2 => burst(Wish::of(&[(1, Verb::Create)]), longest),
        2 => burst(Wish::of(&sweeps), longest),
        2 => burst(Wish::queued(), longest / 2),
        5 => queue(28),
        2 => (select(&SORTABLE[..]), 1..500_u16).prop_map(|(kind, classes)| Step::Sort { kind, classes }),
        1 => Just(Step::AllowEverything),
        1 => Just(Step::Snapshot),
        1 => Just(Step::RollBack),
    ]
}

fn create_many(longest: usize) -> impl Strategy<Value = Step> {
    // The last whole bundle has nearly every type, and so is in most joins.
    let bundle = prop_oneof![3 => 0..WHOLE_BUNDLES, 1 => Just(WHOLE_BUNDLES - 1)];
    (bundle, prop_oneof![0..5_usize, 0..longest], any::<u16>())
        .prop_map(|(bundle, count, value)| Step::CreateMany(Batch { bundle, count, value }))
}

/// Takes a run of objects into some joins, or out of them. Few would reach the wide ones by chance.
fn crossing(longest: usize) -> impl Strategy<Value = Step> {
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
    burst(wish, longest)
}
