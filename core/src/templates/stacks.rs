//! The data of components, layer upon layer. Templates that end up with the same layers share one
//! stack, which is merged once and read once.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;

use foldhash::{HashMap, HashSet};

use super::errors::DataError;
use super::report::Report;
use super::schema::{Findings, Schema};
use crate::data::{Codec, Datum, Place, Problem};
use crate::kernel::table::Table;

/// What loading needs of a registry, so that it is compiled only once.
#[derive(Clone, Copy)]
pub(super) struct Types {
    pub(super) table: &'static Table,
    /// Fails with the name of a trait that the type lacks.
    pub(super) codec: fn(usize) -> Result<Codec, &'static str>,
    pub(super) default: fn(usize) -> Option<Box<dyn Any>>,
    /// The id of `Name`, if it is listed.
    pub(super) name: Option<usize>,
}

pub(super) struct Stack {
    pub(super) component: usize,
    /// All the layers, merged.
    pub(super) data: Datum,
    /// `None` at the bottom, where the data is the type's default.
    pub(super) top: Option<Layer>,
}

pub(super) struct Layer {
    pub(super) below: usize,
    pub(super) definition: usize,
    pub(super) data: Datum,
}

/// What is known of a stack only while loading.
#[derive(Default)]
struct Progress {
    is_read: bool,
    /// Whether a layer was in error, so that what seems to be missing may not be.
    is_flawed: bool,
    value: Option<Box<dyn Any>>,
    gaps: Vec<String>,
}

/// Removals are judged at the end, as one in a mixin finds its target only in an heir.
#[derive(Default)]
pub(super) struct Removals {
    effective: HashSet<Place>,
    idle: Vec<(Place, DataError)>,
}

impl Removals {
    pub(super) fn note(&mut self, at: Place, took: bool, error: impl FnOnce() -> DataError) {
        if took {
            self.effective.insert(at);
        } else if !self.effective.contains(&at) {
            self.idle.push((at, error()));
        }
    }

    /// Lets every removal in the data pass.
    pub(super) fn excuse(&mut self, data: &Datum) {
        self.effective.insert(data.at);
        data.members().for_each(|(_, member)| self.excuse(member));
    }

    /// Reports those that took nothing away anywhere.
    pub(super) fn report(&mut self, report: &mut Report) {
        for (at, error) in self.idle.drain(..) {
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
    accepted: HashSet<Place>,
    pub(super) removals: Removals,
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
            accepted: HashSet::default(),
            removals: Removals::default(),
        }
    }

    fn add(&mut self, stack: Stack, progress: Progress) -> usize {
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
        let stack = Stack { component, data: schema.base(value.as_deref())?, top: None };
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
        let Stack { component, data: base, .. } = &self.all[layer.below];
        let component = *component;
        let (schema, _) = self.schemas[component].as_mut().expect("it has a bottom");
        let mut found = Findings::default();
        let data = schema.overlay(base, &layer.data, &mut found);

        let is_flawed = self.progress[layer.below].is_flawed || !found.problems.is_empty();
        self.report(component, found.problems, name, report);
        self.removals.effective.extend(found.removed);
        for Problem { at, path, text } in found.absent {
            let error = DataError::new(name, &self.field(component, &path), &text);
            self.removals.idle.push((at, error));
        }
        let stack = Stack { component, data, top: Some(layer) };
        self.add(stack, Progress { is_flawed, ..Progress::default() })
    }

    fn field(&self, component: usize, path: &str) -> String {
        format!("{}{path}", self.types.table.components[component].names.name)
    }

    fn report(&self, component: usize, problems: Vec<Problem>, name: &str, report: &mut Report) {
        for Problem { at, path, text } in problems {
            report.add(at, name, &self.field(component, &path), &text);
        }
    }

    /// Makes the component, if that hasn't been tried, for the template `name`. Returns what it
    /// lacks.
    pub(super) fn read(&mut self, stack: usize, name: &str, report: &mut Report) -> &[String] {
        if !self.progress[stack].is_read {
            let Stack { component, data, top } = &self.all[stack];
            // Through a YAML alias, a layer's own field may be one that was accepted elsewhere.
            for field in top.iter().flat_map(|top| top.data.entries()) {
                self.accepted.remove(&field.value.at);
            }
            let reading = self.codec(*component).read(data, &mut self.accepted);
            self.report(*component, reading.problems, name, report);
            let progress = &mut self.progress[stack];
            (progress.is_read, progress.value) = (true, reading.value);
            if !progress.is_flawed {
                progress.gaps = reading.gaps;
            }
        }
        &self.progress[stack].gaps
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
        let Stack { component, data, top } = &self.all[stack];
        let (component, data, codec) = (*component, data.clone(), self.codec(*component));
        let default = top.is_none().then_some(self.types.default);
        move || {
            let read = || codec.read(&data, &mut HashSet::default()).value;
            let value = default.and_then(|default| default(component)).or_else(read);
            value.expect("a component's data reads the same way each time")
        }
    }
}
