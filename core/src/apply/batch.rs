//! Making and destroying many objects at once.
#![allow(unsafe_code)]

use core::mem;

use super::World;
use super::lifecycle::Scope;
use crate::layout::Registry;
use crate::storage::{Bits, Handle, guarded};
use crate::store::{Bundle, Slots};

/// How many objects are made together: enough to share the work, and few enough to stay in cache.
const CHUNK: usize = 128;
/// How far ahead in a list of handles their slots are fetched.
const AHEAD: usize = 16;

impl World {
    /// Makes `count` objects, or as many as `make` has bundles for, and then runs their hooks. If
    /// `make` panics, those before stay, and the handle that it was given is never issued.
    ///
    /// # Safety
    /// This world is of the registry `R`, `B` passed `check_object`, and
    /// the queue's `check_many` passed for `count`.
    #[inline]
    pub(crate) unsafe fn create_many<R: Registry, B: Bundle<R>>(
        &mut self,
        count: usize,
        mut make: impl FnMut(Handle) -> Option<B>,
    ) {
        let mut batch = self.queue.vacancies.batch();
        let mut buffer = [Handle::DANGLING; CHUNK];
        while batch.len < count {
            let handles = &mut buffer[..CHUNK.min(count - batch.len)];
            self.queue.vacancies.peek(&self.store.slots, handles);
            let admit = |(world, written): &mut (&mut Self, usize)| {
                world.queue.vacancies.skip(*written);
                // SAFETY: these are the next handles, and each has its bundle.
                unsafe { world.store.admit::<R, B>(&handles[..*written]) };
            };
            let mut state = (&mut *self, 0);
            // SAFETY: the caller's promise. What is staged is admitted, also after a panic.
            let stage = |(world, written): &mut (&mut Self, usize)| unsafe {
                world.store.stage::<R, B>(handles, written, &mut make);
            };
            guarded(&mut state, stage, |state| {
                admit(state);
                let Self { queue, store, .. } = state.0;
                let unborn = queue.vacancies.take(&store.slots);
                queue.vacancies.take_back(&mut store.slots, unborn);
            });
            admit(&mut state);
            batch.len += state.1;
            if state.1 < handles.len() {
                break;
            }
        }
        if const { B::__SHAPE.has_hooks(&R::__LAYOUT.table) } {
            self.start(Scope::Batch(batch));
        }
    }

    /// Destroys each subtree as a change of its own, and counts the roots that were alive.
    pub(crate) fn destroy_many(&mut self, handles: &[Handle]) -> usize {
        let (mut vacated, mut len) = ([Handle::DANGLING; Bits::WIDTH], 0);
        let mut destroyed = 0;
        for (at, &handle) in handles.iter().enumerate() {
            if let Some(later) = handles.get(at + AHEAD) {
                self.store.slots.prefetch(later.index());
            }
            let flags = self.store.slots.flags(handle);
            let is_involved = flags.is_some_and(|flags| flags & Slots::INVOLVED != 0);
            if flags.is_some() && !is_involved {
                self.free_slot(handle);
                vacated[len] = handle;
                len += 1;
            }
            if len != 0 && (is_involved || len == vacated.len() || at + 1 == handles.len()) {
                // SAFETY: these are the objects that just left their slots.
                unsafe { self.store.strip_many(&vacated[..mem::take(&mut len)]) };
            }
            if is_involved {
                self.outermost(|world| world.destroy(handle));
            }
            destroyed += usize::from(flags.is_some());
        }
        destroyed
    }
}
