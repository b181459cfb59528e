//! The data of components, layer upon layer. Templates that end up with the same layers share one
//! stack, which is merged once and read once.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;

use foldhash::{HashMap, HashSet};

use super::deferral::{self, LARGE};
use super::errors::DataError;
use super::escapes;
use super::paths::{self, Path};
use super::report::Report;
use super::schema::{Findings, Schema};
use super::trie::Trie;
use crate::data::{Codec, Datum, Form, Hints, Place, Problem, Reading, Trail};
use crate::kernel::Handle;
use crate::kernel::table::Table;
use crate::world::Audit;

/// What loading needs of a registry, so that it is compiled only once.
#[derive(Clone, Copy)]
pub(super) struct Types {
    pub(super) table: &'static Table,
    /// Fails with the name of a trait that the type lacks.
    pub(super) codec: fn(usize) -> Result<Codec, &'static str>,
    pub(super) default: fn(usize) -> Option<Box<dyn Any>>,
    pub(super) audit: fn(usize) -> Option<Audit>,
    /// The id of `Name`, if it is listed.
    pub(super) name: Option<usize>,
}

pub(super) struct Stack {
    pub(super) component: usize,
    /// All the layers, merged. While some wait, it is an abridged copy of what lies under those.
    pub(super) data: Datum,
    /// `None` at the bottom, where the data is the type's default.
    pub(super) top: Option<Layer>,
    /// Once it has been read.
    pub(super) paths: Vec<Path>,
}

pub(super) struct Layer {
    pub(super) below: usize,
    pub(super) definition: usize,
    /// Of that definition.
    pub(super) depth: usize,
    pub(super) data: Datum,
}

/// What is known of a stack only while loading.
#[derive(Default)]
struct Progress {
    is_read: bool,
    /// Whether a layer was in error, so that what seems to be missing may not be.
    is_flawed: bool,
    /// If its top layer waits to be merged, how many more may wait on top of it.
    patience: Option<u32>,
    /// Whether the layer that waits has been found right by itself.
    is_sampled: bool,
    value: Option<Box<dyn Any>>,
    /// The data with stand-ins, if it has paths.
    swapped: Option<Datum>,
    gaps: Vec<String>,
    /// What its layers have taken away, which a later one may then name again.
    taken: Trie<()>,
}

/// Removals are judged at the end, as one in a mixin finds its target only in an heir.
#[derive(Default)]
pub(super) struct Removals {
    effective: HashSet<Place>,
    idle: Vec<(Place, DataError)>,
    met: HashSet<Place>,
    hints: Hints,
}

impl Removals {
    pub(super) fn note(
        &mut self,
        at: Place,
        took: bool,
        error: impl FnOnce(&mut Hints) -> DataError,
    ) {
        if took {
            self.effective.insert(at);
        } else if !self.effective.contains(&at) && self.met.insert(at) {
            self.idle.push((at, error(&mut self.hints)));
        }
    }

    /// Lets every removal in the data pass.
    pub(super) fn excuse(&mut self, data: &Datum) {
        self.effective.insert(data.at);
        data.members().for_each(|(_, member)| self.excuse(member));
    }

    /// Reports those that took nothing away anywhere. A source can't foresee what a later one
    /// patches or replaces, so the files before `first` pass.
    pub(super) fn report(&mut self, first: u32, report: &mut Report) {
        for (at, error) in self.idle.drain(..).filter(|(at, _)| at.file >= first) {
            if self.effective.insert(at) {
                report.push(at, error);
            }
        }
    }
}

pub(super) struct Stacks {
    types: Types,
    pub(super) all: Vec<Stack>,
    progress: Vec<Progress>,
    /// For each component type that has been met, its schema and its bottom stack.
    schemas: Vec<Option<(Schema, usize)>>,
    /// The stack that a definition makes of another.
    made: HashMap<(usize, usize), usize>,
    /// The abridged data of the large stacks.
    abridged: HashMap<usize, Option<Datum>>,
    accepted: HashSet<Place>,
    /// For a stack and a path in it, the depth of the layer that wrote that.
    depths: HashMap<(usize, Place), usize>,
    pub(super) removals: Removals,
    /// How many values have been copied in merging, roughly.
    pub(super) work: usize,
}

