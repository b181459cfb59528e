//! The model's types in two chains of nested groups. Only `Odd` is in neither.

use partwise::prelude::*;

use super::Mirror;
use super::parts::*;
use super::slices::compare_slices;

/// Declares a registry that has the two chains, with the other keys as given.
///
/// The chains are interleaved and out of size order, and so are the members of their groups.
#[macro_export]
macro_rules! register_chains {
    ($(#[$doc:meta])* $visibility:vis struct $Name:ident { $($keys:tt)* }) => {
        partwise::register_components! {
            $(#[$doc])*
            $visibility struct $Name {
                $($keys)*
                groups: [
                    (Health, Position, Velocity),
                    (Mesh, Skin, Bone),
                    (Rare, Tag, Velocity, Position, Health),
                    (Position, Velocity),
                    (Yang, Bone, Skin, Yin, Mesh),
                    (Skin, Mesh),
                    (Position, Tag, Health, Velocity),
                ],
            }
        }
    };
}

macro_rules! groups {
    ($(($($Member:ident $slice:ident),*),)*) => {
        /// The kinds in each group of [`register_chains`].
        pub const GROUPS: &[&[usize]] = &[$(&[$($Member::KIND),*]),*];

        /// Checks every group of both chains. As each leads its members' pools, the largest is first.
        pub fn compare_chains<R: Roster>(objects: &mut ObjectManager<R>, mirror: &Mirror) {
            $(compare_slices!(objects, mirror, ($($Member $slice),*));)*
        }
    };
}

groups! {
    (Position position, Velocity velocity),
    (Position position, Velocity velocity, Health health),
    (Position position, Velocity velocity, Health health, Tag tag),
    (Position position, Velocity velocity, Health health, Tag tag, Rare rare),
    (Mesh mesh, Skin skin),
    (Mesh mesh, Skin skin, Bone bone),
    (Mesh mesh, Skin skin, Bone bone, Yin yin, Yang yang),
}
