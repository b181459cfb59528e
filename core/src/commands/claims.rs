//! Which objects have been promised room in which pools.

use alloc::vec::Vec;

use crate::storage::{Block, Handle};

/// A set of (object, component type), as one short list for each slot. With it, two queued `add`s
/// of one type to one object take one place, as they would if they were applied at once.
///
/// A link is a position in `nodes` plus one, or zero.
pub(super) struct Claims {
    heads: Block<u32>,
    nodes: Vec<Claim>,
    first_free: u32,
}

#[derive(Clone, Copy)]
struct Claim {
    handle: Handle,
    id: u32,
    next: u32,
}

impl Claims {
    pub(super) fn new(heads: Block<u32>) -> Self {
        Self { heads, nodes: Vec::new(), first_free: 0 }
    }

    fn node(&mut self, link: u32) -> &mut Claim {
        &mut self.nodes[link as usize - 1]
    }

    /// The link to the claim, and the link to the one before it.
    fn find(&self, handle: Handle, id: usize) -> Option<(u32, u32)> {
        let (mut link, mut before) = (*self.heads.get(handle.index())?, 0);
        loop {
            let claim = self.nodes[(link as usize).checked_sub(1)?];
            if claim.handle == handle && claim.id as usize == id {
                return Some((link, before));
            }
            (link, before) = (claim.next, link);
        }
    }

    pub(super) fn contains(&self, handle: Handle, id: usize) -> bool {
        self.find(handle, id).is_some()
    }

    pub(super) fn insert(&mut self, handle: Handle, id: usize) {
        let claim = Claim { handle, id: id as u32, next: self.heads[handle.index()] };
        let mut link = self.first_free;
        if link == 0 {
            self.nodes.push(claim);
            link = self.nodes.len() as u32;
        } else {
            self.first_free = core::mem::replace(self.node(link), claim).next;
        }
        self.heads[handle.index()] = link;
    }

    /// Returns whether the claim existed.
    pub(super) fn remove(&mut self, handle: Handle, id: usize) -> bool {
        let Some((link, before)) = self.find(handle, id) else { return false };
        let first_free = core::mem::replace(&mut self.first_free, link);
        let next = core::mem::replace(&mut self.node(link).next, first_free);
        match before {
            0 => self.heads[handle.index()] = next,
            _ => self.node(before).next = next,
        }
        true
    }
}
