//! How saves, templates and the inspector reach the serde impls of listed types.
//!
//! A visitor is generic over the type, so a format's code is as fast as a hand-written loop, and is
//! compiled only in a program that uses it. The registry picks the type, so a visitor that touches
//! memory checks it against the table.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Work on one listed type that is `Serialize`.
pub trait SerializeVisitor: Sized {
    /// What the work returns.
    type Output;

    /// Does the work.
    fn visit<T: Serialize + 'static>(self) -> Self::Output;

    /// Does it for a resource, where that is other work. A type then compiles only its own.
    fn visit_resource<T: Serialize + 'static>(self) -> Self::Output {
        self.visit::<T>()
    }
}

/// Work on one listed type that is `Deserialize`.
pub trait DeserializeVisitor: Sized {
    /// What the work returns.
    type Output;

    /// Does the work.
    fn visit<T: DeserializeOwned + 'static>(self) -> Self::Output;

    /// Does it for a resource, where that is other work.
    fn visit_resource<T: DeserializeOwned + 'static>(self) -> Self::Output {
        self.visit::<T>()
    }
}
