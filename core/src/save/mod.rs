//! Saving and loading a manager through serde. docs/saves.md describes the format.

/// Returns the reason why a save contradicts itself.
macro_rules! inconsistent {
    ($($cause:tt)*) => {
        return Err(alloc::format!("the save is inconsistent: {}", format_args!($($cause)*)))
    };
}

mod format;
mod handle;
mod numbers;
#[cfg(feature = "templates")]
pub(crate) mod origin;
mod read;
mod rebuild;
mod record;
mod tracking;
mod write;

use alloc::string::String;
use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[cfg(any(feature = "templates", feature = "inspector"))]
pub(crate) use self::handle::short;
use crate::api::ObjectManager;
use crate::kernel::table::Registry;
use crate::registry::{Loadable, Saveable};

/// Writes the objects with their handles, order, tree, switches and lifecycle, and the resources.
/// Transient and external types are left out. Managers in the same state give the same bytes.
///
/// It costs what is in use rather than the capacity, and fails only if the format or a value does.
impl<R: Saveable> Serialize for ObjectManager<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write::write(self, serializer)
    }
}

/// Makes a manager that goes on exactly as the saved one would. No hooks run.
///
/// Some formats, such as postcard, throw away the text of an error. With those, use
/// [`ObjectManager::load`].
impl<'de, R: Loadable> Deserialize<'de> for ObjectManager<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let is_readable = deserializer.is_human_readable();
        let loaded = read::read(deserializer);
        loaded.map(Self::tidied).map_err(|failure| failure.into_format_error(is_readable))
    }
}

/// # Loading
impl<R: Registry> ObjectManager<R> {
    /// Loads a save as `Deserialize` does, with an error that names the cause in every format.
    ///
    /// It allocates what [`new`](Self::new) does, and runs no hooks.
    ///
    /// # Errors
    /// If the save is cut off, inconsistent or of a newer format, has a type that the registry
    /// neither lists nor has retired, or doesn't fit the registry's capacities or `requires`.
    ///
    /// ```
    /// use partwise::prelude::*;
    ///
    /// #[component]
    /// #[derive(serde::Serialize, serde::Deserialize)]
    /// struct Health(u32);
    ///
    /// register_components! { struct Game { objects: 100, components: [Health] } }
    ///
    /// let mut objects = ObjectManager::<Game>::new();
    /// let hero = objects.create(Health(10))?;
    /// let text = serde_json::to_string(&objects)?;
    ///
    /// let loaded = ObjectManager::<Game>::load(&mut serde_json::Deserializer::from_str(&text))?;
    /// assert_eq!(loaded.get::<Health>(hero).unwrap().0, 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, LoadError>
    where
        Self: Deserialize<'de>,
    {
        read::read(deserializer).map(Self::tidied).map_err(|it| LoadError(it.message()))
    }

    /// Files what the save didn't, and cleans up its links to dead objects.
    fn tidied(mut self) -> Self {
        self.world.outermost(|_| ());
        self
    }

    /// [Loads](Self::load) a save into this manager, which keeps its external resources and its error
    /// handler. Its external watchers are told of the difference. All else is replaced, its id too, and no hooks run.
    ///
    /// The save is read into new memory, so for a moment there are two managers, and
    /// [`prefault`](Self::prefault) must be called again.
    ///
    /// # Errors
    /// Those of `load`. The manager is then unchanged.
    pub fn load_from<'de, D: Deserializer<'de>>(&mut self, deserializer: D) -> Result<(), LoadError>
    where
        Self: Deserialize<'de>,
    {
        let mut loaded = read::read(deserializer).map_err(|it| LoadError(it.message()))?;
        self.world.outermost(|world| world.swap_state(&mut loaded.world));
        Ok(())
    }
}

/// Why [`ObjectManager::load`] refused a save. Its text names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError(String);

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for LoadError {}
