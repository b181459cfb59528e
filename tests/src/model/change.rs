//! What can be asked of a manager, and why it may say no.
#![allow(missing_docs, reason = "the variants are named after the calls and errors that they mean")]

use partwise::{Error, Handle};

use crate::with_bundle;

/// One call. Those from `AddDefault` on can't be queued.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Create { parent: Option<Handle>, bundle: usize, value: u16 },
    Add { handle: Handle, kind: usize, value: u16 },
    AddAll { handle: Handle, bundle: usize, value: u16 },
    Remove { handle: Handle, kind: usize },
    Destroy { handle: Handle },
    SetParent { handle: Handle, parent: Option<Handle> },
    SetAllowed { handle: Handle, allowed: bool },
    SetComponentAllowed { handle: Handle, kind: usize, allowed: bool },
    AddDefault { handle: Handle, kind: usize },
    RemoveByName { handle: Handle, kind: usize },
    Duplicate { handle: Handle },
    DetachChildren { handle: Handle },
    RemoveAll { kind: usize },
    Clear,
}

impl Change {
    /// The object that it is aimed at.
    pub fn target(&self) -> Option<Handle> {
        match *self {
            Self::Create { .. } | Self::RemoveAll { .. } | Self::Clear => None,
            Self::Add { handle, .. }
            | Self::AddAll { handle, .. }
            | Self::Remove { handle, .. }
            | Self::Destroy { handle }
            | Self::SetParent { handle, .. }
            | Self::SetAllowed { handle, .. }
            | Self::SetComponentAllowed { handle, .. }
            | Self::AddDefault { handle, .. }
            | Self::RemoveByName { handle, .. }
            | Self::Duplicate { handle }
            | Self::DetachChildren { handle } => Some(handle),
        }
    }

    /// Every object that it names.
    pub fn handles(&self) -> impl Iterator<Item = Handle> {
        let parent = match *self {
            Self::Create { parent, .. } | Self::SetParent { parent, .. } => parent,
            _ => None,
        };
        self.target().into_iter().chain(parent)
    }

    /// The kinds that it brings, and their number.
    pub fn load(&self) -> (Vec<usize>, u16) {
        match *self {
            Self::Create { bundle, value, .. } | Self::AddAll { bundle, value, .. } => {
                (with_bundle!(any bundle, B => B::kinds()), value)
            }
            Self::Add { kind, value, .. } => (vec![kind], value),
            Self::AddDefault { kind, .. } => (vec![kind], 0),
            _ => (Vec::new(), 0),
        }
    }
}

/// An [`Error`] that a test can make, to compare.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    Dead(Handle),
    Foreign(Handle),
    Missing(Handle, &'static str),
    ObjectsFull(usize),
    PoolFull(&'static str, usize),
    Requires(&'static str, &'static str),
    RequiredBy(&'static str, &'static str),
    Unsupported(&'static str, &'static str),
    Cycle(Handle, Handle),
    Runaway(usize),
}

impl Refusal {
    /// Why a call was refused.
    ///
    /// # Panics
    /// If it wasn't.
    #[track_caller]
    pub fn of<T>(result: Result<T, impl Into<Error>>) -> Self {
        result.err().expect("the call should be refused").into().into()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Dead { handle, .. } => Self::Dead(handle),
            Error::Foreign { handle, .. } => Self::Foreign(handle),
            Error::Missing { handle, component, .. } => Self::Missing(handle, component),
            Error::ObjectsFull { capacity, .. } => Self::ObjectsFull(capacity),
            Error::PoolFull { component, capacity, .. } => Self::PoolFull(component, capacity),
            Error::Requires { component, required, .. } => Self::Requires(component, required),
            Error::RequiredBy { component, dependent, .. } => {
                Self::RequiredBy(component, dependent)
            }
            Error::Unsupported { component, needs, .. } => Self::Unsupported(component, needs),
            Error::Cycle { child, parent, .. } => Self::Cycle(child, parent),
            Error::Runaway { limit, .. } => Self::Runaway(limit),
            other => panic!("the model doesn't know this error: {other}"),
        }
    }
}
