//! Makes one list of a registry and its modules.
//!
//! Tokens don't show whether two entries are one type. So every entry stays, and *namesakes*, the
//! entries of different lists that are spelt alike but for their paths, get const expressions that
//! ask the compiler. With those, it leaves out the repeats and gives the first what they say.

use std::collections::HashMap;
use std::mem;
use std::rc::Rc;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Type;

use super::conditions::Conditions;
use super::include::Included;
use super::model::{Body, Entry, Key, Kind, Listed, Module, Route, Setting};
use super::{exports, parse, validate};
use crate::mistakes::Mistakes;
use crate::syntax;

/// The whole list, and the aliases that its included types need.
pub fn registry(mut own: Body, included: &[Included]) -> (Body, TokenStream) {
    let (mut body, mut aliases) = (Body::default(), TokenStream::new());
    for included in included {
        let module = &included.module;
        // The module has reported these itself.
        let mistakes = &mut Mistakes::default();
        let conditions = &mut Conditions::new(module.answers.clone());
        let mut part =
            parse::body(Kind::Module, &module.name, module.rest.clone(), conditions, mistakes);
        validate::own(&mut part, mistakes);
        aliases.extend(exports::import(included, &mut part));
        body.append(part);
    }
    own.types().for_each(|listed| through_module(listed, &mut body));
    body.objects = own.objects.take();
    body.default_capacity = own.default_capacity.take();
    body.memory = own.memory.take();
    body.version = own.version.take();
    body.migrate = own.migrate.take();
    body.append(own);

    body.components.iter_mut().for_each(index);
    entries(&mut body.components);
    entries(&mut body.resources);
    mark_repeats(body.interfaces.iter_mut().collect());
    routes(&mut body.cues);
    entries(&mut body.watchers);
    routes(&mut body.watched);
    (body, aliases)
}

