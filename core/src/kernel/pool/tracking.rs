//! Telling a pool's watchers and its reverse index of each value that enters, moves or leaves.

use super::Pool;
use super::marks::Marks;
use crate::kernel::Handle;
use crate::kernel::log::{Log, Seen};
use crate::kernel::reverse_index::ReverseIndex;

/// Like values, these sit behind raw pointers. A borrow of the type covers its reverse index and its marks.
#[derive(Clone, Copy)]
pub(in crate::kernel) struct Trackers {
    /// Null or dangling where the type isn't watched.
    pub(in crate::kernel) logs: *mut [Log],
    /// Null where it is neither a link nor indexed.
    pub(in crate::kernel) reverse_index: *mut ReverseIndex,
}

/// What happens to the value at a position.
#[derive(Clone, Copy)]
pub(in crate::kernel) enum Event {
    Entered(Handle),
    Replaced(Handle),
    Left(Handle),
    /// It trades places with the one at this position.
    Moved(usize),
}

impl<'s> Pool<'s> {
    #[inline(always)]
    pub(in crate::kernel) fn trackers(self) -> *mut Trackers {
        let offset = core::mem::offset_of!(super::Header, trackers);
        self.header().wrapping_byte_add(offset).cast()
    }

    /// # Safety
    /// Nothing else borrows the type's marks, logs or reverse index.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn track(self, position: usize, event: Event) {
        // SAFETY: the store gave logs to each type that is watched, and a reverse index to each type that has keys.
        unsafe {
            if self.info.is_watched {
                let marks = Marks(self.mark_arrays().map(|array| &mut *array));
                tell(&mut *(*self.trackers()).logs, marks, position, event);
            }
            if self.info.is_keyed() && !matches!(event, Event::Moved(_)) {
                reindex(&mut *(*self.trackers()).reverse_index, event);
            }
        }
    }

    /// Moves the marks of writes into every log. No slot from `used` on has an object.
    ///
    /// # Safety
    /// Nothing else uses the marks. If there are any, nothing borrows the type's logs.
    #[inline]
    pub(in crate::kernel) unsafe fn collect(self, used: usize) {
        // SAFETY: the logs are reached only where there is a mark.
        unsafe {
            let marks = Marks(self.mark_arrays().map(|array| &mut *array));
            let logs = (*self.trackers()).logs;
            marks.drain(self.end(used), |word, bits| {
                (*logs).iter_mut().for_each(|log| log.raise(word, bits, 0));
            });
        }
    }

    /// # Safety
    /// No value is borrowed mutably while the result lasts.
    pub(in crate::kernel) unsafe fn marks(self) -> Marks<&'s [u8]> {
        // SAFETY: only a mutable borrow of a value sets a mark.
        Marks(self.mark_arrays().map(|array| unsafe { &*array }))
    }
}

fn tell(logs: &mut [Log], mut marks: Marks<&mut [u8]>, position: usize, event: Event) {
    match event {
        Event::Entered(_) => logs.iter_mut().for_each(|log| log.set(position, Seen::Nothing)),
        Event::Replaced(_) => _ = marks.replace(position, true),
        Event::Left(owner) => {
            marks.replace(position, false);
            logs.iter_mut().for_each(|log| log.note_exit(owner, position));
        }
        Event::Moved(other) => {
            let was_marked = marks.replace(position, false);
            let was_marked = marks.replace(other, was_marked);
            marks.replace(position, was_marked);
            logs.iter_mut().for_each(|log| log.swap(position, other));
        }
    }
}

#[inline]
fn reindex(reverse_index: &mut ReverseIndex, event: Event) {
    if let Event::Replaced(owner) | Event::Left(owner) = event {
        reverse_index.remove(owner);
    }
    if let Event::Replaced(owner) | Event::Entered(owner) = event {
        reverse_index.defer(owner);
    }
}
