//! What the files say, template by template, before anything is inherited.

use alloc::vec::Vec;
use alloc::{format, vec};

use foldhash::{HashMap, HashSet};
use smol_str::SmolStr;

use super::errors::DataError;
use super::report::{Report, cycle, locate};
use super::schema::unknown_component;
use super::syntax::{self, Flaw, Format};
use crate::data::{Content, Datum, Entry, Place, excerpt, unknown};
use crate::kernel::table::Table;

/// Stands for a parent that has not been met.
const UNLINKED: usize = usize::MAX;

/// How many more definitions there may be than bytes, which only YAML's aliases can make.
const MAX_ALIASED: usize = 50_000;

const KEYS: [&str; 7] =
    ["abstract", "implements", "without", "components", "without_children", "children", "allowed"];

/// One layer: a template, or what a template says of one child.
pub(super) struct Definition {
    /// For a child its path, like `Farmer/hat`.
    pub(super) name: SmolStr,
    pub(super) at: Place,
    pub(super) is_abstract: bool,
    pub(super) is_child: bool,
    /// How far below its template it is written.
    pub(super) depth: usize,
    /// Whether something that it implements is unknown, so that it may seem to lack things.
    pub(super) is_doubtful: bool,
    pub(super) allowed: Option<bool>,
    /// The definitions that it implements.
    pub(super) parents: Vec<(usize, Place)>,
    /// For a child that two definitions describe, the later one, whose entries count as its own.
    pub(super) joins: Option<usize>,
    /// Components go by their ids.
    pub(super) without: Vec<(usize, Place)>,
    pub(super) components: Vec<(usize, Datum)>,
    pub(super) without_children: Vec<(SmolStr, Place)>,
    pub(super) children: Vec<(SmolStr, usize)>,
}

impl Definition {
    /// Its entry for a component.
    pub(super) fn entry(&self, component: usize) -> Option<&Datum> {
        self.components.iter().find(|(id, _)| *id == component).map(|(_, data)| data)
    }

    pub(super) fn new(name: SmolStr, at: Place, is_child: bool) -> Self {
        Self {
            name,
            at,
            is_abstract: false,
            is_child,
            depth: 0,
            is_doubtful: false,
            allowed: None,
            parents: Vec::new(),
            joins: None,
            without: Vec::new(),
            components: Vec::new(),
            without_children: Vec::new(),
            children: Vec::new(),
        }
    }
}

#[derive(Default)]
pub(super) struct Definitions {
    /// Templates and children.
    pub(super) all: Vec<Definition>,
    pub(super) templates: HashMap<SmolStr, usize>,
    /// Whether a file couldn't be read or parsed.
    pub(super) is_partial: bool,
}

impl Definitions {
    pub(super) fn read(table: &Table, files: &[(&str, &str)], report: &mut Report) -> Self {
        let names = table.components.iter().flat_map(|info| {
            info.names.aliases().chain([info.names.name]).map(move |name| (name, info.id))
        });
        let mut reader = FileReader {
            table,
            components: names.collect(),
            definitions: Self::default(),
            has_unread_files: !report.errors.is_empty(),
            broken_texts: Vec::new(),
            unlinked: Vec::new(),
            has_too_many: false,
            bytes: files.iter().map(|(_, text)| text.len()).sum(),
            report,
        };
        for &(name, text) in files {
            for document in reader.documents(name, text) {
                reader.declare(&document);
            }
        }
        reader.link();
        reader.definitions.is_partial = reader.has_unread_files || !reader.broken_texts.is_empty();
        reader.definitions
    }

    pub(super) fn is_child(&self, id: usize) -> bool {
        self.all[id].is_child
    }

    /// The templates, each after all that it implements. Cycles are reported and cut.
    pub(super) fn ancestors_first(&mut self, report: &mut Report) -> Vec<usize> {
        #[derive(Clone, Copy)]
        enum State {
            Unseen,
            OnPath(usize),
            Done,
        }
        let mut states = vec![State::Unseen; self.all.len()];
        let mut order = Vec::with_capacity(states.len());
        let mut path = Vec::new();
        for start in 0..states.len() {
            if matches!(states[start], State::Unseen) && !self.is_child(start) {
                states[start] = State::OnPath(0);
                path.push((start, 0));
            }
            while let Some(&(id, next)) = path.last() {
                let top = path.len() - 1;
                let Some(&(parent, at)) = self.all[id].parents.get(next) else {
                    states[id] = State::Done;
                    order.push(id);
                    path.pop();
                    continue;
                };
                match states[parent] {
                    State::Unseen => {
                        states[parent] = State::OnPath(path.len());
                        path.push((parent, 0));
                    }
                    State::OnPath(from) => {
                        let name = |step: usize| (*self.all[path[from + step].0].name).into();
                        let text = format!("a cycle: {}", cycle(path.len() - from, name));
                        report.add(at, &self.all[id].name, "implements", &text);
                        self.all[id].parents.remove(next);
                        self.all[id].is_doubtful = true;
                    }
                    State::Done => path[top].1 += 1,
                }
            }
        }
        order
    }
}

