//! What a change must satisfy, and the errors that say why it doesn't.

use super::{Cargo, Store};
use crate::error::Error;
use crate::layout::{Kind, Table};
use crate::storage::{Flags, Handle};

/// Checks what `unsafe` code relies on. A table made by the macro always passes.
pub(super) fn check_table(table: &Table) {
    let kinds = table.components;
    let is_sound = |(id, kind): (usize, &Kind)| {
        let group = kind.group;
        let in_one_group = |(at, member): (usize, &usize)| {
            kinds.get(*member).is_some_and(|other| other.group == group)
                && !group[..at].contains(member)
        };
        kind.id == id
            && kind.format.objects == table.objects
            && kind.format.capacity <= table.objects
            && kind.requires.iter().all(|&required| required < kinds.len())
            && (group.is_empty() || group.contains(&id))
            && group.iter().enumerate().all(in_one_group)
    };
    assert!(
        table.objects <= Handle::MAX_OBJECTS && kinds.iter().enumerate().all(is_sound),
        "the registry's table is inconsistent: it was not made by the macro"
    );
}

impl Kind {
    #[inline(always)]
    pub(crate) fn has_hooks(&self) -> bool {
        matches!(self.hooks, Some(_functions))
    }

    /// The flags that a new value starts with, given its object's.
    #[inline(always)]
    pub(crate) fn first(&self, flags: u8) -> u8 {
        if self.has_hooks() { flags | Flags::NEW } else { flags }
    }

    #[cold]
    pub(crate) fn full(&self) -> Error {
        Error::PoolFull { component: self.names.name, capacity: self.format.capacity }
    }

    #[cold]
    pub(crate) fn lacks(&self, needs: &'static str) -> Error {
        Error::Unsupported { component: self.names.name, needs }
    }
}

impl Store {
    #[cold]
    pub(crate) fn objects_full(&self) -> Error {
        Error::ObjectsFull { capacity: self.table.objects }
    }

    /// Why an object has no such component.
    #[cold]
    pub(crate) fn missing(&self, id: usize, handle: Handle) -> Error {
        match self.slots.living(handle) {
            Ok(_) => Error::Missing { handle, component: self.kind(id).names.name },
            Err(error) => error,
        }
    }

    /// Checks that all that the cargo requires comes with it, or is `present`.
    #[inline(always)]
    pub(crate) fn check_requires(
        &self,
        cargo: &impl Cargo,
        present: impl Fn(usize) -> bool,
    ) -> Result<(), Error> {
        let mut unmet = None;
        cargo.any(
            #[inline(always)]
            |kind| {
                if !kind.requires.is_empty() {
                    let lacking =
                        kind.requires.iter().find(|&&id| !present(id) && !cargo.holds(id));
                    unmet = lacking.map(|&required| (kind.id, required));
                }
                unmet.is_some()
            },
        );
        match unmet {
            None => Ok(()),
            Some((id, required)) => Err(Error::Requires {
                component: self.kind(id).names.name,
                required: self.kind(required).names.name,
            }),
        }
    }

    /// Checks that no other component of a living object requires this one.
    #[cold]
    pub(crate) fn check_unrequired(&self, id: usize, handle: Handle) -> Result<(), Error> {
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
