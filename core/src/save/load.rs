//! The ways to load a save. Each reads it into a [`ParsedSave`], and then finishes that.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

use serde::{Deserialize, Deserializer};

use super::failure::Failure;
use super::format::Document;
use super::rebuild::check_rules;
use super::{LoadError, migrate, read};
use crate::api::ObjectManager;
use crate::kernel::table::Registry;
use crate::registry::Loadable;

/// A save that has been read, but not yet migrated or put to use.
///
/// [`load_from`](ObjectManager::load_from) and [`load_with`](ObjectManager::load_with) need a serde
/// `Deserializer`. You have none for a file, for a field of a larger save, or in a format like
/// ciborium. There, deserialize this type instead, and call its methods. It takes the memory of a
/// manager.
///
/// ```
/// use partwise::ParsedSave;
/// use partwise::prelude::*;
///
/// register_components! { struct Game { objects: 100, components: [partwise::Name] } }
///
/// let mut objects = ObjectManager::<Game>::new();
/// let hero = objects.create(())?;
/// let text = serde_json::to_string(&objects)?;
/// objects.destroy(hero);
///
/// let save: ParsedSave<Game> = serde_json::from_str(&text)?;
/// save.load_into(&mut objects)?;
/// assert!(objects.contains(hero));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a parsed save does nothing until it is loaded"]
pub struct ParsedSave<R> {
    /// It may not meet `requires`, and its links to dead objects are still there.
    objects: ObjectManager<R>,
    version: u32,
}

impl<R: Registry> ParsedSave<R> {
    /// Does what [`ObjectManager::load_from`] does once it has read the save.
    ///
    /// # Errors
    /// If the save is of an older `version` and isn't migrated, or doesn't meet `requires`. The
    /// manager is then unchanged.
    pub fn load_into(mut self, objects: &mut ObjectManager<R>) -> Result<(), LoadError> {
        let outcome = match migrate::is_due::<R>(Document::Save, self.version) {
            Ok(true) => migrate::with_externals(objects, &mut self.objects, |loaded| {
                bring_up_to_date(loaded, self.version, |_, _| Ok(()))
            }),
            is_due => is_due.and_then(|_| check_rules(&mut self.objects.world)),
        };
        let mut loaded = self.accept(outcome)?;
        objects.world.outermost(|world| world.swap_state(&mut loaded.world));
        Ok(())
    }

    /// Does what [`ObjectManager::load_with`] does once it has read the save.
    ///
    /// # Errors
    /// If a migration fails, or the result doesn't meet `requires`.
    pub fn load_with(
        mut self,
        migrate: impl FnOnce(u32, &mut ObjectManager<R>) -> Result<(), Box<dyn core::error::Error>>,
    ) -> Result<ObjectManager<R>, LoadError> {
        let outcome = bring_up_to_date(&mut self.objects, self.version, migrate);
        self.accept(outcome)
    }

    fn load(mut self) -> Result<ObjectManager<R>, LoadError> {
        let outcome = match migrate::is_due::<R>(Document::Save, self.version) {
            Ok(true) => bring_up_to_date(&mut self.objects, self.version, |_, _| Ok(())),
            is_due => is_due
                .and_then(|_| check_rules(&mut self.objects.world))
                .map(|()| clean_up_links(&mut self.objects)),
        };
        self.accept(outcome)
    }

    fn read<'de, D: Deserializer<'de>>(input: D) -> Result<Self, LoadError> {
        let (objects, version) = read::read(input).map_err(Failure::into_load_error)?;
        Ok(Self { objects, version })
    }

    fn accept(self, outcome: Result<(), String>) -> Result<ObjectManager<R>, LoadError> {
        let Err(cause) = outcome else { return Ok(self.objects) };
        // Dropped by hand: a drop that panics in a return leaks the error.
        drop(self);
        Err(LoadError(cause))
    }
}

fn bring_up_to_date<R: Registry>(
    objects: &mut ObjectManager<R>,
    version: u32,
    more: impl FnOnce(u32, &mut ObjectManager<R>) -> migrate::Outcome,
) -> Result<(), String> {
    migrate::run(Document::Save, (objects, version), more)?;
    clean_up_links(objects);
    check_rules(&mut objects.world).map(|()| clean_up_links(objects))
}

/// Indexes what the save didn't, and cleans up its links to dead objects.
fn clean_up_links<R: Registry>(objects: &mut ObjectManager<R>) {
    objects.world.outermost(|_| ());
}

impl<R> fmt::Debug for ParsedSave<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParsedSave").field("version", &self.version).finish_non_exhaustive()
    }
}

/// Fails as [`ObjectManager::load`] does, except that an older `version` and `requires` are checked
/// later. It runs no hooks.
impl<'de, R: Loadable> Deserialize<'de> for ParsedSave<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (objects, version) = read::read(deserializer).map_err(Failure::into_format_error)?;
        Ok(Self { objects, version })
    }
}

/// Makes a manager that goes on exactly as the saved one would, as [`ObjectManager::load`] does.
///
/// Some formats, such as postcard, throw away the text of an error. With those, use `load`.
impl<'de, R: Loadable> Deserialize<'de> for ObjectManager<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ParsedSave::deserialize(deserializer)?.load().map_err(serde::de::Error::custom)
    }
}

/// # Loading
impl<R: Registry> ObjectManager<R> {
    /// Loads a save as `Deserialize` does, with an error that names the cause in every format. One
    /// of an older `version` goes through the registry's `migrate`.
    ///
    /// It allocates what [`new`](Self::new) does. It runs hooks only in a migration, and to destroy
    /// the objects whose type has since become a cascading link, and whose target is dead. If those
    /// need an external resource, use [`load_from`](Self::load_from).
    ///
    /// # Errors
    /// If the save is cut off, inconsistent or of a newer format or `version`, has a type that the registry
    /// neither lists nor has retired, or doesn't fit the registry's capacities or `requires`. If it is of
    /// an older `version`, and `migrate` fails or the registry has none.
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
        ParsedSave::read(deserializer)?.load()
    }

    /// [Loads](Self::load) a save, and lets `migrate` bring it up to date before links are cleaned
    /// up and `requires` is checked. `migrate` gets the save's `version` and the loaded manager, in
    /// which hooks run as usual. It is called even if that version is the current one. If the
    /// registry has a `migrate` of its own, that comes first.
    ///
    /// # Errors
    /// Those of `load`, and the text of what `migrate` returns. An older `version` is not an error
    /// here.
    pub fn load_with<'de, D: Deserializer<'de>>(
        deserializer: D,
        migrate: impl FnOnce(u32, &mut Self) -> Result<(), Box<dyn core::error::Error>>,
    ) -> Result<Self, LoadError>
    where
        Self: Deserialize<'de>,
    {
        ParsedSave::read(deserializer)?.load_with(migrate)
    }

    /// [Loads](Self::load) a save into this manager, which keeps its external resources and its error
    /// handler. Its external watchers are told of the difference. All else is replaced, its id too, without hooks.
    /// A migration can use those resources. For a file, see [`ParsedSave`].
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
        ParsedSave::read(deserializer)?.load_into(self)
    }
}
