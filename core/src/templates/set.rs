//! A set of templates, and one of them.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use smol_str::SmolStr;

use super::by_name::default_boxed;
use super::errors::{DataError, DataErrors};
use super::files;
use super::model::{Member, Model};
use super::paths::Audit;
use super::stacks::Types;
use super::syntax::DIALECT;
use crate::Name;
use crate::data::Codec;
use crate::kernel::table::{Has, Registry};
use crate::kernel::{Prototype, Prototypes};
use crate::world::{Blueprint, BlueprintNode};

/// Objects that data files describe, checked against the registry `R` and ready to spawn.
///
/// A set is cheap to clone, `Send` and `Sync`, and empty by `Default`. Hooks can spawn from one
/// that is an `#[external]` resource.
///
/// ```
/// use partwise::prelude::*;
/// use serde::{Deserialize, Serialize};
///
/// #[component]
/// #[derive(Clone, Default, Serialize, Deserialize)]
/// struct Health { max: u32, regen: u32 }
///
/// register_components! { struct Game { objects: 100, components: [Health] } }
///
/// let text = "
/// Hero:
///   components:
///     Health: { max: 100, regen: 1 }
/// Farmer:
///   implements: Hero
///   components:
///     Health: { max: 40 }
/// ";
/// let templates = Templates::<Game>::parse([("units.yaml", text)])?;
/// let mut objects = ObjectManager::<Game>::new();
/// let farmer = objects.spawn(&templates.get("Farmer")?)?;
/// let health = objects.get::<Health>(farmer).unwrap();
/// assert_eq!((health.max, health.regen), (40, 1));
/// # Ok::<(), partwise::DataErrors>(())
/// ```
pub struct Templates<R>(Option<Arc<Set<R>>>);

struct Set<R> {
    /// Where `load` found the files.
    root: Option<PathBuf>,
    /// The names and texts of those, and then of the ones that `parse` and `extend` were given.
    files: (Vec<File>, Vec<File>),
    model: Model,
    /// By stack.
    prototypes: Vec<Option<Prototype<R>>>,
    /// By definition. A subtree may be large, so it is laid out only when it is asked for.
    blueprints: Vec<OnceLock<Arc<Blueprint<R>>>>,
}

type File = (String, String);

fn owned(
    files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
) -> impl Iterator<Item = File> {
    files.into_iter().map(|(name, text)| (name.as_ref().into(), text.as_ref().into()))
}

fn types<R: Registry>() -> Types {
    let table = &R::__LAYOUT.table;
    let codec = |id| {
        let codec = Codec::of::<R>(id, DIALECT)?;
        R::__LAYOUT.table.ability(R::__CLONES, id).map(|_| codec).ok_or("Clone")
    };
    Types {
        table,
        codec,
        default: default_boxed::<R>,
        audit: Audit::of::<R>,
        name: Name::id_in(&R::__LAYOUT.table),
    }
}

