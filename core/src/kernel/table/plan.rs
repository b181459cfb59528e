//! Giving each pool its [`Format`], and checking that a table has just those.

use super::format::{Array, ChainFormat, Format, HEADER, MAX_MEMBERS, PAGE, SetFormat};
use super::{AnyTable, ComponentInfo, Factory, Pair, Threading};
use crate::kernel::Handle;

const CACHE_LINE: usize = 64;

/// The sizes of a store's blocks. While arrays are being placed, how much of each is taken.
#[derive(Clone, Copy)]
pub(in crate::kernel) struct Extent {
    /// The headers are at the start of the plain block.
    pub(in crate::kernel) headers: usize,
    pub(in crate::kernel) plain: usize,
    pub(in crate::kernel) align: usize,
    pub(in crate::kernel) zeroed: usize,
}

/// Places arrays one after another. A size that overflows stays at `usize::MAX`.
struct Planner {
    objects: usize,
    next_header: usize,
    taken: Extent,
}

impl Planner {
    /// A flat index takes 8 bytes an object. This bounds it to 256 bytes for each unit of capacity.
    const FLAT_OBJECTS_PER_VALUE: usize = 32;

    const fn new(objects: usize, pools: usize, groups: usize) -> Self {
        let headers = (pools + groups) * HEADER;
        let taken = Extent { headers, plain: headers, align: CACHE_LINE, zeroed: 0 };
        Self { objects, next_header: 0, taken }
    }

    /// Operators only, where they can't overflow: the interpreter takes far longer over a call.
    const fn place(taken: &mut usize, size: usize, align: usize) -> Array {
        if size == 0 && align <= CACHE_LINE {
            return Array { offset: 0, size };
        }
        // The gap keeps arrays whose sizes are powers of two out of each other's cache sets.
        let offset = (*taken as u128 + (CACHE_LINE + align - 1) as u128) & !(align as u128 - 1);
        let end = offset + size as u128;
        *taken = if end > usize::MAX as u128 { usize::MAX } else { end as usize };
        Array { offset: offset as usize, size }
    }

    const fn set(&mut self, capacity: usize) -> SetFormat {
        let slots = self.objects.next_power_of_two();
        // A paged index counts in 16 bits.
        let is_paged =
            capacity < u16::MAX as usize && capacity * Self::FLAT_OBJECTS_PER_VALUE < self.objects;
        let (index, pages) =
            if is_paged { (slots / PAGE * 2, capacity + 1) } else { (slots * 8, 0) };
        self.next_header += HEADER;
        SetFormat {
            header: self.next_header - HEADER,
            slot_mask: slots - 1,
            is_paged,
            owners: Self::place(&mut self.taken.plain, capacity * 8, CACHE_LINE),
            index: Self::place(&mut self.taken.zeroed, index, CACHE_LINE),
            pages: Self::place(&mut self.taken.zeroed, pages * PAGE * 2, CACHE_LINE),
            counts: Self::place(&mut self.taken.zeroed, pages * 2, CACHE_LINE),
        }
    }

    /// The format of a pool, but for its chain.
    const fn pool(
        &mut self,
        ComponentInfo { value, capacity, is_watched, .. }: &ComponentInfo,
    ) -> Format {
        let align = if value.align > CACHE_LINE { value.align } else { CACHE_LINE };
        if align > self.taken.align {
            self.taken.align = align;
        }
        // One place more, so that a full pool too can stage a value behind its end.
        let size = value.size.saturating_mul(*capacity + 1);
        Format {
            values: Self::place(&mut self.taken.plain, size, align),
            own: self.set(*capacity),
            chain: None,
            level: 0,
            flags: Self::place(&mut self.taken.zeroed, *capacity, CACHE_LINE),
            stopped_bits: Self::place(&mut self.taken.zeroed, (*capacity / 64 + 1) * 8, CACHE_LINE),
            written: if *is_watched {
                let [values, words] = Format::written_lengths(*capacity);
                Self::place(&mut self.taken.zeroed, values + words, CACHE_LINE)
            } else {
                Array { offset: 0, size: 0 }
            },
            can_fill: *capacity < self.objects,
        }
    }

