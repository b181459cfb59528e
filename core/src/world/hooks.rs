//! The functions through which the world runs a type's hooks without knowing the type.

use alloc::vec::Vec;
use core::any::Any;

use super::Queue;
use crate::kernel::table::{AnyTable, Registry, Table};
use crate::kernel::{Handle, Store};

const MISPLACED: &str = "the registry's hooks are misplaced: it was not made by the macro";

#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Assemble,
    Resume,
    Suspend,
    Disassemble,
    Moved,
}

#[derive(Clone, Copy)]
pub(crate) enum Tick {
    Fixed,
    Update,
    Late,
}

/// One type's `Behaviour`.
pub(crate) struct Hooks<R> {
    pub(crate) id: usize,
    pub(crate) priority: i32,
    /// Runs one lifecycle hook of the value at a position. False if the type has left it empty.
    pub(crate) stage: fn(&mut Store<R>, &mut Queue<R>, usize, Stage) -> bool,
    /// True until a call has shown that it has no `moved`. The compiler can't be asked.
    pub(crate) may_hear_moves: bool,
    /// Updates every running value. False if that showed that the type has left the hook empty.
    pub(crate) tick: fn(&mut Store<R>, &mut Queue<R>, Tick, f32) -> bool,
    /// By [`Tick`], true until then.
    pub(crate) may_tick: [bool; 3],
}

/// A cue on its way.
pub(crate) struct Delivery<'a> {
    pub(crate) cue: &'a dyn Any,
    pub(crate) target: Option<Handle>,
    pub(crate) sender: Option<Handle>,
    /// Whether the target is a relative of the addressee. Resources have heard it by then.
    pub(crate) is_passed_on: bool,
}

impl Delivery<'_> {
    #[inline(always)]
    pub(crate) fn cue<C: 'static>(&self) -> &C {
        self.cue.downcast_ref().expect("a route is typed by its cue")
    }
}

/// One type's `Listener` for one cue.
pub(crate) struct Listening<R>(pub(crate) fn(&mut Store<R>, &mut Queue<R>, &Delivery<'_>));

impl<R: Registry> Listening<R> {
    #[inline(always)]
    pub(super) fn of(listener: &'static dyn Any) -> &'static Self {
        listener.downcast_ref().expect(MISPLACED)
    }
}

/// The hooks of a registry's types.
pub(super) struct Behaviours<R> {
    /// By priority, and then in list order. A position here is a *rank*.
    pub(super) all: Vec<Hooks<R>>,
    /// By component id.
    pub(super) ranks: Vec<Option<u16>>,
}

impl<R> Behaviours<R> {
    pub(super) const fn memory(table: &AnyTable) -> usize {
        table.components.len() * (size_of::<Hooks<R>>() + size_of::<Option<u16>>())
    }
}

impl<R: Registry> Behaviours<R> {
    pub(super) fn new(table: &'static Table) -> Self {
        for route in table.cues.iter().flat_map(|cue| cue.routes) {
            Listening::<R>::of(route.listener);
        }
        let listed = table.components.iter().filter_map(|info| {
            let hooks = (info.hooks? as &dyn Any).downcast_ref::<Hooks<R>>();
            Some(Hooks { ..*hooks.filter(|hooks| hooks.id == info.id).expect(MISPLACED) })
        });
        let mut all = Vec::with_capacity(listed.clone().count());
        all.extend(listed);
        all.sort_unstable_by_key(|hooks| (hooks.priority, hooks.id));
        let mut ranks = alloc::vec![None; table.components.len()];
        all.iter().zip(0..=u16::MAX).for_each(|(hooks, rank)| ranks[hooks.id] = Some(rank));
        Self { all, ranks }
    }
}
