//! Telling apart managers that have one id, and the handles that came from them.

use crate::kernel::{Handle, scramble};

/// The manager that some objects come from.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Sender {
    pub(crate) id: u16,
    pub(crate) origin: u64,
}

/// The handles of one id are numbered in order. That leaves out generation 0 and the last of all,
/// which with the reserved id is `DANGLING`.
const FIRST: u64 = 1 << Handle::INDEX_BITS;
const NUMBERS: u64 = FIRST * Handle::LAST_GENERATION as u64 - 1;

/// The handle so many numbers further on, with another id.
fn shift(handle: Handle, by: u64, id: u16) -> Handle {
    let number = u64::from(handle.generation()) * FIRST + handle.index() as u64 - FIRST;
    let bits = (number + by) % NUMBERS + FIRST;
    Handle::from_parts((bits % FIRST) as usize, (bits / FIRST) as u32, id).unwrap_or_default()
}

impl Sender {
    /// A manager whose origin follows from its id, as with `with_id` or in an older file.
    pub(crate) fn with_id(id: u16) -> Self {
        Self { id, origin: id.into() }
    }

    fn distance(self, id: u16) -> u64 {
        scramble(scramble(!self.origin) ^ u64::from(id)) % NUMBERS
    }

    /// A handle with the reserved id, for one from this sender whose own id would mislead. Each
    /// sender shifts its handles by another distance, so two senders' aliases don't meet.
    pub(crate) fn alias(self, handle: Handle) -> Handle {
        shift(handle, self.distance(handle.manager()), Handle::RESERVED_ID)
    }

    /// The reverse, for a handle with the sender's id. Any other alias gives one that it never issued.
    pub(crate) fn unalias(self, alias: Handle) -> Handle {
        shift(alias, NUMBERS - self.distance(self.id), self.id)
    }
}
