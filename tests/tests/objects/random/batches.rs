//! A batch leaves the very state that a loop of single calls does.

use std::fmt::Debug;

use partwise::prelude::*;
use partwise_tests::model::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

#[component]
#[derive(Debug)]
struct Part<const N: usize>(#[expect(dead_code, reason = "it is read through Debug")] usize);

#[component]
#[derive(Debug)]
struct Text(#[expect(dead_code, reason = "it is read through Debug")] String);

#[component]
#[derive(Debug)]
struct Mark;

macro_rules! registry {
    ($($number:literal)*) => {
        register_components! {
            /// `Part<2>` is paged, and the last types are in the second word of an object's mask.
            struct Wide {
                objects: 5_000,
                components: [Part<0>, Part<1>, Part<2> = 150, $(Part<$number> = 1,)* Part<3>, Text, Mark],
                groups: [(Part<0>, Part<1>), (Part<3>, Text)],
            }
        }
    };
}
registry!(
    10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40
    41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64 65 66 67 68 69 70
);

#[derive(Clone, Debug)]
enum Step {
    Create { shape: u8, count: usize },
    Destroy(Vec<Index>),
    Adopt(Index, Index),
    Stop(Index),
}

fn step() -> impl Strategy<Value = Step> {
    let count = prop_oneof![0..5_usize, 0..300_usize, 127..130_usize];
    prop_oneof![
        4 => (0..6_u8, count).prop_map(|(shape, count)| Step::Create { shape, count }),
        3 => vec(any::<Index>(), 0..200).prop_map(Step::Destroy),
        2 => any::<(Index, Index)>().prop_map(|(child, parent)| Step::Adopt(child, parent)),
        1 => any::<Index>().prop_map(Step::Stop),
    ]
}

struct Player {
    objects: ObjectManager<Wide>,
    /// Every handle that was ever issued, so many are stale.
    issued: Vec<Handle>,
    batches: bool,
}

impl Player {
    fn new(batches: bool) -> Self {
        Self { objects: ObjectManager::with_id(1), issued: vec![Handle::DANGLING], batches }
    }

    fn create<B: partwise::Bundle<Wide>>(&mut self, count: usize, bundle: fn(usize) -> B) {
        let Self { objects, issued, .. } = self;
        let numbers = issued.len()..issued.len() + count;
        if self.batches {
            let make = |number, handle| {
                issued.push(handle);
                bundle(number)
            };
            objects.create_many(numbers, make).unwrap();
        } else {
            issued.extend(numbers.map(|number| objects.create(bundle(number)).unwrap()));
        }
    }

    /// Returns how many objects a destroying step found alive.
    fn take(&mut self, step: &Step) -> usize {
        let pick = |index: &Index| *index.get(&self.issued);
        match *step {
            Step::Create { shape, count } => match shape {
                0 => self.create(count, |_| ()),
                1 => self.create(count, |n| (Part::<0>(n), Mark)),
                2 => self.create(count, |n| (Part::<1>(n), Part::<0>(n), Part::<3>(n))),
                3 => self.create(count, |n| ((Part::<3>(n), Text(n.to_string())), Part::<1>(n))),
                4 => self.create(count, |n| Text(n.to_string())),
                _ => self.create(count.min(150 - self.objects.count::<Part<2>>()), Part::<2>),
            },
            Step::Destroy(ref picks) if self.batches => {
                return self.objects.destroy_many(&Vec::from_iter(picks.iter().map(pick)));
            }
            Step::Destroy(ref picks) => {
                return picks.iter().filter(|&index| self.objects.destroy(pick(index))).count();
            }
            Step::Adopt(child, parent) => _ = self.objects.set_parent(pick(&child), pick(&parent)),
            Step::Stop(index) => _ = self.objects.set_allowed(pick(&index), false),
        }
        0
    }

    fn pool<T: Component + Debug>(&self) -> String
    where
        Wide: Has<T>,
    {
        let owners = Vec::from_iter(self.objects.owners::<T>());
        let found = Vec::from_iter(self.issued.iter().map(|&it| self.objects.get::<T>(it)));
        let running = Vec::from_iter(self.objects.query::<&T>());
        format!("{owners:?} {found:?} {running:?}")
    }

    fn state(&self) -> Vec<String> {
        vec![
            format!("{:?} {:?}", self.issued, self.objects),
            format!(
                "{:?}",
                Vec::from_iter(
                    self.objects.query::<(&Part<0>, &Part<1>)>().including_stopped().slices()
                )
            ),
            format!(
                "{:?}",
                Vec::from_iter(
                    self.objects.query::<(&Part<3>, &Text)>().including_stopped().slices()
                )
            ),
            self.pool::<Part<0>>(),
            self.pool::<Part<1>>(),
            self.pool::<Part<2>>(),
            self.pool::<Part<3>>(),
            self.pool::<Text>(),
            self.pool::<Mark>(),
        ]
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn batches_and_loops_agree(steps in vec(step(), 0..16)) {
        let [mut batches, mut loops] = [true, false].map(Player::new);
        for step in &steps {
            prop_assert_eq!(batches.take(step), loops.take(step));
            prop_assert!(batches.state() == loops.state());
        }
    }
}
