//! What a change must satisfy, and the errors that say why it doesn't.

use crate::error::Error;
use crate::kernel::table::{Kind, Registry};
use crate::kernel::{Bundle, BundleKinds, Handle, Structure};

impl Kind {
    #[cold]
    pub(super) fn full(&self) -> Error {
        Error::PoolFull { component: self.names.name, capacity: self.capacity }
    }

    #[cold]
    pub(crate) fn lacks(&self, needs: &'static str) -> Error {
        Error::Unsupported { component: self.names.name, needs }
    }
}

/// The kinds that one change adds: a bundle's, or a single one.
pub(super) trait Added: Copy {
    /// The first that passes the test.
    fn first(self, test: impl FnMut(&'static Kind) -> bool) -> Option<&'static Kind>;

    #[inline(always)]
    fn each(self, mut visit: impl FnMut(&'static Kind)) {
        self.first(
            #[inline(always)]
            |kind| {
                visit(kind);
                false
            },
        );
    }

    #[inline(always)]
    fn holds(self, id: usize) -> bool {
        self.first(|kind| kind.id == id).is_some()
    }
}

impl<R: Registry, B: Bundle<R>> Added for BundleKinds<R, B> {
    #[inline(always)]
    fn first(self, test: impl FnMut(&'static Kind) -> bool) -> Option<&'static Kind> {
        self.find(test)
    }
}

impl Added for &'static Kind {
    fn first(self, mut test: impl FnMut(&'static Kind) -> bool) -> Option<&'static Kind> {
        test(self).then_some(self)
    }
}

impl Structure {
    /// Checks that an object is alive.
    #[inline(always)]
    pub(crate) fn living(&self, handle: Handle) -> Result<(), Error> {
        if self.slots.contains(handle) { Ok(()) } else { Err(self.refusal(handle)) }
    }

    /// Why a handle that isn't alive is refused.
    #[cold]
    pub(super) fn refusal(&self, handle: Handle) -> Error {
        if handle.manager() == self.slots.manager() || handle == Handle::DANGLING {
            Error::Dead { handle }
        } else {
            Error::Foreign { handle }
        }
    }

    #[cold]
    pub(super) fn objects_full(&self) -> Error {
        Error::ObjectsFull { capacity: self.table.objects }
    }

    /// Why an object has no such component.
    #[cold]
    pub(super) fn missing(&self, id: usize, handle: Handle) -> Error {
        match self.living(handle) {
            Ok(()) => Error::Missing { handle, component: self.kind(id).names.name },
            Err(error) => error,
        }
    }

    /// How many more values fit in a pool.
    #[inline]
    pub(super) fn room(&self, id: usize) -> usize {
        self.kind(id).capacity - self.len(id)
    }

    /// Checks that all that these kinds require comes with them, or is `present`.
    #[inline(always)]
    pub(super) fn check_requires(
        &self,
        added: impl Added,
        present: impl Fn(usize) -> bool,
    ) -> Result<(), Error> {
        let mut lacking = None;
        let dependent = added.first(
            #[inline(always)]
            |kind| {
                if !kind.requires.is_empty() {
                    lacking = kind.requires.iter().find(|&&id| !present(id) && !added.holds(id));
                }
                lacking.is_some()
            },
        );
        match (dependent, lacking) {
            (Some(dependent), Some(&required)) => Err(Error::Requires {
                component: dependent.names.name,
                required: self.kind(required).names.name,
            }),
            _ => Ok(()),
        }
    }

    /// Checks that no other component of a living object requires this one.
    #[cold]
    pub(super) fn check_unrequired(&self, id: usize, handle: Handle) -> Result<(), Error> {
        let mut others = self.slots.components(handle.index()).map(|other| self.kind(other));
        match others.find(|other| other.id != id && other.requires.contains(&id)) {
            None => Ok(()),
            Some(dependent) => Err(Error::RequiredBy {
                component: self.kind(id).names.name,
                dependent: dependent.names.name,
            }),
        }
    }
}
