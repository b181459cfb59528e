//! One queued change, as data.

use alloc::sync::Arc;
use core::ops::Range;

use crate::storage::Handle;
use crate::store::Plan;

pub(crate) struct Command {
    /// The object that it is about. `None` only for a published cue.
    pub(crate) target: Option<Handle>,
    pub(crate) action: Action,
    pub(crate) cause: Cause,
}

/// `parts` and `offset` point into the queue's buffers, where the command owns those values.
pub(crate) enum Action {
    Create { parent: Option<Handle>, plan: Option<Arc<Plan>>, parts: Range<usize> },
    Add { parts: Range<usize> },
    Remove { id: usize },
    Destroy,
    SetParent { parent: Option<Handle> },
    SetAllowed { allowed: bool },
    SetComponentAllowed { id: usize, allowed: bool },
    Cue { id: usize, offset: usize, sender: Option<Handle> },
}

/// Where a command stands in a chain of causes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cause {
    /// Tells the outermost items of one drain apart.
    pub(crate) origin: u32,
    /// 0 for an outermost item.
    pub(crate) depth: u32,
}

impl Cause {
    pub(crate) fn next(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }
}

impl Command {
    /// The objects that must exist before it can be applied.
    pub(super) fn needs(&self) -> impl Iterator<Item = Handle> {
        let handles = match self.action {
            Action::Create { parent, .. } => [parent, None],
            Action::SetParent { parent } => [self.target, parent],
            _ => [self.target, None],
        };
        handles.into_iter().flatten()
    }
}
