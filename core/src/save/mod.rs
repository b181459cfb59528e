//! Saving and loading a manager through serde. docs/saves.md describes the format.

/// Returns the reason why a save, or a piece, contradicts itself.
macro_rules! inconsistent {
    ($what:literal: $($cause:tt)*) => {
        return Err(alloc::format!("the {} is inconsistent: {}", $what, format_args!($($cause)*)))
    };
    ($($cause:tt)*) => { inconsistent!("save": $($cause)*) };
}

mod format;
mod handle;
mod numbers;
#[cfg(feature = "templates")]
pub(crate) mod origin;
mod piece;
mod read;
mod rebuild;
mod record;
mod tracking;
mod unreached;
mod write;

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[cfg(any(feature = "templates", feature = "inspector"))]
pub(crate) use self::handle::short;
pub use self::piece::Piece;
#[cfg(feature = "templates")]
pub(crate) use self::unreached::Audit;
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

/// Makes a manager that goes on exactly as the saved one would. No hooks run, unless a type has since
/// become a cascading link and its target is dead.
///
/// Some formats, such as postcard, throw away the text of an error. With those, use
/// [`ObjectManager::load`].
impl<'de, R: Loadable> Deserialize<'de> for ObjectManager<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let is_readable = deserializer.is_human_readable();
        let loaded = read::read(deserializer, false);
        loaded
            .map(|it| it.0.with_clean_links())
            .map_err(|failure| failure.into_format_error(is_readable))
    }
}

/// # Loading
impl<R: Registry> ObjectManager<R> {
    /// Loads a save as `Deserialize` does, with an error that names the cause in every format.
    ///
    /// It allocates what [`new`](Self::new) does. It runs hooks only to destroy the objects whose type
    /// has since become a cascading link, and whose target is dead. If those need an external resource,
    /// use [`load_from`](Self::load_from).
    ///
    /// # Errors
    /// If the save is cut off, inconsistent or of a newer format or `version`, has a type that the registry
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
        Ok(Self::read(deserializer, false)?.0.with_clean_links())
    }

    /// [Loads](Self::load) a save, and lets `migrate` bring it up to date before `requires` is checked.
    /// That is given the registry's `version` when it was saved, also if that is the present one, and
    /// a manager like any other, whose hooks run as usual.
    ///
    /// # Errors
    /// Those of `load`, and the text of what `migrate` returns.
    pub fn load_with<'de, D: Deserializer<'de>>(
        deserializer: D,
        migrate: impl FnOnce(u32, &mut Self) -> Result<(), Box<dyn core::error::Error>>,
    ) -> Result<Self, LoadError>
    where
        Self: Deserialize<'de>,
    {
        let (loaded, version) = Self::read(deserializer, true)?;
        let mut loaded = loaded.with_clean_links();
        let migrated = migrate(version, &mut loaded).map_err(|cause| {
            alloc::format!("the save of version {version} can't be migrated: {cause}")
        });
        if let Err(cause) = migrated.and_then(|()| rebuild::check_requires(&loaded.world.store)) {
            // Dropped by hand: a drop that panics in a return leaks the error.
            drop(loaded);
            return Err(LoadError(cause));
        }
        Ok(loaded)
    }

    fn read<'de, D: Deserializer<'de>>(
        input: D,
        is_to_migrate: bool,
    ) -> Result<(Self, u32), LoadError> {
        read::read(input, is_to_migrate).map_err(|failure| LoadError(failure.message()))
    }

    /// Files what the save didn't, and cleans up its links to dead objects.
    fn with_clean_links(mut self) -> Self {
        self.world.outermost(|_| ());
        self
    }

    /// [Loads](Self::load) a save into this manager, which keeps its external resources and its error
    /// handler. Its external watchers are told of the difference. All else is replaced, its id too, without hooks.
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
        let mut loaded = Self::read(deserializer, false)?.0;
        self.world.outermost(|world| world.swap_state(&mut loaded.world));
        Ok(())
    }
}

/// Why [`ObjectManager::load`] refused a save, or [`apply`](ObjectManager::apply) a piece. Its text names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError(String);

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for LoadError {}
