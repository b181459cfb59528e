//! A set of templates.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use std::path::Path;
use std::sync::OnceLock;

use super::errors::{DataError, DataErrors};
use super::model::{Member, Model};
use super::source::{Source, passed_over};
use super::stacks::Types;
use super::syntax::DIALECT;
use super::{FromTemplate, Template};
use crate::Name;
use crate::data::Codec;
use crate::kernel::table::{Registry, is_clone};
use crate::kernel::{Prototype, Prototypes};
use crate::world::{Audit, Blueprint, BlueprintNode};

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
pub struct Templates<R>(pub(super) Option<Arc<Set<R>>>);

pub(super) struct Set<R> {
    pub(super) sources: Vec<Arc<Source>>,
    pub(super) model: Model,
    /// By stack.
    prototypes: Vec<Option<Prototype<R>>>,
    /// By definition. A subtree may be large, so it is laid out only when it is asked for.
    blueprints: Vec<OnceLock<Arc<Blueprint<R>>>>,
}

fn types<R: Registry>() -> Types {
    let table = &R::__LAYOUT.table;
    let codec = |id| {
        let codec = Codec::of::<R>(id, DIALECT)?;
        is_clone::<R>(id).then_some(codec).ok_or("Clone")
    };
    Types {
        table,
        codec,
        default: crate::kernel::Store::<R>::default_of,
        audit: Audit::of::<R>,
        name: Name::id_in(&R::__LAYOUT.table),
    }
}