struct FileReader<'a> {
    table: &'a Table,
    components: HashMap<&'static str, usize>,
    definitions: Definitions,
    /// A template that seems unknown may be in a file that couldn't be read or parsed.
    has_unread_files: bool,
    broken_texts: Vec<&'a str>,
    /// Parents that were named before they were defined: the heir, which parent, and the name.
    unlinked: Vec<(usize, usize, SmolStr)>,
    /// The size of all the files.
    bytes: usize,
    has_too_many: bool,
    report: &'a mut Report,
}

impl<'a> FileReader<'a> {
    fn documents(&mut self, name: &str, text: &'a str) -> Vec<Datum> {
        let file = self.report.files.len() as u32;
        self.report.files.push(name.into());
        let mut flaws = Vec::new();
        let documents = match Format::of(name) {
            Ok(format) => syntax::parse(format, file, text, &mut flaws),
            Err(text) => {
                flaws.push(Flaw { line: 0, keys: Vec::new(), text });
                None
            }
        };
        for Flaw { line, keys, text } in flaws {
            let keys: Vec<_> = keys.iter().map(|key| excerpt(key)).collect();
            let (template, field) = match &keys[..] {
                [] => ("", &keys[..]),
                [template, first, field @ ..] if first == "components" && !field.is_empty() => {
                    (&**template, field)
                }
                [template, field @ ..] => (&**template, field),
            };
            let error = DataError::new(template, &field.join("."), &text);
            self.report.errors.push(error.in_file(name, line));
        }
        self.broken_texts.extend(documents.is_none().then_some(text));
        documents.unwrap_or_default()
    }

