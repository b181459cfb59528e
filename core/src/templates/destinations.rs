//! Checking that each path leads to an object, wherever its template is used.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::mem::replace;

use foldhash::HashSet;
use smol_str::SmolStr;

use super::resolve::Resolver;
use super::trie::Sums;
use crate::data::{Trail, excerpt, unknown};

/// A path that has yet to go up so far: that count, its stack, and its number there.
type Rising = (usize, usize, usize);

/// Checks the templates that can be spawned. An heir passes over the groups of children that it
/// inherits, unless they have paths that aren't settled.
pub(super) fn check(resolver: &mut Resolver, order: &[usize]) {
    // By definition, the paths that leave its subtree.
    let mut leaving: Vec<Option<Vec<Rising>>> = vec![None; resolver.definitions.all.len()];
    let (mut is_open, mut sums) = (vec![false; leaving.len()], Sums::default());
    let removed = resolver.definitions.all.iter().flat_map(|it| &it.without_children);
    let removed: HashSet<_> = removed.map(|(name, _)| name.clone()).collect();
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
            // A child that is met again before it is done is on a cycle, which has been reported.
            if !replace(&mut is_open[id], true) {
                let children = object.children.listed(&sums).into_iter();
                pending.extend(children.map(|it| it.1.definition).filter(|&it| !is_open[it]));
            }
            if pending.len() > before {
                continue;
            }
            let paths = |stack: usize| &resolver.stacks.all[stack].paths;
            let goes_on =
                |&(ups, stack, at): &Rising| ups > 1 || !paths(stack)[at].names.is_empty();
            let size = |id: usize| leaving[id].iter().flatten().any(goes_on).into();
            object.children.sum(&mut sums, size);

            let mut rising = Vec::new();
            object.children.for_each_counted(&sums, |child| {
                rising.extend(leaving[child].iter().flatten().map(|it| (it.0 - 1, it.1, it.2)));
            });
            for stack in object.parts.iter().filter_map(|part| Some(part.stack? as usize)) {
                rising.extend(paths(stack).iter().enumerate().map(|(at, it)| (it.ups, stack, at)));
            }
            rising.retain(|&path| !is_settled(resolver, id, path, &removed));
            rising.sort_unstable();
            rising.dedup();
            for path in rising.extract_if(.., |path| path.0 == 0) {
                report_dead_end(resolver, id, path);
            }
            leaving[id] = Some(rising);
        }
        for &path in leaving[root].iter().flatten() {
            let cause = "it goes above the root; if the template is only for use as a child, \
                         make it `abstract`";
            report(resolver, root, path, cause);
        }
    }
}

/// Whether a path leads to an object wherever the definition `id` is used. A child is used only by heirs
/// of the definition that it is written in, and those have all of that one's children unless they are `removed`.
fn is_settled(resolver: &Resolver, id: usize, path: Rising, removed: &HashSet<SmolStr>) -> bool {
    let names = &resolver.stacks.all[path.1].paths[path.2].names;
    let top = (0..path.0).try_fold(id, |id, _| resolver.definitions.all[id].owner);
    (path.0 == 0 || !names.iter().any(|name| removed.contains(name)))
        && top.is_some_and(|top| descend(resolver, top, path).is_ok())
}

/// Follows a path down. It fails with an object and the name of a child that this lacks.
fn descend(resolver: &Resolver, id: usize, path: Rising) -> Result<usize, (usize, &str)> {
    let mut names = resolver.stacks.all[path.1].paths[path.2].names.iter();
    names.try_fold(id, |id, name| resolver.child(id, name).ok_or((id, &**name)))
}

fn report_dead_end(resolver: &mut Resolver, id: usize, path: Rising) {
    let Err((last, name)) = descend(resolver, id, path) else { return };
    let (children, name) = (resolver.object(last).children.clone(), String::from(name));
    let is_searched = resolver.report.hints.allow(children.bound()) > 0;
    let there = is_searched.then(|| children.listed(&Sums::default()));
    let cause = unknown("child", &name, there.iter().flatten().map(|(_, child)| &*child.name));
    report(resolver, id, path, &cause);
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
