//! From the tokens of a registry or a module to its model.

use proc_macro2::{Delimiter, Ident, Span, TokenStream};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{ParseBuffer, ParseStream, Parser};
use syn::{Attribute, Meta, Path, Token, braced, bracketed, parenthesized, token};

use super::conditions::Conditions;
use super::model::{Body, Entry, Group, Header, Key, Kind, Listed, Route, Setting};
use crate::mistakes::Mistakes;
use crate::syntax;

/// The keys that only a registry takes.
const SETTINGS: [&str; 5] = ["objects", "default_capacity", "memory", "version", "migrate"];
/// The keys that a module takes too.
const LISTS: [&str; 8] =
    ["include", "components", "groups", "resources", "interfaces", "cues", "watchers", "retired"];
/// The attributes of an entry that take no value.
const FLAGS: [&str; 4] = ["transient", "external", "indexed", "packed"];

/// Fails only if the struct or the trait has no name.
pub fn header(tokens: TokenStream) -> syn::Result<Header> {
    let parser = |input: ParseStream| {
        let library = input.call(Ident::parse_any)?;
        let list;
        bracketed!(list in input);
        let features = std::iter::from_fn(|| list.parse().ok()).collect();
        let keyword = input.call(Ident::parse_any)?;
        let kind = if keyword == "trait" { Kind::Module } else { Kind::Registry };
        let attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        let start = input.span();
        if input.call(Ident::parse_any).ok() != Some(keyword) {
            return Err(syn::Error::new(start, kind.shape()));
        }
        let name = input.parse().map_err(|error| syn::Error::new(error.span(), kind.shape()))?;
        Ok(Header { library, features, kind, attributes, visibility, name, rest: input.parse()? })
    };
    parser.parse2(tokens)
}

/// Reads what follows the name.
pub fn body(
    kind: Kind,
    name: &Ident,
    tokens: TokenStream,
    conditions: &mut Conditions,
    mistakes: &mut Mistakes,
) -> Body {
    let mut reader = Reader { kind, conditions, body: Body::default(), keys: Vec::new() };
    let result = (|input: ParseStream| reader.braces(input, name, mistakes)).parse2(tokens);
    mistakes.check(result);
    Body { lints: std::mem::take(&mut reader.conditions.lints), ..reader.body }
}

impl Kind {
    fn shape(self) -> &'static str {
        match self {
            Self::Registry => {
                "write the registry as `struct Game { objects: 1_000, components: [..] }`"
            }
            Self::Module => {
                "write the module as `trait Combat { include: [..], components: [..] }`"
            }
        }
    }

    fn keys(self) -> Vec<&'static str> {
        match self {
            Self::Registry => [&SETTINGS[..], &LISTS].concat(),
            Self::Module => LISTS.to_vec(),
        }
    }
}

struct Reader<'a> {
    kind: Kind,
    conditions: &'a mut Conditions,
    body: Body,
    /// The keys read so far.
    keys: Vec<&'static str>,
}

