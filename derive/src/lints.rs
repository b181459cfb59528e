//! The attributes of a user's item that the code generated beside it needs too.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Attribute, DeriveInput, Meta, Token};

use crate::item::{Field, Item};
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

/// The user's own tokens, with each `#[expect]` as an `#[allow]`. What it expects may now be in the
/// generated code, or gone: that code names a component's fields, so none of them is dead.
pub fn own(tokens: TokenStream) -> TokenStream {
    let mut follows_hash = false;
    let each = |token| {
        let is_hash = matches!(&token, TokenTree::Punct(mark) if mark.as_char() == '#');
        let is_attribute = std::mem::replace(&mut follows_hash, is_hash);
        syntax::within(token, "expect", |inner| {
            let name = inner.clone().into_iter().take(1).collect();
            let may_expect = is_attribute && syntax::mentions(name, &["expect", "cfg_attr"]);
            if may_expect { syntax::replace(inner, "expect", "allow") } else { own(inner) }
        })
    };
    tokens.into_iter().map(each).collect()
}

/// What code needs that names these fields of an item, and repeats their types.
pub fn for_fields(item: &DeriveInput, fields: &[Field]) -> TokenStream {
    let attributes = fields.iter().flat_map(|field| field.attributes);
    let mut lenience =
        inherited(&Vec::from_iter(attributes.filter(|it| is_allowance(it)).cloned()));
    lenience.extend(item.mentions(&["deprecated"]).then(|| quote!(#[allow(deprecated)])));
    lenience
}

/// Whether the attribute silences lints.
pub fn is_allowance(attribute: &Attribute) -> bool {
    attribute.path().is_ident("allow") || attribute.path().is_ident("expect")
}
