//! The peers in the games.

/// Enters both games with a store, and declares `entry`, which picks one.
macro_rules! games {
    ($Store:ty) => {
        mod frame {
            use super::*;

            workloads::frame_components!();
            workloads::frame_game!($Store);
        }

        mod varied {
            use super::*;

            workloads::varied_components!();
            workloads::varied_game!($Store);
        }

        pub fn entry(variant: Variant, size: usize) -> workloads::Entry {
            if variant == Variant::Frame {
                frame::entry(variant, size)
            } else {
                varied::entry(variant, size)
            }
        }
    };
}

#[cfg(feature = "every-peer")]
mod bevy;
mod hecs;
#[cfg(feature = "every-peer")]
mod shipyard;
#[cfg(feature = "every-peer")]
mod sparsey;
#[cfg(feature = "every-peer")]
mod specs;

use workloads::Entry;
use workloads::game::Variant;

pub fn entries(variant: Variant, size: usize) -> Vec<Entry> {
    vec![
        hecs::entry(variant, size),
        #[cfg(feature = "every-peer")]
        bevy::tables::entry(variant, size),
        #[cfg(feature = "every-peer")]
        bevy::sparse_statuses::entry(variant, size).variant("the rest in tables"),
        #[cfg(feature = "every-peer")]
        shipyard::entry(variant, size),
        #[cfg(feature = "every-peer")]
        sparsey::entry(variant, size),
        #[cfg(feature = "every-peer")]
        specs::entry(variant, size),
    ]
}

/// A `create!` for a library that is fastest with one borrowed storage at a time.
#[cfg(feature = "every-peer")]
macro_rules! create_by_columns {
    ($Store:ty, [$($Own:ident),*] [$($Standard:ident),*]) => {
        Box::new(|store, seeds, ids| {
            store.create_empty(seeds.len(), ids);
            let born = || ids[ids.len() - seeds.len()..].iter().copied();
            $(store.add(born().zip(seeds.iter().map(|&seed| $Own::from_seed(seed))));)*
            $(store.add(born().map(|id| (id, $Standard::from_seed(Seed::STANDARD))));)*
        })
    };
}
#[cfg(feature = "every-peer")]
use create_by_columns;
