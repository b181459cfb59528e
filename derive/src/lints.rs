//! The attributes of a user's item that the code generated beside it needs too.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

/// The conditions among `attributes`, and an `allow` for each lint that they silence.
///
/// `warn` and `deny` stay behind, as they aren't meant for code that the user didn't write.
pub fn inherited(attributes: &[Attribute]) -> TokenStream {
    let inherited = attributes.iter().filter_map(|attribute| inherit(&attribute.meta));
    quote!(#(#[#inherited])*)
}

fn inherit(meta: &Meta) -> Option<TokenStream> {
    match (meta.path().get_ident()?.to_string().as_str(), meta) {
        ("cfg", _) => Some(meta.to_token_stream()),
        // The generated code names the item.
        ("deprecated", _) => Some(quote!(allow(deprecated))),
        ("allow" | "expect", Meta::List(list)) => {
            let lints = &list.tokens;
            Some(quote!(allow(#lints)))
        }
        ("cfg_attr", Meta::List(list)) => {
            let parser = |input: syn::parse::ParseStream| {
                let condition = crate::syntax::until_comma(input);
                input.parse::<Token![,]>()?;
                Ok((condition, Punctuated::<Meta, Token![,]>::parse_terminated(input)?))
            };
            let (condition, metas) = list.parse_args_with(parser).ok()?;
            let inherited: Vec<_> = metas.iter().filter_map(inherit).collect();
            (!inherited.is_empty()).then(|| quote!(cfg_attr(#condition, #(#inherited),*)))
        }
        _ => None,
    }
}

/// Whether the attribute silences lints.
pub fn is_allowance(attribute: &Attribute) -> bool {
    attribute.path().is_ident("allow") || attribute.path().is_ident("expect")
}
