//! What the files say, template by template, before anything is inherited.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::mem;

use foldhash::{HashMap, HashSet};
use smol_str::SmolStr;

use super::FromTemplate;
use super::errors::DataError;
use super::report::{Report, cycle, locate};
use super::schema::unknown_component;
use super::source::{Source, passed_over};
use super::syntax::{self, Flaw, Format};
use crate::data::{Content, Datum, Entry, Place, excerpt, unknown};
use crate::kernel::table::Table;

/// Stands for a parent that has not been found.
const UNLINKED: usize = usize::MAX;

/// How many more definitions there may be than bytes, which only YAML's aliases can make.
const MAX_ALIASED: usize = 50_000;

const KEYS: [&str; 9] = [
    "abstract",
    "implements",
    "without",
    "components",
    "without_children",
    "children",
    "allowed",
    "patch",
    "replace",
];

/// One layer: a template, or what a template says of one child.
pub(super) struct Definition {
    /// For a child its path, like `Farmer/hat`.
    pub(super) name: SmolStr,
    pub(super) at: Place,
    /// Also if a later source has patched or replaced it.
    pub(super) is_abstract: bool,
    /// For a child, the definition that it is written in.
    pub(super) owner: Option<usize>,
    /// How far below its template it is written.
    pub(super) depth: usize,
    /// Whether something that it implements is unknown, so that it may seem to lack things.
    pub(super) is_doubtful: bool,
    pub(super) allowed: Option<bool>,
    /// The definitions that it implements, after the one that it patches.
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

    pub(super) fn is_child(&self) -> bool {
        self.owner.is_some()
    }

    pub(super) fn new(name: SmolStr, at: Place, owner: Option<usize>) -> Self {
        Self {
            name,
            at,
            is_abstract: false,
            owner,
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
    /// The number of each source's first file.
    pub(super) sources: Vec<u32>,
    /// The first file of the last source that patches or replaces anything.
    pub(super) last_revision: u32,
    /// What to add to a message about a template that isn't there.
    pub(super) passed_over: String,
}

impl Definitions {
    pub(super) fn read(table: &Table, sources: &[Arc<Source>], report: &mut Report) -> Self {
        let names = table.components.iter().flat_map(|info| {
            info.names.aliases().chain([info.names.name]).map(move |name| (name, info.id))
        });
        let mut reader = FileReader {
            table,
            components: names.collect(),
            definitions: Self { passed_over: passed_over(sources), ..Self::default() },
            has_unread_files: !report.errors.is_empty(),
            broken_texts: Vec::new(),
            unlinked: Vec::new(),
            has_too_many: false,
            bytes: sources.iter().map(|source| source.bytes()).sum(),
            report,
        };
        for source in sources {
            reader.definitions.sources.push(reader.report.files.len() as u32);
            for (name, text) in &source.files {
                for document in reader.documents(name, text) {
                    reader.declare(&document);
                }
            }
        }
        reader.link();
        reader.definitions.is_partial = reader.has_unread_files || !reader.broken_texts.is_empty();
        reader.definitions
    }

    pub(super) fn is_child(&self, id: usize) -> bool {
        self.all[id].is_child()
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
    /// Parents are found once all sources are in. These are the heir, which parent, and the name.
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
            // Editors find a file's schema by this key.
            if *key != "$schema" || value.text().is_none() {
                self.declare_template(key, value);
            }
        }
    }

    fn declare_template(&mut self, name: &SmolStr, body: &Datum) {
        let [patches, replaces] = ["patch", "replace"]
            .map(|key| body.get(key).is_some_and(|it| self.flag(it, name, key).unwrap_or(true)));
        if patches && replaces {
            self.report.add(body.at, name, "", "it can't both `patch` and `replace`");
        }
        let Definitions { all, templates, sources, last_revision, passed_over, .. } =
            &mut self.definitions;
        let (mut it, start) =
            (Definition::new(name.clone(), body.at, None), sources[sources.len() - 1]);
        match templates.get(name).map(|&id| (id, &mut all[id])) {
            Some((_, old)) if old.at.file >= start || !(patches || replaces) => {
                let advice = match (old.at.file < start, patches || replaces) {
                    (true, _) => {
                        "; write `patch: true` to change that one, or `replace: true` to take its place"
                    }
                    (false, true) => {
                        ", and one source can't both define and change it, or change it twice"
                    }
                    (false, false) => "",
                };
                let first = locate(&self.report.files, old.at);
                let text = format!("duplicate template; it is also defined at {first}{advice}");
                return self.report.add(body.at, name, "", &text);
            }
            Some((id, old)) => {
                it.is_abstract = mem::replace(&mut old.is_abstract, true) && patches;
                it.parents.extend(patches.then_some((id, body.at)));
                *last_revision = start;
            }
            None if patches || replaces => {
                it.is_doubtful = true;
                if !self.has_unread_files && self.broken_texts.is_empty() {
                    let known = templates.keys().take(self.report.hints.allow(templates.len()));
                    let text = unknown("template", name, known.map(|known| &**known));
                    let text = format!("no earlier source has it: {text}{passed_over}");
                    self.report.add(
                        body.at,
                        name,
                        if patches { "patch" } else { "replace" },
                        &text,
                    );
                }
            }
            None => {}
        }
        templates.insert(name.clone(), all.len());
        self.define(it, body);
    }

    /// Gives the definition the next id.
    fn define(&mut self, mut it: Definition, body: &Datum) {
        let (id, name) = (self.definitions.all.len(), it.name.clone());
        self.definitions.all.push(Definition::new(name.clone(), body.at, it.owner));
        for Entry { key, value, .. } in self.entries(body, &name, "", "with keys like `components`")
        {
            match &**key {
                "patch" | "replace" if it.is_child() => {
                    let text = "only a template can; a child is merged by its name, or dropped by `without_children`";
                    self.report.add(value.at, &name, key, text);
                }
                "patch" | "replace" => {}
                "abstract" if it.is_child() => {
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
                        let next = self.definitions.all.len();
                        if next > MAX_ALIASED + self.bytes {
                            self.refuse_aliases(&name, value.at);
                            it.is_doubtful = true;
                            break;
                        }
                        let path = format!("{}/{}", excerpt(&name), child.key).into();
                        let new = Definition::new(path, child.value.at, Some(id));
                        self.define(Definition { depth: it.depth + 1, ..new }, &child.value);
                        it.children.push((child.key.clone(), next));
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
        if !mem::replace(&mut self.has_too_many, true) {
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
            self.unlinked.push((id, it.parents.len(), name));
            it.parents.push((UNLINKED, at));
        }
    }

    /// Finds the parents, now that every template is known.
    fn link(&mut self) {
        /// Past so many bytes of broken files, any name is taken to be in one.
        const MAX_SEARCHED: usize = 1 << 27;
        let Definitions { all, templates, passed_over, .. } = &mut self.definitions;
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
            let text = unknown("template", name, known.map(|known| &**known)) + passed_over;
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
        if id.is_some_and(|id| FromTemplate::is(&self.table.components[id])) {
            self.report.add(at, template, name, "spawning sets it, so a template can't");
            return None;
        }
        if id.is_none() && !self.table.retired.contains(&name) {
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
