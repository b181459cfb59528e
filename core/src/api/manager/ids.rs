//! The ids and origins that `ObjectManager::new` gives out.

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use crate::kernel::Handle;

/// The ids below this are for `with_id`.
const CHOSEN: u16 = 1 << u8::BITS;
const TURNS: u32 = (Handle::RESERVED_ID - CHOSEN) as u32;

/// A bit for each id that a loaded manager has had.
static AVOIDED: [AtomicU32; Handle::MANAGER_IDS as usize / 32] = [const { AtomicU32::new(0) }; _];

/// The next id in turn that was never loaded, or once all were, just the next.
pub(super) fn next() -> u16 {
    static TURN: AtomicU32 = AtomicU32::new(0);

    let take_turn = || {
        let (Ok(turn) | Err(turn)) =
            TURN.fetch_update(Relaxed, Relaxed, |it| Some((it + 1) % TURNS));
        CHOSEN + turn as u16
    };
    let is_free = |id: &u16| AVOIDED[usize::from(id / 32)].load(Relaxed) & 1 << (id % 32) == 0;
    (0..TURNS).map(|_| take_turn()).find(is_free).unwrap_or_else(take_turn)
}

/// 64 bits that no other manager of this process has had. Where the target has entropy, none of any
/// other process has either.
pub(crate) fn origin() -> u64 {
    static MADE: AtomicU32 = AtomicU32::new(0);

    let count = u64::from(MADE.fetch_add(1, Relaxed));
    #[cfg(feature = "std")]
    let count = core::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), count);
    // An origin that follows from an id is a small number.
    count | 1 << 63
}

#[cfg(feature = "serde")]
pub(super) fn avoid(id: u16) {
    AVOIDED[usize::from(id / 32)].fetch_or(1 << (id % 32), Relaxed);
}
