//! The rows of the shared scene that go through a queue of commands.

use crate::scripts::{Picked, Toggle, replacing, toggling_at_random};
use crate::{Entry, Queueing, Work};

/// `W`'s entry in a row that queues its changes.
pub fn queued_entry<W: Queueing>(work: Work, size: usize) -> Option<Entry> {
    let entry = match work {
        Work::QueuedChurn => replacing::<W>(size, |Picked { world, picked, .. }, _| {
            let count = picked.len() as u32;
            world.queue_destroy(picked);
            picked.clear();
            world.queue_create(0..count, picked);
        }),
        Work::QueuedAddRemove => toggling_at_random(
            size,
            Toggle { forms: W::QUEUE_ADD, add: W::queue_add_spin, remove: W::queue_remove_spin },
        ),
        _ => return None,
    };
    Some(entry.variant(W::VARIANT))
}
