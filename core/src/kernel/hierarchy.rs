//! The tree, as pointers between slots. Nothing here recurses or allocates.
//!
//! It is in the kernel because the parts of a subtree are lent mutably all at once, which is sound
//! only while no walk meets a slot twice. So no method here can make a cycle.

use core::iter::successors;

use super::Zeroed;
use crate::kernel::OutOfMemory;

const PARENT: usize = 0;
const FIRST_CHILD: usize = 1;
const NEXT: usize = 2;
/// Circular: the first child's is the last child.
const PREVIOUS: usize = 3;

/// Four relatives for each slot, each a slot plus one, or zero. Roots aren't siblings, so a
/// program with no tree never touches this memory.
pub(crate) struct Hierarchy {
    relatives: Zeroed<[u32; 4]>,
    /// No slot from here on ever had a relative.
    used: usize,
}

impl Hierarchy {
    pub(super) const fn memory(objects: usize) -> usize {
        Zeroed::<[u32; 4]>::memory(objects)
    }

    pub(super) fn new(objects: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { relatives: Zeroed::new(objects)?, used: 0 })
    }

    pub(super) fn prefault(&mut self) {
        self.relatives.prefault();
    }

    #[inline]
    fn get(&self, slot: usize, relative: usize) -> Option<usize> {
        (self.relatives[..self.used].get(slot)?[relative] as usize).checked_sub(1)
    }

    #[inline]
    fn set(&mut self, slot: usize, relative: usize, to: Option<usize>) {
        self.relatives[slot][relative] = to.map_or(0, |to| to as u32 + 1);
    }

    #[inline]
    pub(crate) fn parent(&self, slot: usize) -> Option<usize> {
        self.get(slot, PARENT)
    }

    #[inline]
    pub(crate) fn first_child(&self, slot: usize) -> Option<usize> {
        self.get(slot, FIRST_CHILD)
    }

    #[inline]
    pub(crate) fn next_sibling(&self, slot: usize) -> Option<usize> {
        self.get(slot, NEXT)
    }

    #[inline]
    pub(super) fn last_child(&self, slot: usize) -> Option<usize> {
        self.get(self.first_child(slot)?, PREVIOUS)
    }

    /// Makes one slot the last child of another. False, with nothing changed, if that is within
    /// its own subtree.
    #[inline]
    pub(super) fn attach(&mut self, child: usize, parent: usize) -> bool {
        assert!(child.max(parent) < self.relatives.len());
        if self.is_within(parent, child) {
            return false;
        }
        self.detach(child);
        self.used = self.used.max(child.max(parent) + 1);
        let last = self.last_child(parent);
        self.set(child, PARENT, Some(parent));
        self.set(child, PREVIOUS, last);
        match last {
            Some(last) => self.set(last, NEXT, Some(child)),
            None => self.set(parent, FIRST_CHILD, Some(child)),
        }
        self.set(self.first_child(parent).unwrap_or(child), PREVIOUS, Some(child));
        true
    }

    /// The sibling before a slot.
    #[cfg(feature = "serde")]
    pub(crate) fn previous_sibling(&self, slot: usize) -> Option<usize> {
        self.get(slot, PREVIOUS).filter(|&previous| self.next_sibling(previous) == Some(slot))
    }

    /// # Panics
    /// Unless the two are different children of one parent.
    #[cfg(feature = "serde")]
    pub(super) fn put_before(&mut self, child: usize, sibling: usize) {
        let parent = self.parent(sibling).filter(|_| child != sibling);
        let parent = parent.filter(|_| self.parent(child) == parent).expect("they are siblings");
        self.detach(child);
        match self.previous_sibling(sibling) {
            Some(previous) => self.set(previous, NEXT, Some(child)),
            None => self.set(parent, FIRST_CHILD, Some(child)),
        }
        self.set(child, PARENT, Some(parent));
        self.set(child, NEXT, Some(sibling));
        self.set(child, PREVIOUS, self.get(sibling, PREVIOUS));
        self.set(sibling, PREVIOUS, Some(child));
    }

    /// Makes a slot a root.
    #[inline]
    pub(super) fn detach(&mut self, child: usize) {
        let Some(parent) = self.parent(child) else { return };
        let (next, previous) = (self.get(child, NEXT), self.get(child, PREVIOUS));
        match previous {
            Some(previous) if self.first_child(parent) != Some(child) => {
                self.set(previous, NEXT, next);
            }
            _ => self.set(parent, FIRST_CHILD, next),
        }
        if let Some(follower) = next.or(self.first_child(parent)) {
            self.set(follower, PREVIOUS, previous);
        }
        for relative in [PARENT, NEXT, PREVIOUS] {
            self.set(child, relative, None);
        }
    }

    /// The slot after this one in `root`'s subtree, parents first.
    #[inline]
    pub(crate) fn after(&self, slot: usize, root: usize) -> Option<usize> {
        self.first_child(slot).or_else(|| self.after_subtree(slot, root))
    }

    /// Like [`after`](Self::after), but passes over the slot's descendants.
    #[inline]
    pub(crate) fn after_subtree(&self, mut slot: usize, root: usize) -> Option<usize> {
        while slot != root {
            match self.next_sibling(slot) {
                Some(sibling) => return Some(sibling),
                None => slot = self.parent(slot)?,
            }
        }
        None
    }

    /// The reverse of [`after`](Self::after). It reads no slot that comes later.
    #[inline]
    pub(crate) fn before(&self, slot: usize, root: usize) -> Option<usize> {
        let parent = self.parent(slot).filter(|_| slot != root)?;
        if self.first_child(parent) == Some(slot) {
            return Some(parent);
        }
        Some(self.last_of(self.get(slot, PREVIOUS)?))
    }

    /// The last slot of a subtree.
    #[inline]
    pub(crate) fn last_of(&self, mut slot: usize) -> usize {
        while let Some(child) = self.last_child(slot) {
            slot = child;
        }
        slot
    }

    /// The slot and then its descendants, parents first.
    pub(crate) fn subtree(&self, root: usize) -> impl Iterator<Item = usize> + Clone {
        successors(Some(root), move |&slot| self.after(slot, root))
    }

    /// The slot and then its ancestors.
    pub(crate) fn lineage(&self, slot: usize) -> impl Iterator<Item = usize> + Clone {
        successors(Some(slot), |&slot| self.parent(slot))
    }

    pub(crate) fn children(&self, slot: usize) -> impl Iterator<Item = usize> + Clone {
        successors(self.first_child(slot), |&child| self.next_sibling(child))
    }

    /// Whether `slot` is `root` or below it. The path between them is no longer than the subtree is
    /// large, so this costs the lesser of the two.
    #[inline]
    fn is_within(&self, slot: usize, root: usize) -> bool {
        if self.first_child(root).is_none() {
            return slot == root;
        }
        self.lineage(slot).zip(self.subtree(root)).any(|(ancestor, _)| ancestor == root)
    }

    pub(super) fn clear(&mut self) {
        let used = core::mem::take(&mut self.used);
        self.relatives[..used].fill([0; 4]);
    }

    pub(super) fn copy(&mut self, source: &Self) {
        let used = self.used.max(source.used);
        self.relatives[..used].copy_from_slice(&source.relatives[..used]);
        self.used = source.used;
    }
}
