//! A loaded set of templates, apart from the components' values.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::iter;

use foldhash::HashMap;
use smol_str::SmolStr;

use super::definition::{Definition, Definitions};
use super::errors::{DataError, DataErrors};
use super::name::Checking;
use super::paths::Path;
use super::report::Report;
use super::resolve::{Object, Resolver};
use super::source::Source;
use super::stacks::{Stack, Stacks, Types};
use super::trie::Sums;
use super::{destinations, subtrees};
use crate::data::unknown;
use crate::world::Route;

/// In values copied, beside one for every two bytes of the files.
const WORK_AFTER_MISTAKE: usize = 200_000;

#[derive(Default)]
pub(super) struct Model {
    pub(super) files: Vec<String>,
    pub(super) definitions: Definitions,
    objects: Vec<Option<Object>>,
    pub(super) stacks: Vec<Stack>,
}

/// One object in a template's subtree.
pub(super) struct Member<'a> {
    pub(super) depth: usize,
    /// Its parent's position among the members.
    pub(super) parent: Option<usize>,
    /// Its name among its siblings. The root has none.
    pub(super) key: Option<&'a SmolStr>,
    pub(super) definition: usize,
    pub(super) object: &'a Object,
}

impl Model {
    /// `harvest` takes the components that were read.
    pub(super) fn load(
        types: Types,
        sources: &[Arc<Source>],
        harvest: &mut dyn FnMut(&mut Stacks),
    ) -> Result<Self, DataErrors> {
        let mut report = Report::default();
        report.errors.extend(sources.iter().flat_map(|source| source.errors.clone()));
        let mut definitions = Definitions::read(types.table, sources, &mut report);
        let order = definitions.ancestors_first(&mut report);
        let names = Checking::start(&mut definitions);
        let mut resolver = Resolver::new(types, definitions, report);
        // Once loading must fail, further mistakes are worth only so much work.
        let allowance = WORK_AFTER_MISTAKE + sources.iter().map(|it| it.bytes()).sum::<usize>() / 2;
        let is_complete = order.iter().all(|&id| {
            resolver.resolve(id);
            resolver.check(id, !resolver.definitions.all[id].is_abstract);
            let Resolver { report, stacks, .. } = &resolver;
            report.errors.is_empty() || !report.is_full() && stacks.work < allowance
        }) && subtrees::check(&mut resolver, &order);
        if is_complete && resolver.stacks.all.iter().any(|stack| !stack.paths.is_empty()) {
            destinations::check(&mut resolver, &order);
        }

        let Resolver { mut definitions, objects, mut stacks, mut report, .. } = resolver;
        names.end(&mut definitions);
        if is_complete {
            stacks.removals.report(definitions.last_revision, &mut report);
        }
        if let Err(errors) = DataErrors::check(report.errors) {
            // Dropped by hand: a drop that panics in a return leaks the error.
            drop(stacks);
            return Err(errors);
        }
        harvest(&mut stacks);
        Ok(Self { files: report.files, definitions, objects, stacks: stacks.all })
    }

    pub(super) fn find(&self, name: &str) -> Result<usize, DataErrors> {
        let templates = &self.definitions.templates;
        templates.get(name).copied().ok_or_else(|| {
            let text = unknown("template", name, templates.keys().map(|known| &**known));
            DataError::new("", "", &(text + &self.definitions.passed_over)).into()
        })
    }

    pub(super) fn mistake(&self, id: usize, text: &str) -> DataError {
        let Definition { name, at, .. } = &self.definitions.all[id];
        DataError::new(name, "", text).in_file(&self.files[at.file as usize], at.line)
    }

    /// The objects of a template, parents first and each subtree whole.
    pub(super) fn subtree(&self, id: usize) -> impl Iterator<Item = Member<'_>> {
        let (mut pending, mut positions) = (vec![(0, None, None, id)], 0..);
        iter::from_fn(move || {
            let ((depth, parent, key, definition), own) = (pending.pop()?, positions.next());
            let object = self.objects[definition].as_ref().expect("it has been resolved");
            let children = object.children.listed(&Sums::default()).into_iter().rev();
            pending.extend(children.map(|(_, it)| (depth + 1, own, Some(&it.name), it.definition)));
            Some(Member { depth, parent, key, definition, object })
        })
    }

    /// The paths in one component of a template's root.
    pub(super) fn paths(&self, id: usize, component: usize) -> &[Path] {
        let stack =
            self.objects[id].as_ref().and_then(|it| it.parts[it.position(component).ok()?].stack);
        stack.map_or(&[], |stack| &self.stacks[stack as usize].paths)
    }

    /// Where the paths in a template's subtree lead.
    pub(super) fn routes(&self, members: &[Member<'_>]) -> Vec<Route> {
        let stacks = members.iter().enumerate().flat_map(|(node, member)| {
            member
                .object
                .parts
                .iter()
                .filter_map(move |it| Some((node, &self.stacks[it.stack? as usize])))
        });
        let stacks: Vec<_> = stacks.filter(|(_, stack)| !stack.paths.is_empty()).collect();
        let children = members.iter().enumerate().take_while(|_| !stacks.is_empty());
        let children = HashMap::from_iter(children.map(|(node, it)| ((it.parent, it.key), node)));
        let routes = stacks.into_iter().map(|(node, stack)| {
            let targets = stack.paths.iter().map(|path| {
                let top = (0..path.ups).fold(node, |node, _| members[node].parent.unwrap_or(0));
                path.names.iter().fold(top, |node, name| children[&(Some(node), Some(name))])
            });
            Route { node, component: stack.component, targets: targets.collect() }
        });
        routes.collect()
    }

    /// The `Name` that a child gets from its key, unless its own entry gives it another.
    pub(super) fn given_name<'a>(&self, member: &Member<'a>, name: usize) -> Option<&'a SmolStr> {
        let part = member.object.position(name).ok().map(|at| member.object.parts[at]);
        let layer = part.and_then(|part| self.stacks[part.stack? as usize].top.as_ref());
        member.key.filter(|_| !layer.is_some_and(|it| self.definitions.is_child(it.definition)))
    }
}
