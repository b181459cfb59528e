//! The struct that a derive is on.

use std::mem::{replace, take};

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{
    Data, DeriveInput, Lifetime, Path, PredicateType, Type, TypeParamBound, WherePredicate,
    parse_quote,
};

use super::Derive;
use crate::item::Item;
use crate::mistakes::Mistakes;
use crate::{library, syntax};

#[derive(Clone)]
pub struct Struct {
    /// It doesn't say `Self`, and its bounds hold for any lifetime in place of its own.
    pub item: DeriveInput,
    /// The path of partwise.
    pub library: TokenStream,
}

impl Struct {
    pub fn read(tokens: TokenStream, derive: &Derive, mistakes: &mut Mistakes) -> Option<Self> {
        let item: DeriveInput = mistakes.check(syn::parse2(tokens))?;
        let (keyword, name) = (item.keyword(), &item.ident);
        if !matches!(item.data, Data::Struct(_)) {
            let message = format!("`#[derive({})]` goes on a struct", derive.name);
            mistakes.add(quote!(#keyword #name), message);
            return None;
        }
        if let Some(parameter) = item.generics.lifetimes().nth(derive.borrows.into()) {
            let lifetime = &parameter.lifetime;
            let message = if derive.borrows {
                format!("`{name}` has a second lifetime, `{lifetime}`; use one for all its fields")
            } else {
                format!("`{name}` can't be a bundle, as it borrows for `{lifetime}`; own the data")
            };
            mistakes.add(lifetime, message);
            return None;
        }
        let library = library::option(&item.attrs, derive.attribute, mistakes);
        let arguments = item.generics.split_for_impl().1;
        let arguments = arguments.as_turbofish();
        let mut own_name = OwnName(parse_quote!(#name #arguments));
        let mut this = Self { item: item.clone(), library };
        own_name.visit_derive_input_mut(&mut this.item);
        this.generalize_bounds();
        Some(this)
    }

    /// Puts each bound that names the struct's lifetime under a `for`, as the struct is reborrowed.
    fn generalize_bounds(&mut self) {
        let mut generics = self.item.generics.clone();
        let inline = generics.type_params_mut().map(|parameter| {
            let (name, bounds) = (&parameter.ident, take(&mut parameter.bounds));
            parse_quote!(#name: #bounds)
        });
        let mut all: Vec<WherePredicate> = inline.collect();
        let predicates = &mut generics.make_where_clause().predicates;
        all.extend(take(predicates));
        for predicate in all {
            let WherePredicate::Type(PredicateType { lifetimes, bounded_ty, bounds, .. }) =
                predicate
            else {
                predicates.push(predicate);
                continue;
            };
            for mut bound in bounds {
                // One `for` can't stand inside another.
                let inner = match &mut bound {
                    TypeParamBound::Trait(bound) => bound.lifetimes.take(),
                    _ => None,
                };
                let mut binder = inner.or(lifetimes.clone());
                let predicate = self.reborrow(&quote!(#bounded_ty: #bound));
                if syntax::mentions(predicate.clone(), &["__w"]) {
                    binder.get_or_insert_default().lifetimes.push(parse_quote!('__w));
                }
                predicates.push(parse_quote!(#binder #predicate));
            }
        }
        self.item.generics = generics;
    }

    /// The start of an impl of `implemented`, with `more` parameters and `bounds` that end in commas.
    ///
    /// All that an impl needs of the fields is among its bounds, under a `for` or with a parameter so
    /// that it isn't tested here. A bad field is then reported as in a tuple, where the struct is used.
    pub fn header(
        &self,
        more: TokenStream,
        implemented: TokenStream,
        bounds: TokenStream,
    ) -> TokenStream {
        self.item.header(more, implemented, bounds)
    }

    /// The struct with its parameters.
    pub fn ty(&self) -> Type {
        let (name, arguments) = (&self.item.ident, self.item.generics.split_for_impl().1);
        parse_quote!(#name #arguments)
    }

    pub fn lifetime(&self) -> Option<&Lifetime> {
        self.item.generics.lifetimes().next().map(|parameter| &parameter.lifetime)
    }

    /// The same tokens with `'__w` in place of the struct's lifetime, also in a macro's arguments.
    pub fn reborrow(&self, tokens: &impl ToTokens) -> TokenStream {
        let (own, mut previous) = (self.lifetime().map(Lifetime::to_string), String::new());
        let rename = |token: TokenTree| {
            let spelling = replace(&mut previous, token.to_string()) + &previous;
            match token {
                TokenTree::Group(group) => {
                    Group::new(group.delimiter(), self.reborrow(&group.stream())).into()
                }
                _ if Some(spelling) == own => Ident::new("__w", Span::call_site()).into(),
                other => other,
            }
        };
        tokens.to_token_stream().into_iter().map(rename).collect()
    }

    /// Bounds that let the struct be reborrowed for any lifetime.
    pub fn static_bounds(&self) -> TokenStream {
        let types = self.item.generics.type_params().map(|parameter| &parameter.ident);
        quote!(#(#types: 'static,)*)
    }
}

/// Spells `Self` out, as generated code repeats it where it means another type.
struct OwnName(Path);

impl VisitMut for OwnName {
    fn visit_path_mut(&mut self, path: &mut Path) {
        if let Some(first) = path.segments.first_mut().filter(|first| first.ident == "Self") {
            *first = self.0.segments[0].clone();
        }
        visit_mut::visit_path_mut(self, path);
    }
}
