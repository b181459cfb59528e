//! Random changes, as numbers that shrink well.

use partwise::Handle;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::Change;
use super::parts::{BUNDLES, KIND_COUNT, WHOLE_BUNDLES};

/// The same cases on every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override both numbers.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Which [`Change`] a wish is for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Verb {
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
}

/// A change that doesn't know its objects yet.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    /// What to do.
    pub verb: Verb,
    /// Picks the object, and the parent.
    pub picks: [usize; 2],
    /// Picks the kind or the bundle.
    pub what: usize,
    /// The number to store. An odd one switches on.
    pub value: u16,
}

impl Wish {
    /// Wishes for these verbs, each as often as its weight.
    pub fn of(verbs: &[(usize, Verb)]) -> impl Strategy<Value = Self> + use<> {
        let verbs: Vec<_> = verbs.iter().flat_map(|&(weight, verb)| vec![verb; weight]).collect();
        (select(verbs), [0..4096_usize, 0..4096], 0..660_usize, any::<u16>())
            .prop_map(|(verb, picks, what, value)| Self { verb, picks, what, value })
    }

    /// Wishes that can be queued.
    pub fn queued() -> impl Strategy<Value = Self> {
        use Verb::*;
        Self::of(&[
            (3, Create),
            (3, CreateChild),
            (4, Add),
            (2, AddAll),
            (4, Remove),
            (3, Destroy),
            (3, SetParent),
            (1, Detach),
            (3, SetAllowed),
            (3, SetComponentAllowed),
        ])
    }

    /// Wishes of every kind.
    pub fn any() -> impl Strategy<Value = Self> {
        use Verb::*;
        let direct = [
            (4, AddDefault),
            (4, RemoveByName),
            (6, Duplicate),
            (3, DetachChildren),
            (2, RemoveAll),
            (1, Clear),
        ];
        prop_oneof![4 => Self::queued(), 1 => Self::of(&direct)]
    }

    /// The change, with `pick` turning numbers into objects. `has` steers most changes of a
    /// component to one that is there, as few would be by chance.
    pub fn resolve(
        self,
        pick: impl Fn(usize) -> Handle,
        has: impl Fn(Handle, usize) -> bool,
    ) -> Change {
        let Self { verb, picks, what, value } = self;
        let (handle, parent, allowed) = (pick(picks[0]), Some(pick(picks[1])), value % 2 == 1);
        let (kind, bundle) = (what % KIND_COUNT, what % WHOLE_BUNDLES);
        let mut present = (kind..KIND_COUNT).chain(0..kind).filter(|&kind| has(handle, kind));
        let likely = present.next().filter(|_| what % 5 != 0).unwrap_or(kind);
        match verb {
            Verb::Create => Change::Create { parent: None, bundle, value },
            Verb::CreateChild => Change::Create { parent, bundle, value },
            Verb::Add => Change::Add { handle, kind: if allowed { kind } else { likely }, value },
            Verb::AddAll => Change::AddAll { handle, bundle: what % BUNDLES, value },
            Verb::Remove => Change::Remove { handle, kind: likely },
            Verb::Destroy => Change::Destroy { handle },
            Verb::SetParent => Change::SetParent { handle, parent },
            Verb::Detach => Change::SetParent { handle, parent: None },
            Verb::SetAllowed => Change::SetAllowed { handle, allowed },
            Verb::SetComponentAllowed => {
                Change::SetComponentAllowed { handle, kind: likely, allowed }
            }
            Verb::AddDefault => Change::AddDefault { handle, kind },
            Verb::RemoveByName => Change::RemoveByName { handle, kind: likely },
            Verb::Duplicate => Change::Duplicate { handle },
            Verb::DetachChildren => Change::DetachChildren { handle },
            Verb::RemoveAll => Change::RemoveAll { kind },
            Verb::Clear => Change::Clear,
        }
    }
}
