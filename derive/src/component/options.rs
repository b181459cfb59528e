//! What stands in `#[component(..)]`.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Meta, Path, Token, Type, parenthesized, token};

use crate::library;
use crate::mistakes::Mistakes;
use crate::syntax;

const OPTIONS: [&str; 11] = [
    "capacity",
    "name",
    "alias",
    "requires",
    "excludes",
    "transient",
    "packed",
    "behaviour",
    "link",
    "indexed",
    "crate",
];

#[derive(Default)]
pub struct Options {
    pub capacity: Option<TokenStream>,
    pub name: Option<TokenStream>,
    pub aliases: Vec<TokenStream>,
    /// What it requires, but for the `defaults`.
    requires: Option<Vec<Type>>,
    pub defaults: Vec<Type>,
    pub excludes: Option<Vec<Type>>,
    pub transient: Option<()>,
    pub packed: Option<()>,
    pub behaviour: Option<()>,
    /// The word `link`, and whether it cascades.
    pub link: Option<(Ident, bool)>,
    pub indexed: Option<Ident>,
    library: Option<Path>,
}

impl Options {
    /// The options of all an item's `#[component]`s.
    pub fn of(attributes: &[Attribute], mistakes: &mut Mistakes) -> Self {
        let mut options = Self::default();
        for attribute in attributes {
            match &attribute.meta {
                Meta::Path(_) => {}
                Meta::List(list) => options.read(list.tokens.clone(), mistakes),
                Meta::NameValue(_) => {
                    mistakes.add(attribute, "write options as `#[component(name = \"Hp\")]`");
                }
            }
        }
        options
    }

    /// The types that it requires, brings by default and excludes, in that order, each with the
    /// number by which partwise's `Check` knows that rule.
    pub fn rules(&self) -> impl Iterator<Item = (u8, &Type)> {
        let lists = [self.requires.as_ref(), Some(&self.defaults), self.excludes.as_ref()];
        (0..)
            .zip(lists)
            .flat_map(|(rule, list)| list.into_iter().flatten().map(move |it| (rule, it)))
    }

    /// The path of partwise.
    pub fn library(&self) -> TokenStream {
        self.library.as_ref().map_or_else(library::path, ToTokens::to_token_stream)
    }

    fn read(&mut self, tokens: TokenStream, mistakes: &mut Mistakes) {
        let parser = |input: ParseStream| {
            syntax::comma_separated(input, mistakes, |input, mistakes| {
                self.option(input, mistakes)
            });
            Ok(())
        };
        let result = parser.parse2(tokens);
        mistakes.check(result);
    }

    fn option(&mut self, input: ParseStream, mistakes: &mut Mistakes) -> syn::Result<()> {
        let key = input.call(Ident::parse_any).map_err(|error| {
            syn::Error::new(error.span(), format!("expected one of `{}`", OPTIONS.join("`, `")))
        })?;
        let usage = |example: &str| syn::Error::new(key.span(), format!("write it as `{example}`"));
        let equals = |example: &str| input.parse::<Token![=]>().map_err(|_| usage(example));
        match mistakes.recognize(&key, "option", &OPTIONS) {
            Some("capacity") => {
                equals("capacity = 100")?;
                mistakes.set_once(&mut self.capacity, &key, syntax::number(input)?);
            }
            Some("name") => {
                equals("name = \"Hp\"")?;
                mistakes.set_once(&mut self.name, &key, syntax::name(input)?);
            }
            Some("alias") => {
                equals("alias = \"OldName\"")?;
                self.aliases.push(syntax::name(input)?);
            }
            Some("crate") => {
                equals("crate = engine::partwise")?;
                let path = input.call(Path::parse_mod_style);
                let path = path.map_err(|_| usage("crate = engine::partwise"))?;
                mistakes.set_once(&mut self.library, &key, path);
            }
            Some("requires") if input.peek(token::Paren) => {
                mistakes.set_once(&mut self.requires, &key, Vec::new());
                types(input, mistakes, |ty, input| {
                    if input.parse::<Option<Token![=]>>()?.is_none() {
                        self.requires.get_or_insert_default().push(ty);
                    } else if input.parse::<Token![default]>().is_ok() {
                        self.defaults.push(ty);
                    } else {
                        return Err(input.error("write it as `requires(Position = default)`"));
                    }
                    Ok(())
                })?;
            }
            Some("requires") => return Err(usage("requires(Position, Velocity)")),
            Some("excludes") if input.peek(token::Paren) => {
                mistakes.set_once(&mut self.excludes, &key, Vec::new());
                types(input, mistakes, |ty, _| {
                    self.excludes.get_or_insert_default().push(ty);
                    Ok(())
                })?;
            }
            Some("excludes") => return Err(usage("excludes(Dead, Asleep)")),
            Some("link") => {
                let rest = syntax::until_comma(input).to_string().replace(' ', "");
                mistakes.set_once(&mut self.link, &key, (key.clone(), !rest.is_empty()));
                if !["", "(cascade)"].contains(&rest.as_str()) {
                    return Err(usage("link` or `link(cascade)"));
                }
            }
            Some(flag) if !input.is_empty() && !input.peek(Token![,]) => {
                return Err(syn::Error::new(key.span(), format!("`{flag}` takes no value")));
            }
            Some("transient") => mistakes.set_once(&mut self.transient, &key, ()),
            Some("packed") => mistakes.set_once(&mut self.packed, &key, ()),
            Some("indexed") => mistakes.set_once(&mut self.indexed, &key, key.clone()),
            Some(_) => mistakes.set_once(&mut self.behaviour, &key, ()),
            None => drop(syntax::until_comma(input)),
        }
        Ok(())
    }
}

/// Reads types in parentheses. `each` is given one, and what follows it.
fn types(
    input: ParseStream,
    mistakes: &mut Mistakes,
    mut each: impl FnMut(Type, ParseStream) -> syn::Result<()>,
) -> syn::Result<()> {
    let list;
    parenthesized!(list in input);
    syntax::comma_separated(&list, mistakes, |input, _| each(syntax::ty(input)?, input));
    Ok(())
}