/// Has `Module::Type` or `its_crate::Module::Type` mean a type that an included module lists, as the
/// registry may have no other path to it. A path that fits several types is left as it is.
fn through_module(own: &mut Listed, included: &mut Body) {
    let Some(path) = own.spelling.strip_suffix(&format!("::{}", own.short)) else { return };
    let is_called = |module: &Rc<Module>| match path.split_once("::") {
        Some((first, name)) => module.name == name && module.crate_name.value() == first,
        None => module.name == path,
    };
    let mut found = (included.types())
        .filter(|it| it.short == own.short && it.module.as_ref().is_some_and(is_called))
        .filter_map(|it| Some(it.ty.to_token_stream().into_iter().next()?.to_string()));
    if let Some(alias) = found.next()
        && found.all(|other| other == alias)
    {
        let (first, last) = syntax::ends(&own.ty);
        let alias = Ident::new(&alias, first);
        own.ty = Type::Verbatim(quote_spanned!(last=> #alias<>));
    }
}

/// Gives `#[indexed]` its keys, before the setting may go to a namesake that is another type.
fn index(Entry { listed: Listed { ty, .. }, settings, .. }: &mut Entry) {
    for setting in settings.iter_mut().filter(|setting| setting.key == Key::Flag("indexed")) {
        setting.value = quote!(const { &__p::Keys::index::<#ty>() });
    }
}

fn same(one: &Listed, other: &Listed) -> TokenStream {
    let (one, other) = (&one.ty, &other.ty);
    quote!(__p::Same::<#one, #other>::__IS)
}

/// Whether the list of `outer` includes that of `inner`.
fn includes(outer: &Listed, inner: &Listed) -> bool {
    let Some(inner) = &inner.module else { return false };
    outer.module.as_ref().is_none_or(|outer| outer.below.contains(&inner.id))
}

/// A const expression that says that none of `conditions` holds, if there are any.
fn none_of(conditions: impl Iterator<Item = TokenStream>) -> Option<TokenStream> {
    conditions.map(|condition| quote!(!(#condition))).reduce(|all, next| quote!(#all & #next))
}

/// Sets `is_first` of each entry, and gives the positions of each one's namesakes.
fn mark_repeats(mut list: Vec<&mut Listed>) -> Vec<Vec<usize>> {
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for (position, listed) in list.iter().enumerate() {
        by_name.entry(listed.short.clone()).or_default().push(position);
    }
    let mark = |position: usize| {
        let listed = &*list[position];
        let mut namesakes = by_name[&listed.short].clone();
        namesakes.retain(|&other| listed.is_namesake(list[other]));
        let earlier = namesakes.iter().filter(|&&other| other < position);
        list[position].is_first = none_of(earlier.map(|&other| same(listed, list[other])));
        namesakes
    };
    (0..by_name.values().map(Vec::len).sum()).map(mark).collect()
}

fn entries(entries: &mut [Entry]) {
    let namesakes = mark_repeats(entries.iter_mut().map(|entry| &mut entry.listed).collect());
    let merged: Vec<_> = (namesakes.into_iter().enumerate())
        .filter(|(_, namesakes)| !namesakes.is_empty())
        .map(|(position, mut rivals)| {
            rivals.insert(rivals.partition_point(|&other| other < position), position);
            let rivals: Vec<_> = rivals.into_iter().map(|rival| &entries[rival]).collect();
            (position, settings(&entries[position].listed, &rivals))
        })
        .collect();
    for (position, settings) in merged {
        entries[position].settings = settings;
    }
}

/// The settings that `rivals` give `listed`, which is among them. A list's capacity or name counts
/// unless a list that includes it gives another. Aliases and flags add up, but `transient` yields to
/// the plain entry of a type that can be saved, unless that is in a list that its own list includes.
fn settings(listed: &Listed, rivals: &[&Entry]) -> Vec<Setting> {
    let mut settings = Vec::new();
    for rival in rivals {
        for setting in &rival.settings {
            let winners = rivals.iter().filter(|other| match setting.key {
                Key::Capacity | Key::Name => {
                    other.setting(setting.key).is_some() && includes(&other.listed, &rival.listed)
                }
                Key::Flag("transient") => {
                    other.setting(setting.key).is_none() && !includes(&rival.listed, &other.listed)
                }
                _ => false,
            });
            let ty = &listed.ty;
            let can_be_saved = matches!(setting.key, Key::Flag(_))
                .then(|| quote!(& __Probe::<#ty>::__SERIALIZE & __Probe::<#ty>::__DESERIALIZE));
            let stands = none_of(winners.map(|winner| {
                let is_same = same(listed, &winner.listed);
                quote!(#is_same #can_be_saved)
            }));
            let applies =
                (!std::ptr::eq(listed, &rival.listed)).then(|| same(listed, &rival.listed));
            let only_if =
                applies.into_iter().chain(stands).reduce(|one, other| quote!(#one & #other));
            settings.push(Setting { only_if, ..setting.clone() });
        }
    }
    settings
}

fn routes(all: &mut [Route]) {
    let namesakes = mark_repeats(all.iter_mut().map(|route| &mut route.listed).collect());
    for (position, namesakes) in namesakes.into_iter().enumerate() {
        let (earlier, later) = namesakes.split_at(namesakes.partition_point(|&n| n < position));
        let mut targets = mem::take(&mut all[position].targets);
        let same_source = |other: usize| same(&all[position].listed, &all[other].listed);
        for target in &mut targets {
            let routes =
                earlier.iter().flat_map(|&at| all[at].targets.iter().map(move |other| (at, other)));
            let repeats = routes.filter(|(_, other)| target.is_namesake(other));
            target.is_first = none_of(repeats.map(|(at, other)| {
                let (same_source, same_target) = (same_source(at), same(target, other));
                quote!(#same_source & #same_target)
            }));
        }
        all[position].namesakes = later.iter().map(|&other| (other, same_source(other))).collect();
        all[position].targets = targets;
    }
}
