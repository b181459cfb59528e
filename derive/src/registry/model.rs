//! What a `register_components!` or a `register_module!` says.

use std::rc::Rc;

use proc_macro2::{Ident, TokenStream};
use syn::{Attribute, LitStr, Path, Type, Visibility};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Registry,
    Module,
}

/// The struct or the trait, and what partwise's own macro passes before it.
pub struct Header {
    /// `$crate`.
    pub library: Ident,
    /// Those of partwise's features that need tables of their own.
    pub features: Vec<Ident>,
    pub kind: Kind,
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub name: Ident,
    /// What follows the name.
    pub rest: TokenStream,
}

impl Header {
    pub fn has_feature(&self, name: &str) -> bool {
        self.features.iter().any(|feature| feature == name)
    }
}

/// The keys. One that was left out is `None` or empty.
#[derive(Default)]
pub struct Body {
    pub objects: Option<TokenStream>,
    pub default_capacity: Option<TokenStream>,
    pub memory: Option<TokenStream>,
    pub version: Option<TokenStream>,
    pub migrate: Option<TokenStream>,
    pub includes: Vec<Path>,
    pub components: Vec<Entry>,
    pub groups: Vec<Group>,
    pub resources: Vec<Entry>,
    pub interfaces: Vec<Listed>,
    pub cues: Vec<Route>,
    pub watchers: Vec<Entry>,
    /// One for each of `watchers`.
    pub watched: Vec<Route>,
    pub retired: Vec<TokenStream>,
    /// The `#[allow]`s on entries, which hold for the whole list.
    pub lints: Vec<Attribute>,
}

impl Body {
    /// Every type, components first.
    pub fn types(&mut self) -> impl Iterator<Item = &mut Listed> {
        let entries = self.components.iter_mut().chain(&mut self.resources);
        let entries = entries.chain(&mut self.watchers);
        let routes = self.cues.iter_mut().chain(&mut self.watched);
        (entries.map(|entry| &mut entry.listed))
            .chain(self.groups.iter_mut().flat_map(|group| &mut group.members))
            .chain(&mut self.interfaces)
            .chain(routes.flat_map(|it| [&mut it.listed].into_iter().chain(&mut it.targets)))
    }

    /// Every const expression in a list.
    pub fn values(&mut self) -> impl Iterator<Item = (Key, &mut TokenStream)> {
        let entries = self.components.iter_mut().chain(&mut self.resources);
        (entries.chain(&mut self.watchers).flat_map(|entry| &mut entry.settings))
            .filter(|setting| !matches!(setting.key, Key::Flag(_)))
            .map(|setting| (setting.key, &mut setting.value))
            .chain(self.retired.iter_mut().map(|name| (Key::Name, name)))
    }

    /// Puts the entries of `other` after those of each list.
    pub fn append(&mut self, other: Self) {
        self.components.extend(other.components);
        self.groups.extend(other.groups);
        self.resources.extend(other.resources);
        self.interfaces.extend(other.interfaces);
        self.cues.extend(other.cues);
        self.watchers.extend(other.watchers);
        self.watched.extend(other.watched);
        self.retired.extend(other.retired);
    }
}

/// A type in any of the lists.
#[derive(Clone)]
pub struct Listed {
    pub ty: Type,
    /// As it was written, with even spacing.
    pub spelling: String,
    /// The same without module paths or `r#`.
    pub short: String,
    /// The included module that lists it, if one does.
    pub module: Option<Rc<Module>>,
    /// If an earlier entry may be the same type, a const expression that says that none is.
    pub is_first: Option<TokenStream>,
}

impl Listed {
    /// Whether the same registry or module lists both.
    pub fn is_beside(&self, other: &Self) -> bool {
        self.module.as_ref().map(Rc::as_ptr) == other.module.as_ref().map(Rc::as_ptr)
    }

    /// Whether the two are of different lists, and spelt alike but for their paths.
    pub fn is_namesake(&self, other: &Self) -> bool {
        self.short == other.short && !self.is_beside(other)
    }
}

/// A module, as a list that includes it sees it.
#[derive(Clone)]
pub struct Module {
    /// Differs from that of every other module, in any crate.
    pub id: Ident,
    pub name: Ident,
    pub crate_name: LitStr,
    /// The same for all the modules of one crate.
    pub crate_id: Ident,
    /// `$crate`, of that crate.
    pub root: TokenStream,
    /// The ids of the modules that it includes, however indirectly.
    pub below: Vec<Ident>,
    /// What became of its conditions, in its own crate.
    pub answers: TokenStream,
    /// What follows its name. The paths in it mean nothing outside the module.
    pub rest: TokenStream,
}

/// A component, a resource or a watcher.
pub struct Entry {
    pub listed: Listed,
    pub settings: Vec<Setting>,
}

impl Entry {
    pub fn new(listed: Listed) -> Self {
        Self { listed, settings: Vec::new() }
    }

    pub fn setting(&self, key: Key) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.key == key)
    }
}

/// An entry's capacity, or one of its attributes.
#[derive(Clone)]
pub struct Setting {
    pub key: Key,
    /// A const expression. A flag has none, but `indexed` gets its keys when the lists are merged.
    pub value: TokenStream,
    /// If it counts only when certain entries are one type, a const expression that says so.
    pub only_if: Option<TokenStream>,
}

impl Setting {
    pub fn new(key: Key, value: TokenStream) -> Self {
        Self { key, value, only_if: None }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Capacity,
    Name,
    Alias,
    Flag(&'static str),
}

pub struct Group {
    pub parentheses: proc_macro2::Span,
    pub members: Vec<Listed>,
}

/// A cue and its listeners, or a watcher and what it watches.
pub struct Route {
    pub listed: Listed,
    pub targets: Vec<Listed>,
    /// The position of each later entry that may be the same type, and a const expression that says
    /// that it is.
    pub namesakes: Vec<(usize, TokenStream)>,
}
