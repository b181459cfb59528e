//! One template.

use alloc::format;
use alloc::sync::Arc;
use core::fmt;

use super::by_name::{codec, find};
use super::errors::{DataError, DataErrors};
use super::paths;
use super::schema::unwritable;
use super::set::Set;
use super::text::{mistake, to_layer};
use crate::data::Value;
use crate::kernel::table::{Factory, Has, Registry};
use crate::world::Blueprint;

/// One object with its children, ready to [`spawn`](crate::ObjectManager::spawn).
///
/// It is cheap to clone, and stays as it is when its set is reloaded or dropped.
pub struct Template<R> {
    pub(super) set: Arc<Set<R>>,
    pub(super) id: usize,
    pub(super) blueprint: Arc<Blueprint<R>>,
}

impl<R: Registry> Template<R> {
    /// The name that the files give it.
    pub fn name(&self) -> &str {
        &self.set.model.definitions.all[self.id].name
    }

    /// The component that a spawned root would get, as for a price in a shop's list. It costs a
    /// binary search. `T` must be `Send` and `Sync`, as threads may share a template. A handle that
    /// is written as a path names no object here.
    pub fn get<T: Send + Sync + 'static>(&self) -> Option<&T>
    where
        R: Has<T>,
    {
        self.blueprint.root().get(<R as Has<T>>::__ID)
    }

    /// The types that a spawned root would have, in the registry's order.
    pub fn components(&self) -> impl Iterator<Item = &'static Factory<R>> {
        self.blueprint.root().infos().map(|info| &R::__LAYOUT.factories[info.id])
    }

    /// What [`data`](crate::ObjectManager::data) would give for a spawned root, except that a
    /// handle which the template writes as a path is given as that path. It goes through serde.
    ///
    /// # Errors
    /// If the name is unknown, or the root lacks that component.
    pub fn data(&self, component: &str) -> Result<Value, DataErrors> {
        let (id, name) = find::<R>(component)?;
        let lacks = || DataError::new(self.name(), "", &format!("it has no `{name}`"));
        let (value, codec) =
            (self.blueprint.root().make(id).ok_or_else(lacks)?, codec::<R>(id, name)?);
        let written = codec.write_last(value).map_err(|fault| mistake(name, unwritable(fault)))?;
        let paths = self.set.model.paths(self.id, id);
        to_layer(&written, Some(codec), name, |it| paths::restore(&it, paths))
    }
}

impl<R> Clone for Template<R> {
    fn clone(&self) -> Self {
        Self { set: self.set.clone(), id: self.id, blueprint: self.blueprint.clone() }
    }
}

impl<R> fmt::Debug for Template<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Template").field(&self.set.model.definitions.all[self.id].name).finish()
    }
}
