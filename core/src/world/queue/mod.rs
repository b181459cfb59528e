//! The changes that wait for a pass to end.
//!
//! The commands form a stack. Those of one pass are pushed in order and then reversed, so they come
//! off in order, and whatever one causes lands on top of the next. That gives depth-first order
//! with no recursion.

mod command;
mod lists;
mod room;
mod slot_flags;
mod writer;

use alloc::vec::Vec;

pub(crate) use self::command::Action;
pub(super) use self::command::{Cause, Command, Job};
use self::lists::Lists;
pub(super) use self::room::Room;
use self::slot_flags::SlotFlags;
pub(crate) use self::writer::Writer;
use super::carry::Census;
use crate::kernel::table::{AnyTable, Registry};
use crate::kernel::{Loose, Payloads, Store, UntypedStore};

/// It is empty between calls on the manager.
pub(crate) struct Queue<R> {
    stack: Vec<Command<R>>,
    /// Commands that came up before the object that they need was created, by its slot.
    waiting: Lists<Command<R>>,
    /// The slots of the batch that is being created. It has room for all if any type has hooks.
    pub(super) batch: Vec<u32>,
    pub(super) payloads: Payloads<R>,
    pub(super) slot_flags: SlotFlags,
    pub(super) room: Room,
    pub(super) census: Census,
    /// The memory of builders whose objects have been made.
    pub(super) spare_builders: Vec<Loose<R>>,
}

/// How far a search for the commands of one origin has got.
pub(super) struct Search {
    origin: Option<u32>,
    /// The waiting commands before this position have been seen.
    waiting: usize,
    /// The stack from this position on has been seen, but for what was woken since.
    stack: usize,
}

impl<R> Queue<R> {
    /// The most that `new` allocates.
    pub(super) const fn memory(table: &AnyTable) -> usize {
        Lists::<Command<R>>::memory(table.objects)
            + SlotFlags::memory(table.objects)
            + Room::memory(table)
            + Census::memory(table)
            + Self::largest_batch(table) * size_of::<u32>()
    }

    const fn largest_batch(table: &AnyTable) -> usize {
        let mut infos = table.components;
        while let [info, rest @ ..] = infos
            && !info.has_hooks()
        {
            infos = rest;
        }
        if infos.is_empty() { 0 } else { table.objects }
    }
}

impl<R: Registry> Queue<R> {
    pub(super) fn new(store: &Store<R>) -> Self {
        Self {
            stack: Vec::new(),
            waiting: Lists::new(store.table.objects),
            batch: Vec::with_capacity(Self::largest_batch(store.table)),
            payloads: Payloads::new(store),
            slot_flags: SlotFlags::new(store.table.objects),
            room: Room::new(store.table),
            census: Census::new(store.table),
            spare_builders: Vec::new(),
        }
    }

    pub(super) fn prefault(&mut self) {
        self.batch.resize(self.batch.capacity(), u32::MAX);
        self.batch.clear();
        self.waiting.prefault();
        self.slot_flags.prefault();
        self.room.prefault();
    }

    /// How many commands are on the stack.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.stack.len()
    }

    /// The same with those that wait for an object.
    pub(super) fn backlog(&self) -> usize {
        self.stack.len() + self.waiting.len()
    }

    /// Readies the commands pushed since the stack had `start`, so that they come off in order, and
    /// counts them. Without a cause, each is an outermost item.
    #[inline]
    pub(super) fn seal(&mut self, start: usize, cause: Option<Cause>) -> usize {
        let batch = &mut self.stack[start..];
        for (origin, command) in (0..).zip(&mut *batch) {
            command.cause = cause.unwrap_or(Cause { origin, depth: 0 });
        }
        batch.reverse();
        batch.len()
    }

    /// The next command that can be applied.
    #[inline]
    pub(super) fn pop(&mut self, store: &UntypedStore) -> Option<Command<R>> {
        while let Some(command) = self.stack.pop() {
            let mut needs = command.needs().into_iter().flatten();
            match needs.find(|&handle| self.slot_flags.is_pending(store, handle)) {
                Some(awaited) => self.waiting.push(awaited.index(), command),
                None => return Some(command),
            }
        }
        // Nothing waits: a creation comes after those that it waits for, so there is no cycle.
        assert_eq!(self.waiting.len(), 0);
        None
    }

    /// If a command creates objects, puts those that wait for them back on the stack, in their order.
    #[inline]
    pub(super) fn wake(&mut self, command: &Command<R>) {
        let own = command.target.map(|handle| handle.index() as u32);
        let created = match command.action {
            _ if self.waiting.len() == 0 => return,
            Action::Create(_) => own.as_slice(),
            Action::StartBatch => &self.batch,
            _ => return,
        };
        for &slot in created.iter().rev() {
            self.waiting.visit(slot as usize, |waiter| self.stack.extend(waiter.take()));
        }
    }

    /// Starts to look for what one outermost item caused, or with `None` for every command.
    pub(super) fn search(&self, origin: Option<u32>) -> Search {
        Search { origin, waiting: 0, stack: usize::MAX }
    }

    /// Takes out the next command of a search. Those that wait come first, so none is woken later.
    pub(super) fn take_next(&mut self, search: &mut Search) -> Option<Command<R>> {
        let matches =
            |it: &Command<R>| search.origin.is_none_or(|origin| it.cause.origin == origin);
        self.waiting.take_from(&mut search.waiting, matches).or_else(|| {
            search.stack = self.stack.iter().take(search.stack).rposition(matches)?;
            Some(self.stack.remove(search.stack))
        })
    }

    /// Forgets what a change that panicked had set aside. The commands are gone by now, so every
    /// slot that was issued is in use.
    pub(super) fn reset(&mut self, store: &UntypedStore) {
        self.slot_flags.clear(store.slots.used());
        self.room.clear(store.slots.used());
        self.waiting.clear(store.slots.used());
        self.batch.clear();
    }
}
