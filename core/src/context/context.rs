//! A hook's window on the manager.
//!
//! # Why it is sound to hand out references while `self` is lent
//!
//! Values live in the arena, behind raw pointers, so the `&Store` here covers none of them. The
//! hook's `&mut self` is made from a pointer to one value. Every other reference is made from a
//! pointer to one *other* value: [`View`] never yields the lent one, and a context has no method
//! that makes a slice of a pool. So no reference overlaps `self`, not even for a moment. Among
//! themselves they follow the borrow of the context, and nothing moves, because changes only queue.
#![allow(unsafe_code)]

use core::fmt;
use core::marker::PhantomData;

use super::{Source, SystemFn, SystemParamIn, access_methods, call_system};
use crate::commands::{Queue, command_methods};
use crate::layout::Registry;
use crate::query::{Lent, View};
use crate::storage::Handle;
use crate::store::{Store, Typed};

/// What a hook can see and do.
///
/// It reads and writes components and resources as the manager does, and queues changes as
/// [`Commands`](crate::Commands) does. They are applied when the current pass ends. The one
/// component that the hook holds as `self` is absent from `get`, queries and `parts`; `has` and
/// filters, which borrow nothing, still see it.
pub struct Context<'w, R> {
    store: &'w Store,
    queue: &'w mut Queue,
    lent: Lent,
    handle: Handle,
    sender: Option<Handle>,
    registry: PhantomData<fn(R) -> R>,
}

impl<'w, R: Registry> Context<'w, R> {
    /// # Safety
    /// The store is of the registry `R`, the queue is its own, and no value but the lent one is
    /// borrowed for `'w`.
    #[inline(always)]
    pub(super) unsafe fn new(
        store: &'w Store,
        queue: &'w mut Queue,
        lent: Lent,
        handle: Handle,
        sender: Option<Handle>,
    ) -> Self {
        Self { store, queue, lent, handle, sender, registry: PhantomData }
    }

    #[inline(always)]
    fn view(&self) -> View<'_> {
        View { store: self.store, lent: self.lent }
    }

    #[inline(always)]
    fn issuer(&self) -> Option<Handle> {
        Some(self.handle)
    }

    /// The object whose hook this is.
    #[inline(always)]
    pub fn handle(&self) -> Handle {
        self.handle
    }

    /// In `on_cue`, the object whose hook issued the cue. It may have been destroyed since. `None`
    /// for a cue from outside any hook, and in other hooks.
    #[inline(always)]
    pub fn sender(&self) -> Option<Handle> {
        self.sender
    }

    /// Calls a function with parameters, as [`ObjectManager::run`](crate::ObjectManager::run) does.
    /// Use it to queue changes while iterating. They are applied when the current pass ends.
    #[inline]
    pub fn run<P: SystemParamIn<R>, F: SystemFn<P>>(&mut self, system: F) -> F::Output {
        const { P::__SHAPE.check_parameters(&R::__LAYOUT.table) };
        let view = View { store: self.store, lent: self.lent };
        let source = Source { view, issuer: self.issuer(), queue: self.queue };
        // SAFETY: the parameters were checked, and `&mut self` rules out other borrows.
        unsafe { call_system::<R, P, F>(source, system) }
    }

    access_methods!();
    command_methods!();
}

impl<R> fmt::Debug for Context<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut context = f.debug_struct("Context");
        context.field("handle", &self.handle).field("sender", &self.sender).finish_non_exhaustive()
    }
}
