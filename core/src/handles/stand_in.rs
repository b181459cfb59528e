//! The handles that stand for paths in a template's values, until its objects exist.
//!
//! Like `DANGLING`, they have a slot that no manager has.

use alloc::vec::Vec;
use core::cell::{Cell, RefCell};

use crate::kernel::{Handle, guarded};

const MANAGER: u16 = Handle::MANAGER_IDS - 2;

std::thread_local! {
    static READ: RefCell<Option<Vec<usize>>> = const { RefCell::new(None) };
    static ALLOWS_PATHS: Cell<bool> = const { Cell::new(false) };
}

/// Says whether this thread is reading template files, for the error that a bad handle gives.
pub(crate) fn allow_paths(is_allowed: bool) {
    ALLOWS_PATHS.set(is_allowed);
}

pub(crate) fn allows_paths() -> bool {
    ALLOWS_PATHS.get()
}

pub(crate) fn handle(number: usize) -> Handle {
    Handle::from_parts(Handle::MAX_OBJECTS, number as u32 + 1, MANAGER).unwrap_or_default()
}

#[inline]
pub(crate) fn number(handle: Handle) -> Option<usize> {
    let is_one = handle.index() == Handle::MAX_OBJECTS && handle.manager() == MANAGER;
    is_one.then(|| handle.generation() as usize - 1)
}

/// Whether this is a stand-in's text, in a reading that only tells which of them are handles.
pub(crate) fn is_on_trial(text: &str) -> bool {
    READ.with_borrow(Option::is_some) && Handle::parse(text).and_then(number).is_some()
}

/// The numbers of the stand-ins that `work` deserializes as handles, sorted. Only the thread can tell, as
/// under `flatten` and in tagged enums serde reads from a copy of the data.
pub(crate) fn read_by(work: impl FnOnce()) -> Vec<usize> {
    let outer = READ.replace(Some(Vec::new()));
    guarded(&mut (), |()| work(), |()| READ.set(None));
    let mut numbers = READ.replace(outer).unwrap_or_default();
    numbers.sort_unstable();
    numbers
}

#[inline]
pub(crate) fn note_read(handle: Handle) {
    if let Some(number) = number(handle) {
        READ.with_borrow_mut(|read| read.iter_mut().for_each(|numbers| numbers.push(number)));
    }
}
