//! Where each pool's arrays lie, worked out at compile time.
//!
//! A store has two blocks of memory: a *zeroed* one for indexes and flags, where zero means
//! "empty", and a *plain* one for the rest. An array is an offset in one of them. A typed call has
//! a constant copy of its type's format, so it reaches any array with no load but the block's start.

use super::ComponentInfo;

/// The most members of a group.
pub(in crate::kernel) const MAX_MEMBERS: usize = 12;
/// The most groups in a chain, whose smallest has two members.
pub(in crate::kernel) const MAX_DEPTH: usize = MAX_MEMBERS - 1;
/// Slots to a page of a paged index, which makes a page one cache line.
pub(in crate::kernel) const PAGE: usize = 32;
/// The bytes that each sparse set has for its counts.
pub(in crate::kernel) const HEADER: usize = 128;

/// A range of bytes in a block.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::kernel) struct Array {
    pub(in crate::kernel) offset: usize,
    pub(in crate::kernel) size: usize,
}

/// The arrays of a sparse set.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::kernel) struct SetFormat {
    /// The offset of its counts, which also tells sets apart.
    pub(in crate::kernel) header: usize,
    /// The index has a power of two of slots, so a lookup masks a handle instead of checking it.
    pub(in crate::kernel) slot_mask: usize,
    pub(in crate::kernel) is_paged: bool,
    pub(in crate::kernel) owners: Array,
    /// The flat index, or the directory of a paged one.
    pub(in crate::kernel) index: Array,
    pub(in crate::kernel) pages: Array,
    pub(in crate::kernel) counts: Array,
}

/// A *chain* is a run of groups, each of which contains the one before.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::kernel) struct ChainFormat {
    pub(in crate::kernel) set: SetFormat,
    /// The members of its largest group.
    pub(in crate::kernel) members: &'static [usize],
    /// One member of its smallest group, and so of all.
    pub(in crate::kernel) first: usize,
    /// How many groups it has.
    pub(in crate::kernel) depth: usize,
}

/// The arrays of one pool.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Format {
    pub(in crate::kernel) values: Array,
    /// The owners of the values that are outside the type's groups.
    pub(in crate::kernel) own: SetFormat,
    pub(in crate::kernel) chain: Option<ChainFormat>,
    /// The first group of the chain that has the type, counted from 0. Without a chain, 0.
    pub(in crate::kernel) level: usize,
    pub(in crate::kernel) flags: Array,
    pub(in crate::kernel) stopped_bits: Array,
    /// The marks of writes, if the type is watched.
    pub(in crate::kernel) written: Array,
    /// Whether the pool can be full while an object lacks a value.
    pub(in crate::kernel) can_fill: bool,
}

impl Format {
    /// Stands in until [`lay_out`](super::lay_out) has run. A store refuses it.
    pub(crate) const NONE: Self = {
        let none = Array { offset: 0, size: 0 };
        let own = SetFormat {
            header: 0,
            slot_mask: 0,
            is_paged: false,
            owners: none,
            index: none,
            pages: none,
            counts: none,
        };
        let (values, flags, stopped_bits, written) = (none, none, none, none);
        Self { values, own, chain: None, level: 0, flags, stopped_bits, written, can_fill: true }
    };

    /// The lengths of the two arrays in `written`: a byte for each value, and one for each 64 of
    /// those. Both are multiples of 64.
    #[inline(always)]
    pub(in crate::kernel) const fn written_lengths(capacity: usize) -> [usize; 2] {
        [capacity.next_multiple_of(64), capacity.div_ceil(64).next_multiple_of(64)]
    }
}

impl ComponentInfo {
    /// Whether its pool can be full while an object lacks a value.
    #[inline(always)]
    pub(crate) const fn can_fill(&self) -> bool {
        self.format.can_fill
    }

    /// The members of its chain, itself included, or nothing.
    #[inline(always)]
    pub(in crate::kernel) const fn members(&self) -> &'static [usize] {
        if let Some(chain) = &self.format.chain { chain.members } else { &[] }
    }

    pub(crate) const fn is_grouped(&self) -> bool {
        self.format.chain.is_some()
    }

    /// Whether the type is in one of the first `depth` groups of another's chain.
    pub(crate) const fn is_within(&self, other: &Self, depth: usize) -> bool {
        match (&self.format.chain, &other.format.chain) {
            (Some(own), Some(other)) => own.first == other.first && self.format.level < depth,
            _ => false,
        }
    }

    /// The pool's arrays in the plain block and in the zeroed one, and then its chain's, if it is
    /// the first there.
    #[cfg(any(partwise_asan, feature = "inspector"))]
    pub(in crate::kernel) fn arrays(&self) -> impl Iterator<Item = ([Array; 2], [Array; 6])> {
        let of = |set: SetFormat, pool: &Format| {
            let Format { flags, stopped_bits, written, .. } = *pool;
            let zeroed = [set.index, set.pages, set.counts, flags, stopped_bits, written];
            ([pool.values, set.owners], zeroed)
        };
        let chain = self.format.chain.filter(|chain| chain.first == self.id);
        [of(self.format.own, &self.format)]
            .into_iter()
            .chain(chain.map(|it| of(it.set, &Format::NONE)))
    }

    /// The bytes of those arrays.
    #[cfg(feature = "inspector")]
    pub(crate) fn memory(&self) -> usize {
        let arrays = self.arrays().flat_map(|(plain, zeroed)| plain.into_iter().chain(zeroed));
        arrays.map(|array| array.size).sum()
    }

    /// The members and the number of groups of the chain that has this type as its first, if any.
    #[cfg(feature = "serde")]
    pub(crate) fn chain_led(&self) -> Option<(&'static [usize], usize)> {
        let chain = self.format.chain.filter(|chain| chain.first == self.id)?;
        Some((chain.members, chain.depth))
    }
}
