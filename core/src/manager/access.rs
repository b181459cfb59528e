//! The manager's share of the methods that `Context` has too.

use super::ObjectManager;
use crate::context::access_methods;
use crate::layout::Registry;
use crate::storage::Handle;

/// # Reaching components and resources
impl<R: Registry> ObjectManager<R> {
    access_methods!();
}