impl Stacks {
    pub(super) fn new(types: Types, layers: usize) -> Self {
        let room = layers + types.table.components.len();
        Self {
            types,
            all: Vec::with_capacity(room),
            progress: Vec::with_capacity(room),
            schemas: types.table.components.iter().map(|_| None).collect(),
            made: HashMap::default(),
            abridged: HashMap::default(),
            accepted: HashSet::default(),
            depths: HashMap::default(),
            removals: Removals::default(),
            work: 0,
        }
    }

    fn add(&mut self, stack: Stack, progress: Progress) -> usize {
        self.work += 4;
        self.all.push(stack);
        self.progress.push(progress);
        self.all.len() - 1
    }

    /// The stack of no layers, or why the type can't be in a template.
    pub(super) fn bottom(&mut self, component: usize) -> Result<usize, String> {
        if let Some((_, bottom)) = self.schemas[component] {
            return Ok(bottom);
        }
        let schema = Schema::new((self.types.codec)(component).map_err(|lacking| {
            format!(
                "the type doesn't implement `{lacking}`; a component in a template needs \
                 `Serialize`, `Deserialize` and `Clone`"
            )
        })?);
        let value = (self.types.default)(component);
        let (value, data) = match schema.base(value.as_deref()) {
            Ok(data) => (value, data),
            Err(text) => {
                drop(value);
                return Err(text);
            }
        };
        let stack = Stack { component, data, top: None, paths: Vec::new() };
        let bottom =
            self.add(stack, Progress { is_read: value.is_some(), value, ..Progress::default() });
        self.schemas[component] = Some((schema, bottom));
        Ok(bottom)
    }

    /// Like [`Self::push`], for a layer that many heirs may lay over the same stack.
    pub(super) fn push_shared(&mut self, layer: Layer, name: &str, report: &mut Report) -> usize {
        let key = (layer.below, layer.definition);
        let stack = self.made.get(&key).copied().unwrap_or_else(|| self.push(layer, name, report));
        self.made.insert(key, stack);
        stack
    }

    /// The stack with one more layer, from the template `name`.
    pub(super) fn push(&mut self, layer: Layer, name: &str, report: &mut Report) -> usize {
        let (below, component) = (layer.below, self.all[layer.below].component);
        let clashes = escapes::clashes(&layer.data, self.form(component));
        let (mut taken, is_clear) = (self.progress[below].taken.clone(), clashes.is_empty());
        self.report(component, clashes, name, report);
        let (data, patience, is_right) = match self.defer(&layer, name, report) {
            Some((abridged, patience)) => (abridged, Some(patience), true),
            None => {
                if self.progress[below].patience.is_some() {
                    self.settle(below, name, report);
                }
                let (data, is_right) =
                    self.overlay(below, &[&layer.data], &mut taken, name, report);
                self.work += deferral::weight(&data);
                (data, None, is_right)
            }
        };
        let is_flawed = self.progress[below].is_flawed || !is_right || !is_clear;
        let progress = Progress { is_flawed, patience, taken, ..Progress::default() };
        self.add(Stack { component, data, top: Some(layer), paths: Vec::new() }, progress)
    }

    /// If the layer is to wait, the data and the patience of its stack. As many may wait as the data
    /// under them has members, so each pays for one when they are merged.
    fn defer(&mut self, layer: &Layer, name: &str, report: &mut Report) -> Option<(Datum, u32)> {
        if self.progress[layer.below].patience == Some(0) {
            self.settle(layer.below, name, report);
        }
        let Stack { component, data, .. } = &self.all[layer.below];
        let (abridged, patience) = match self.progress[layer.below].patience {
            Some(patience) => (data.clone(), patience - 1),
            None => {
                let weight = Some(deferral::weight(data)).filter(|&weight| weight > LARGE)?;
                let abridge = || deferral::abridge(data, self.form(*component));
                let known = self.abridged.get(&layer.below).cloned().unwrap_or_else(abridge);
                self.abridged.insert(layer.below, known.clone());
                (known?, weight as u32)
            }
        };
        let can_wait = deferral::can_wait(&layer.data, &abridged, self.form(*component));
        can_wait.then_some((abridged, patience))
    }

