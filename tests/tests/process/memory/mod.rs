//! How a manager's memory comes from Linux.

mod pages;
mod resident;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Keeps the tests apart, as some read figures of the whole process.
fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}
