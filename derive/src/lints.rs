//! The attributes of a user's item that the code generated beside it needs too.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

use crate::syntax;

/// The conditions among `attributes`, and an `allow` for each lint that they silence.
///
/// `warn` and `deny` stay behind, as they aren't meant for code that the user didn't write.
pub fn inherited(attributes: &[Attribute]) -> TokenStream {
    let inherited = attributes.iter().filter_map(|attribute| inherit(&attribute.meta));
    quote!(#(#[#inherited])*)
}

fn inherit(meta: &Meta) -> Option<TokenStream> {
    let metas = Punctuated::<Meta, Token![,]>::parse_terminated;
    match (meta.path().get_ident()?.to_string().as_str(), meta) {
        ("cfg", _) => Some(meta.to_token_stream()),
        // The generated code names the item.
        ("deprecated", _) => Some(quote!(allow(deprecated))),
        ("allow" | "expect", Meta::List(list)) => {
            // Code that may be dead makes all that it names count as used.
            let stays = |lint: &Meta| {
                ["dead_code", "unused", "reason"].iter().any(|name| lint.path().is_ident(name))
            };
            let lints = list.parse_args_with(metas).ok()?;
            let lints: Vec<_> = lints.iter().filter(|lint| !stays(lint)).collect();
            (!lints.is_empty()).then(|| quote!(allow(#(#lints),*)))
        }
        ("cfg_attr", Meta::List(list)) => {
            let parser = |input: ParseStream| {
                Ok((syntax::until_comma(input), input.parse::<Token![,]>()?, metas(input)?))
            };
            let (condition, _, metas) = list.parse_args_with(parser).ok()?;
            let inherited: Vec<_> = metas.iter().filter_map(inherit).collect();
            (!inherited.is_empty()).then(|| quote!(cfg_attr(#condition, #(#inherited),*)))
        }
        _ => None,
    }
}

/// The attributes for the user's item itself, where what an `#[expect]` expects may be elsewhere.
pub fn own(attributes: &[Attribute]) -> TokenStream {
    let is_shared = |attribute: &Attribute| {
        attribute.path().is_ident("expect") && inherit(&attribute.meta).is_some()
    };
    let lenience =
        attributes.iter().any(is_shared).then(|| quote!(#[allow(unfulfilled_lint_expectations)]));
    quote!(#lenience #(#attributes)*)
}

/// What a component needs for itself. Its walk and its edits name its fields, so those that it
/// expects to be dead are not.
pub fn for_expectations(attributes: &[Attribute], definition: &TokenStream) -> Option<TokenStream> {
    syntax::mentions(quote!(#(#attributes)* #definition), &["expect"])
        .then(|| quote!(#[allow(unfulfilled_lint_expectations)]))
}

/// Whether the attribute silences lints.
pub fn is_allowance(attribute: &Attribute) -> bool {
    attribute.path().is_ident("allow") || attribute.path().is_ident("expect")
}
