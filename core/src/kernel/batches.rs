//! Splitting a borrow of all values among several systems, which may then run on several threads.
//!
//! [`borrows`](super::borrows) checks one system's parameters at compile time. Which systems stand
//! together is known only when a schedule is made, so [`Claims`] checks them then, once.

use alloc::vec::Vec;
use core::any::TypeId;

use super::table::{Access, Registry, Shape, Table};
use super::{Borrows, CheckedBorrows, View};

/// Whether two systems that access one type in these ways must take turns.
///
/// Filters don't count, as they do within a system: a pool's marks and logs are for all its objects.
/// Two watchers of a type conflict too, as the first to take its changes moves the marks to both logs.
fn conflict(one: Access, other: Access) -> bool {
    use Access::{None, Read, Take};
    !matches!((one, other), (None, _) | (_, None) | (Read, Read | Take(_)) | (Take(_), Read))
}

/// What one system borrows, as a value.
#[derive(Clone, Copy)]
pub(crate) struct Claim {
    /// Of the registry and the borrows together.
    types: TypeId,
    shape: &'static Shape,
    table: &'static Table,
}

impl Claim {
    pub(crate) fn of<R: Registry, B: Borrows<R> + 'static>() -> Self {
        let (shape, table) = (const { &B::SHAPE }, &R::__LAYOUT.table);
        Self { types: TypeId::of::<(R, B)>(), shape, table }
    }

    /// Calls `visit` with the id, the name and the access of each type that it mentions.
    fn each(&self, visit: &mut dyn FnMut(usize, &'static str, Access)) {
        match *self.shape {
            Shape::Term(term) => visit(term.id, term.name, term.access),
            Shape::Parts(ids, access) => {
                let infos = self.table.components.iter().enumerate();
                for (id, info) in infos.filter(|&(id, _)| ids.contains(id)) {
                    visit(id, info.names.name, access);
                }
            }
            Shape::All(shapes) | Shape::Any(shapes) | Shape::Apart(shapes) => {
                shapes.iter().for_each(|shape| Self { shape, ..*self }.each(visit));
            }
        }
    }
}

/// The claims of a batch of systems. No two conflict.
#[derive(Default)]
pub(crate) struct Claims {
    members: Vec<TypeId>,
    /// All that they borrow. It has no repeats, so its length follows the types and not the claims.
    borrowed: Vec<(usize, Access)>,
}

impl Claims {
    pub(crate) fn len(&self) -> usize {
        self.members.len()
    }

    /// The name of the first type that the claim can't borrow beside the batch.
    pub(crate) fn first_conflict(&self, claim: &Claim) -> Option<&'static str> {
        let mut found = None;
        claim.each(&mut |id, name, access| {
            if self.borrowed.iter().any(|held| held.0 == id && conflict(held.1, access)) {
                found = found.or(Some(name));
            }
        });
        found
    }

    /// Adds a claim, or gives its [`first_conflict`](Self::first_conflict).
    pub(crate) fn push(&mut self, claim: &Claim) -> Result<(), &'static str> {
        if let Some(name) = self.first_conflict(claim) {
            return Err(name);
        }
        claim.each(&mut |id, _, access| {
            if !self.borrowed.contains(&(id, access)) {
                self.borrowed.push((id, access));
            }
        });
        self.members.push(claim.types);
        Ok(())
    }

    /// A share for each claim, in the order pushed.
    #[cfg(feature = "rayon")]
    pub(crate) fn shares<'w, R>(
        &self,
        view: super::ViewMut<'w, R>,
    ) -> impl Iterator<Item = Share<'w, R>> {
        self.members.iter().map(move |&types| Share { view: view.0, types })
    }
}

/// The right to borrow what one claim of a batch names, on any thread.
pub struct Share<'w, R> {
    view: View<'w, R>,
    types: TypeId,
}

// SAFETY: all it can do is `take`, which gives only what could have been sent in its place.
unsafe impl<R> Send for Share<'_, R> {}

impl<'w, R: 'static> Share<'w, R> {
    /// # Panics
    /// If the claim was made for other borrows.
    #[inline]
    pub(crate) fn take<B: Borrows<R> + 'static>(self, _: CheckedBorrows<R, B>) -> B::Item<'w>
    where
        B::Item<'w>: Send,
    {
        assert!(self.types == TypeId::of::<(R, B)>());
        // SAFETY: the borrows were checked against each other, and by the batch against those of
        // every other share that was made from the view, which is used up. So is this share.
        unsafe { B::borrow(self.view) }
    }
}
