//! The peers' side of the comparison. It doesn't depend on partwise, so tuning partwise doesn't
//! rebuild it.

#[cfg(feature = "every-peer")]
mod bevy;
#[cfg(feature = "every-peer")]
mod bevy_scenes;
#[cfg(feature = "every-peer")]
mod bevy_schedules;
#[cfg(feature = "every-peer")]
mod bevy_tracking;
mod boxed;
mod game;
#[cfg(feature = "every-peer")]
mod gecs;
mod hecs;
mod hecs_builder;
#[cfg(feature = "every-peer")]
mod shipyard;
#[cfg(feature = "every-peer")]
mod sparsey;
mod vecs;

use std::time::Duration;

use workloads::{Changing, Entry, Work, World};
use workloads::{changing_entry, fixed_entry, queued_entry, saving_entry};

/// The components of the libraries that need no trait on them.
mod plain {
    workloads::components!();
}

fn entry<W: Changing>(work: Work, size: usize) -> Option<Entry> {
    fixed_entry::<W>(work, size).or_else(|| changing_entry::<W>(work, size))
}

/// The entries of every peer that can do the work, and of the floor.
pub fn entries(work: Work, size: usize) -> Vec<Entry> {
    let mut entries = Vec::new();
    entries.extend(entry::<hecs::Hecs>(work, size));
    entries.extend(saving_entry::<hecs::Hecs>(work, size));
    entries.extend(queued_entry::<hecs::Hecs>(work, size));
    #[cfg(feature = "every-peer")]
    {
        entries.extend(entry::<bevy::Tables>(work, size));
        entries.extend(queued_entry::<bevy::Tables>(work, size));
        entries.extend(entry::<bevy::SparseSets>(work, size));
        entries.extend(changing_entry::<bevy::Mixed>(work, size));
        entries.extend(queued_entry::<bevy::Mixed>(work, size));
        entries.extend(bevy_scenes::entries(work, size));
        entries.extend(bevy_schedules::entry(work, size));
        entries.extend(bevy_tracking::entries(work, size));
        entries.extend(entry::<shipyard::Shipyard>(work, size));
        entries.extend(saving_entry::<shipyard::Shipyard>(work, size));
        entries.extend(entry::<sparsey::Sparsey>(work, size));
        entries.extend(fixed_entry::<gecs::Gecs>(work, size));
    }
    // Plain vectors can't tell a destroyed object from a living one.
    entries.extend(entry::<vecs::Vecs>(work, size).filter(|_| work != Work::ForThinned));
    match work {
        Work::Game(variant) => entries.extend(game::entries(variant, size)),
        Work::Build => entries.push(hecs_builder::entry()),
        Work::UpdateSibling => entries.push(boxed::entry(size)),
        _ => {}
    }
    entries
}

/// A library's name, and [`workloads::time_each_create`] on a new world of it.
pub type Filler = (&'static str, fn(&mut [Duration]) -> u64);

/// The peers, each starting with no room reserved.
pub fn growing() -> Vec<Filler> {
    fn filler<W: World>() -> Filler {
        (W::LIBRARY, |times| workloads::time_each_create(W::new(0), times))
    }
    vec![
        filler::<hecs::Hecs>(),
        #[cfg(feature = "every-peer")]
        filler::<bevy::Tables>(),
        #[cfg(feature = "every-peer")]
        filler::<bevy::SparseSets>(),
        #[cfg(feature = "every-peer")]
        filler::<shipyard::Shipyard>(),
        #[cfg(feature = "every-peer")]
        filler::<sparsey::Sparsey>(),
        #[cfg(feature = "every-peer")]
        filler::<gecs::Gecs>(),
    ]
}