    /// Merges the layers that wait in a stack.
    fn settle(&mut self, stack: usize, name: &str, report: &mut Report) {
        let (mut layers, mut base) = (Vec::new(), stack);
        while let (Some(_), Some(top)) = (self.progress[base].patience, &self.all[base].top) {
            layers.push(top.data.clone());
            base = top.below;
        }
        if !layers.is_empty() {
            let layers: Vec<_> = layers.iter().rev().collect();
            let (data, is_right) = match deferral::fuse(&layers) {
                Some(fused) => self.overlay(base, &[&fused], &mut Trie::default(), name, report),
                None => self.overlay(base, &layers, &mut Trie::default(), name, report),
            };
            self.work += deferral::weight(&data);
            self.all[stack].data = data;
            self.progress[stack].patience = None;
            self.progress[stack].is_flawed |= !is_right;
        }
    }

    /// A stack's data with layers over it, and whether those were without mistakes.
    fn overlay(
        &mut self,
        stack: usize,
        layers: &[&Datum],
        taken: &mut Trie<()>,
        name: &str,
        report: &mut Report,
    ) -> (Datum, bool) {
        let Stack { component, data: base, .. } = &self.all[stack];
        let component = *component;
        let (schema, _) = self.schemas[component].as_mut().expect("it has a bottom");
        let mut found = Findings::default();
        let first = schema.overlay(base, layers[0], &mut found);
        let data = layers[1..].iter().fold(first, |data, it| schema.overlay(&data, it, &mut found));

        let is_right = found.problems.is_empty();
        if is_right && found.removed.is_empty() && found.absent.is_empty() {
            return (data, true);
        }
        self.report(component, found.problems, name, report);
        for (Problem { at, path, text }, what) in found.absent {
            let field = self.field(component, &path);
            self.removals
                .note(at, taken.get(what).is_some(), |_| DataError::new(name, &field, &text));
        }
        for (at, what) in found.removed {
            self.removals.effective.insert(at);
            taken.set(what, Some(()));
        }
        (data, is_right)
    }

    /// Whether the layer that waits on top of a stack has no mistakes by itself.
    fn sample(&mut self, stack: usize) -> bool {
        let Stack { component, data: abridged, top: Some(top), .. } = &self.all[stack] else {
            return true;
        };
        let (schema, _) = self.schemas[*component].as_mut().expect("it has a bottom");
        let mut found = Findings::default();
        let data = schema.overlay(abridged, &top.data, &mut found);
        let codec = schema.codec;
        let reads =
            |data: &_| codec.read(data, abridged, &mut HashSet::default()).problems.is_empty();
        let with_paths = || paths::find(&data, self.trial(*component, abridged), |_| 0);
        found.problems.is_empty() && (reads(&data) || with_paths().is_some_and(|it| reads(&it.0)))
    }

