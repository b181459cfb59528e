//! Walking each template's children, to check them and to count them without making them.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::definition::Definition;
use super::errors::MAX_LISTED;
use super::report::cycle;
use super::resolve::Resolver;
use super::trie::Sums;
use crate::data::Place;

/// The objects and components that merging children may make, beside twenty for each that is written.
const MERGE_ALLOWANCE: usize = 30_000;
/// The same, once it is known that loading fails.
const ALLOWANCE_AFTER_MISTAKE: usize = 5_000;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Unseen,
    OnPath(usize),
    /// With the number of objects in the subtree.
    Done(usize),
}

struct Step {
    id: usize,
    /// The children that are yet to be counted, last first.
    pending: Vec<usize>,
}

/// Checks the children of the templates in `order`, which have been resolved. False if it gave up
/// before it had seen them all.
pub(super) fn check(resolver: &mut Resolver, order: &[usize]) -> bool {
    let all = &resolver.definitions.all;
    let allowance = |it: &Definition| match it.joins {
        Some(later) => 1 + all[later].components.len(),
        None => 20 * (1 + it.components.len()),
    };
    let mut walk = Walk {
        allowance: resolver.stacks.all.len() + all.iter().map(allowance).sum::<usize>(),
        visits: vec![Visit::Unseen; all.len()],
        sums: Sums::default(),
        cycles: Vec::new(),
        resolver,
    };
    // A child is checked once, so first where it must be complete.
    for is_spawned in [true, false] {
        for &id in order {
            if walk.resolver.definitions.all[id].is_abstract != is_spawned
                && !walk.descend(id, is_spawned)
            {
                return false;
            }
        }
    }
    let large: Vec<_> = (0..walk.visits.len()).filter(|&id| walk.is_too_large(id)).collect();
    let counts = &mut Sums::default();
    let mut causes = large.clone();
    causes.retain(|&id| !walk.inherits_size(id, counts));
    if causes.is_empty() {
        causes.extend(large.first());
    }
    causes.into_iter().for_each(|id| walk.report_size(id));
    true
}

struct Walk<'a> {
    resolver: &'a mut Resolver,
    /// By definition.
    visits: Vec<Visit>,
    /// The sizes of the groups of children that have been counted, which heirs share.
    sums: Sums,
    /// How many definitions and stacks there may be, beside the fixed allowance.
    allowance: usize,
    /// Where each cycle that was met starts.
    cycles: Vec<Place>,
}

impl Walk<'_> {
    /// Returns false on giving up, for which there is then a mistake in the report.
    fn descend(&mut self, root: usize, is_spawned: bool) -> bool {
        if self.resolver.object(root).children.is_untouched() {
            return true;
        }
        let mut path = vec![self.step(root)];
        let mut met = 1;
        while let Some(step) = path.last_mut() {
            self.visits.resize(self.resolver.objects.len(), Visit::Unseen);
            let Some(child) = step.pending.pop() else {
                let size = |id| if let Visit::Done(size) = self.visits[id] { size } else { 0 };
                let below = self.resolver.object(step.id).children.sum(&mut self.sums, size);
                self.visits[step.id] = Visit::Done(below.saturating_add(1));
                path.pop();
                continue;
            };
            match self.visits[child] {
                Visit::Unseen if met >= self.resolver.types.table.objects => {
                    self.report_size(root);
                    return false;
                }
                Visit::Unseen => {
                    if self.is_spent(root) {
                        return false;
                    }
                    met += 1;
                    self.resolver.resolve(child);
                    self.resolver.check(child, is_spawned);
                    self.visits[child] = Visit::OnPath(path.len());
                    path.push(self.step(child));
                }
                Visit::OnPath(from) => self.report_cycle(&path[from..]),
                Visit::Done(_) => {}
            }
            if self.cycles.len() > MAX_LISTED {
                return false;
            }
        }
        true
    }

    fn step(&self, id: usize) -> Step {
        let children = self.resolver.object(id).children.listed(&self.sums);
        Step { id, pending: children.iter().rev().map(|(_, child)| child.definition).collect() }
    }

    /// Whether merging has made too much. A few lines can describe more different children than
    /// memory holds.
    fn is_spent(&mut self, root: usize) -> bool {
        let Resolver { definitions, stacks, report, .. } = self.resolver;
        let excess = (definitions.all.len() + stacks.all.len()).saturating_sub(self.allowance);
        if report.errors.is_empty() && excess > MERGE_ALLOWANCE {
            let text = format!(
                "merging children makes more different objects and components than the limit of \
                 {MERGE_ALLOWANCE}, and twenty for each that is written"
            );
            report.add(definitions.all[root].at, &definitions.all[root].name, "children", &text);
        }
        !report.errors.is_empty() && excess > ALLOWANCE_AFTER_MISTAKE
    }

    fn report_cycle(&mut self, path: &[Step]) {
        let Resolver { definitions, report, .. } = self.resolver;
        let name = |step: usize| {
            let child = &definitions.all[path[step].id];
            let templates = child.parents.iter().filter(|(id, _)| !definitions.is_child(*id));
            let templates: Vec<_> = templates.map(|&(id, _)| &*definitions.all[id].name).collect();
            match &templates[..] {
                [] => String::from(&*child.name),
                _ => format!("{} (implements {})", child.name, templates.join(", ")),
            }
        };
        let child = &definitions.all[path[0].id];
        if !self.cycles.contains(&child.at) {
            let text =
                format!("a cycle, as the child contains itself: {}", cycle(path.len(), name));
            report.add(child.at, &child.name, "", &text);
        }
        self.cycles.push(child.at);
    }

    fn is_too_large(&self, id: usize) -> bool {
        matches!(self.visits[id], Visit::Done(size) if size > self.resolver.types.table.objects)
    }

    fn inherits_size(&self, id: usize, counts: &mut Sums) -> bool {
        let children = &self.resolver.object(id).children;
        self.resolver.definitions.all[id].parents.iter().any(|&(id, _)| self.is_too_large(id))
            || children.sum(counts, |id| self.is_too_large(id).into()) > 0
    }

    fn report_size(&mut self, id: usize) {
        let Resolver { definitions, report, types, .. } = self.resolver;
        let text = format!(
            "with its children it has more objects than the limit of {}, the registry's `objects`",
            types.table.objects
        );
        report.add(definitions.all[id].at, &definitions.all[id].name, "children", &text);
    }
}
