//! Which kind each pool is and where its arrays lie, worked out at compile time.
//!
//! A store's pools lie in two blocks of memory: a *zeroed* one for counts, bits and flags, where zero
//! means "empty", and a *plain* one for the rest. An array is an offset in one of them. A typed call has
//! a constant copy of its type's layout, so it reaches any array with no load but the block's start.

use super::{AnyTable, ComponentInfo, Factory, Pair, Threading};
use crate::kernel::Handle;

/// Slots to a page of a paged index, which makes a page one cache line.
pub(in crate::kernel) const PAGE: usize = 32;
/// The bytes that each pool has for its counts, at the start of the zeroed block.
pub(in crate::kernel) const HEADER: usize = 72;
const CACHE_LINE: usize = 64;

/// How a pool finds the value of a slot. The module `pool` has diagrams.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::kernel) enum PoolKind {
    Direct,
    /// Packed, with an index entry for each slot.
    Flat,
    /// Packed, with index entries only near the slots that have a value.
    Paged,
}

/// A range of bytes in one of the blocks.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::kernel) struct Array<const IS_ZEROED: bool> {
    pub(in crate::kernel) offset: usize,
    pub(in crate::kernel) size: usize,
}

type Zeroed = Array<true>;
type Plain = Array<false>;

impl<const IS_ZEROED: bool> Array<IS_ZEROED> {
    const NONE: Self = Self { offset: 0, size: 0 };

    /// Places an array behind the bytes that are `taken`. A size that overflows stays at `usize::MAX`.
    ///
    /// It uses operators only, as the compiler's interpreter takes far longer over a call.
    const fn place(taken: &mut usize, size: usize, align: usize) -> Self {
        // The gap keeps arrays whose sizes are powers of two out of each other's cache sets.
        let offset = (*taken as u128 + (CACHE_LINE + align - 1) as u128) & !(align as u128 - 1);
        let end = offset + size as u128;
        *taken = if end > usize::MAX as u128 { usize::MAX } else { end as usize };
        Self { offset: offset as usize, size }
    }
}

/// The arrays of one pool. Those that its kind doesn't use are empty.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PoolLayout {
    pub(in crate::kernel) kind: PoolKind,
    /// Whether the pool can be full while an object lacks a value.
    pub(in crate::kernel) can_fill: bool,
    /// How many positions it has: `objects` if it is direct, and else its capacity.
    pub(in crate::kernel) places: usize,
    pub(in crate::kernel) header: usize,
    /// A bit for each slot that has a value. A paged pool has a `u32` for each page instead.
    pub(in crate::kernel) present: Zeroed,
    pub(in crate::kernel) summary: Zeroed,
    /// It has one spare place behind the others.
    pub(in crate::kernel) values: Plain,
    /// The slot of each position.
    pub(in crate::kernel) owners: Plain,
    /// The position of each slot. In a paged pool, of each slot of each page.
    pub(in crate::kernel) index: Plain,
    /// In a paged pool, the page of each [`PAGE`] slots.
    pub(in crate::kernel) pages: Zeroed,
    pub(in crate::kernel) flags: Zeroed,
    pub(in crate::kernel) stopped: Zeroed,
    /// If the type is watched, a byte for each position, and one for each word of those.
    pub(in crate::kernel) marks: Zeroed,
    pub(in crate::kernel) marked_words: Zeroed,
}

impl PoolLayout {
    /// Stands in until [`lay_out`] has run. A store refuses it.
    pub(crate) const NONE: Self = Self {
        kind: PoolKind::Direct,
        can_fill: true,
        places: 0,
        header: 0,
        present: Array::NONE,
        summary: Array::NONE,
        values: Array::NONE,
        owners: Array::NONE,
        index: Array::NONE,
        pages: Array::NONE,
        flags: Array::NONE,
        stopped: Array::NONE,
        marks: Array::NONE,
        marked_words: Array::NONE,
    };

    #[cfg(any(partwise_asan, feature = "inspector"))]
    pub(in crate::kernel) fn arrays(&self) -> ([Plain; 3], [Zeroed; 7]) {
        let Self { present, summary, pages, flags, stopped, marks, marked_words, .. } = *self;
        (
            [self.values, self.owners, self.index],
            [present, summary, pages, flags, stopped, marks, marked_words],
        )
    }
}

impl ComponentInfo {
    /// Whether its pool can be full while an object lacks a value.
    #[inline(always)]
    pub(crate) const fn can_fill(&self) -> bool {
        self.layout.can_fill
    }

    #[inline(always)]
    pub(crate) const fn is_direct(&self) -> bool {
        matches!(self.layout.kind, PoolKind::Direct)
    }

    /// The bytes of its pool.
    #[cfg(feature = "inspector")]
    pub(crate) fn memory(&self) -> usize {
        let (plain, zeroed) = self.layout.arrays();
        plain.iter().map(|array| array.size).chain(zeroed.iter().map(|array| array.size)).sum()
    }

    /// How many positions its pool has among so many objects. It doesn't read `layout`, as the
    /// inspector asks about capacities that were never laid out.
    pub(super) const fn places(&self, objects: usize) -> usize {
        if let PoolKind::Direct = self.pool_kind(objects) { objects } else { self.capacity }
    }

    /// Whether its pool is direct among so many objects.
    pub(crate) const fn is_direct_among(&self, objects: usize) -> bool {
        !self.is_marked_packed && (self.is_grouped || 2 * self.capacity >= objects)
    }

