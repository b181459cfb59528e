//! What a change must satisfy, and the errors that say why it doesn't.

use super::added::Added;
use crate::error::{Error, Rejected};
use crate::kernel::table::{ComponentInfo, Registry, Table};
use crate::kernel::{Bundle, BundleInfo, Handle, UntypedStore};

impl ComponentInfo {
    /// Checks that an object that `has` some types can have this one too.
    #[inline(always)]
    pub(crate) fn check_rules(
        &self,
        table: &Table,
        has: impl Fn(usize) -> bool,
    ) -> Result<(), Error> {
        let (component, name) = (self.names.name, |&id: &usize| table.components[id].names.name);
        if let Some(required) = self.requires.iter().find(|&&id| !has(id)).map(name) {
            return Err(Error::Requires { component, required });
        }
        let excluded = self.excludes.iter().find(|&&id| has(id)).map(name);
        excluded.map_or(Ok(()), |excluded| Err(Error::Excludes { component, excluded }))
    }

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

    /// Checks that all that these types require comes with them or is `present`, and nothing that
    /// they exclude.
    #[inline(always)]
    pub(super) fn check_rules<A: Added>(
        &self,
        added: A,
        present: impl Fn(usize) -> bool,
    ) -> Result<(), Error> {
        let mut result = Ok(());
        if const { A::HAS_RULES } {
            added.first(
                #[inline(always)]
                |info| {
                    result = info.check_rules(self.table, |id| present(id) || added.holds(id));
                    result.is_err()
                },
            );
        }
        result
    }

    /// Finds which optional parts the bundle of a whole object has, and checks the rules that the
    /// compiler couldn't.
    #[inline(always)]
    pub(super) fn check_options<R: Registry, B: Bundle<R>>(
        &self,
        infos: BundleInfo<R, B>,
        bundle: B,
    ) -> Result<(BundleInfo<R, B>, B), Rejected<B>> {
        if const { !BundleInfo::<R, B>::HAS_OPTIONS } {
            return Ok((infos, bundle));
        }
        let (infos, value) = infos.of(bundle);
        match self.check_rules(infos, |_| false) {
            Ok(()) => Ok((infos, value)),
            Err(error) => Err(Rejected { error, value }),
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
