//! A registry with two pools of each kind, whose values hold their objects' slots.

pub use partwise::prelude::*;
pub use partwise::register_module;
use serde::{Deserialize, Serialize};

#[component]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Number<const N: usize>(pub usize);

pub type Direct = Number<0>;
pub type OtherDirect = Number<1>;
/// Packed, with an index entry for each slot.
pub type Flat = Number<2>;
pub type OtherFlat = Number<3>;
/// Packed, and so rare that its index has pages.
pub type Paged = Number<4>;
pub type OtherPaged = Number<5>;

pub const RARE: usize = 400;

register_components! {
    pub struct Game {
        objects: 13_000,
        components: [
            Direct, OtherDirect, #[packed] Flat, OtherFlat = 6_000, #[packed] Paged = RARE,
            OtherPaged = RARE,
        ],
    }
}

pub type Objects = ObjectManager<Game>;

/// Fills a manager with empty objects, and gives their handles by slot.
pub fn fill<R: Registry>(objects: &mut ObjectManager<R>) -> Vec<Handle> {
    while objects.create(()).is_ok() {}
    objects.handles().collect()
}

/// Gives a value to the objects in these slots, in this order.
pub fn give<R: Has<Number<N>>, const N: usize>(
    objects: &mut ObjectManager<R>,
    slots: impl IntoIterator<Item = usize>,
) {
    let handles = Vec::from_iter(objects.handles());
    for slot in slots {
        assert_eq!(handles[slot].index(), slot);
        objects.add(handles[slot], Number::<N>(slot)).unwrap();
    }
}

pub fn numbers<'a, const N: usize>(values: impl IntoIterator<Item = &'a Number<N>>) -> Vec<usize> {
    values.into_iter().map(|value| value.0).collect()
}

/// A number that looks random, and is the same on each run.
pub fn noise(seed: usize, at: usize) -> usize {
    let mixed =
        ((seed as u64) << 32 ^ at as u64).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as usize
}