    /// The reading with which [`paths::find`] tries data.
    fn trial<'a>(
        &self,
        component: usize,
        below: &'a Datum,
    ) -> impl Fn(&Datum) -> Option<Vec<Handle>> + use<'a> {
        let (codec, audit) = (self.codec(component), (self.types.audit)(component));
        move |data| {
            paths::handles(audit?, &mut *codec.read(data, below, &mut HashSet::default()).value?)
        }
    }

    pub(super) fn form(&self, component: usize) -> Form {
        self.schemas[component].as_ref().map_or(Form::Whole, |(schema, _)| schema.form)
    }

    pub(super) fn field(&self, component: usize, path: &str) -> String {
        format!("{}{path}", self.types.table.components[component].names.name)
    }

    fn report(&self, component: usize, problems: Vec<Problem>, name: &str, report: &mut Report) {
        for Problem { at, path, text } in problems {
            report.add(at, name, &self.field(component, &path), &text);
        }
    }

    /// Checks the stack, if that hasn't been done, for the template `name`. If that is to be spawned,
    /// it makes the component and returns what it lacks.
    pub(super) fn read(
        &mut self,
        stack: usize,
        is_spawned: bool,
        name: &str,
        report: &mut Report,
    ) -> &[String] {
        if self.progress[stack].patience.is_some() {
            if !is_spawned && (self.progress[stack].is_sampled || self.sample(stack)) {
                self.progress[stack].is_sampled = true;
                return &[];
            }
            self.settle(stack, name, report);
        }
        if !self.progress[stack].is_read {
            let &Stack { component, ref data, ref top, .. } = &self.all[stack];
            // Through a YAML alias, a layer's own field may be one that was accepted elsewhere.
            for field in top.iter().flat_map(|top| top.data.entries()) {
                self.accepted.remove(&field.value.at);
            }
            let below = top.as_ref().map_or(data, |top| &self.all[top.below].data);
            let mut reading = self.codec(component).read(data, below, &mut self.accepted);
            if reading.value.is_none() {
                reading = self.read_with_paths(stack).unwrap_or(reading);
            }
            self.report(component, reading.problems, name, report);
            let progress = &mut self.progress[stack];
            (progress.is_read, progress.value) = (true, reading.value);
            if !progress.is_flawed {
                progress.gaps = reading.gaps;
            }
        }
        &self.progress[stack].gaps
    }

    /// `None` if the stack has no paths.
    fn read_with_paths(&mut self, stack: usize) -> Option<Reading> {
        let &Stack { component, ref data, ref top, .. } = &self.all[stack];
        let (codec, below) =
            (self.codec(component), top.as_ref().map_or(data, |it| &self.all[it.below].data));
        let (swapped, paths) = paths::find(data, self.trial(component, below), |at| {
            let (mut under, mut depth) = (stack, None);
            while let (None, Some(layer)) = (depth, &self.all[under].top) {
                let is_writer = || layer.data.at == at || !Trail::to(at, &layer.data).0.is_empty();
                depth = self
                    .depths
                    .get(&(under, at))
                    .copied()
                    .or_else(|| is_writer().then_some(layer.depth));
                under = layer.below;
            }
            *self.depths.entry((stack, at)).or_insert(depth.unwrap_or(0))
        })?;
        let mut reading = codec.read(&swapped, below, &mut self.accepted);
        let audited = (self.types.audit)(component).zip(reading.value.as_deref_mut());
        if let Some(Err(error)) = audited.map(|(audit, value)| audit.check(value)) {
            reading.problems.push(Problem {
                at: paths[0].at,
                path: String::new(),
                text: format!("{error}"),
            });
        }
        (self.progress[stack].swapped, self.all[stack].paths) = (Some(swapped), paths);
        Some(reading)
    }

    fn codec(&self, component: usize) -> Codec {
        self.schemas[component].as_ref().expect("it has a bottom").0.codec
    }

    /// The component that a stack was read as.
    pub(super) fn take(&mut self, stack: usize) -> Option<Box<dyn Any>> {
        self.progress[stack].value.take()
    }

    /// A way to make again the component that a stack was read as.
    pub(super) fn remake(&self, stack: usize) -> impl Fn() -> Box<dyn Any> + Send + Sync + use<> {
        let Stack { component, data, top, .. } = &self.all[stack];
        let data = self.progress[stack].swapped.as_ref().unwrap_or(data);
        let (component, data, codec) = (*component, data.clone(), self.codec(*component));
        let default = top.is_none().then_some(self.types.default);
        move || {
            let read = || codec.read(&data, &data, &mut HashSet::default()).value;
            let value = default.and_then(|default| default(component)).or_else(read);
            value.expect("a component's data reads the same way each time")
        }
    }
}
