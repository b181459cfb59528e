//! One queued change, as data.

use crate::error::Error;
use crate::kernel::{Handle, Ticket};
use crate::world::World;

pub(in crate::world) struct Command<R> {
    /// The object that it is about. `None` if it is about all of them, or a batch.
    pub(in crate::world) target: Option<Handle>,
    pub(in crate::world) action: Action<R>,
    pub(in crate::world) cause: Cause,
}

pub(crate) enum Action<R> {
    /// Making an object, from a bundle or any other source.
    Create(Job<R>),
    /// Making one object of a batch, with no hooks. Nothing comes between those and `StartBatch`.
    JoinBatch(Job<R>),
    StartBatch,
    /// Adding a bundle, or delivering a cue.
    Typed(Job<R>),
    Remove {
        id: usize,
    },
    RemoveAll {
        id: usize,
    },
    Destroy,
    SetParent {
        parent: Option<Handle>,
    },
    DetachChildren,
    SetAllowed {
        allowed: bool,
    },
    SetComponentAllowed {
        id: usize,
        allowed: bool,
    },
}

/// Takes a job's values out of the payloads, and then makes its change if it is told to apply it.
/// Either way it frees what the job had reserved.
type Finish<R> = fn(&mut World<R>, Option<Handle>, Job<R>, bool) -> Result<(), Error>;

/// The part of a command that carries values, with the function that knows their types.
pub(crate) struct Job<R> {
    pub(in crate::world) finish: Finish<R>,
    pub(in crate::world) ticket: Ticket,
    /// A new object's parent, a copy's original, or a cue's sender.
    pub(in crate::world) other: Option<Handle>,
}

impl<R> Job<R> {
    #[inline]
    pub(in crate::world) fn new(finish: Finish<R>, ticket: Ticket, other: Option<Handle>) -> Self {
        Self { finish, ticket, other }
    }
}

/// Where a command stands in a chain of causes.
#[derive(Clone, Copy, Default)]
pub(in crate::world) struct Cause {
    /// Tells the outermost items of one drain apart.
    pub(in crate::world) origin: u32,
    /// 0 for an outermost item.
    pub(in crate::world) depth: u32,
}

impl Cause {
    pub(in crate::world) fn next(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }
}

impl<R> Command<R> {
    /// The objects that must exist before it can be applied.
    pub(super) fn needs(&self) -> [Option<Handle>; 2] {
        match self.action {
            Action::Create(Job { other, .. }) => [other, None],
            Action::JoinBatch(_) => [None, None],
            Action::SetParent { parent } => [self.target, parent],
            _ => [self.target, None],
        }
    }
}
