//! A list for each slot, all in one slab.

use alloc::vec::Vec;
use core::mem;

use crate::error::Error;
use crate::kernel::Zeroed;

/// A node's position in the slab plus one. Zero ends a list.
type Pointer = u32;

struct Node<T> {
    /// `None` in a free node, and in one whose item was taken out of turn.
    item: Option<T>,
    next: Pointer,
}

/// Its memory is reused, so it stops allocating once it has seen its most items.
pub(super) struct Lists<T> {
    heads: Zeroed<Pointer>,
    nodes: Vec<Node<T>>,
    first_free: Pointer,
    len: usize,
}

impl<T> Lists<T> {
    pub(super) const fn memory(slots: usize) -> usize {
        Zeroed::<Pointer>::memory(slots)
    }

    pub(super) fn new(slots: usize) -> Result<Self, Error> {
        Ok(Self { heads: Zeroed::new(slots)?, nodes: Vec::new(), first_free: 0, len: 0 })
    }

    pub(super) fn prefault(&mut self) {
        self.heads.prefault();
    }

    /// How many nodes all the lists have.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Puts an item at the front of a slot's list.
    #[inline]
    pub(super) fn push(&mut self, slot: usize, item: T) {
        let head = &mut self.heads[slot];
        let node = Node { item: Some(item), next: *head };
        if self.first_free == 0 {
            self.nodes.push(node);
            *head = Pointer::try_from(self.nodes.len()).expect("the queue is too long");
        } else {
            *head = self.first_free;
            self.first_free = mem::replace(&mut self.nodes[*head as usize - 1], node).next;
        }
        self.len += 1;
    }

    /// Visits a slot's items, the newest first. Those that `visit` takes are removed.
    #[inline]
    pub(super) fn visit(&mut self, slot: usize, mut visit: impl FnMut(&mut Option<T>)) {
        let (mut before, mut link) = (None, self.heads[slot]);
        while let Some(at) = (link as usize).checked_sub(1) {
            let node = &mut self.nodes[at];
            visit(&mut node.item);
            let next = node.next;
            if node.item.is_some() {
                before = Some(at);
            } else {
                node.next = mem::replace(&mut self.first_free, link);
                *before.map_or(&mut self.heads[slot], |before| &mut self.nodes[before].next) = next;
                self.len -= 1;
            }
            link = next;
        }
    }

    /// Takes the first item from a position in the slab on that passes the test, whatever its slot.
    pub(super) fn take_from(&mut self, at: &mut usize, test: impl Fn(&T) -> bool) -> Option<T> {
        self.nodes[*at..].iter_mut().find_map(|node| {
            *at += 1;
            node.item.take_if(|item| test(item))
        })
    }

    /// Empties every list. No slot from `slots` on has an item.
    pub(super) fn clear(&mut self, slots: usize) {
        if self.len != 0 {
            self.heads[..slots].fill(0);
        }
        self.nodes.clear();
        (self.first_free, self.len) = (0, 0);
    }
}