    /// The chain that ends in the group at this position, if one does.
    const fn chain(
        &mut self,
        infos: &[ComponentInfo],
        groups: &[&'static [usize]],
        position: usize,
    ) -> Option<ChainFormat> {
        let members = groups[position];
        let (mut smallest, mut at) = (members, 0);
        while at < groups.len() {
            let group = groups[at];
            if overlap(group, members) != 0 {
                if group.len() > members.len() || (group.len() == members.len() && at < position) {
                    return None;
                } else if group.len() < smallest.len() {
                    smallest = group;
                }
            }
            at += 1;
        }
        let first = smallest[0];
        let set = self.set(infos[first].capacity);
        Some(ChainFormat {
            set,
            members,
            first,
            depth: group_sizes(groups, first).count_ones() as usize,
        })
    }
}

/// A bit for the size of each group that has this member.
const fn group_sizes(mut groups: &[&[usize]], member: usize) -> u32 {
    let mut sizes = 0;
    while let [group, rest @ ..] = groups {
        sizes |= (overlap(group, &[member]) as u32) << group.len();
        groups = rest;
    }
    sizes
}

/// A member is in every group of its chain from some level on.
const fn level(chain: &ChainFormat, groups: &[&[usize]], member: usize) -> usize {
    chain.depth - group_sizes(groups, member).count_ones() as usize
}

/// How many pairs of equal members two groups have.
pub(crate) const fn overlap(mut left: &[usize], right: &[usize]) -> usize {
    let mut count = 0;
    while let [member, rest @ ..] = left {
        let mut others = right;
        while let [other, more @ ..] = others {
            (count, others) = (count + (*member == *other) as usize, more);
        }
        left = rest;
    }
    count
}

/// Whether two groups have nothing in common, or one contains the other.
pub(crate) const fn are_nested(left: &[usize], right: &[usize]) -> bool {
    let shared = overlap(left, right);
    shared == 0 || shared >= left.len() || shared >= right.len()
}

/// Whether a group contains two that have nothing in common. They couldn't both be a prefix of it.
pub(crate) const fn is_forked(group: &[usize], all: &[&[usize]]) -> bool {
    let (mut smallest, mut others) = (group, all);
    while let [other, rest @ ..] = others {
        if other.len() < smallest.len() && overlap(other, group) == other.len() {
            smallest = other;
        }
        others = rest;
    }
    others = all;
    while let [other, rest @ ..] = others
        && smallest.len() < group.len()
    {
        if overlap(other, group) == other.len() && overlap(other, smallest) == 0 {
            return true;
        }
        others = rest;
    }
    false
}

/// Whether the groups are sets of listed types that form chains.
const fn form_chains(all: &[&[usize]], types: usize) -> bool {
    let mut groups = all;
    while let [group, rest @ ..] = groups {
        let (mut members, mut others) = (*group, rest);
        while let [member, more @ ..] = members
            && *member < types
        {
            members = more;
        }
        while let [other, more @ ..] = others
            && are_nested(group, other)
        {
            others = more;
        }
        let is_set = overlap(group, group) == group.len() && members.is_empty();
        let is_nested = others.is_empty() && !is_forked(group, all);
        if !is_set || !is_nested || group.len() < 2 || group.len() > MAX_MEMBERS {
            return false;
        }
        groups = rest;
    }
    true
}

/// Gives each entry its format. Groups with a mistake, which has an error of its own, are left out.
pub(crate) const fn lay_out<R>(
    factories: &mut [Factory<R>],
    objects: usize,
    groups: &[&'static [usize]],
) {
    let mut planner = Planner::new(objects, factories.len(), groups.len());
    let mut rest = &mut *factories;
    while let [factory, more @ ..] = rest {
        factory.info.format = planner.pool(&factory.info);
        rest = more;
    }
    let mut position = if form_chains(groups, factories.len()) { 0 } else { groups.len() };
    while position < groups.len() {
        if let Some(chain) = planner.chain(Factory::infos(factories), groups, position) {
            let mut members = chain.members;
            while let [member, more @ ..] = members {
                let format = &mut factories[*member].info.format;
                (format.chain, format.level) = (Some(chain), level(&chain, groups, *member));
                members = more;
            }
        }
        position += 1;
    }
}

impl AnyTable<'_> {
    /// The sizes of the blocks, if the table is consistent.
    pub(in crate::kernel) const fn extent(&self) -> Extent {
        let (mut infos, groups) = (self.components, self.groups);
        let mut planner = Planner::new(self.objects, infos.len(), groups.len());
        while let [info, rest @ ..] = infos {
            planner.pool(info);
            infos = rest;
        }
        let mut position =
            if form_chains(groups, self.components.len()) { 0 } else { groups.len() };
        while position < groups.len() {
            planner.chain(self.components, groups, position);
            position += 1;
        }
        planner.taken
    }

    /// Whether its types are as `Send` and `Sync` as `Threads` says.
    pub(in crate::kernel) fn meets<Threads: Threading>(&self) -> bool {
        self.components.iter().all(|info| info.value.meets::<Threads>())
            && self.resources.iter().all(|resource| resource.value.meets::<Threads>())
            && self.cues.iter().all(|cue| cue.value.meets::<Threads>())
    }

    /// Whether the table is as [`lay_out`] makes it. `unsafe` code relies on this and on
    /// [`meets`](Self::meets), and on nothing else that a registry claims.
    pub(in crate::kernel) fn has_its_formats(&self) -> bool {
        let (infos, groups) = (self.components, self.groups);
        let mut planner = Planner::new(self.objects, infos.len(), groups.len());
        let is_placed = |(id, info): (usize, &ComponentInfo)| {
            let Format { chain, level, .. } = info.format;
            info.id == id
                && (1..=self.objects).contains(&info.capacity)
                && info.requires.iter().all(|&required| required < infos.len())
                && info.keys.is_none_or(|keys| keys.of == info.value.id)
                && info.format == Format { chain, level, ..planner.pool(info) }
                && level < chain.map_or(1, |chain| chain.depth)
        };
        let is_listed = |&Pair { subject, watcher }: &Pair| {
            (subject < infos.len() || subject == Pair::OBJECTS) && watcher < self.watchers.len()
        };
        if self.objects > Handle::MAX_OBJECTS
            || !form_chains(groups, infos.len())
            || !self.pairs.iter().all(is_listed)
            || !infos.iter().enumerate().all(is_placed)
        {
            return false;
        }
        let mut grouped = 0;
        let is_shared = |chain: ChainFormat| {
            grouped += chain.members.len();
            chain.members.iter().all(|&member| {
                let format = &infos[member].format;
                format.chain == Some(chain) && format.level == level(&chain, groups, member)
            })
        };
        (0..groups.len()).filter_map(|at| planner.chain(infos, groups, at)).all(is_shared)
            && grouped == infos.iter().filter(|info| info.format.chain.is_some()).count()
    }
}
