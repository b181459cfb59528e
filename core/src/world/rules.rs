//! What a change must satisfy, and the errors that say why it doesn't.

use crate::error::Error;
use crate::kernel::table::{ComponentInfo, Registry};
use crate::kernel::{Bundle, BundleInfo, Handle, UntypedStore};

impl ComponentInfo {
    #[cold]
    pub(super) fn full(&self) -> Error {
        Error::PoolFull { component: self.names.name, capacity: self.capacity }
    }

    #[cold]
    pub(crate) fn unreached(&self, field: &'static str) -> Error {
        Error::Unreached { component: self.names.name, field }
    }

    #[cold]
    pub(crate) fn lacks(&self, needs: &'static str) -> Error {
        Error::Unsupported { component: self.names.name, needs }
    }
}

/// The types that one change adds: a bundle's, or a single one.
pub(super) trait Added: Copy {
    /// The first that passes the test.
    fn first(
        self,
        test: impl FnMut(&'static ComponentInfo) -> bool,
    ) -> Option<&'static ComponentInfo>;

    #[inline(always)]
    fn each(self, mut visit: impl FnMut(&'static ComponentInfo)) {
        self.first(
            #[inline(always)]
            |info| {
                visit(info);
                false
            },
        );
    }

    #[inline(always)]
    fn holds(self, id: usize) -> bool {
        self.first(|info| info.id == id).is_some()
    }
}

impl<R: Registry, B: Bundle<R>> Added for BundleInfo<R, B> {
    #[inline(always)]
    fn first(
        self,
        test: impl FnMut(&'static ComponentInfo) -> bool,
    ) -> Option<&'static ComponentInfo> {
        self.find(test)
    }
}

impl Added for () {
    #[inline(always)]
    fn first(
        self,
        _: impl FnMut(&'static ComponentInfo) -> bool,
    ) -> Option<&'static ComponentInfo> {
        None
    }
}

impl Added for &'static ComponentInfo {
    fn first(
        self,
        mut test: impl FnMut(&'static ComponentInfo) -> bool,
    ) -> Option<&'static ComponentInfo> {
        test(self).then_some(self)
    }
}

impl UntypedStore {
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
            Ok(()) => Error::Missing { handle, component: self.info(id).names.name },
            Err(error) => error,
        }
    }

    /// How many more values fit in a pool.
    #[inline]
    pub(super) fn room(&self, id: usize) -> usize {
        self.info(id).capacity - self.len(id)
    }

    /// Checks that all that these types require comes with them, or is `present`.
    #[inline(always)]
    pub(super) fn check_requires(
        &self,
        added: impl Added,
        present: impl Fn(usize) -> bool,
    ) -> Result<(), Error> {
        let mut lacking = None;
        let dependent = added.first(
            #[inline(always)]
            |info| {
                if !info.requires.is_empty() {
                    lacking = info.requires.iter().find(|&&id| !present(id) && !added.holds(id));
                }
                lacking.is_some()
            },
        );
        match (dependent, lacking) {
            (Some(dependent), Some(&required)) => Err(Error::Requires {
                component: dependent.names.name,
                required: self.info(required).names.name,
            }),
            _ => Ok(()),
        }
    }

    /// Checks that no other component of a living object requires this one.
    #[cold]
    pub(super) fn check_unrequired(&self, id: usize, handle: Handle) -> Result<(), Error> {
        let mut others = self.slots.components(handle.index()).map(|other| self.info(other));
        match others.find(|other| other.id != id && other.requires.contains(&id)) {
            None => Ok(()),
            Some(dependent) => Err(Error::RequiredBy {
                component: self.info(id).names.name,
                dependent: dependent.names.name,
            }),
        }
    }
}