    const fn pool_kind(&self, objects: usize) -> PoolKind {
        /// A flat index takes 4 bytes an object. This bounds it to 128 for each unit of capacity.
        const FLAT_OBJECTS_PER_VALUE: usize = 32;

        if self.is_direct_among(objects) {
            PoolKind::Direct
        } else if self.capacity < u16::MAX as usize
            && self.capacity * FLAT_OBJECTS_PER_VALUE < objects
        {
            PoolKind::Paged
        } else {
            PoolKind::Flat
        }
    }
}

/// The sizes of a store's blocks, as far as arrays have been placed in them.
pub(in crate::kernel) struct Extent {
    objects: usize,
    pub(in crate::kernel) zeroed: usize,
    pub(in crate::kernel) plain: usize,
    /// That of the plain block.
    pub(in crate::kernel) align: usize,
}

impl Extent {
    const fn new(objects: usize, pools: usize) -> Self {
        Self { objects, zeroed: pools * HEADER, plain: 0, align: CACHE_LINE }
    }

    #[allow(clippy::manual_div_ceil, reason = "as in `Array::place`")]
    const fn pool(&mut self, info: &ComponentInfo) -> PoolLayout {
        let (objects, capacity, kind) = (self.objects, info.capacity, info.pool_kind(self.objects));
        let places = if let PoolKind::Direct = kind { objects } else { capacity };
        let (slot_words, words, pages) = ((objects + 63) / 64, (places + 63) / 64, capacity + 1);
        let align = if info.value.align > CACHE_LINE { info.value.align } else { CACHE_LINE };
        if align > self.align {
            self.align = align;
        }
        let present = if let PoolKind::Paged = kind { 4 * pages } else { 8 * slot_words };
        let mut layout = PoolLayout {
            kind,
            can_fill: capacity < objects,
            places,
            header: info.id * HEADER,
            summary: Array::place(&mut self.zeroed, 8 * ((slot_words + 63) / 64), CACHE_LINE),
            present: Array::place(&mut self.zeroed, present, CACHE_LINE),
            values: Array::place(
                &mut self.plain,
                info.value.size.saturating_mul(places + 1),
                align,
            ),
            flags: Array::place(&mut self.zeroed, places, CACHE_LINE),
            stopped: Array::place(&mut self.zeroed, 8 * words, CACHE_LINE),
            ..PoolLayout::NONE
        };
        if let PoolKind::Flat | PoolKind::Paged = kind {
            layout.owners = Array::place(&mut self.plain, 4 * capacity, CACHE_LINE);
        }
        if let PoolKind::Flat = kind {
            layout.index = Array::place(&mut self.plain, 4 * objects, CACHE_LINE);
        } else if let PoolKind::Paged = kind {
            layout.pages = Array::place(&mut self.zeroed, 2 * slot_words * (64 / PAGE), CACHE_LINE);
            layout.index = Array::place(&mut self.plain, 2 * pages * PAGE, CACHE_LINE);
        }
        if info.is_watched {
            layout.marks = Array::place(&mut self.zeroed, 64 * words, CACHE_LINE);
            layout.marked_words =
                Array::place(&mut self.zeroed, 64 * ((words + 63) / 64), CACHE_LINE);
        }
        layout
    }
}

/// Gives each entry its layout.
pub(crate) const fn lay_out<R>(mut factories: &mut [Factory<R>], objects: usize) {
    let mut extent = Extent::new(objects, factories.len());
    while let [factory, rest @ ..] = factories {
        factory.info.layout = extent.pool(&factory.info);
        factories = rest;
    }
}

impl AnyTable<'_> {
    /// The blocks that its pools take.
    pub(in crate::kernel) const fn extent(&self) -> Extent {
        let mut infos = self.components;
        let mut extent = Extent::new(self.objects, infos.len());
        while let [info, rest @ ..] = infos {
            extent.pool(info);
            infos = rest;
        }
        extent
    }

    /// Whether its types are as `Send` and `Sync` as `Threads` says.
    pub(in crate::kernel) fn meets<Threads: Threading>(&self) -> bool {
        self.components.iter().all(|info| info.value.meets::<Threads>())
            && self.resources.iter().all(|resource| resource.value.meets::<Threads>())
            && self.cues.iter().all(|cue| cue.value.meets::<Threads>())
    }

    /// Whether the table is as [`lay_out`] makes it. `unsafe` code relies on this and on
    /// [`meets`](Self::meets), and on nothing else that a registry claims.
    pub(in crate::kernel) fn is_laid_out(&self) -> bool {
        let infos = self.components;
        let mut extent = Extent::new(self.objects, infos.len());
        let is_placed = |(id, info): (usize, &ComponentInfo)| {
            info.id == id
                && (1..=self.objects).contains(&info.capacity)
                && info.requires.iter().all(|&required| required < infos.len())
                && info.keys.is_none_or(|keys| keys.of == info.value.id)
                && info.layout == extent.pool(info)
        };
        let is_listed = |&Pair { subject, watcher }: &Pair| {
            (subject < infos.len() || subject == Pair::OBJECTS) && watcher < self.watchers.len()
        };
        (1..=Handle::MAX_OBJECTS).contains(&self.objects)
            && self.pairs.iter().all(is_listed)
            && infos.iter().enumerate().all(is_placed)
    }
}
