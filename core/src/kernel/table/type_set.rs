//! A short name for the component types that an object is created with.

/// A hash of some types' names, in any order. Objects that are created with one `TypeSet` are placed
/// side by side. Two sets that hash alike only share their regions.
///
/// Saves hold it, so it must be the same on every platform.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct TypeSet(u16);

impl TypeSet {
    /// How many different ones there are.
    pub(in crate::kernel) const COUNT: usize = 4096;
    pub(crate) const EMPTY: Self = Self(0);

    /// The set of one type. It is the top of the name's FNV-1a hash, mixed once more.
    pub(crate) const fn named(name: &str) -> Self {
        let (mut bytes, mut hash) = (name.as_bytes(), 0x811c_9dc5_u64);
        while let [byte, rest @ ..] = bytes {
            (hash, bytes) = (((hash ^ *byte as u64) * 0x0100_0193) & 0xffff_ffff, rest);
        }
        Self((((hash ^ hash >> 16) * 0x9e37_79b1) >> 20) as u16)
    }

    /// The union with a set that has none of these types.
    #[inline]
    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    /// A number below [`COUNT`](Self::COUNT).
    #[inline(always)]
    pub(in crate::kernel) const fn number(self) -> usize {
        self.0 as usize % Self::COUNT
    }
}

impl FromIterator<Self> for TypeSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::EMPTY, Self::and)
    }
}
