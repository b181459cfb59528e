//! The choices of one session. Hooks make theirs here too, outside the state that is rolled back.

use std::cell::{Cell, RefCell};

use partwise::Handle;
use partwise_tests::panics::planned;

thread_local! {
    static ROLLS: RefCell<Vec<u8>> = RefCell::default();
    static HANDLES: RefCell<Vec<Handle>> = RefCell::default();
    static STAMP: Cell<u32> = Cell::default();
    static HAS_PANICKED: Cell<bool> = Cell::default();
}

pub fn load(rolls: &[u8]) {
    ROLLS.set(rolls.iter().rev().copied().collect());
    HANDLES.set(vec![Handle::DANGLING]);
    HAS_PANICKED.set(false);
}

pub fn is_spent() -> bool {
    ROLLS.with_borrow(Vec::is_empty)
}

/// A number below `sides`. Once the dice are spent it is 0, which always means "nothing".
pub fn roll(sides: usize) -> usize {
    usize::from(ROLLS.with_borrow_mut(Vec::pop).unwrap_or(0)) % sides
}

/// A number that was never given before, so that each write shows.
pub fn stamp() -> u32 {
    STAMP.replace(STAMP.get() + 1)
}

pub fn remember(handle: Handle) {
    HANDLES.with_borrow_mut(|handles| handles.push(handle));
}

/// One of the latest handles, dead or alive.
pub fn pick() -> Handle {
    let reach = [3, 12, 100][roll(3)];
    let back = roll(reach);
    HANDLES.with_borrow(|handles| handles[handles.len() - 1 - back % handles.len()])
}

pub fn maybe_panic() {
    if roll(128) == 77 {
        HAS_PANICKED.set(true);
        planned();
    }
}

/// Whether there was a panic since the last call.
pub fn take_panic() -> bool {
    HAS_PANICKED.take()
}