impl Reader<'_> {
    fn braces(
        &mut self,
        input: ParseStream,
        name: &Ident,
        mistakes: &mut Mistakes,
    ) -> syn::Result<()> {
        let (noun, call) = match self.kind {
            Kind::Registry => ("registry", "`register_components!` holds one struct"),
            Kind::Module => ("module", "`register_module!` holds one trait"),
        };
        if input.peek(Token![<]) {
            return Err(input.error(format!("a {noun} can't be generic: it lists concrete types")));
        }
        if !input.peek(token::Brace) {
            return Err(syn::Error::new(name.span(), self.kind.shape()));
        }
        let keys;
        braced!(keys in input);
        syntax::comma_separated(&keys, mistakes, |input, mistakes| self.key(input, mistakes));
        if self.kind == Kind::Registry {
            if !self.keys.contains(&"objects") {
                mistakes.add(name, format!("`{name}` lacks `objects`; add `objects: 1_000`"));
            }
            if self.keys.contains(&"migrate") && !self.keys.contains(&"version") {
                let advice = "so no save is older and it is never called; add `version: 1`";
                mistakes.add(name, format!("`{name}` has `migrate` but no `version`, {advice}"));
            }
            if !self.keys.contains(&"components") && !self.keys.contains(&"include") {
                let advice = "add `components: [Position, Velocity]`";
                mistakes.add(name, format!("`{name}` lacks `components`; {advice}"));
            }
        }
        if !input.is_empty() {
            return Err(input.error(format!("a call of {call} and no more")));
        }
        Ok(())
    }

    fn key(&mut self, input: ParseStream, mistakes: &mut Mistakes) -> syn::Result<()> {
        for attribute in input.call(Attribute::parse_outer)? {
            if !attribute.path().is_ident("doc") {
                mistakes
                    .add(attribute, "a key takes no attributes; put this on the list's entries");
            }
        }
        let known = self.kind.keys();
        let word = input.call(Ident::parse_any).map_err(|error| {
            syn::Error::new(error.span(), format!("expected one of `{}`", known.join("`, `")))
        })?;
        if self.kind == Kind::Module && SETTINGS.iter().any(|key| word == key) {
            let message = format!("a module takes no `{word}`; the registry that includes it does");
            return Err(syn::Error::new(word.span(), message));
        }
        let Some(key) = mistakes.recognize(&word, "key", &known) else {
            syntax::until_comma(input);
            return Ok(());
        };
        if self.keys.contains(&key) && word == key {
            mistakes.twice(&word);
        }
        self.keys.push(key);
        if input.parse::<Token![:]>().is_err() {
            mistakes.add(&word, format!("expected `:` after `{word}`"));
            input.parse::<Option<Token![=]>>()?;
        }
        match key {
            "objects" => self.body.objects = Some(syntax::number(input)?),
            "default_capacity" => self.body.default_capacity = Some(syntax::number(input)?),
            "version" => self.body.version = Some(syntax::number(input)?),
            "migrate" => self.body.migrate = Some(syntax::function(input)?),
            "memory" => self.body.memory = Some(syntax::number(input)?),
            _ => self.list(key, input, mistakes)?,
        }
        Ok(())
    }

    fn list(&mut self, key: &str, input: ParseStream, mistakes: &mut Mistakes) -> syn::Result<()> {
        let usage = format!("write the list as `{key}: [..]`");
        let Some((list, _)) = open(input, Delimiter::Bracket, &usage, mistakes)? else {
            return Err(syn::Error::new(input.span(), usage));
        };
        let (conditions, body) = (&mut *self.conditions, &mut self.body);
        match key {
            "include" => body.includes.extend(each_plain(&list, conditions, mistakes, include)),
            "components" => body.components.extend(each(&list, conditions, mistakes, entry)),
            "resources" => body.resources.extend(each(&list, conditions, mistakes, entry)),
            "groups" => body.groups.extend(each_plain(&list, conditions, mistakes, group)),
            "cues" => body.cues.extend(each_plain(&list, conditions, mistakes, cue)),
            "watchers" => {
                let (watchers, watched): (Vec<_>, Vec<_>) =
                    each(&list, conditions, mistakes, watcher).into_iter().unzip();
                body.watchers.extend(watchers);
                body.watched.extend(watched);
            }
            "interfaces" => body.interfaces.extend(types(&list, conditions, mistakes)),
            _ => body
                .retired
                .extend(each_plain(&list, conditions, mistakes, |input, _, _| syntax::name(input))),
        }
        Ok(())
    }
}

/// Steps into a list, also one in the wrong kind of brackets. `None` if there are none.
fn open<'a>(
    input: &ParseBuffer<'a>,
    expected: Delimiter,
    usage: &str,
    mistakes: &mut Mistakes,
) -> syn::Result<Option<(ParseBuffer<'a>, Span)>> {
    let content;
    let (found, span) = if input.peek(token::Bracket) {
        (Delimiter::Bracket, bracketed!(content in input).span)
    } else if input.peek(token::Paren) {
        (Delimiter::Parenthesis, parenthesized!(content in input).span)
    } else if input.peek(token::Brace) {
        (Delimiter::Brace, braced!(content in input).span)
    } else {
        return Ok(None);
    };
    if found != expected {
        mistakes.add_at(span.join(), usage);
    }
    Ok(Some((content, span.join())))
}

/// The entries of a list whose conditions hold.
fn each<T>(
    list: ParseStream,
    conditions: &mut Conditions,
    mistakes: &mut Mistakes,
    read: impl Fn(ParseStream, Vec<Attribute>, &mut Conditions, &mut Mistakes) -> syn::Result<T>,
) -> Vec<T> {
    let mut entries = Vec::new();
    syntax::comma_separated(list, mistakes, |input, mistakes| {
        let attributes = conditions.apply(syntax::attributes(input)?);
        let is_kept = attributes.is_some();
        let mut attributes = attributes.unwrap_or_default();
        attributes.retain(|attribute| !attribute.path().is_ident("doc"));
        let entry = read(input, attributes, conditions, mistakes)?;
        entries.extend(is_kept.then_some(entry));
        Ok(())
    });
    entries
}

/// The same for entries that take no attributes but conditions.
fn each_plain<T>(
    list: ParseStream,
    conditions: &mut Conditions,
    mistakes: &mut Mistakes,
    read: impl Fn(ParseStream, &mut Conditions, &mut Mistakes) -> syn::Result<T>,
) -> Vec<T> {
    each(list, conditions, mistakes, |input, attributes, conditions, mistakes| {
        for attribute in attributes {
            mistakes.add(
                attribute,
                "only components, resources and watchers take attributes besides `#[cfg]`",
            );
        }
        read(input, conditions, mistakes)
    })
}

fn types(list: ParseStream, conditions: &mut Conditions, mistakes: &mut Mistakes) -> Vec<Listed> {
    each_plain(list, conditions, mistakes, |input, _, _| listed(input))
}

fn listed(input: ParseStream) -> syn::Result<Listed> {
    syntax::ty(input).map(Listed::new)
}

