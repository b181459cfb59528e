//! Running lifecycle hooks in their order.
//!
//! A component's flags say which hooks it has had, and a pass runs those that are due. Flags change
//! before the hook runs, so one that panics counts as run.

use super::{Stage, World};
use crate::kernel::table::Registry;
use crate::kernel::{Flags, Handle, Slots};

/// The objects that a pass covers.
#[derive(Clone, Copy)]
pub(super) enum Scope<'a> {
    Object(Handle),
    Subtree(Handle),
    /// The new objects that the queue lists, which have no children yet.
    Batch,
    /// Living objects, parents first.
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only pieces have such lists"))]
    List(&'a [Handle]),
    Everything,
}

/// Says which components, by their object and their id, are about to be removed or replaced.
pub(super) type Ending<'a> = &'a dyn Fn(Handle, usize) -> bool;

const NONE_ENDING: Ending<'static> = &|_, _| false;

/// The flags after a hook, if it is due.
fn after(stage: Stage, flags: u8, is_ending: bool) -> Option<u8> {
    match stage {
        Stage::Assemble => (flags == Flags::NEW).then_some(Flags::SUSPENDED),
        Stage::Resume => (flags == Flags::SUSPENDED).then_some(0),
        Stage::Suspend => (flags & Flags::SUSPENDED == 0 && (is_ending || flags != 0))
            .then_some(flags | Flags::SUSPENDED),
        Stage::Disassemble => (is_ending && flags & (Flags::UNASSEMBLED | Flags::FINISHED) == 0)
            .then_some(flags | Flags::FINISHED),
        Stage::Moved => (flags == 0).then_some(0),
    }
}

impl<R: Registry> World<R> {
    /// Assembles and then resumes what has come to run.
    pub(super) fn start(&mut self, scope: Scope<'_>) {
        self.index_new();
        self.forward(scope, Stage::Assemble);
        self.forward(scope, Stage::Resume);
    }

    /// Suspends what no longer runs.
    pub(super) fn stop(&mut self, scope: Scope<'_>) {
        self.backward(scope, Stage::Suspend, NONE_ENDING);
    }

    /// Suspends and then disassembles what is about to go.
    pub(super) fn end(&mut self, scope: Scope<'_>, ending: Ending<'_>) {
        self.backward(scope, Stage::Suspend, ending);
        self.backward(scope, Stage::Disassemble, ending);
    }

    /// Ends the life of a component with hooks, and starts another with the value that `change` leaves.
    #[cfg(any(feature = "templates", feature = "inspector"))]
    pub(crate) fn restart<T>(
        &mut self,
        id: usize,
        handle: Handle,
        change: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.end(Scope::Object(handle), &|_, other| other == id);
        let outcome = change(self);
        let position = self.store.find(id, handle).expect("the object has the component");
        let switches = self.store.flags(id, position) & Flags::STOPPED;
        self.store.set_flags(id, position, switches | Flags::NEW);
        self.start(Scope::Object(handle));
        outcome
    }

    /// Tells a subtree that has run all along of its new parent.
    pub(super) fn tell_of_move(&mut self, root: Handle) {
        let (store, top) = (&self.store, root.index());
        let hearers = self.behaviours.all.iter().filter(|hooks| hooks.may_hear_moves);
        let owners = hearers.flat_map(|hooks| store.owners(hooks.id));
        let mut above = owners.flat_map(|owner| store.tree.lineage(owner.index()));
        // Looking upward from every hearer may show sooner than a walk that none is in the subtree.
        let is_heard = store.tree.subtree(top).find_map(|_| match above.next() {
            Some(slot) => (slot == top).then_some(true),
            None => Some(false),
        });
        drop(above);
        if is_heard != Some(false) {
            self.forward(Scope::Subtree(root), Stage::Moved);
        }
    }

    /// Runs the hooks that are owed, if any may be.
    #[inline(always)]
    pub(crate) fn run_pending_hooks(&mut self) {
        if self.has_pending_hooks {
            self.run_pending_hooks_now();
        }
    }

    #[cold]
    fn run_pending_hooks_now(&mut self) {
        self.has_pending_hooks = false;
        self.then_drain(None, |world| {
            world.stop(Scope::Everything);
            world.start(Scope::Everything);
        });
    }

    pub(super) fn root_at(&self, slot: usize) -> Option<Handle> {
        self.store.slots.occupant(slot).filter(|_| self.store.tree.parent(slot).is_none())
    }

    /// Parents before children, and siblings in order.
    pub(super) fn forward(&mut self, scope: Scope<'_>, stage: Stage) {
        match scope {
            _ if self.behaviours.all.is_empty() => {}
            Scope::Object(handle) => self.visit(handle.index(), stage, NONE_ENDING),
            Scope::Subtree(root) => {
                let mut next = Some(root.index());
                while let Some(slot) = next {
                    self.visit(slot, stage, NONE_ENDING);
                    next = self.store.tree.after(slot, root.index());
                }
            }
            Scope::Batch => {
                for at in 0..self.queue.batch.len() {
                    self.visit(self.queue.batch[at] as usize, stage, NONE_ENDING);
                }
            }
            Scope::List(all) => {
                all.iter().for_each(|it| self.visit(it.index(), stage, NONE_ENDING))
            }
            Scope::Everything => {
                for slot in 0..self.store.slots.used() {
                    if let Some(root) = self.root_at(slot) {
                        self.forward(Scope::Subtree(root), stage);
                    }
                }
            }
        }
    }

    /// The exact reverse of [`forward`](Self::forward).
    fn backward(&mut self, scope: Scope<'_>, stage: Stage, ending: Ending<'_>) {
        match scope {
            _ if self.behaviours.all.is_empty() => {}
            Scope::Object(handle) => self.visit(handle.index(), stage, ending),
            Scope::Subtree(root) => {
                let mut next = Some(self.store.tree.last_of(root.index()));
                while let Some(slot) = next {
                    self.visit(slot, stage, ending);
                    next = self.store.tree.before(slot, root.index());
                }
            }
            Scope::List(all) => {
                all.iter().rev().for_each(|it| self.visit(it.index(), stage, ending))
            }
            Scope::Batch => unreachable!("a batch only starts"),
            Scope::Everything => {
                for slot in (0..self.store.slots.used()).rev() {
                    if let Some(root) = self.root_at(slot) {
                        self.backward(Scope::Subtree(root), stage, ending);
                    }
                }
            }
        }
    }

    /// Runs one stage's hooks on one object, by priority.
    fn visit(&mut self, slot: usize, stage: Stage, ending: Ending<'_>) {
        let Self { store, queue, behaviours, sorted, .. } = self;
        if !store.slots.is(slot, Slots::HOOKED) {
            return;
        }
        sorted.clear();
        sorted.extend(store.slots.components(slot).filter_map(|id| behaviours.ranks[id]));
        sorted.sort_unstable();
        if matches!(stage, Stage::Suspend | Stage::Disassemble) {
            sorted.reverse();
        }
        let handle = store.slots.handle(slot);
        for &rank in sorted.iter() {
            let hooks = &mut behaviours.all[usize::from(rank)];
            let position = store.find(hooks.id, handle).expect("the mask agrees with the pools");
            if let Some(new) =
                after(stage, store.flags(hooks.id, position), ending(handle, hooks.id))
            {
                store.set_flags(hooks.id, position, new);
                let is_there = (hooks.stage)(store, queue, position, stage);
                hooks.may_hear_moves &= is_there || !matches!(stage, Stage::Moved);
            }
        }
    }
}