impl<R: Registry> Templates<R> {
    /// Reads one file, or every `.yaml`, `.yml`, `.toml` and `.json` file in a folder and its
    /// subfolders. Hidden files and folders are passed over.
    ///
    /// # Errors
    /// Every mistake in every file, and each file that can't be read. Nothing loads then.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, DataErrors> {
        Self::load_with(path.as_ref(), Vec::new())
    }

    fn load_with(root: &Path, given: Vec<File>) -> Result<Self, DataErrors> {
        let mut errors = Vec::new();
        Self::new(Some(root.into()), (files::read_all(root, &mut errors), given), errors)
    }

    /// Reads pairs of a file name and its text, as from `include_str!` or an archive. The name's
    /// extension tells the format.
    ///
    /// # Errors
    /// Every mistake in every text. Nothing loads then.
    pub fn parse(
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self, DataErrors> {
        Self::new(None, (Vec::new(), owned(files).collect()), Vec::new())
    }

    /// Adds more such pairs, as for a mod. Their templates may implement and name the present ones.
    /// It costs what loading all of them does, as a set keeps its texts for this, but reads no file.
    ///
    /// # Errors
    /// As for `parse`; a name that is taken is one. The set is then unchanged.
    pub fn extend(
        &mut self,
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<(), DataErrors> {
        let (root, mut all) =
            self.0.as_ref().map(|it| (it.root.clone(), it.files.clone())).unwrap_or_default();
        all.1.extend(owned(files));
        *self = Self::new(root, all, Vec::new())?;
        Ok(())
    }

    fn new(
        root: Option<PathBuf>,
        files: (Vec<File>, Vec<File>),
        errors: Vec<DataError>,
    ) -> Result<Self, DataErrors> {
        let mut prototypes = Vec::new();
        let texts: Vec<_> = files.0.iter().chain(&files.1).map(|it| (&*it.0, &*it.1)).collect();
        let model = Model::load(types::<R>(), &texts, errors, &mut |stacks| {
            prototypes.extend((0..stacks.all.len()).map(|stack| {
                let value = stacks.take(stack)?;
                Some(Prototype::new(stacks.all[stack].component, value, stacks.remake(stack)))
            }));
        })?;
        let blueprints = (0..model.definitions.all.len()).map(|_| OnceLock::new()).collect();
        Ok(Self(Some(Arc::new(Set { root, files, model, prototypes, blueprints }))))
    }

    /// Reads again what [`load`](Self::load) was given, with any files added since, and keeps what
    /// [`extend`](Self::extend) added. Later calls of
    /// [`get`](Self::get) on this set see the change; its clones, templates already taken and
    /// objects already spawned don't. A set that was not loaded from a path stays as it is.
    ///
    /// # Errors
    /// As for `load`. The set is then unchanged.
    pub fn reload(&mut self) -> Result<(), DataErrors> {
        if let Some(Set { root: Some(root), files, .. }) = self.0.as_deref() {
            *self = Self::load_with(root, files.1.clone())?;
        }
        Ok(())
    }

    fn find(&self, name: &str) -> Result<(&Set<R>, usize), DataErrors> {
        let Some(set) = &self.0 else {
            let text = alloc::format!("unknown template `{name}`; no templates have been loaded");
            return Err(DataError::new("", "", &text).into());
        };
        Ok((set, set.model.find(name)?))
    }

    /// The template with this name. It costs a hash lookup, and the first time a step for each of
    /// its components.
    ///
    /// # Errors
    /// If there is none, with the nearest name, or if it is abstract.
    pub fn get(&self, name: &str) -> Result<Template<R>, DataErrors> {
        let (set, id) = self.find(name)?;
        let definition = &set.model.definitions.all[id];
        if definition.is_abstract {
            let error = DataError::new(name, "", "it is abstract, so it can only be implemented");
            let file = &set.model.files[definition.at.file as usize];
            return Err(error.in_file(file, definition.at.line).into());
        }
        let blueprint = set.blueprints[id].get_or_init(|| {
            let name = Name::id_in(&R::__LAYOUT.table);
            let members: Vec<_> = set.model.subtree(id).collect();
            let nodes = members.iter().map(|member| set.node(member, name));
            Arc::new(Blueprint::new(nodes.collect(), set.model.routes(&members)))
        });
        Ok(Template { name: definition.name.clone(), blueprint: blueprint.clone() })
    }

    /// A text that lists each field of the template and of its children, with its value and the
    /// template, file and line that it came from. It works for abstract templates too.
    ///
    /// # Errors
    /// If there is no such template, with the nearest name.
    pub fn explain(&self, name: &str) -> Result<String, DataErrors> {
        self.find(name).map(|(set, id)| set.model.explain(types::<R>(), id))
    }
}

impl<R> Templates<R> {
    /// The names that [`get`](Self::get) accepts, so not those of abstract templates. They are
    /// sorted at each call.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        let mut names = Vec::new();
        if let Some(set) = &self.0 {
            let templates = set.model.definitions.all.iter().filter(|it| !it.is_child);
            names.extend(templates.filter(|it| !it.is_abstract).map(|it| &*it.name));
        }
        names.sort_unstable();
        names.into_iter()
    }
}

impl<R: Registry> Set<R> {
    fn node(&self, member: &Member<'_>, name: Option<usize>) -> BlueprintNode<R> {
        let given = name.and_then(|id| Some((id, self.model.given_name(member, id)?.clone())));
        let replaced = given.as_ref().map(|&(id, _)| id as u32);
        let parts = member.object.parts.iter().filter(|part| Some(part.component) != replaced);
        let parts = parts.map(|part| {
            let prototype = part.stack.and_then(|stack| self.prototypes[stack as usize].clone());
            prototype.expect("a template without mistakes has every component")
        });
        let name = given.map(|(id, key)| {
            let make = move || Box::new(Name::new(&*key)) as Box<dyn Any>;
            Prototype::new(id, make(), make)
        });
        let components = Prototypes::new(parts.chain(name).collect());
        BlueprintNode {
            parent: member.parent,
            allowed: member.object.allowed.unwrap_or(true),
            components,
        }
    }
}

impl<R> Clone for Templates<R> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<R> Default for Templates<R> {
    fn default() -> Self {
        Self(None)
    }
}

impl<R> fmt::Debug for Templates<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Templates ")?;
        f.debug_set().entries(self.names()).finish()
    }
}

/// One object with its children, ready to [`spawn`](crate::ObjectManager::spawn).
///
/// It is cheap to clone, and stays as it is when its set is reloaded or dropped.
pub struct Template<R> {
    name: SmolStr,
    pub(super) blueprint: Arc<Blueprint<R>>,
}

impl<R: Registry> Template<R> {
    /// The name that the files give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The component that a spawned root would get, as for a price in a shop's list. It costs a
    /// binary search. Templates cross threads, so they lend out only types that can. A handle
    /// that is written as a path names no object here.
    pub fn get<T: Send + Sync + 'static>(&self) -> Option<&T>
    where
        R: Has<T>,
    {
        self.blueprint.root().get(<R as Has<T>>::__ID)
    }
}

impl<R> Clone for Template<R> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), blueprint: self.blueprint.clone() }
    }
}

impl<R> fmt::Debug for Template<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Template").field(&self.name).finish()
    }
}
