//! The conversions between a struct and the tuple of its fields.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::model::Struct;
use crate::item::Item;

/// The longest tuple that partwise has impls for.
const LONGEST_TUPLE: usize = 12;

pub fn expand(item: &Struct) -> TokenStream {
    let types = types(item);
    let bound = quote!(#types: __p::Alias<Name = __Tuple>,);
    let header = item.header(quote!(__Tuple), quote!(__p::Fields), bound);
    let (tuple, whole) = patterns(item);
    quote! {
        #header {
            type Tuple = __Tuple;

            #[inline(always)]
            fn into_tuple(self) -> __Tuple {
                let #whole = self;
                <#types as __p::Alias>::into_alias(#tuple)
            }

            #[inline(always)]
            fn from_tuple(__tuple: __Tuple) -> Self {
                let #tuple = <#types as __p::Alias>::from_alias(__tuple);
                #whole
            }
        }
    }
}

/// The tuple and the struct, made of the same variables. Each is a pattern or an expression.
pub fn patterns(Struct { item, .. }: &Struct) -> (TokenStream, TokenStream) {
    let (name, fields) = (&item.ident, item.fields());
    let members = fields.iter().map(|field| &field.member);
    let variables = (0..fields.len()).map(|position| format_ident!("__field{position}"));
    let tuple = nested(variables.clone().map(ToTokens::into_token_stream).collect());
    (tuple, quote!(#name { #(#members: #variables),* }))
}

/// The type of the tuple. An associated type must name it through `Fields`, as it may be private.
pub fn types(item: &Struct) -> TokenStream {
    nested(item.item.fields().iter().map(|field| field.ty.to_token_stream()).collect())
}

/// A tuple of these, made of shorter tuples if it would be too long.
fn nested(elements: Vec<TokenStream>) -> TokenStream {
    if elements.len() <= LONGEST_TUPLE {
        return quote!((#(#elements,)*));
    }
    nested(elements.chunks(LONGEST_TUPLE).map(|chunk| nested(chunk.to_vec())).collect())
}
