//! The shared scene under other groups. They have registries of their own, as the joins need
//! rotation and spin ungrouped.

use workloads::{Entry, Work, bundle_entry, member_entry};

use crate::no_registry;
use crate::scene::{Partwise, Position, Rare, Rotation, Scene, Spin, Transform, Velocity, scene};

scene!(ThousandBundles, 1_000, (Position, Velocity, Rotation, Transform));
scene!(HundredThousandBundles, 100_000, (Position, Velocity, Rotation, Transform));
scene!(MillionBundles, 1_000_000, (Position, Velocity, Rotation, Transform));

scene!(ThousandMembers, 1_000, (Position, Velocity, Spin));
scene!(HundredThousandMembers, 100_000, (Position, Velocity, Spin));
scene!(MillionMembers, 1_000_000, (Position, Velocity, Spin));

pub fn bundles(work: Work, size: usize) -> Vec<Entry> {
    match size {
        1_000 => bundles_in::<ThousandBundles>(work, size),
        100_000 => bundles_in::<HundredThousandBundles>(work, size),
        1_000_000 => bundles_in::<MillionBundles>(work, size),
        _ => no_registry(size),
    }
}

pub fn bundles_in<R: Scene>(work: Work, size: usize) -> Vec<Entry> {
    let plain = bundle_entry::<Partwise<R>>(work, size);
    let prefaulted = bundle_entry::<Partwise<R, true>>(work, size);
    plain.into_iter().chain(prefaulted.filter(|_| work == Work::ChurnGrouped)).collect()
}

pub fn members(work: Work, size: usize) -> Vec<Entry> {
    Vec::from_iter(match size {
        1_000 => member_entry::<Partwise<ThousandMembers>>(work, size),
        100_000 => member_entry::<Partwise<HundredThousandMembers>>(work, size),
        1_000_000 => member_entry::<Partwise<MillionMembers>>(work, size),
        _ => no_registry(size),
    })
}
