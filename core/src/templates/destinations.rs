//! Checking that each path leads to an object, wherever its template is used.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::mem::replace;

use super::resolve::Resolver;
use super::trie::Sums;
use crate::data::{Trail, excerpt, unknown};

/// A path that has yet to go up so far: that count, its stack, and its number there.
type Rising = (usize, usize, usize);

/// Checks the templates that can be spawned.
pub(super) fn check(resolver: &mut Resolver, order: &[usize]) {
    // By definition, the paths that leave its subtree.
    let mut leaving: Vec<Option<Vec<Rising>>> = vec![None; resolver.definitions.all.len()];
    let mut is_open = vec![false; leaving.len()];
    for &root in order {
        if resolver.definitions.all[root].is_abstract || resolver.report.is_full() {
            continue;
        }
        let mut pending = vec![root];
        while let Some(&id) = pending.last() {
            if leaving[id].is_some() {
                pending.pop();
                continue;
            }
            let (object, before) = (resolver.object(id), pending.len());
            let children = object.children.listed(&Sums::default());
            let children = children.iter().map(|(_, child)| child.definition);
            // A child that is met again before it is done is on a cycle, which has been reported.
            if !replace(&mut is_open[id], true) {
                pending.extend(children.clone().filter(|&child| !is_open[child]));
            }
            if pending.len() > before {
                continue;
            }
            let stacks = object.parts.iter().filter_map(|part| Some(part.stack? as usize));
            let own = stacks.flat_map(|stack| {
                let paths = resolver.stacks.all[stack].paths.iter().enumerate();
                paths.map(move |(number, path)| (path.ups, stack, number))
            });
            let below = children.flat_map(|child| leaving[child].iter().flatten());
            let mut all: Vec<_> =
                below.map(|&(ups, stack, number)| (ups - 1, stack, number)).chain(own).collect();
            all.sort_unstable();
            all.dedup();
            for path in all.extract_if(.., |path| path.0 == 0) {
                if let Err(cause) = descend(resolver, id, path) {
                    report(resolver, id, path, &cause);
                }
            }
            leaving[id] = Some(all);
        }
        for &path in leaving[root].iter().flatten() {
            let cause = "it goes above the root; if the template is only for use as a child, \
                         make it `abstract`";
            report(resolver, root, path, cause);
        }
    }
}

fn descend(
    resolver: &mut Resolver,
    mut id: usize,
    (_, stack, number): Rising,
) -> Result<(), String> {
    for name in &resolver.stacks.all[stack].paths[number].names {
        let Some(child) = resolver.child(id, name) else {
            let children =
                resolver.objects[id].iter().flat_map(|it| it.children.listed(&Sums::default()));
            let names: Vec<_> = children.map(|(_, child)| &*child.name).collect();
            let searched = resolver.report.hints.allow(names.len());
            return Err(unknown("child", name, names.into_iter().take(searched)));
        };
        id = child;
    }
    Ok(())
}

fn report(resolver: &mut Resolver, id: usize, (_, stack, number): Rising, cause: &str) {
    if resolver.object(id).is_doubtful {
        return;
    }
    let Resolver { stacks, definitions, report, .. } = resolver;
    let (stack, template) = (&stacks.all[stack], &definitions.all[id].name);
    let path = &stack.paths[number];
    let field = stacks.field(stack.component, &format!("{}", Trail::to(path.at, &stack.data)));
    let text = format!("the path `{}` leads nowhere: {cause}", excerpt(&path.text));
    report.add(path.at, template, &field, &text);
}
