//! Registries of many components and several chains.
//!
//! Destroying, spawning and loading have code of their own for 16 of a registry's components: the
//! first member of each chain, then the other grouped ones, then the rest. These registries put
//! that limit in each place where it can fall.

mod destroying;
#[cfg(feature = "serde")]
mod saving;
#[cfg(feature = "templates")]
mod spawning;

use partwise::prelude::*;
use partwise_tests::ledger::{self, Token};
use serde::{Deserialize, Serialize};

/// Has a bit for each component that an object has.
type Mask = u64;

const PARTS: usize = 36;
const ALL: Mask = (1 << PARTS) - 1;

trait Part {
    const ID: usize;
}

/// A group's members, and the numbers in each of its slices.
type Group = (Mask, Vec<Vec<usize>>);

macro_rules! parts {
    ($($id:literal $part:ident)*) => {
        $(
            #[component]
            #[derive(Clone, Debug, Default, Serialize, Deserialize)]
            struct $part {
                number: usize,
                #[serde(skip)]
                _token: Token,
            }

            impl Part for $part {
                const ID: usize = $id;
            }
        )*

        trait Wide: Registry $(+ Has<$part>)* {
            fn groups(objects: &mut ObjectManager<Self>) -> Vec<Group>;
        }

        /// Makes an object whose components all hold its number.
        fn create<R: Wide>(objects: &mut ObjectManager<R>, number: usize, mask: Mask) -> Handle {
            let handle = objects.create(()).unwrap();
            $(if mask & 1 << $id != 0 {
                objects.add(handle, $part { number, _token: Token::default() }).unwrap();
            })*
            handle
        }

        /// The numbers in an object's components, by id.
        fn numbers<R: Wide>(objects: &ObjectManager<R>, handle: Handle) -> [Option<usize>; PARTS] {
            [$(objects.get::<$part>(handle).map(|part| part.number)),*]
        }

        /// Each pool's owners and numbers, in its order.
        fn pools<R: Wide>(objects: &ObjectManager<R>) -> [Vec<(Handle, usize)>; PARTS] {
            [$(objects.owners::<$part>().zip(objects.all::<$part>().iter().map(|it| it.number)).collect()),*]
        }
    };
}
parts! {
    0 P0 1 P1 2 P2 3 P3 4 P4 5 P5 6 P6 7 P7 8 P8 9 P9 10 P10 11 P11 12 P12 13 P13 14 P14 15 P15
    16 P16 17 P17 18 P18 19 P19 20 P20 21 P21 22 P22 23 P23 24 P24 25 P25 26 P26 27 P27 28 P28
    29 P29 30 P30 31 P31 32 P32 33 P33 34 P34 35 P35
}

macro_rules! registry {
    ($(#[$doc:meta])* $name:ident: $(($($member:ident),*)),*) => {
        register_components! {
            $(#[$doc])*
            struct $name {
                objects: 256,
                components: [
                    P0, P1, P2, P3, P4, P5, P6, P7, P8, P9, P10, P11, P12, P13, P14, P15, P16, P17,
                    P18, P19, P20, P21, P22, P23, P24, P25, P26, P27, P28, P29, P30, P31, P32, P33,
                    P34, P35,
                ],
                groups: [$(($($member),*)),*],
            }
        }

        impl Wide for $name {
            #[allow(non_snake_case, reason = "each slice is named after its type")]
            fn groups(objects: &mut ObjectManager<Self>) -> Vec<Group> {
                vec![$({
                    let ($($member),*) = objects.group_mut::<($($member),*)>();
                    let columns = vec![$($member.iter().map(|it| it.number).collect()),*];
                    ($(1 << $member::ID)|*, columns)
                }),*]
            }
        }
    };
}

registry! {
    /// The limit falls among the ungrouped components.
    FewGrouped: (P30, P31), (P30, P31, P2), (P20, P35), (P20, P35, P5, P21)
}
registry! {
    /// The limit falls inside the last chain, between `P18` and `P19`, which join it together.
    Straddling:
        (P2, P3), (P2, P3, P4, P5, P6, P7, P8),
        (P10, P11), (P10, P11, P12), (P10, P11, P12, P13, P14, P15),
        (P16, P17), (P16, P17, P18, P19), (P16, P17, P18, P19, P20, P21)
}
registry! {
    /// There are 17 chains, so the last lies wholly past the limit.
    ManyChains:
        (P0, P1), (P2, P3), (P4, P5), (P6, P7), (P8, P9), (P10, P11), (P12, P13), (P14, P15),
        (P16, P17), (P18, P19), (P20, P21), (P22, P23), (P24, P25), (P26, P27), (P28, P29),
        (P30, P31), (P32, P33), (P32, P33, P34)
}

/// Makes a test of a generic function for each registry.
macro_rules! in_each_registry {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn with_few_grouped_types() {
                super::$test::<$crate::wide::FewGrouped>();
            }

            #[test]
            fn with_a_chain_across_the_limit() {
                super::$test::<$crate::wide::Straddling>();
            }

            #[test]
            fn with_a_chain_past_the_limit() {
                super::$test::<$crate::wide::ManyChains>();
            }
        }
    )*};
}
use in_each_registry;

/// What an object should be.
#[derive(Clone, Copy)]
struct Expected {
    handle: Handle,
    number: usize,
    mask: Mask,
}

/// Nothing, everything, each component alone, and everything but each. So every level of every
/// chain has objects, and every member has values outside its groups.
fn masks() -> impl Iterator<Item = Mask> {
    [0, ALL, ALL].into_iter().chain((0..PARTS).flat_map(|id| [1 << id, ALL ^ 1 << id]))
}

fn populate<R: Wide>(objects: &mut ObjectManager<R>) -> Vec<Expected> {
    let make = |(number, mask)| Expected { handle: create(objects, number, mask), number, mask };
    masks().enumerate().map(make).collect()
}

/// Checks lookups, pools and groups.
#[track_caller]
fn assert_holds<R: Wide>(objects: &mut ObjectManager<R>, expected: &[Expected]) {
    let having = |members: Mask| expected.iter().filter(move |it| it.mask & members == members);
    assert_eq!(objects.len(), expected.len());
    for it in expected {
        let wanted = std::array::from_fn(|id| (it.mask & 1 << id != 0).then_some(it.number));
        assert_eq!(numbers(objects, it.handle), wanted);
    }
    for (id, mut pool) in pools(objects).into_iter().enumerate() {
        let mut wanted = Vec::from_iter(having(1 << id).map(|it| (it.handle, it.number)));
        pool.sort_unstable();
        wanted.sort_unstable();
        assert_eq!(pool, wanted, "the pool of P{id}");
    }
    for (members, mut columns) in R::groups(objects) {
        assert!(columns.iter().all(|column| *column == columns[0]), "{members:b}: {columns:?}");
        let mut wanted = Vec::from_iter(having(members).map(|it| it.number));
        columns[0].sort_unstable();
        wanted.sort_unstable();
        assert_eq!(columns[0], wanted, "the group {members:b}");
    }
}

/// Checks that no values exist but those of these objects.
#[track_caller]
fn assert_no_other_values(expected: &[Expected]) {
    assert_eq!(
        ledger::alive(),
        expected.iter().map(|it| it.mask.count_ones() as usize).sum::<usize>()
    );
}
