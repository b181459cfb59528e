//! The stand-in for a listed type in generated code.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::model::Listed;
use crate::syntax;

/// A listed type is spelt once, in an alias, so a mistake in it is reported once.
pub struct Slot<'a> {
    pub listed: &'a Listed,
    /// Its position in its list.
    pub id: Literal,
    pub alias: Ident,
    /// The spans of the entry's first and last tokens.
    pub first: Span,
    pub last: Span,
}

impl<'a> Slot<'a> {
    /// The slots of one list. The prefix sets their aliases apart from other lists'.
    pub fn all(prefix: &str, list: impl IntoIterator<Item = &'a Listed>) -> Vec<Self> {
        let slot = |(id, listed): (usize, &'a Listed)| {
            let (first, last) = syntax::ends(&listed.ty);
            let alias = Ident::new(&format!("__{prefix}{id}"), Span::call_site());
            Self { listed, id: Literal::usize_unsuffixed(id), alias, first, last }
        };
        list.into_iter().enumerate().map(slot).collect()
    }

    pub fn definition(&self) -> TokenStream {
        let (alias, ty) = (&self.alias, &self.listed.ty);
        quote!(type #alias = #ty;)
    }

    /// The alias, placed so that an error about it underlines the user's entry.
    pub fn underlined(&self) -> TokenStream {
        let mut alias = self.alias.clone();
        alias.set_span(self.first);
        quote_spanned!(self.last=> #alias<>)
    }
}

impl ToTokens for Slot<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.alias.to_tokens(tokens);
    }
}
