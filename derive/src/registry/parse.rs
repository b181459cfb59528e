//! From the tokens of a `register_components!` to its model.

use proc_macro2::{Delimiter, Ident, Span, TokenStream};
use syn::ext::IdentExt;
use syn::parse::{ParseBuffer, ParseStream, Parser};
use syn::{Attribute, Meta, Token, braced, bracketed, parenthesized, token};

use super::conditions::Conditions;
use super::model::{Body, Cue, Entry, Group, Header, Listed};
use crate::mistakes::Mistakes;
use crate::syntax;

const KEYS: [&str; 9] = [
    "objects",
    "default_capacity",
    "components",
    "groups",
    "resources",
    "interfaces",
    "cues",
    "retired",
    "memory",
];
const SHAPE: &str = "write the registry as `struct Game { objects: 1_000, components: [..] }`";

/// Fails only if the struct has no name.
pub fn registry(
    tokens: TokenStream,
    conditions: &mut Conditions,
    mistakes: &mut Mistakes,
) -> syn::Result<(Header, Body)> {
    let parser = |input: ParseStream| {
        let header = header(input)?;
        let mut reader = Reader { conditions, body: Body::default(), keys: Vec::new() };
        let result = reader.braces(input, &header.name, mistakes);
        mistakes.check(result);
        input.parse::<TokenStream>()?;
        Ok((header, reader.body))
    };
    parser.parse2(tokens)
}

fn header(input: ParseStream) -> syn::Result<Header> {
    let library = input.call(Ident::parse_any)?;
    let list;
    bracketed!(list in input);
    let features = std::iter::from_fn(|| list.parse().ok()).collect();
    let attributes = input.call(Attribute::parse_outer)?;
    let visibility = input.parse()?;
    let name = input.parse::<Token![struct]>().and_then(|_| input.parse());
    let name = name.map_err(|error| syn::Error::new(error.span(), SHAPE))?;
    Ok(Header { library, features, attributes, visibility, name })
}

struct Reader<'a> {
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
        if input.peek(Token![<]) {
            return Err(input.error("a registry can't be generic: it lists concrete types"));
        }
        if !input.peek(token::Brace) {
            return Err(syn::Error::new(name.span(), SHAPE));
        }
        let keys;
        braced!(keys in input);
        syntax::comma_separated(&keys, mistakes, |input, mistakes| self.key(input, mistakes));
        for (key, example) in [("objects", "1_000"), ("components", "[Position, Velocity]")] {
            if !self.keys.contains(&key) {
                mistakes.add(name, format!("`{name}` lacks `{key}`; add `{key}: {example}`"));
            }
        }
        if !input.is_empty() {
            return Err(
                input.error("a call of `register_components!` holds one struct and no more")
            );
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
        let word = input.call(Ident::parse_any).map_err(|error| {
            syn::Error::new(error.span(), format!("expected one of `{}`", KEYS.join("`, `")))
        })?;
        let Some(key) = mistakes.recognize(&word, "key", &KEYS) else {
            syntax::until_comma(input);
            return Ok(());
        };
        if self.keys.contains(&key) && word == key {
            mistakes.add(&word, format!("`{key}` is given twice; keep one"));
        }
        self.keys.push(key);
        if input.parse::<Token![:]>().is_err() {
            mistakes.add(&word, format!("expected `:` after `{word}`"));
            input.parse::<Option<Token![=]>>()?;
        }
        match key {
            "objects" => self.body.objects = Some(syntax::number(input)?),
            "default_capacity" => self.body.default_capacity = Some(syntax::number(input)?),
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
            "components" => body.components.extend(each(&list, conditions, mistakes, entry)),
            "resources" => body.resources.extend(each(&list, conditions, mistakes, entry)),
            "groups" => body.groups.extend(each_plain(&list, conditions, mistakes, group)),
            "cues" => body.cues.extend(each_plain(&list, conditions, mistakes, cue)),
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
        let attributes = conditions.apply(input.call(Attribute::parse_outer)?);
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
            mistakes
                .add(attribute, "only components and resources take attributes besides `#[cfg]`");
        }
        read(input, conditions, mistakes)
    })
}

fn types(list: ParseStream, conditions: &mut Conditions, mistakes: &mut Mistakes) -> Vec<Listed> {
    each_plain(list, conditions, mistakes, |input, _, _| listed(input))
}

fn listed(input: ParseStream) -> syn::Result<Listed> {
    let start = input.span();
    input.parse().map(Listed::new).map_err(|_| syn::Error::new(start, "expected a type"))
}

fn entry(
    input: ParseStream,
    attributes: Vec<Attribute>,
    _: &mut Conditions,
    mistakes: &mut Mistakes,
) -> syn::Result<Entry> {
    let listed = listed(input)?;
    let mut entry =
        Entry { listed, capacity: None, name: None, aliases: Vec::new(), transient: false };
    if input.parse::<Option<Token![=]>>()?.is_some() {
        entry.capacity = mistakes.check(syntax::number(input));
    } else if let Some(colon) = input.parse::<Option<Token![:]>>()? {
        mistakes.add(colon, format!("write a capacity as `{} = 100`", entry.listed.spelling));
        syntax::until_comma(input);
    }
    for attribute in attributes {
        let result = entry_attribute(&mut entry, &attribute, mistakes);
        mistakes.check(result);
    }
    Ok(entry)
}

fn entry_attribute(
    entry: &mut Entry,
    attribute: &Attribute,
    mistakes: &mut Mistakes,
) -> syn::Result<()> {
    let word = attribute.path().require_ident()?;
    let known = mistakes.recognize(word, "attribute", &["name", "alias", "transient", "cfg"]);
    let usage =
        |example| Err(syn::Error::new_spanned(attribute, format!("write it as `{example}`")));
    let name = |value| syntax::name.parse2(quote::ToTokens::to_token_stream(value));
    match (known, &attribute.meta) {
        (Some("name"), Meta::NameValue(pair)) => {
            mistakes.set_once(&mut entry.name, word, name(&pair.value)?)
        }
        (Some("alias"), Meta::NameValue(pair)) => entry.aliases.push(name(&pair.value)?),
        (Some("transient"), Meta::Path(_)) => {
            mistakes.set_once(&mut entry.transient.then_some(()), word, ());
            entry.transient = true;
        }
        (Some("name"), _) => return usage("#[name = \"Hp\"]"),
        (Some("alias"), _) => return usage("#[alias = \"OldName\"]"),
        (Some("transient"), _) => return usage("#[transient]"),
        _ => {}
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
) -> syn::Result<Cue> {
    let listed = listed(input)?;
    let usage =
        format!("write the cue as `{} => [..]`, with its listeners or none", listed.spelling);
    let has_arrow = input.parse::<Token![=>]>().is_ok();
    if !has_arrow {
        input.parse::<Option<Token![:]>>()?;
    }
    let list = open(input, Delimiter::Bracket, &usage, mistakes)?;
    if !has_arrow || list.is_none() {
        mistakes.add(&listed.ty, usage);
    }
    let listeners = match list {
        Some((list, _)) => types(&list, conditions, mistakes),
        // What follows is probably a lone listener.
        None => syn::parse2(syntax::until_comma(input)).map(Listed::new).into_iter().collect(),
    };
    Ok(Cue { listed, listeners })
}
