//! The stand-in for a listed type in generated code.

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::model::Listed;
use crate::syntax;

/// A listed type is spelt once, in an alias, so a mistake in it is reported once.
pub struct Slot<'a> {
    pub listed: &'a Listed,
    /// Its position in its list, not counting repeats.
    pub id: TokenStream,
    /// The same for what follows it.
    pub next_id: TokenStream,
    /// The start of the names of its items.
    pub stem: Ident,
    alias: Ident,
    /// If it may be a repeat, the const that says that it isn't.
    pub is_first: Option<TokenStream>,
    /// The spans of the entry's first and last tokens.
    pub first: Span,
    pub last: Span,
}

/// The slots of one list.
pub struct Slots<'a> {
    pub all: Vec<Slot<'a>>,
    /// Their number, not counting repeats.
    pub count: TokenStream,
    /// The items that they name.
    pub definitions: TokenStream,
}

impl<'a> Slots<'a> {
    /// The prefix sets their aliases apart from other lists'.
    pub fn new(prefix: &str, list: impl IntoIterator<Item = &'a Listed>) -> Self {
        let (mut all, mut definitions, mut doubts) = (Vec::new(), TokenStream::new(), Vec::new());
        let table = format_ident!("__{prefix}Doubts");
        let id_at = |position, is_certain| match Literal::usize_unsuffixed(position) {
            position if is_certain => position.into_token_stream(),
            position => quote!(__p::kept_before(#position, #table)),
        };
        for (position, listed) in list.into_iter().enumerate() {
            let (stem, ty) = (format_ident!("__{prefix}{position}"), &listed.ty);
            let id = id_at(position, doubts.is_empty());
            let (first, last) = syntax::ends(ty);
            let alias = match (&listed.module, ty.to_token_stream().into_iter().next()) {
                // An included type has an alias already.
                (Some(_), Some(TokenTree::Ident(alias))) => {
                    format_ident!("{alias}", span = Span::call_site())
                }
                _ => {
                    definitions.extend(quote!(type #stem = #ty;));
                    stem.clone()
                }
            };
            let is_first = listed.is_first.as_ref().map(|value| {
                let (name, repeat) =
                    (format_ident!("{stem}IsFirst"), format_ident!("{stem}Repeat"));
                definitions.extend(quote!(const #name: __p::bool = #value; enum #repeat {}));
                doubts.push(quote!((#position, #name)));
                name.into_token_stream()
            });
            let next_id = id_at(position + 1, doubts.is_empty());
            all.push(Slot { listed, id, next_id, stem, alias, is_first, first, last });
        }
        if !doubts.is_empty() {
            definitions.extend(quote!(const #table: &[__p::Doubt] = &[#(#doubts),*];));
        }
        Self { count: id_at(all.len(), doubts.is_empty()), all, definitions }
    }
}

impl Slot<'_> {
    /// The range of its id, which is empty for a repeat.
    pub fn ids(&self) -> TokenStream {
        let Self { id, next_id, .. } = self;
        quote!(#id..#next_id)
    }

    /// The alias, placed so that an error about it underlines the user's entry.
    pub fn underlined(&self) -> TokenStream {
        let mut alias = self.alias.clone();
        alias.set_span(self.first);
        quote_spanned!(self.last=> #alias<>)
    }

    /// `ty`, or for a repeat a dummy, so that an impl that names this doesn't conflict with the first.
    pub fn unless_repeat(&self, ty: impl ToTokens) -> TokenStream {
        let Some(is_first) = &self.is_first else { return ty.into_token_stream() };
        let repeat = format_ident!("{}Repeat", self.stem);
        quote!(__p::Either<__Registry, #is_first, #ty, #repeat>)
    }

    /// `impl Trait<Registry, Argument> for Type { items }`, placed on the user's entry.
    pub fn listing(&self, name: &str, argument: Option<&Slot>, items: TokenStream) -> TokenStream {
        let (name, registry) = (format_ident!("{name}"), self.unless_repeat(quote!(__Registry)));
        let (listed, ty) = (quote!(#name<#registry, #argument>), self.underlined());
        let header = quote_spanned!(self.first=> impl __p::#listed for #ty);
        quote_spanned!(self.last=> #header { #items })
    }

    /// A row of a table, which is left out if this is a repeat.
    pub fn row(&self, value: TokenStream) -> Row {
        Row { value, only_if: self.is_first.clone() }
    }
}

impl ToTokens for Slot<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.alias.to_tokens(tokens);
    }
}

/// An element of a const slice.
pub struct Row {
    pub value: TokenStream,
    /// A const expression that says whether to keep it.
    pub only_if: Option<TokenStream>,
}

/// A const slice of the rows that are kept.
pub fn table(rows: impl IntoIterator<Item = Row>) -> TokenStream {
    table_of(quote!(_), rows)
}

/// The same, for values that must be coerced to the type `element`.
pub fn table_of(element: TokenStream, rows: impl IntoIterator<Item = Row>) -> TokenStream {
    let (mut values, mut doubts) = (Vec::new(), Vec::new());
    for (position, Row { value, only_if }) in rows.into_iter().enumerate() {
        values.push(value);
        doubts.extend(only_if.map(|only_if| quote!((#position, #only_if))));
    }
    if doubts.is_empty() {
        return quote!(&[#(#values),*]);
    }
    quote!((const { &__p::Kept::<#element, _>::new([#(#values),*], &[#(#doubts),*]) }).as_slice())
}
