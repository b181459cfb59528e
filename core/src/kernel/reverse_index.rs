//! The objects that have one link or indexed type, in a list for each key.
//!
//! Lists are circular and doubly linked, so an object joins or leaves one in constant time however
//! long it is. A link's bucket is its target's slot. An indexed value's follows from its hash, and
//! the lists that share a bucket are chained through their first members.

use core::fmt;
use core::iter::FusedIterator;

use super::memory::Zeroable;
use super::table::{AnyTable, ComponentInfo, KeyRole, Table};
use super::{Handle, Zeroed};
use crate::kernel::OutOfMemory;

/// A slot plus one, or zero.
type Pointer = u32;

/// One object's place. It is in no list while `next` is zero.
#[derive(Clone, Copy)]
struct Node {
    owner: Option<Handle>,
    next: Pointer,
    previous: Pointer,
    key: u32,
    /// In a list's first member, the first of the bucket's next list.
    chain: Pointer,
    /// It rises along each list.
    rank: u64,
}

// SAFETY: integers, and an `Option` of a transparent `NonZeroU64`.
unsafe impl Zeroable for Node {}

pub(crate) struct ReverseIndex {
    pub(crate) id: usize,
    pub(crate) role: KeyRole,
    /// By pointer, so the first is not used.
    nodes: Zeroed<Node>,
    /// A power of two of them.
    buckets: Zeroed<Pointer>,
    /// The objects whose key is not known yet. Finding it runs the user's code.
    unindexed: Pointer,
    /// The links whose target is gone.
    broken: Pointer,
    next_rank: u64,
}

/// The objects that [`linked_to`](crate::ObjectManager::linked_to) or
/// [`with_value`](crate::ObjectManager::with_value) finds.
#[derive(Clone)]
#[must_use = "an iterator does nothing until it is used"]
pub struct Found<'a> {
    reverse_index: &'a ReverseIndex,
    first: Pointer,
    next: Pointer,
}

impl Iterator for Found<'_> {
    type Item = Handle;

    #[inline]
    fn next(&mut self) -> Option<Handle> {
        let node = (self.next != 0).then(|| self.reverse_index.node(self.next))?;
        self.next = if node.next == self.first { 0 } else { node.next };
        node.owner
    }
}

impl FusedIterator for Found<'_> {}

impl fmt::Debug for Found<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

#[inline(always)]
fn pointer(owner: Handle) -> Pointer {
    owner.index() as Pointer + 1
}

impl ReverseIndex {
    const fn buckets(table: &AnyTable, info: &ComponentInfo) -> usize {
        if info.is_link() { table.objects } else { 2 * info.capacity }.next_power_of_two()
    }

    pub(super) const fn memory(table: &AnyTable, info: &ComponentInfo) -> usize {
        size_of::<Self>()
            + Zeroed::<Node>::memory(table.objects + 1)
            + Zeroed::<Pointer>::memory(Self::buckets(table, info))
    }

    /// `None` for a type that is neither a link nor indexed.
    pub(super) fn new(table: &Table, info: &ComponentInfo) -> Result<Option<Self>, OutOfMemory> {
        let Some(keys) = info.keys else { return Ok(None) };
        Ok(Some(Self {
            id: info.id,
            role: keys.role,
            nodes: Zeroed::new(table.objects + 1)?,
            buckets: Zeroed::new(Self::buckets(table, info))?,
            unindexed: 0,
            broken: 0,
            next_rank: 0,
        }))
    }

    pub(super) fn prefault(&mut self) {
        self.nodes.prefault();
        self.buckets.prefault();
    }

    #[inline(always)]
    fn node(&self, at: Pointer) -> &Node {
        &self.nodes[at as usize]
    }

    #[inline(always)]
    fn node_mut(&mut self, at: Pointer) -> &mut Node {
        &mut self.nodes[at as usize]
    }

    #[inline(always)]
    fn bucket(&self, key: u32) -> usize {
        key as usize & (self.buckets.len() - 1)
    }

    /// Orders the members of one list. A slot keeps it after its object has left.
    #[inline]
    pub(crate) fn rank(&self, slot: usize) -> u64 {
        self.nodes[slot + 1].rank
    }

    /// The oldest object that waits to be indexed.
    #[inline(always)]
    pub(crate) fn first_unindexed(&self) -> Option<Handle> {
        self.node(self.unindexed).owner
    }

    /// The oldest link whose target is gone.
    #[inline(always)]
    pub(crate) fn first_broken(&self) -> Option<Handle> {
        self.node(self.broken).owner
    }

    #[inline(always)]
    pub(crate) fn links_are_clean(&self) -> bool {
        self.unindexed | self.broken == 0
    }

    /// The first member of the list with this key that passes the test.
    #[inline(always)]
    pub(super) fn find(&self, key: u32, test: impl Fn(Handle) -> bool) -> Option<Handle> {
        let mut at = self.buckets[self.bucket(key)];
        while at != 0 {
            let node = self.node(at);
            if node.key == key && node.owner.is_some_and(&test) {
                return node.owner;
            }
            at = node.chain;
        }
        None
    }

