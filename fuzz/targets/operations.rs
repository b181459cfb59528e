//! Any sequence of changes, panics included, leaves a manager equal to its model of plain maps.
//! The first byte chooses the registry: one of four without hooks, from tiny to over a block of slots,
//! one with hooks, or one with watchers, links and indexes.
#![no_main]

#[path = "../../tests/tests/objects/random"]
mod random {
    mod queries;
    pub mod session;
}

#[path = "../../tests/tests/tracking/random"]
mod tracking {
    mod dice;
    mod game;
    mod mirror;
    pub mod session;
    mod steps;
}

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;
use partwise_tests::model::parts::*;
use partwise_tests::model::{Batch, Verb, Wish};
use random::session::*;

const MOST_TURNS: usize = 24;

/// The first [`QUEUED`] of them can be queued.
const VERBS: [Verb; 16] = {
    use Verb::*;
    [
        Create,
        CreateChild,
        Add,
        AddAll,
        Remove,
        Destroy,
        SetParent,
        Detach,
        SetAllowed,
        SetComponentAllowed,
        AddDefault,
        RemoveByName,
        Duplicate,
        DetachChildren,
        RemoveAll,
        Clear,
    ]
};
const QUEUED: usize = 10;

fn wish(input: &mut Unstructured, verbs: &[Verb]) -> Result<Wish> {
    Ok(Wish {
        verb: *input.choose(verbs)?,
        picks: [input.choose_index(4096)?, input.choose_index(4096)?],
        what: input.choose_index(660)?,
        value: input.arbitrary()?,
    })
}

fn target(input: &mut Unstructured) -> Result<Option<usize>> {
    Ok(Some(input.choose_index(8192)?).filter(|&pick| pick < 4096))
}

fn acts(input: &mut Unstructured, fewer_than: usize) -> Result<Vec<Act>> {
    let count = input.choose_index(fewer_than)?;
    let mut act = || match input.choose_index(8)? {
        7 => target(input).map(Act::Cue),
        _ => wish(input, &VERBS[..QUEUED]).map(Act::Change),
    };
    (0..count).map(|_| act()).collect()
}

fn step(input: &mut Unstructured) -> Result<Step> {
    Ok(match input.choose_index(24)? {
        0 | 1 => Step::Burst {
            wish: wish(input, &VERBS[..QUEUED])?,
            count: input.choose_index(80)?,
            stride: input.choose_index(9)?,
        },
        2..5 => Step::Queue(Queue {
            acts: acts(input, 16)?,
            crowd: input.int_in_range(1..=40)?,
            gives_up: input.ratio(1, 10)?,
        }),
        5..8 => Step::CreateMany(Batch {
            bundle: input.choose_index(WHOLE_BUNDLES)?,
            count: input.choose_index(256)?,
            value: input.arbitrary()?,
        }),
        8 | 9 => Step::DestroyMany(
            (0..input.choose_index(80)?)
                .map(|_| input.choose_index(4096))
                .collect::<Result<_>>()?,
        ),
        10 | 11 => {
            Step::Sort { kind: *input.choose(&SORTABLE)?, classes: input.int_in_range(1..=500)? }
        }
        12 => Step::AllowEverything,
        13 => Step::Phase(*input.choose(&PHASES)?),
        14 => Step::Cue(target(input)?),
        15 => Step::Snapshot,
        16 => Step::RollBack,
        17 => Step::Clone,
        18 => Step::Reload,
        _ => Step::Change(wish(input, &VERBS)?),
    })
}

fn turn(input: &mut Unstructured) -> Result<Turn> {
    let fuse = Some(input.choose_index(256)?).filter(|&successes| successes < 40);
    Ok(Turn { fuse, ..step(input)?.into() })
}

fn turn_with_reactions(input: &mut Unstructured) -> Result<Turn> {
    let reactions = (0..input.choose_index(6)?)
        .map(|_| Ok(Reaction { acts: acts(input, 3)?, panics: input.choose_index(32)? == 31 }));
    Ok(Turn { reactions: reactions.collect::<Result<_>>()?, ..turn(input)? })
}

fn turns(bytes: &[u8], one: fn(&mut Unstructured) -> Result<Turn>) -> Vec<Turn> {
    let mut input = Unstructured::new(bytes);
    let turns = std::iter::from_fn(|| if input.is_empty() { None } else { one(&mut input).ok() });
    turns.take(MOST_TURNS).collect()
}

fuzz_target!(|bytes: &[u8]| {
    let Some((registry, bytes)) = bytes.split_first() else { return };
    match registry % 6 {
        0 => Session::<Tight>::check(Panics, &turns(bytes, turn)),
        1 => Session::<Crowded>::check(Panics, &turns(bytes, turn)),
        2 => Session::<Hooked>::check(Hooks::default(), &turns(bytes, turn_with_reactions)),
        3 => Session::<Filled>::check(Panics, &turns(bytes, turn)),
        4 => Session::<Roomy>::check(Panics, &turns(bytes, turn)),
        _ => tracking::session::check(bytes),
    }
});
