//! The code with which an edit by name keeps the fields that it leaves alone.

use proc_macro2::{Delimiter, Group, Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Ident, Token, Visibility};

use crate::item::Item;
use crate::syntax;

struct Field {
    /// Its name, or its index.
    member: TokenStream,
    /// What data may call it. A flattened or skipped field has no name there.
    names: Vec<TokenStream>,
    is_read: bool,
}

/// Whether `#[cfg]` or `#[cfg_attr]` stands anywhere among the fields.
pub fn has_conditions(item: &Item) -> bool {
    mentions(item.body.to_token_stream(), &["cfg_attr", "cfg"])
}

/// `Component::__KEEP`, unless no field could ever be kept.
pub fn constant(item: &Item, library: &TokenStream) -> Option<TokenStream> {
    let body = item.body.as_ref().filter(|_| item.keyword != "union")?;
    let has = |name, words: &[&str]| {
        let attributes = item.attributes.iter().filter(|it| it.path().is_ident(name));
        attributes.map(ToTokens::to_token_stream).any(|tokens| mentions(tokens, words))
    };
    if has("repr", &["packed"]) {
        return None;
    }
    let mut swaps = TokenStream::new();
    if item.keyword == "enum" {
        for (variant, fields) in variants.parse2(body.stream()).ok()? {
            for field in fields.iter().filter(|field| !field.is_read) {
                let member = &field.member;
                let swap = field.swap(quote!(__new), quote!(__old));
                swaps.extend(quote! {
                    if let (Self::#variant { #member: __new, .. }, Self::#variant { #member: __old, .. }) =
                        (&mut *__new, &mut *__old) { #swap }
                });
            }
        }
    } else {
        let fields = fields(body).ok()?;
        // The keys of the data are the fields only in a plain struct. And naming a field uses it,
        // which must not disappoint an `#[expect(dead_code)]`.
        let is_plain = (body.delimiter() == Delimiter::Brace && fields.len() > 1)
            && !has("serde", &["transparent", "from", "try_from", "into"])
            && !has("expect", &["dead_code", "unused"])
            && !mentions(body.stream(), &["expect"]);
        for field in fields.iter().filter(|field| is_plain || !field.is_read) {
            let member = &field.member;
            swaps.extend(field.swap(quote!(&mut __new.#member), quote!(&mut __old.#member)));
        }
    }
    let lenience = mentions(body.stream(), &["deprecated"]).then(|| quote!(#[allow(deprecated)]));
    (!swaps.is_empty()).then(|| {
        quote! {
            #library::__private::if_editable! {
                #lenience
                const __KEEP: #library::__private::Option<#library::__private::Keep> =
                    #library::__private::Option::Some(|__new, __old, __keeps| {
                        let __both = __new.downcast_mut::<Self>().zip(__old.downcast_mut::<Self>());
                        if let #library::__private::Option::Some((__new, __old)) = __both { #swaps }
                    });
            }
        }
    })
}

impl Field {
    fn new(attributes: &[Attribute], name: Option<Ident>, index: usize) -> Self {
        let own = name.as_ref().map(|name| name.unraw().to_string().into_token_stream());
        let (mut own, mut others, mut is_read) = (own, Vec::new(), true);
        let lists = attributes.iter().filter(|attribute| attribute.path().is_ident("serde"));
        let lists = lists.filter_map(|attribute| attribute.meta.require_list().ok());
        let mut tokens = lists.flat_map(|list| list.tokens.clone());
        while let Some(token) = tokens.next() {
            match &*token.to_string() {
                "flatten" => own = None,
                "skip" => (own, is_read) = (None, false),
                "skip_deserializing" => is_read = false,
                word @ ("rename" | "alias") => match tokens.next() {
                    // `rename(serialize = "..")` leaves the name for the other direction.
                    Some(TokenTree::Group(both)) => {
                        let is_name = |it: &TokenTree| {
                            matches!(it, TokenTree::Literal(_) | TokenTree::Group(_))
                        };
                        others.extend(
                            both.stream().into_iter().filter(is_name).map(TokenStream::from),
                        );
                    }
                    _ => {
                        own = own.filter(|_| word == "alias");
                        others.extend(tokens.next().map(TokenStream::from));
                    }
                },
                _ => {}
            }
        }
        let index = || Literal::usize_unsuffixed(index).into_token_stream();
        let member = name.map_or_else(index, ToTokens::into_token_stream);
        Self { member, names: own.into_iter().chain(others).collect(), is_read }
    }

    fn swap(&self, new: TokenStream, old: TokenStream) -> TokenStream {
        let Self { names, is_read, .. } = self;
        quote!(if __keeps(&[#(#names),*], #is_read) { ::core::mem::swap(#new, #old); })
    }
}

fn fields(body: &Group) -> syn::Result<Vec<Field>> {
    let parser = |input: ParseStream| {
        let mut fields = Vec::new();
        while !input.is_empty() {
            let attributes = input.call(Attribute::parse_outer)?;
            input.parse::<Visibility>()?;
            let is_named = body.delimiter() == Delimiter::Brace;
            let name = is_named.then(|| input.call(Ident::parse_any)).transpose()?;
            syntax::until_end_of_type(input);
            syntax::until_comma(input);
            input.parse::<Option<Token![,]>>()?;
            fields.push(Field::new(&attributes, name, fields.len()));
        }
        Ok(fields)
    };
    parser.parse2(body.stream())
}

/// The variants that have fields.
fn variants(input: ParseStream) -> syn::Result<Vec<(Ident, Vec<Field>)>> {
    let mut variants = Vec::new();
    while !input.is_empty() {
        input.call(Attribute::parse_outer)?;
        let name = input.call(Ident::parse_any)?;
        if let Some(TokenTree::Group(body)) = syntax::until_comma(input).into_iter().next() {
            variants.push((name, fields(&body)?));
        }
        input.parse::<Option<Token![,]>>()?;
    }
    Ok(variants)
}

fn mentions(tokens: TokenStream, words: &[&str]) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(word) => words.iter().any(|it| word == it),
        TokenTree::Group(group) => mentions(group.stream(), words),
        _ => false,
    })
}
