//! Any sequence of changes, panics included, leaves a manager equal to its model of plain maps.
#![no_main]

#[allow(dead_code)]
#[path = "../../tests/tests/objects/random/queries.rs"]
mod queries;
#[path = "../../tests/tests/objects/random/session.rs"]
mod session;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;
use partwise::prelude::*;
use partwise_tests::model::parts::*;
use partwise_tests::model::{Verb, Wish};
use session::{Session, Step};

register_components! {
    /// Pools fill up, and cross a word of bits. `Rare` and `Bone` are paged.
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

fn step(input: &mut Unstructured) -> Result<Step> {
    let queued = &VERBS[..QUEUED];
    let fuse = Some(input.choose_index(256)?).filter(|&successes| successes < 40);
    Ok(match input.choose_index(12)? {
        0 | 1 => Step::Burst {
            wish: wish(input, queued)?,
            count: input.choose_index(80)?,
            stride: input.choose_index(9)?,
        },
        2 | 3 => Step::Queue {
            wishes: (0..input.choose_index(16)?)
                .map(|_| wish(input, queued))
                .collect::<Result<_>>()?,
            crowd: input.int_in_range(1..=40)?,
            fuse,
            gives_up: input.ratio(1, 10)?,
        },
        4 => Step::Sort {
            kind: input.choose_index(KIND_COUNT)?,
            classes: input.int_in_range(1..=500)?,
            fuse,
        },
        5 => Step::Align {
            kind: input.int_in_range(Health::KIND..=KIND_COUNT - 1)?,
            like: input.choose_index(KIND_COUNT)?,
        },
        6 => Step::AllowEverything,
        7 => Step::Snapshot { fuse },
        8 => Step::RollBack { fuse },
        _ => Step::Change { wish: wish(input, &VERBS)?, fuse },
    })
}

fuzz_target!(|bytes: &[u8]| {
    let mut input = Unstructured::new(bytes);
    let steps = std::iter::from_fn(|| if input.is_empty() { None } else { step(&mut input).ok() });
    Session::<Game>::check(&steps.take(MOST_STEPS).collect::<Vec<_>>());
});