    /// The entries of what must be a map, or nothing.
    fn entries<'d>(
        &mut self,
        datum: &'d Datum,
        template: &str,
        key: &str,
        of: &str,
    ) -> &'d [Entry] {
        if !datum.is_map() && !datum.is_nothing() {
            self.report.add(datum.at, template, key, &datum.mismatch(format_args!("a map {of}")));
        }
        datum.entries()
    }

    fn declare(&mut self, document: &Datum) {
        for Entry { key, value, .. } in self.entries(document, "", "", "from names to templates") {
            let Definitions { all, templates, .. } = &mut self.definitions;
            let id = *templates.entry(key.clone()).or_insert(all.len());
            if let Some(first) = all.get(id) {
                let first = locate(&self.report.files, first.at);
                let text = format!("duplicate template; it is also defined at {first}");
                self.report.add(value.at, key, "", &text);
            } else {
                all.push(Definition::new(key.clone(), value.at, false));
                self.define(id, value);
            }
        }
    }

    fn define(&mut self, id: usize, body: &Datum) {
        let name = self.definitions.all[id].name.clone();
        let mut it = Definition::new(name.clone(), body.at, self.definitions.is_child(id));
        it.depth = self.definitions.all[id].depth;
        for Entry { key, value, .. } in self.entries(body, &name, "", "with keys like `components`")
        {
            match &**key {
                "abstract" if it.is_child => {
                    self.report.add(value.at, &name, key, "a child can't be abstract");
                }
                // A flag in error counts as whatever causes no further errors.
                "abstract" => it.is_abstract = self.flag(value, &name, key).unwrap_or(true),
                "allowed" => it.allowed = self.flag(value, &name, key),
                "implements" => self.implements(id, &mut it, value),
                "without" => {
                    for (component, at) in self.names(value, &name, key) {
                        it.without.extend(self.component(&component, at, &name).map(|id| (id, at)));
                    }
                }
                "components" => self.components(&mut it, value),
                "without_children" => it.without_children = self.names(value, &name, key),
                "children" => {
                    for child in self.entries(value, &name, key, "from names to children") {
                        let id = self.definitions.all.len();
                        if id > MAX_ALIASED + self.bytes {
                            self.refuse_aliases(&name, value.at);
                            it.is_doubtful = true;
                            break;
                        }
                        let path = format!("{}/{}", excerpt(&name), child.key).into();
                        self.definitions.all.push(Definition::new(path, child.value.at, true));
                        self.definitions.all[id].depth = it.depth + 1;
                        self.define(id, &child.value);
                        it.children.push((child.key.clone(), id));
                    }
                }
                _ => {
                    let text = if self.components.contains_key(&**key) {
                        format!("unknown key `{key}`; a component goes under `components`")
                    } else {
                        unknown("key", key, KEYS)
                    };
                    self.report.add(value.at, &name, "", &text);
                }
            }
        }
        self.definitions.all[id] = it;
    }

    #[cold]
    fn refuse_aliases(&mut self, name: &str, at: Place) {
        if !core::mem::replace(&mut self.has_too_many, true) {
            let text = format!(
                "aliases stand for more children than the limit of {MAX_ALIASED} and one for each \
                 byte of the files; share children with `implements`"
            );
            self.report.add(at, name, "children", &text);
        }
    }

    fn flag(&mut self, datum: &Datum, template: &str, key: &str) -> Option<bool> {
        if datum.flag().is_none() {
            self.report.add(datum.at, template, key, &datum.mismatch("`true` or `false`"));
        }
        datum.flag()
    }

    /// One name, or a list of them.
    fn names(&mut self, datum: &Datum, template: &str, key: &str) -> Vec<(SmolStr, Place)> {
        let items = match datum.shape {
            Content::List(_) | Content::Null => datum.items(),
            _ => core::slice::from_ref(datum),
        };
        let mut names = Vec::with_capacity(items.len());
        let mut seen = HashSet::default();
        for item in items {
            let text = match item.text() {
                Some(name) if items.len() == 1 || seen.insert(name) => {
                    names.push((name.clone(), item.at));
                    continue;
                }
                Some(name) => format!("duplicate name `{}`", excerpt(name)),
                None => item.mismatch("a name, or a list of names"),
            };
            self.report.add(item.at, template, key, &text);
        }
        names
    }

    fn implements(&mut self, id: usize, it: &mut Definition, datum: &Datum) {
        let mistakes = self.report.errors.len();
        let names = self.names(datum, &it.name, "implements");
        it.is_doubtful |= self.report.errors.len() > mistakes;
        it.parents.reserve_exact(names.len());
        for (name, at) in names {
            let parent = self.definitions.templates.get(&name).copied();
            self.unlinked.extend(parent.is_none().then_some((id, it.parents.len(), name)));
            it.parents.push((parent.unwrap_or(UNLINKED), at));
        }
    }

    /// Finds the remaining parents, now that every template is known.
    fn link(&mut self) {
        /// Past so many bytes of broken files, any name is taken to be in one.
        const MAX_SEARCHED: usize = 1 << 27;
        let Definitions { all, templates, .. } = &mut self.definitions;
        let mut searched_bytes = 0;
        for (id, position, name) in &self.unlinked {
            let heir = &mut all[*id];
            if let Some(&parent) = templates.get(name) {
                heir.parents[*position].0 = parent;
                continue;
            }
            heir.is_doubtful = true;
            if self.has_unread_files || self.report.is_full() {
                continue;
            }
            if !self.broken_texts.is_empty() {
                searched_bytes += self.broken_texts.iter().map(|text| text.len()).sum::<usize>();
                let is_there = || self.broken_texts.iter().any(|text| text.contains(&**name));
                if searched_bytes > MAX_SEARCHED || is_there() {
                    continue;
                }
            }
            let searched = self.report.hints.allow(templates.len());
            let known = templates.keys().take(searched).filter(|known| **known != heir.name);
            let text = unknown("template", name, known.map(|known| &**known));
            self.report.add(heir.parents[*position].1, &heir.name, "implements", &text);
        }
        self.unlinked.dedup_by_key(|&mut (id, ..)| id);
        for &(id, ..) in &self.unlinked {
            if all[id].is_doubtful {
                all[id].parents.retain(|&(parent, _)| parent != UNLINKED);
            }
        }
    }

    fn component(&mut self, name: &str, at: Place, template: &str) -> Option<usize> {
        let id = self.components.get(name).copied();
        if id.is_none() {
            let text = if self.report.hints.allow(self.table.components.len()) > 0 {
                unknown_component(self.table, name)
            } else {
                unknown("component", name, [])
            };
            self.report.add(at, template, &excerpt(name), &text);
        }
        id
    }

    fn components(&mut self, it: &mut Definition, datum: &Datum) {
        let entries = self.entries(datum, &it.name, "components", "from components to their data");
        it.components.reserve_exact(entries.len());
        for Entry { key, value, .. } in entries {
            let Some(id) = self.component(key, value.at, &it.name) else { continue };
            if let Some(first) = it.entry(id) {
                let (name, line) = (self.table.components[id].names.name, first.at.line);
                let text =
                    format!("duplicate component: line {line} gives `{name}` by another name");
                self.report.add(value.at, &it.name, key, &text);
            } else {
                it.components.push((id, value.clone()));
            }
        }
    }
}