impl<R: Registry> Templates<R> {
    /// Reads one file, or every `.yaml`, `.yml`, `.toml` and `.json` file in a folder and its
    /// subfolders. Hidden files and folders are skipped.
    ///
    /// # Errors
    /// Every mistake in every file, and each file that can't be read. Nothing loads then.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, DataErrors> {
        Self::load_all([path])
    }

    /// Reads several *sources* as [`load`](Self::load) reads one: a game's own data, and then its
    /// mods. A template with `patch: true` or `replace: true` changes one of an earlier source. Names
    /// are checked once all are in, so any source may name the templates of any other.
    ///
    /// # Errors
    /// As for `load`.
    pub fn load_all(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self, DataErrors> {
        Self::default().with(paths.into_iter().map(|path| Source::read(path.as_ref())))
    }

    /// Reads pairs of a file name and its text, as from `include_str!` or an archive. The name's
    /// extension tells the format.
    ///
    /// # Errors
    /// Every mistake in every text. Nothing loads then.
    pub fn parse(
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self, DataErrors> {
        Self::default().with([Source::of(files)])
    }

    /// Adds pairs of a file name and its text as the last [source](Self::load_all). It reads no
    /// file, but it parses all the earlier sources again from their stored texts.
    ///
    /// # Errors
    /// As for `parse`. The set is then unchanged.
    pub fn extend(
        &mut self,
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<(), DataErrors> {
        self.with([Source::of(files)]).map(|set| *self = set)
    }

    /// Adds files or folders as the last sources. Use it for the mods of a game whose own data is
    /// built in. Like [`extend`](Self::extend), it parses all the earlier sources again.
    ///
    /// # Errors
    /// As for `load`. The set is then unchanged.
    pub fn extend_from(
        &mut self,
        paths: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<(), DataErrors> {
        self.with(paths.into_iter().map(|path| Source::read(path.as_ref()))).map(|set| *self = set)
    }

    fn with(&self, later: impl IntoIterator<Item = Source>) -> Result<Self, DataErrors> {
        let present = self.0.iter().flat_map(|set| set.sources.iter().cloned());
        Self::new(present.chain(later.into_iter().map(Arc::new)).collect())
    }

    fn new(sources: Vec<Arc<Source>>) -> Result<Self, DataErrors> {
        let mut prototypes = Vec::new();
        let model = Model::load(types::<R>(), &sources, &mut |stacks| {
            prototypes.extend((0..stacks.all.len()).map(|stack| {
                let value = stacks.take(stack)?;
                Some(Prototype::new(stacks.all[stack].component, value, stacks.remake(stack)))
            }));
        })?;
        let blueprints = (0..model.definitions.all.len()).map(|_| OnceLock::new()).collect();
        Ok(Self(Some(Arc::new(Set { sources, model, prototypes, blueprints }))))
    }

    /// Reads every path again, with any files added since, and keeps what was given as text. Later
    /// calls of [`get`](Self::get) on this set see the change. Clones of the set, and templates
    /// that were taken from it earlier, don't. To update living objects, call
    /// [`refresh`](crate::ObjectManager::refresh). If no file has changed, nothing is parsed.
    ///
    /// # Errors
    /// As for `load`. It also fails if a template that could be spawned has disappeared, as happens
    /// while an editor is half-way through saving. The set is then unchanged. To really remove a
    /// template, call `load`.
    pub fn reload(&mut self) -> Result<(), DataErrors> {
        let Some(old) = &self.0 else { return Ok(()) };
        let read = |it: &Arc<Source>| {
            it.root.as_ref().map_or(it.clone(), |root| Arc::new(Source::read(root)))
        };
        let sources = Vec::from_iter(old.sources.iter().map(read));
        if sources == old.sources {
            return Ok(());
        }
        let (passed_over, new) = (passed_over(&sources), Self::new(sources)?);
        let lost = self.names().filter(|name| new.spawnable(name).is_none()).map(|name| {
            let text = format!("it could be spawned, and a reload must not lose it; to drop it, load afresh{passed_over}");
            old.model.mistake(old.model.definitions.templates[name], &text)
        });
        DataErrors::check(lost.collect())?;
        *self = new;
        Ok(())
    }

    pub(super) fn spawnable(&self, name: &str) -> Option<(&Set<R>, usize)> {
        let set = self.0.as_deref()?;
        let id = *set.model.definitions.templates.get(name)?;
        (!set.model.definitions.all[id].is_abstract).then_some((set, id))
    }

    fn find(&self, name: &str) -> Result<(&Arc<Set<R>>, usize), DataErrors> {
        let Some(set) = &self.0 else {
            let text = format!("unknown template `{name}`; no templates have been loaded");
            return Err(DataError::new("", "", &text).into());
        };
        Ok((set, set.model.find(name)?))
    }

    /// The template with this name. It costs a hash lookup, and the first time a step for each of
    /// its components.
    ///
    /// # Errors
    /// If it is abstract, or if there is none. The error then suggests the nearest name.
    pub fn get(&self, name: &str) -> Result<Template<R>, DataErrors> {
        let (set, id) = self.find(name)?;
        if set.model.definitions.all[id].is_abstract {
            return Err(set
                .model
                .mistake(id, "it is abstract, so it can only be implemented")
                .into());
        }
        Ok(Template { blueprint: set.blueprint(id).clone(), set: set.clone(), id })
    }

    /// A text that lists each field of the template and of its children, with its value and the
    /// template, file and line that it came from. It works for abstract templates too.
    ///
    /// # Errors
    /// If there is no such template. The error suggests the nearest name.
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
            let templates = set.model.definitions.all.iter().filter(|it| !it.is_child());
            names.extend(templates.filter(|it| !it.is_abstract).map(|it| &*it.name));
        }
        names.sort_unstable();
        names.into_iter()
    }
}

impl<R: Registry> Set<R> {
    pub(super) fn blueprint(&self, id: usize) -> &Arc<Blueprint<R>> {
        self.blueprints[id].get_or_init(|| {
            let table = &R::__LAYOUT.table;
            let (name, from) =
                (Name::id_in(table), table.components.iter().position(FromTemplate::is));
            let members: Vec<_> = self.model.subtree(id).collect();
            let mut marks = Vec::<FromTemplate>::new();
            let nodes = members.iter().map(|member| {
                let mark = from.map(|from| {
                    marks.push(match member.parent.zip(member.key) {
                        Some((parent, key)) => marks[parent].child(key),
                        None => FromTemplate::new(
                            (*self.model.definitions.all[id].name).into(),
                            String::new(),
                        ),
                    });
                    constant(from, marks[marks.len() - 1].clone())
                });
                self.node(member, name, mark)
            });
            Arc::new(Blueprint::new(nodes.collect(), self.model.routes(&members)))
        })
    }

    fn node(
        &self,
        member: &Member<'_>,
        name: Option<usize>,
        mark: Option<Prototype<R>>,
    ) -> BlueprintNode<R> {
        let given = name.and_then(|id| Some((id, self.model.given_name(member, id)?)));
        let replaced = given.map(|(id, _)| id as u32);
        let parts = member.object.parts.iter().filter(|part| Some(part.component) != replaced);
        let parts = parts.map(|part| {
            let prototype = part.stack.and_then(|stack| self.prototypes[stack as usize].clone());
            prototype.expect("a template without mistakes has every component")
        });
        let name = given.map(|(id, key)| constant(id, Name::new(key)));
        let components = Prototypes::new(parts.chain(name).chain(mark).collect());
        BlueprintNode {
            parent: member.parent,
            allowed: member.object.allowed.unwrap_or(true),
            components,
        }
    }
}

fn constant<R: Registry>(id: usize, value: impl Clone + Send + Sync + 'static) -> Prototype<R> {
    Prototype::new(id, Box::new(value.clone()), move || Box::new(value.clone()))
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