fn include(input: ParseStream, _: &mut Conditions, _: &mut Mistakes) -> syn::Result<Path> {
    let start = input.span();
    let usage = "expected the name of a module, like `physics::Physics`";
    input.call(Path::parse_mod_style).map_err(|_| syn::Error::new(start, usage))
}

fn entry(
    input: ParseStream,
    attributes: Vec<Attribute>,
    _: &mut Conditions,
    mistakes: &mut Mistakes,
) -> syn::Result<Entry> {
    let mut entry = Entry { listed: listed(input)?, settings: Vec::new() };
    if input.parse::<Option<Token![=]>>()?.is_some() {
        let capacity = mistakes.check(syntax::number(input));
        entry.settings.extend(capacity.map(|capacity| Setting::new(Key::Capacity, capacity)));
    } else if let Some(colon) = input.parse::<Option<Token![:]>>()? {
        mistakes.add(colon, format!("write a capacity as `{} = 100`", entry.listed.spelling));
        syntax::until_comma(input);
    }
    Ok(with_attributes(entry, attributes, mistakes))
}

fn with_attributes(mut entry: Entry, attributes: Vec<Attribute>, mistakes: &mut Mistakes) -> Entry {
    for attribute in attributes {
        let result = entry_attribute(&mut entry, &attribute, mistakes);
        mistakes.check(result);
    }
    entry
}

fn entry_attribute(
    entry: &mut Entry,
    attribute: &Attribute,
    mistakes: &mut Mistakes,
) -> syn::Result<()> {
    let word = attribute.path().require_ident()?;
    let known = [&["name", "alias"][..], &FLAGS, &["cfg"]].concat();
    let usage =
        |example: &str| Err(syn::Error::new_spanned(attribute, format!("write it as `{example}`")));
    let text = |key, value: &syn::Expr| {
        syntax::name.parse2(value.to_token_stream()).map(|text| Setting::new(key, text))
    };
    let setting = match (mistakes.recognize(word, "attribute", &known), &attribute.meta) {
        (None | Some("cfg"), _) => return Ok(()),
        (Some("name"), Meta::NameValue(pair)) => text(Key::Name, &pair.value)?,
        (Some("alias"), Meta::NameValue(pair)) => text(Key::Alias, &pair.value)?,
        (Some("name"), _) => return usage("#[name = \"Hp\"]"),
        (Some("alias"), _) => return usage("#[alias = \"OldName\"]"),
        (Some(flag), Meta::Path(_)) => Setting::new(Key::Flag(flag), TokenStream::new()),
        (Some(flag), _) => return usage(&format!("#[{flag}]")),
    };
    if setting.key != Key::Alias && entry.setting(setting.key).is_some() {
        mistakes.twice(word);
    } else {
        entry.settings.push(setting);
    }
    Ok(())
}

fn group(
    input: ParseStream,
    conditions: &mut Conditions,
    mistakes: &mut Mistakes,
) -> syn::Result<Group> {
    let usage = "write a group in parentheses, like `groups: [(Position, Velocity)]`";
    let Some((list, parentheses)) = open(input, Delimiter::Parenthesis, usage, mistakes)? else {
        // The rest of the list is probably this group's other members.
        return Err(syn::Error::new_spanned(input.parse::<TokenStream>()?, usage));
    };
    Ok(Group { parentheses, members: types(&list, conditions, mistakes) })
}

fn cue(
    input: ParseStream,
    conditions: &mut Conditions,
    mistakes: &mut Mistakes,
) -> syn::Result<Route> {
    route(input, ("cue", "its listeners or none"), conditions, mistakes)
}

fn watcher(
    input: ParseStream,
    attributes: Vec<Attribute>,
    conditions: &mut Conditions,
    mistakes: &mut Mistakes,
) -> syn::Result<(Entry, Route)> {
    let route = route(input, ("watcher", "what it watches"), conditions, mistakes)?;
    let entry = Entry { listed: route.listed.clone(), settings: Vec::new() };
    Ok((with_attributes(entry, attributes, mistakes), route))
}

/// `Source => [Target, ..]`, with what the two are called.
fn route(
    input: ParseStream,
    (source, targets): (&str, &str),
    conditions: &mut Conditions,
    mistakes: &mut Mistakes,
) -> syn::Result<Route> {
    let listed = listed(input)?;
    let usage = format!("write the {source} as `{} => [..]`, with {targets}", listed.spelling);
    let has_arrow = input.parse::<Token![=>]>().is_ok();
    if !has_arrow {
        input.parse::<Option<Token![:]>>()?;
    }
    let list = open(input, Delimiter::Bracket, &usage, mistakes)?;
    if !has_arrow || list.is_none() {
        mistakes.add(&listed.ty, usage);
    }
    let targets = match list {
        Some((list, _)) => types(&list, conditions, mistakes),
        // What follows is probably a lone target.
        None => syn::parse2(syntax::until_comma(input)).map(Listed::new).into_iter().collect(),
    };
    Ok(Route { listed, targets, namesakes: Vec::new() })
}
