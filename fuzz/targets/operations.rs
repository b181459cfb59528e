//! Any sequence of changes, panics included, leaves a manager equal to its model of plain maps.
//! The first byte chooses the registry: one of four without hooks, from tiny to over a block of slots,
//! one with hooks, or one with watchers, links and indexes.
#![no_main]

#[allow(dead_code)]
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
use partwise::prelude::*;
use partwise_tests::model::parts::*;
use partwise_tests::model::{Batch, Verb, Wish};
use random::session::turns::{self, Call, Crowded, Filled, Hooked, Hooks, Panics, Roomy, Turn};
use random::session::{Session, Step};

register_components! {
    /// Pools fill up, and cross a word of bits. `Rare` is paged, and `Odd`, `Yin` and `Yang` are flat.
    struct Game {
        objects: 100,
        default_capacity: 70,
        components: [
            Position, Velocity, Mesh = 12, Skin = 9, Bone = 3, Health = 100, Rare = 2, Tag, Odd,
            Yin = 5, Yang = 4,
        ],
        groups: [(Position, Velocity), (Mesh, Skin, Bone)],
    }
}

const MOST_STEPS: usize = 24;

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

fn queued_wishes(input: &mut Unstructured, fewer_than: usize) -> Result<Vec<Wish>> {
    (0..input.choose_index(fewer_than)?).map(|_| wish(input, &VERBS[..QUEUED])).collect()
}

fn fuse(input: &mut Unstructured) -> Result<Option<usize>> {
    Ok(Some(input.choose_index(256)?).filter(|&successes| successes < 40))
}

fn step(input: &mut Unstructured) -> Result<Step> {
    let queued = &VERBS[..QUEUED];
    let fuse = fuse(input)?;
    Ok(match input.choose_index(12)? {
        0 | 1 => Step::Burst {
            wish: wish(input, queued)?,
            count: input.choose_index(80)?,
            stride: input.choose_index(9)?,
        },
        2 | 3 => Step::Queue {
            wishes: queued_wishes(input, 16)?,
            crowd: input.int_in_range(1..=40)?,
            fuse,
            gives_up: input.ratio(1, 10)?,
        },
        4 | 5 => Step::Sort {
            kind: *input.choose(&SORTABLE)?,
            classes: input.int_in_range(1..=500)?,
            fuse,
        },
        6 => Step::AllowEverything,
        7 => Step::Snapshot { fuse },
        8 => Step::RollBack { fuse },
        _ => Step::Change { wish: wish(input, &VERBS)?, fuse },
    })
}

fn turn(input: &mut Unstructured) -> Result<Turn> {
    let call = match input.choose_index(12)? {
        0 | 1 => Call::CreateMany {
            batch: Batch {
                bundle: input.choose_index(WHOLE_BUNDLES)?,
                count: input.choose_index(256)?,
                value: input.arbitrary()?,
            },
            fuse: fuse(input)?,
        },
        2 => Call::DestroyMany {
            picks: (0..input.choose_index(80)?)
                .map(|_| input.choose_index(4096))
                .collect::<Result<_>>()?,
            fuse: fuse(input)?,
        },
        3 => Call::Update,
        4 => Call::Reload,
        _ => Call::Step(step(input)?),
    };
    Ok(Turn { call, reactions: Vec::new() })
}

fn turn_with_reactions(input: &mut Unstructured) -> Result<Turn> {
    let reactions = (0..input.choose_index(6)?).map(|_| queued_wishes(input, 3));
    Ok(Turn { reactions: reactions.collect::<Result<_>>()?, ..turn(input)? })
}

fn all<T>(bytes: &[u8], one: fn(&mut Unstructured) -> Result<T>) -> Vec<T> {
    let mut input = Unstructured::new(bytes);
    let steps = std::iter::from_fn(|| if input.is_empty() { None } else { one(&mut input).ok() });
    steps.take(MOST_STEPS).collect()
}

fuzz_target!(|bytes: &[u8]| {
    let Some((registry, bytes)) = bytes.split_first() else { return };
    match registry % 6 {
        0 => Session::<Game>::check(&all(bytes, step)),
        1 => turns::check::<Crowded, Panics>(&all(bytes, turn)),
        2 => turns::check::<Hooked, Hooks>(&all(bytes, turn_with_reactions)),
        3 => turns::check::<Filled, Panics>(&all(bytes, turn)),
        4 => turns::check::<Roomy, Panics>(&all(bytes, turn)),
        _ => tracking::session::check(bytes),
    }
});
