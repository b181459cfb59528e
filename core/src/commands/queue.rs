//! The commands that wait, and the values that they carry.
//!
//! The commands form a stack. Those of one pass are pushed in order and then reversed, so they come
//! off in order, and whatever one causes lands on top of the next. That gives depth-first order
//! with no recursion.
#![allow(unsafe_code)]

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem::{ManuallyDrop, MaybeUninit};
use core::ops::Range;
use core::{ptr, slice};

use super::claims::Claims;
use super::marks::Marks;
use super::{Action, Cause, Command};
use crate::error::{Error, Rejected};
use crate::layout::Kind;
use crate::storage::{Arena, Handle};
use crate::store::{Cargo, Loose, Plan, Store, Vacancies};

/// It is empty between calls on the manager. Public only so that sealed traits can name it.
pub struct Queue {
    stack: Vec<Command>,
    /// Commands that came up before the object that they need was created.
    waiting: Vec<(Handle, Command)>,
    /// Each queued component's kind, and its offset in `bytes`.
    parts: Vec<(&'static Kind, usize)>,
    /// Values, unaligned. They are moved to an aligned place before any use.
    bytes: Vec<MaybeUninit<u8>>,
    pub(crate) vacancies: Vacancies,
    pub(crate) marks: Marks,
    pub(super) claims: Claims,
}

impl Queue {
    /// The most that `new` takes from the arena.
    pub(crate) const fn room(objects: usize) -> usize {
        2 * Arena::room_for::<u32>(objects) + Arena::room_for::<u8>(objects)
    }

