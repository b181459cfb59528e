//! The mistakes that show in the tokens of a list. Each is noted and taken out of the model.
//!
//! What takes types or values to see is left to the checks in partwise's `registry`.

use std::collections::HashSet;

use proc_macro2::Ident;
use quote::{ToTokens, quote};
use syn::Type;

use super::model::{Body, Entry, Key, Listed};
use crate::mistakes::Mistakes;
use crate::syntax;

const MAX_COMPONENTS: usize = u16::MAX as usize;
/// Checks a registry with all that it includes.
pub fn merged(registry: &Ident, body: &mut Body, mistakes: &mut Mistakes) {
    if body.components.len() > MAX_COMPONENTS {
        let count = body.components.len();
        let message =
            format!("`{registry}` lists {count} components; the limit is {MAX_COMPONENTS}");
        mistakes.add(registry, message);
        body.components.clear();
    }
}

/// Checks what one registry or module says itself.
pub fn own(body: &mut Body, mistakes: &mut Mistakes) {
    once_each(&mut body.components, |entry| &entry.listed, "`components`", mistakes);
    once_each(&mut body.resources, |entry| &entry.listed, "`resources`", mistakes);
    once_each(&mut body.interfaces, |listed| listed, "`interfaces`", mistakes);
    once_each(&mut body.cues, |cue| &cue.listed, "`cues`", mistakes);
    for cue in &mut body.cues {
        let route = format!("the route of `{}`", cue.listed.spelling);
        once_each(&mut cue.targets, |listed| listed, &route, mistakes);
    }
    once_each(&mut body.watchers, |entry| &entry.listed, "`watchers`", mistakes);
    once_each(&mut body.watched, |route| &route.listed, "", &mut Mistakes::default());
    for watched in &mut body.watched {
        let list = format!("the list of `{}`", watched.listed.spelling);
        once_each(&mut watched.targets, |listed| listed, &list, mistakes);
    }
    let only_resources = "only a resource can; to leave it out of saves, write `#[transient]`";
    refuse_flag(&mut body.components, ("component", "external"), only_resources, mistakes);
    for flag in ["indexed", "packed"] {
        refuse_flag(&mut body.resources, ("resource", flag), "only a component can", mistakes);
        refuse_flag(&mut body.watchers, ("watcher", flag), "only a component can", mistakes);
    }
    let external = "to leave it out of the game's state, write `#[external]`";
    refuse_flag(&mut body.watchers, ("watcher", "transient"), external, mistakes);
    groups(body, mistakes);
    resources(body, mistakes);
    body.interfaces.retain_mut(|interface| is_or_becomes_dyn(interface, mistakes));
}

fn is_or_becomes_dyn(Listed { ty, spelling, .. }: &mut Listed, mistakes: &mut Mistakes) -> bool {
    if bounds(ty).is_some() {
        return true;
    }
    mistakes.add(&*ty, format!("an interface is a trait object; write `dyn {spelling}`"));
    syn::parse2(quote!(dyn #ty)).map(|object| *ty = object).is_ok()
}

/// What follows `dyn`, if this is a trait object.
pub fn bounds(ty: &Type) -> Option<&impl ToTokens> {
    match syntax::bare(ty) {
        Type::TraitObject(object) => Some(&object.bounds),
        _ => None,
    }
}

fn once_each<T>(
    entries: &mut Vec<T>,
    listed: impl Fn(&T) -> &Listed,
    list: &str,
    mistakes: &mut Mistakes,
) {
    let mut seen = HashSet::new();
    entries.retain(|entry| {
        let Listed { ty, spelling, .. } = listed(entry);
        // `$crate` is spelt alike for every crate.
        let is_new = spelling.contains('$') || seen.insert(spelling.clone());
        if !is_new {
            mistakes.add(ty, format!("`{spelling}` is listed twice in {list}; remove one"));
        }
        is_new
    });
}

fn refuse_flag(
    entries: &mut [Entry],
    (noun, flag): (&str, &'static str),
    advice: &str,
    mistakes: &mut Mistakes,
) {
    for Entry { listed: Listed { ty, spelling, .. }, settings, .. } in entries {
        for _ in settings.extract_if(.., |setting| setting.key == Key::Flag(flag)) {
            mistakes.add(&*ty, format!("the {noun} `{spelling}` can't be {flag}: {advice}"));
        }
    }
}

fn groups(body: &mut Body, mistakes: &mut Mistakes) {
    body.groups.retain(|group| {
        let message = match group.members.as_slice() {
            [] => "this group is empty; give it two or more members, or remove it".to_owned(),
            [only] => format!(
                "`{}` is alone in its group; add a second member, or remove the group",
                only.spelling
            ),
            _ => return true,
        };
        mistakes.add_at(group.parentheses, message);
        false
    });
}

fn resources(body: &mut Body, mistakes: &mut Mistakes) {
    for Entry { listed, settings, .. } in &mut body.resources {
        for capacity in settings.extract_if(.., |setting| setting.key == Key::Capacity) {
            let resource = &listed.spelling;
            let message = format!("the resource `{resource}` is one value; remove its capacity");
            mistakes.add(capacity.value, message);
        }
    }
}
