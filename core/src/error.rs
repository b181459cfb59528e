//! Why a change was refused.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::fmt;

use crate::kernel::{Handle, OutOfMemory};

/// Why a change was refused. A call that returns one has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The object was destroyed, or never existed.
    #[non_exhaustive]
    Dead {
        /// The handle that was given.
        handle: Handle,
    },
    /// The handle belongs to another manager.
    #[non_exhaustive]
    Foreign {
        /// The handle that was given.
        handle: Handle,
    },
    /// The object has no component of this type.
    #[non_exhaustive]
    Missing {
        /// The object.
        handle: Handle,
        /// The component's name.
        component: &'static str,
    },
    /// The manager has no room for more objects.
    #[non_exhaustive]
    ObjectsFull {
        /// The registry's `objects`.
        capacity: usize,
    },
    /// The component's pool has no room for more values.
    #[non_exhaustive]
    PoolFull {
        /// The component's name.
        component: &'static str,
        /// The pool's capacity.
        capacity: usize,
    },
    /// The component can't be added, as the object lacks one that it requires.
    #[non_exhaustive]
    Requires {
        /// The component that was to be added.
        component: &'static str,
        /// The one that is lacking.
        required: &'static str,
    },
    /// The component can't be added, as it and another component of the object exclude each other.
    #[non_exhaustive]
    Excludes {
        /// The component that was to be added.
        component: &'static str,
        /// The one that it excludes, or that excludes it.
        excluded: &'static str,
    },
    /// The system refused the memory for a manager.
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the block that was refused.
        bytes: usize,
    },
    /// The component can't be removed, as another on the object requires it.
    #[non_exhaustive]
    RequiredBy {
        /// The component that was to be removed.
        component: &'static str,
        /// The one that requires it.
        dependent: &'static str,
    },
    /// The component's type lacks a trait that the call needs.
    #[non_exhaustive]
    Unsupported {
        /// The component's name.
        component: &'static str,
        /// The trait's name.
        needs: &'static str,
    },
    /// The object would become its own ancestor.
    #[non_exhaustive]
    Cycle {
        /// The object that was to be moved.
        child: Handle,
        /// The parent that was asked for: the object itself or one of its descendants.
        parent: Handle,
    },
    /// Hooks and cues kept causing one another, and the chain was cut off: it got too deep, or left
    /// too many commands waiting.
    #[non_exhaustive]
    Runaway {
        /// The depth of causes that the chain was allowed to reach.
        limit: usize,
    },
    /// No order of a schedule's systems meets its constraints: they form a cycle, or the phases
    /// contradict one.
    #[non_exhaustive]
    Order {
        /// The constraints at fault, with the names of their systems and sets.
        message: Box<str>,
    },
    /// A schedule's system returned an error of another type than this one.
    #[non_exhaustive]
    System {
        /// The system's name.
        system: &'static str,
        /// Its error, as it prints.
        message: Box<str>,
    },
    /// A component can't be copied or moved, as it holds a handle in a place where partwise [can't
    /// update it](trait@crate::MapHandles).
    #[non_exhaustive]
    Unreached {
        /// The component's name.
        component: &'static str,
        /// Its field that holds the handle, or nothing if serde gives that no name.
        field: &'static str,
    },
    /// The [`HandleMap`](crate::HandleMap) was already used for a different source manager with the
    /// same id. Use one map for each source.
    #[non_exhaustive]
    OtherOrigin {
        /// The id that the two share.
        id: u16,
    },
    /// A delta was asked for a client that isn't connected to this replicator.
    #[cfg(feature = "serde")]
    Disconnected,
    /// A delta was asked for, but its client has connected or the objects have changed since the
    /// replicator's last tick.
    #[cfg(feature = "serde")]
    Unticked,
    /// Mistakes in data, such as an unknown template. `?` converts
    /// [`DataErrors`](crate::DataErrors) into this, so that a system can spawn by name.
    #[cfg(feature = "templates")]
    #[non_exhaustive]
    Data {
        /// The mistakes, as they print.
        message: Box<str>,
    },
}

