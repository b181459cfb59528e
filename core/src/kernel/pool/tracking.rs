//! Telling a pool's watchers and its reverse index of each value that enters, moves or leaves.

use super::Pool;
use super::written::Written;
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
        self.own().header_mut().wrapping_byte_add(offset).cast()
    }

    /// # Safety
    /// Only what every change needs.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn track(self, position: usize, event: Event) {
        // SAFETY: the caller's promise. The store gave a reverse index to each type that has keys.
        unsafe {
            if self.info.is_watched {
                let written = Written(self.written_arrays().map(|array| &mut *array));
                tell(&mut *(*self.trackers()).logs, written, position, event);
            }
            if self.info.is_keyed() && !matches!(event, Event::Moved(_)) {
                reindex(&mut *(*self.trackers()).reverse_index, event);
            }
        }
    }

    /// Moves the marks of writes into every log.
    ///
    /// # Safety
    /// Nothing else uses the marks. If there are any, nothing borrows the type's logs.
    #[inline]
    pub(in crate::kernel) unsafe fn collect(self) {
        // SAFETY: the caller's promise.
        unsafe {
            let written = Written(self.written_arrays().map(|array| &mut *array));
            let logs = (*self.trackers()).logs;
            written.drain(self.len(), |word, bits| {
                (*logs).iter_mut().for_each(|log| log.raise(word, bits, 0));
            });
        }
    }

    /// # Safety
    /// No value is borrowed mutably while the result lasts.
    pub(in crate::kernel) unsafe fn written(self) -> Written<&'s [u8]> {
        // SAFETY: the caller's promise.
        Written(self.written_arrays().map(|array| unsafe { &*array }))
    }
}

fn tell(logs: &mut [Log], mut written: Written<&mut [u8]>, position: usize, event: Event) {
    match event {
        Event::Entered(_) => logs.iter_mut().for_each(|log| log.set(position, Seen::Nothing)),
        Event::Replaced(_) => _ = written.replace(position, true),
        Event::Left(owner) => {
            written.replace(position, false);
            logs.iter_mut().for_each(|log| log.note_exit(owner, position));
        }
        Event::Moved(other) => {
            let was_marked = written.replace(position, false);
            let was_marked = written.replace(other, was_marked);
            written.replace(position, was_marked);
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
