//! The peers in the game's frame.

#[cfg(feature = "every-peer")]
mod bevy;
mod hecs;
#[cfg(feature = "every-peer")]
mod shipyard;
#[cfg(feature = "every-peer")]
mod sparsey;

use workloads::Entry;
use workloads::frame::entry;

pub fn entries(size: usize) -> Vec<Entry> {
    vec![
        entry::<hecs::Hecs>(size),
        #[cfg(feature = "every-peer")]
        entry::<bevy::Bevy<false>>(size),
        #[cfg(feature = "every-peer")]
        entry::<bevy::Bevy<true>>(size).variant("the rest in tables"),
        #[cfg(feature = "every-peer")]
        entry::<shipyard::Shipyard>(size),
        #[cfg(feature = "every-peer")]
        entry::<sparsey::Sparsey>(size),
    ]
}