    /// # Safety
    /// The queue is used only with this store, and only while that exists.
    pub(crate) unsafe fn new(store: &mut Store) -> Self {
        let objects = store.table.objects;
        let arena = store.arena();
        // SAFETY: the caller's promise.
        let (freed, marks, heads) =
            unsafe { (arena.block(objects), arena.block(objects), arena.block(objects)) };
        Self {
            stack: Vec::new(),
            waiting: Vec::new(),
            parts: Vec::new(),
            bytes: Vec::new(),
            vacancies: Vacancies::new(freed),
            marks: Marks::new(marks),
            claims: Claims::new(heads),
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.stack.len()
    }

    /// Queues a command that carries no values.
    pub(crate) fn push(&mut self, target: Handle, action: Action) {
        self.stack.push(Command { target: Some(target), action, cause: Cause::default() });
    }

    /// # Safety
    /// The plan and the cargo are of the store's registry.
    pub(crate) unsafe fn create<C: Cargo>(
        &mut self,
        store: &Store,
        parent: Option<Handle>,
        plan: Option<&Arc<Plan>>,
        cargo: C,
    ) -> Result<Handle, Rejected<C>> {
        let checked = parent.map(|parent| self.addressee(store, parent)).transpose();
        let planned = plan.map(|plan| &**plan);
        let parent =
            match checked.and_then(|it| self.check_new(store, planned, &cargo, 0).map(|()| it)) {
                Ok(parent) => parent.map(Option::unwrap_or_default),
                Err(error) => return Err(Rejected { error, value: cargo }),
            };
        let handle = self.reserve_new(store, planned, &cargo);
        let parts = self.load(cargo);
        self.push(handle, Action::Create { parent, plan: plan.cloned(), parts });
        Ok(handle)
    }

    /// # Safety
    /// The cargo is of the store's registry.
    pub(crate) unsafe fn add<C: Cargo>(
        &mut self,
        store: &Store,
        handle: Handle,
        cargo: C,
    ) -> Result<(), Rejected<C>> {
        let is_full = |kind: &Kind| {
            store.pool(kind.id).room_left() == 0 && self.needs_room(store, handle, kind.id)
        };
        let refusal = match self.addressee(store, handle) {
            Ok(None) => return Ok(()),
            Ok(Some(_)) => cargo.find(is_full).map(Kind::full),
            Err(error) => Some(error),
        };
        if let Some(error) = refusal {
            return Err(Rejected { error, value: cargo });
        }
        cargo.each(|kind| self.claim(store, handle, kind.id));
        let parts = self.load(cargo);
        self.push(handle, Action::Add { parts });
        Ok(())
    }

    /// The handle, unless its object is dead. Only a foreign one is an error.
    fn addressee(&self, store: &Store, handle: Handle) -> Result<Option<Handle>, Error> {
        if self.marks.knows(store, handle) {
            return Ok(Some(handle));
        }
        match store.slots.refusal(handle) {
            Error::Dead { .. } => Ok(None),
            error => Err(error),
        }
    }

    pub(crate) fn destroy(&mut self, store: &Store, handle: Handle) -> bool {
        if !self.marks.knows(store, handle) || self.marks.is(handle.index(), Marks::CONDEMNED) {
            return false;
        }
        // It is queued even below a doomed ancestor, from which it may yet be moved away.
        let is_news = !self.marks.is_doomed(handle);
        self.marks.condemn(store, handle, true);
        self.push(handle, Action::Destroy);
        is_news
    }

    pub(crate) fn is_doomed(&self, store: &Store, handle: Handle) -> bool {
        self.marks.knows(store, handle) && self.marks.is_doomed(handle)
    }

    /// # Safety
    /// `C` is the store's cue type `id`.
    pub(crate) unsafe fn cue<C>(
        &mut self,
        id: usize,
        target: Option<Handle>,
        sender: Option<Handle>,
        cue: C,
    ) {
        let cue = ManuallyDrop::new(cue);
        // SAFETY: the pointer is to a whole `C`.
        let offset = unsafe { self.store_bytes((&raw const cue).cast(), size_of::<C>()) };
        let action = Action::Cue { id, offset, sender };
        self.stack.push(Command { target, action, cause: Cause::default() });
    }

    fn load(&mut self, cargo: impl Cargo) -> Range<usize> {
        let start = self.parts.len();
        // SAFETY: each value is moved into the buffer, and running out of memory aborts.
        unsafe {
            cargo.unload(|kind, _, value| {
                let offset = self.store_bytes(value, kind.format.value.size);
                self.parts.push((kind, offset));
                false
            });
        }
        start..self.parts.len()
    }

    /// # Safety
    /// `value` points to `size` bytes.
    #[inline]
    unsafe fn store_bytes(&mut self, value: *const u8, size: usize) -> usize {
        let offset = self.bytes.len();
        // SAFETY: the caller's promise.
        self.bytes.extend_from_slice(unsafe { slice::from_raw_parts(value.cast(), size) });
        offset
    }

    /// # Safety
    /// `place` has room for `size` bytes.
    pub(crate) unsafe fn fetch_bytes(&self, offset: usize, size: usize, place: *mut u8) {
        let bytes = &self.bytes[offset..offset + size];
        // SAFETY: the caller's promise.
        unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), place.cast(), size) }
    }

    /// Moves a command's components to the spare places of their pools, and gives back their room.
    ///
    /// # Safety
    /// It is called once for these parts, and the spare places are free until `cargo` is cleared.
    pub(crate) unsafe fn unload(
        &mut self,
        store: &Store,
        handle: Handle,
        parts: Range<usize>,
        cargo: &mut Vec<Loose>,
    ) {
        for at in parts {
            let (kind, offset) = self.parts[at];
            self.release(store, handle, kind.id);
            // SAFETY: the caller's promise, and one command's parts are of distinct kinds.
            unsafe {
                self.fetch_bytes(offset, kind.format.value.size, store.spare(kind.id));
                cargo.push(Loose::new(kind, store.spare(kind.id)));
            }
        }
    }

    /// Readies the commands pushed since the stack had `start`, so that they come off in order.
    /// Without a cause, each is an outermost item.
    #[inline]
    pub(crate) fn seal(&mut self, start: usize, cause: Option<Cause>) {
        let batch = &mut self.stack[start..];
        for (origin, command) in (0..).zip(&mut *batch) {
            command.cause = cause.unwrap_or(Cause { origin, depth: 0 });
        }
        batch.reverse();
    }

    /// The next command that can be applied. When there is none, the buffers start over.
    pub(crate) fn pop(&mut self, store: &Store) -> Option<Command> {
        while let Some(command) = self.stack.pop() {
            let pending = command.needs().find(|&handle| self.marks.is_pending(store, handle));
            let Some(awaited) = pending else { return Some(command) };
            self.marks.switch(awaited.index(), Marks::AWAITED, true);
            self.waiting.push((awaited, command));
        }
        // Nothing waits: a creation comes after those that it waits for, so there is no cycle.
        assert!(self.waiting.is_empty());
        self.parts.clear();
        self.bytes.clear();
        None
    }

    /// Puts the commands that wait for this object back on top of the stack, in their order.
    pub(crate) fn wake(&mut self, handle: Handle) {
        if self.marks.is(handle.index(), Marks::AWAITED) {
            self.marks.switch(handle.index(), Marks::AWAITED, false);
            let start = self.stack.len();
            let woken = self.waiting.extract_if(.., |(awaited, _)| *awaited == handle);
            self.stack.extend(woken.map(|(_, command)| command));
            self.stack[start..].reverse();
        }
    }

    /// Takes out a command that one outermost item caused, or with `None` any command at all.
    pub(crate) fn take_caused_by(&mut self, origin: Option<u32>) -> Option<Command> {
        let matches = |command: &Command| origin.is_none_or(|it| command.cause.origin == it);
        if let Some(at) = self.stack.iter().rposition(matches) {
            return Some(self.stack.remove(at));
        }
        let at = self.waiting.iter().rposition(|(_, command)| matches(command))?;
        Some(self.waiting.remove(at).1)
    }

    /// Forgets what a change that panicked had set aside. The commands are gone by now.
    pub(crate) fn reset(&mut self, store: &Store) {
        self.marks.clear(store.slots.used());
        (0..store.table.components.len()).for_each(|id| store.pool(id).release_all());
        self.parts.clear();
        self.bytes.clear();
    }
}
