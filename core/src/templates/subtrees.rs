//! Walking each template's children, to check them and to count them without making them.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::report::cycle;
use super::resolve::Resolver;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Unseen,
    OnPath(usize),
    /// With the number of objects in the subtree.
    Done(usize),
}

struct Step {
    id: usize,
    next_child: usize,
    size: usize,
}

/// Checks the children of the templates in `order`, which have been resolved.
pub(super) fn check(resolver: &mut Resolver, order: &[usize]) {
    let mut walk = Walk { visits: vec![Visit::Unseen; resolver.objects.len()], resolver };
    // A child is checked once, so first where it must be complete.
    for is_spawned in [true, false] {
        for &id in order {
            if walk.resolver.definitions.all[id].is_abstract != is_spawned
                && !walk.descend(id, is_spawned)
            {
                return walk.report_size(id);
            }
        }
    }
    let large: Vec<_> = (0..walk.visits.len()).filter(|&id| walk.is_too_large(id)).collect();
    let mut causes: Vec<_> = large.iter().copied().filter(|&id| !walk.inherits_size(id)).collect();
    if causes.is_empty() {
        causes.extend(large.first());
    }
    causes.into_iter().for_each(|id| walk.report_size(id));
}

struct Walk<'a> {
    resolver: &'a mut Resolver,
    /// By definition.
    visits: Vec<Visit>,
}

impl Walk<'_> {
    /// Gives up and returns false on meeting more different objects than a manager holds.
    fn descend(&mut self, root: usize, is_spawned: bool) -> bool {
        if self.resolver.object(root).children.is_empty() {
            return true;
        }
        let mut path = vec![Step { id: root, next_child: 0, size: 1 }];
        let mut met = 1;
        while let Some(step) = path.last_mut() {
            self.visits.resize(self.resolver.objects.len(), Visit::Unseen);
            let Some(&(_, child)) = self.resolver.object(step.id).children.get(step.next_child)
            else {
                self.visits[step.id] = Visit::Done(step.size);
                path.pop();
                continue;
            };
            match self.visits[child] {
                Visit::Unseen if met >= self.resolver.types.table.objects => return false,
                Visit::Unseen => {
                    met += 1;
                    self.resolver.resolve(child);
                    self.resolver.check(child, is_spawned);
                    self.visits[child] = Visit::OnPath(path.len());
                    path.push(Step { id: child, next_child: 0, size: 1 });
                }
                Visit::OnPath(from) => {
                    step.next_child += 1;
                    self.report_cycle(&path[from..]);
                }
                Visit::Done(size) => {
                    step.next_child += 1;
                    step.size = step.size.saturating_add(size);
                }
            }
        }
        true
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
        let text = format!("a cycle, as the child contains itself: {}", cycle(path.len(), name));
        report.add(child.at, &child.name, "", &text);
    }

    fn is_too_large(&self, id: usize) -> bool {
        matches!(self.visits[id], Visit::Done(size) if size > self.resolver.types.table.objects)
    }

    fn inherits_size(&self, id: usize) -> bool {
        let parents = self.resolver.definitions.all[id].parents.iter().map(|&(id, _)| id);
        let children = self.resolver.object(id).children.iter().map(|&(_, id)| id);
        parents.chain(children).any(|id| self.is_too_large(id))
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
