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

/// Above this many objects a set-up takes seconds, so a peer enters only in its first form. That is
/// the one that measures fastest with a million.
const MOST_IN_EVERY_FORM: usize = 100_000;

pub fn entries(size: usize) -> Vec<Entry> {
    let mut entries = vec![
        entry::<hecs::Hecs>(size),
        #[cfg(feature = "every-peer")]
        entry::<bevy::Bevy<false>>(size),
        #[cfg(feature = "every-peer")]
        entry::<bevy::Bevy<true>>(size).variant("the rest in tables"),
        #[cfg(feature = "every-peer")]
        entry::<shipyard::Shipyard>(size),
        #[cfg(feature = "every-peer")]
        entry::<sparsey::Sparsey>(size),
    ];
    if size > MOST_IN_EVERY_FORM {
        entries.iter_mut().for_each(|entry| entry.forms = &entry.forms[..1]);
    }
    entries
}