impl From<OutOfMemory> for Error {
    fn from(OutOfMemory { bytes }: OutOfMemory) -> Self {
        Self::OutOfMemory { bytes }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dead { handle } => {
                write!(f, "object {handle} is dead: it was destroyed, or never existed")
            }
            Self::Foreign { handle } => {
                write!(
                    f,
                    "handle {handle} belongs to another manager, whose id is {}",
                    handle.manager()
                )
            }
            Self::Missing { handle, component } => {
                write!(f, "object {handle} has no `{component}`")
            }
            Self::ObjectsFull { capacity } => write!(
                f,
                "the manager is full: it holds at most {capacity} objects; \
                 raise `objects` in the registry"
            ),
            Self::PoolFull { component, capacity } => write!(
                f,
                "the pool of `{component}` is full: it holds at most {capacity}; \
                 raise its capacity in the registry"
            ),
            Self::Requires { component, required } => write!(
                f,
                "`{component}` requires `{required}`; add that first, or in the same bundle"
            ),
            Self::Excludes { component, excluded } => write!(
                f,
                "`{component}` and `{excluded}` exclude each other, and the object would have both"
            ),
            Self::OutOfMemory { bytes } if *bytes > isize::MAX as usize / 2 => {
                f.write_str("the registry needs more memory than this target can address")
            }
            Self::OutOfMemory { bytes } => write!(
                f,
                "the system refused {bytes} bytes of memory for a manager; \
                 lower `objects` or some capacities in the registry"
            ),
            Self::RequiredBy { component, dependent } => write!(
                f,
                "`{component}` is required by `{dependent}` on the same object; remove that first"
            ),
            Self::Unsupported { component, needs } => {
                write!(f, "`{component}` doesn't implement `{needs}`, which this call needs")
            }
            Self::Cycle { child, parent } => write!(
                f,
                "making {parent} the parent of {child} would form a cycle: \
                 {child} would be its own ancestor"
            ),
            Self::Runaway { limit } => write!(
                f,
                "a runaway chain of hooks and cues was cut off at a depth of {limit}; \
                 look for ones that cause each other"
            ),
            Self::Order { message } => f.write_str(message),
            Self::System { system, message } => {
                write!(f, "the system `{system}` failed: {message}")
            }
            Self::OtherOrigin { id } => write!(
                f,
                "the map knows the objects of another manager whose id is also {id}, such as one \
                 from another run of the program; keep a `HandleMap` for each source"
            ),
            #[cfg(feature = "serde")]
            Self::Disconnected => f.write_str("the client is not connected to this replicator"),
            #[cfg(feature = "serde")]
            Self::Unticked => f.write_str(
                "the client has connected or the objects have changed since the replicator's last \
                 tick; call `tick` right before `delta`",
            ),
            Self::Unreached { component, field } => write!(
                f,
                "`{component}{}{field}` holds a handle that can't be mapped; put \
                 `#[derive(MapHandles)]` on each type between the component and the handle, and on \
                 the component if it is generic; take it out of any `Rc`, `Arc` or cell; or mark the \
                 field `#[map_handles(skip)]` to leave it as it is",
                if field.is_empty() { "" } else { "." }
            ),
            #[cfg(feature = "templates")]
            Self::Data { message } => f.write_str(message),
        }
    }
}

impl core::error::Error for Error {}

type Handler = dyn Fn(&Error) + Send + Sync;

/// Receives the errors that no caller can.
#[derive(Clone)]
pub(crate) struct ErrorHandler(Option<Arc<Handler>>);

impl ErrorHandler {
    /// It panics.
    pub(crate) const NONE: Self = Self(None);

    pub(crate) fn new(handler: impl Fn(&Error) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(handler)))
    }

    #[cold]
    pub(crate) fn report(&self, what: fmt::Arguments<'_>, error: &Error) {
        match (&self.0, error) {
            (Some(handler), _) => handler(error),
            (None, Error::System { .. }) => panic!("{error}"),
            (None, _) => panic!("{what} failed: {error}"),
        }
    }
}

/// A refused change, with the value that it was to store.
///
/// `?` converts it into [`Error`], which drops the value.
#[derive(Clone, PartialEq, Eq)]
pub struct Rejected<V> {
    /// Why the change was refused.
    pub error: Error,
    /// The value, untouched.
    pub value: V,
}

impl<V> fmt::Debug for Rejected<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rejected").field("error", &self.error).finish_non_exhaustive()
    }
}

impl<V> fmt::Display for Rejected<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl<V> core::error::Error for Rejected<V> {}

impl<V> From<Rejected<V>> for Error {
    fn from(rejected: Rejected<V>) -> Self {
        rejected.error
    }
}