    /// The members of the list that starts with `first`.
    #[inline(always)]
    pub(crate) fn list(&self, first: Option<Handle>) -> Found<'_> {
        let first = first.map_or(0, pointer);
        Found { reverse_index: self, first, next: first }
    }

    /// Whether an object is the first of a list with a key.
    #[cfg(feature = "serde")]
    pub(crate) fn leads(&self, owner: Handle) -> bool {
        self.find(self.node(pointer(owner)).key, |first| first == owner).is_some()
    }

    /// Another member of an object's list, if it is indexed under this key.
    #[inline(always)]
    pub(super) fn neighbour(&self, owner: Handle, key: u32) -> Option<Handle> {
        let node = self.node(pointer(owner));
        if node.key == key && node.next != pointer(owner) {
            self.node(node.next).owner
        } else {
            None
        }
    }

    /// Puts one list behind another, and gives the first of both. Either may be empty.
    #[inline(always)]
    fn join(&mut self, front: Pointer, back: Pointer) -> Pointer {
        if front == 0 || back == 0 {
            return front | back;
        }
        let (middle, last) = (self.node(front).previous, self.node(back).previous);
        (self.node_mut(middle).next, self.node_mut(back).previous) = (back, middle);
        (self.node_mut(last).next, self.node_mut(front).previous) = (front, last);
        front
    }

    /// Makes a list of one object that is in none.
    #[inline(always)]
    fn start(&mut self, owner: Handle, key: u32, chain: Pointer) -> Pointer {
        let at = pointer(owner);
        let rank = self.next_rank;
        self.next_rank += 1;
        *self.node_mut(at) = Node { owner: Some(owner), next: at, previous: at, key, chain, rank };
        at
    }

    /// Puts an object that is in no list behind those that wait to be indexed.
    #[inline]
    pub(super) fn defer(&mut self, owner: Handle) {
        let at = self.start(owner, 0, 0);
        self.unindexed = self.join(self.unindexed, at);
    }

    /// Puts it behind the broken links.
    pub(super) fn add_broken(&mut self, owner: Handle) {
        let at = self.start(owner, 0, 0);
        self.broken = self.join(self.broken, at);
    }

    /// Puts it at the end of the list that starts with `first`, or in a new one.
    #[inline(always)]
    pub(super) fn add(&mut self, owner: Handle, key: u32, first: Option<Handle>) {
        if let Some(first) = first {
            let at = self.start(owner, key, 0);
            self.join(pointer(first), at);
        } else {
            let bucket = self.bucket(key);
            self.buckets[bucket] = self.start(owner, key, self.buckets[bucket]);
        }
    }

    /// Takes an object out of its list, if it is in one.
    #[inline(always)]
    pub(super) fn remove(&mut self, owner: Handle) {
        let at = pointer(owner);
        let Node { next, previous, key, chain, .. } = *self.node(at);
        if next == 0 {
            return;
        }
        (self.node_mut(previous).next, self.node_mut(next).previous) = (next, previous);
        self.node_mut(at).next = 0;
        let successor = if next == at { 0 } else { next };
        if self.unindexed == at {
            self.unindexed = successor;
        } else if self.broken == at {
            self.broken = successor;
        } else {
            let bucket = self.bucket(key);
            let (mut before, mut first) = (0, self.buckets[bucket]);
            while first != at {
                if first == 0 {
                    return;
                }
                (before, first) = (first, self.node(first).chain);
            }
            self.node_mut(next).chain = chain;
            let follower = if successor == 0 { chain } else { successor };
            match before {
                0 => self.buckets[bucket] = follower,
                before => self.node_mut(before).chain = follower,
            }
        }
    }

    /// Counts the links to a slot as broken, in constant time.
    #[inline]
    pub(super) fn break_links(&mut self, slot: usize) {
        if self.role != KeyRole::Index && self.buckets[slot] != 0 {
            let first = core::mem::take(&mut self.buckets[slot]);
            self.broken = self.join(self.broken, first);
        }
    }

    /// Forgets the `old` objects, and takes on the `new` ones of another store's reverse index.
    pub(super) fn copy(
        &mut self,
        old: impl Iterator<Item = Handle>,
        source: &Self,
        new: impl Iterator<Item = Handle>,
    ) {
        for at in old.map(pointer) {
            let bucket = self.bucket(self.node(at).key);
            (self.buckets[bucket], self.node_mut(at).next) = (0, 0);
        }
        for at in new.map(pointer) {
            let bucket = self.bucket(source.node(at).key);
            (self.buckets[bucket], *self.node_mut(at)) = (source.buckets[bucket], *source.node(at));
        }
        (self.unindexed, self.broken) = (source.unindexed, source.broken);
        self.next_rank = source.next_rank;
    }
}
