//! The struct or enum, as far as its impls depend on it.
//!
//! Without its costly `full` feature, syn can't read every expression that a type may hold. So
//! bounds stay tokens, and fields aren't read at all.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Lifetime, Token, Visibility, token};

use crate::syntax;

pub struct Item {
    pub attributes: Vec<Attribute>,
    /// All that follows the attributes.
    pub definition: TokenStream,
    /// `struct`, `enum` or `union`.
    pub keyword: Ident,
    pub name: Ident,
    pub parameters: Vec<Parameter>,
    /// What follows `where`.
    pub predicates: TokenStream,
}

/// A generic parameter.
pub struct Parameter {
    pub has_attributes: bool,
    pub is_lifetime: bool,
    pub name: TokenStream,
    /// With its bounds or its type, but not its default.
    pub declaration: TokenStream,
}

impl Parse for Item {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let definition = input.fork().parse()?;
        input.parse::<Visibility>()?;
        let keyword = input.call(Ident::parse_any)?;
        if !["struct", "enum", "union"].iter().any(|known| keyword == known) {
            return Err(syn::Error::new(keyword.span(), "expected a struct or an enum"));
        }
        let (name, mut parameters) = (input.parse()?, Vec::new());
        if input.parse::<Option<Token![<]>>()?.is_some() {
            while input.parse::<Option<Token![>]>>()?.is_none() {
                parameters.push(input.parse()?);
                input.parse::<Option<Token![,]>>()?;
            }
        }
        if input.peek(token::Paren) {
            input.parse::<TokenTree>()?;
        }
        input.parse::<Option<Token![where]>>()?;
        let mut rest: Vec<_> = input.parse::<TokenStream>()?.into_iter().collect();
        // The braces or the semicolon.
        rest.pop();
        let predicates = rest.into_iter().collect();
        Ok(Self { attributes, definition, keyword, name, parameters, predicates })
    }
}

impl Parse for Parameter {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let has_attributes = !input.call(Attribute::parse_outer)?.is_empty();
        let ahead = input.fork();
        ahead.parse::<Option<Token![const]>>()?;
        let lifetime = ahead.parse::<Option<Lifetime>>()?;
        let name = match &lifetime {
            Some(lifetime) => lifetime.to_token_stream(),
            None => ahead.parse::<Ident>()?.into_token_stream(),
        };
        let declaration = syntax::until_end_of_type(input);
        if input.parse::<Option<Token![=]>>()?.is_some() {
            syntax::until_end_of_type(input);
        }
        Ok(Self { has_attributes, is_lifetime: lifetime.is_some(), name, declaration })
    }
}

impl ToTokens for Item {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { attributes, definition, .. } = self;
        tokens.extend(quote!(#(#attributes)* #definition));
    }
}
