//! The manager's share of the methods that `Context` has too.

use super::ObjectManager;
use crate::api::{access_methods, tracking_methods};
use crate::kernel::Handle;
use crate::kernel::table::Registry;

/// # Reaching components and resources
impl<R: Registry> ObjectManager<R> {
    access_methods!();
}

/// # Watchers, links and indexes
impl<R: Registry> ObjectManager<R> {
    tracking_methods!();
}
