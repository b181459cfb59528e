//! The struct or enum, as far as its impls depend on it.
//!
//! Without its costly `full` feature, syn can't read every expression that a type may hold. So
//! bounds stay tokens, as do the fields.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, Lifetime, Member, Token, Visibility, token};

use crate::syntax;

pub struct Item {
    pub attributes: Vec<Attribute>,
    /// All that follows the attributes.
    pub definition: TokenStream,
    pub visibility: Visibility,
    /// `struct`, `enum` or `union`.
    pub keyword: Ident,
    pub name: Ident,
    pub parameters: Vec<Parameter>,
    /// What follows `where`.
    pub predicates: TokenStream,
    /// The fields or the variants.
    body: Option<Group>,
}

/// A generic parameter.
#[derive(Clone)]
pub struct Parameter {
    pub has_attributes: bool,
    pub is_lifetime: bool,
    pub name: TokenStream,
    /// With its bounds or its type, but not its default.
    pub declaration: TokenStream,
}

#[derive(Clone)]
pub struct Field {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub member: Member,
    pub ty: TokenStream,
}

impl Item {
    pub fn is_packed(&self) -> bool {
        syntax::has(&self.attributes, "repr", &["packed"])
    }

    /// The attribute that code which names its fields and variants needs.
    pub fn lenience(&self) -> Option<TokenStream> {
        syntax::mentions(self.definition.clone(), &["deprecated"])
            .then(|| quote!(#[allow(deprecated)]))
    }

    /// The fields of a struct.
    pub fn fields(&self) -> syn::Result<Vec<Field>> {
        self.body.as_ref().map_or(Ok(Vec::new()), fields)
    }

    /// The variants of an enum that have fields.
    pub fn variants(&self) -> syn::Result<Vec<(Ident, Vec<Field>)>> {
        let parser = |input: ParseStream| {
            let mut variants = Vec::new();
            while !input.is_empty() {
                input.call(Attribute::parse_outer)?;
                let name = input.parse()?;
                if let Some(TokenTree::Group(body)) = syntax::until_comma(input).into_iter().next()
                {
                    variants.push((name, fields(&body)?));
                }
                input.parse::<Option<Token![,]>>()?;
            }
            Ok(variants)
        };
        parser.parse2(self.body.as_ref().map(Group::stream).unwrap_or_default())
    }
}

fn fields(body: &Group) -> syn::Result<Vec<Field>> {
    let parser = |input: ParseStream| {
        let mut fields = Vec::new();
        while !input.is_empty() {
            let attributes = input.call(Attribute::parse_outer)?;
            let (visibility, mut member) = (input.parse()?, Member::from(fields.len()));
            if body.delimiter() == Delimiter::Brace {
                member = Member::Named(input.parse()?);
                input.parse::<Token![:]>()?;
            }
            fields.push(Field {
                attributes,
                visibility,
                member,
                ty: syntax::until_end_of_type(input),
            });
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok(fields)
    };
    parser.parse2(body.stream())
}

impl Parameter {
    pub fn is_type(&self) -> bool {
        let first = self.declaration.clone().into_iter().next();
        !self.is_lifetime && !matches!(first, Some(TokenTree::Ident(word)) if word == "const")
    }
}

impl Parse for Item {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let definition = input.fork().parse()?;
        let visibility = input.parse()?;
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
        let mut body = if input.peek(token::Paren) { Some(input.parse()?) } else { None };
        input.parse::<Option<Token![where]>>()?;
        let mut rest: Vec<_> = input.parse::<TokenStream>()?.into_iter().collect();
        // The braces or the semicolon.
        if let Some(TokenTree::Group(braces)) = rest.pop() {
            body = Some(braces);
        }
        let predicates = rest.into_iter().collect();
        Ok(Self { attributes, definition, visibility, keyword, name, parameters, predicates, body })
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
