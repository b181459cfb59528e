//! Values that report when they are made and dropped, and that can be told to panic.
//!
//! Each thread has a ledger of its own, so tests don't disturb each other.

use std::cell::RefCell;

use crate::panics::planned;

#[derive(Default)]
struct Ledger {
    /// By serial number.
    alive: Vec<bool>,
    tokens: usize,
    specks: usize,
    dropped_twice: bool,
    /// How many more drops and clones succeed before one panics.
    fuse: Option<usize>,
}

thread_local!(static LEDGER: RefCell<Ledger> = RefCell::default());

/// Forgets everything. No counted value may exist.
pub fn reset() {
    LEDGER.take();
}

/// How many [`Token`]s and [`Speck`]s exist.
///
/// # Panics
/// If one was ever dropped twice.
#[track_caller]
pub fn alive() -> usize {
    let (count, twice) = LEDGER.with_borrow(|it| (it.tokens + it.specks, it.dropped_twice));
    assert!(!twice, "a value was dropped twice");
    count
}

/// Runs `work`, in which the drop or clone that follows `successes` others ends in a planned panic.
/// `None` if it came to that.
pub fn with_fuse<T>(successes: Option<usize>, work: impl FnOnce() -> T) -> Option<T> {
    LEDGER.with_borrow_mut(|ledger| ledger.fuse = successes);
    let result = crate::panics::survive(work);
    LEDGER.with_borrow_mut(|ledger| ledger.fuse = None);
    result
}

fn burn_fuse() {
    let before = LEDGER.with_borrow_mut(|ledger| {
        let after = ledger.fuse.and_then(|left| left.checked_sub(1));
        std::mem::replace(&mut ledger.fuse, after)
    });
    if before == Some(0) && !std::thread::panicking() {
        planned();
    }
}

/// A counted value with an identity. It needs no alignment, so it fits in types of any size.
#[derive(Debug)]
pub struct Token([u8; 4]);

impl Token {
    /// A number that no other token has had, clones included.
    pub fn serial(&self) -> usize {
        u32::from_le_bytes(self.0) as usize
    }

    /// False if this is a stray copy of a token that was dropped.
    pub fn is_alive(&self) -> bool {
        LEDGER.with_borrow(|ledger| ledger.alive.get(self.serial()) == Some(&true))
    }
}

impl Default for Token {
    fn default() -> Self {
        LEDGER.with_borrow_mut(|ledger| {
            ledger.alive.push(true);
            ledger.tokens += 1;
            Self((ledger.alive.len() as u32 - 1).to_le_bytes())
        })
    }
}

impl Clone for Token {
    fn clone(&self) -> Self {
        burn_fuse();
        Self::default()
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        LEDGER.with_borrow_mut(|ledger| match ledger.alive.get_mut(self.serial()) {
            Some(alive @ true) => (*alive, ledger.tokens) = (false, ledger.tokens - 1),
            _ => ledger.dropped_twice = true,
        });
        burn_fuse();
    }
}

/// A counted value of no size.
#[derive(Debug)]
pub struct Speck(());

impl Default for Speck {
    fn default() -> Self {
        LEDGER.with_borrow_mut(|ledger| ledger.specks += 1);
        Self(())
    }
}

impl Clone for Speck {
    fn clone(&self) -> Self {
        burn_fuse();
        Self::default()
    }
}

impl Drop for Speck {
    fn drop(&mut self) {
        LEDGER.with_borrow_mut(|ledger| match ledger.specks.checked_sub(1) {
            Some(left) => ledger.specks = left,
            None => ledger.dropped_twice = true,
        });
        burn_fuse();
    }
}
