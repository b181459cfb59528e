//! A set of components that is worked out at compile time.

/// A constant's size can't depend on a generic registry, so this has room for 65,536 ids. An id
/// beyond those stops the build.
const WORDS: usize = 1024;

/// A bit for each component's id.
pub struct IdSet([u64; WORDS]);

impl IdSet {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    pub(super) const fn insert(&mut self, id: usize) {
        self.0[id / 64] |= 1 << (id % 64);
    }

    pub(in crate::kernel) const fn contains(&self, id: usize) -> bool {
        self.0[id / 64] >> (id % 64) & 1 != 0
    }

    /// The lowest id that is in both sets.
    pub(super) const fn first_shared(&self, other: &Self) -> Option<usize> {
        let mut word = 0;
        while word < WORDS {
            let shared = self.0[word] & other.0[word];
            if shared != 0 {
                return Some(64 * word + shared.trailing_zeros() as usize);
            }
            word += 1;
        }
        None
    }
}

/// `slice::contains`, for constants.
pub(crate) const fn contains(mut ids: &[usize], wanted: usize) -> bool {
    while let [id, rest @ ..] = ids
        && *id != wanted
    {
        ids = rest;
    }
    !ids.is_empty()
}
