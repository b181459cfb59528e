//! The impls of `#[derive(SystemParam)]`.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use super::fields;
use super::model::Struct;
use crate::mistakes::Mistakes;

pub fn expand(item: &Struct, mistakes: &mut Mistakes) -> TokenStream {
    for lifetime in item.fields.iter().filter_map(|field| inner_lifetime(&field.ty)) {
        let message =
            "write `'static` here: inside a `Query`, a lifetime only names what to ask for";
        mistakes.add(lifetime, message);
    }
    let (tuple, statics) = (quote!(<Self as __p::Fields>::Tuple), item.static_bounds());
    let (own, param_in) = (item.reborrow(&item.ty()), quote!(__partwise::SystemParamIn<__R>));
    let param = item.header(quote!(), quote!(__partwise::SystemParam), statics.clone());
    let types = fields::types(item);
    let items = item.reborrow(&types);
    let bounds = quote! {
        #statics
        #types: for<'__w> __partwise::SystemParamIn<__R, Item<'__w> = #items>,
    };
    let header = item.header(quote!(__R), param_in.clone(), bounds);
    quote! {
        #param {
            type Item<'__w> = #own;
        }

        #header {
            type __Borrows = <#tuple as #param_in>::__Borrows;
            const __COMMANDS: __p::usize = <#tuple as #param_in>::__COMMANDS;

            #[inline(always)]
            fn __make<'__w>(
                __borrowed: __p::Borrowed<'__w, __R, Self>,
                __surroundings: &mut __p::Surroundings<'__w, __R>,
            ) -> Self::Item<'__w> {
                __p::Fields::from_tuple(<#tuple as #param_in>::__make(__borrowed, __surroundings))
            }
        }
    }
}

/// The first lifetime but `'static` that is deeper in a field's type than the `'w` of `Query<'w, ..>`.
/// A query's data is a fixed type, so it can't follow the lifetime of the struct.
fn inner_lifetime(ty: &TokenStream) -> Option<TokenStream> {
    let tokens = flattened(ty.clone());
    let mut depth = 0;
    tokens.windows(3).find_map(|window| {
        let marks = (window[0].to_string(), window[1].to_string());
        depth += i32::from(marks.0 == "<") - i32::from(marks.0 == ">");
        let is_inner = depth > 1 || (depth == 1 && marks.0 == "&");
        (is_inner && marks.1 == "'" && window[2].to_string() != "static")
            .then(|| window[1..].iter().cloned().collect())
    })
}

fn flattened(tokens: TokenStream) -> Vec<TokenTree> {
    let leaves = |token| match token {
        TokenTree::Group(group) => flattened(group.stream()),
        leaf => vec![leaf],
    };
    tokens.into_iter().flat_map(leaves).collect()
}
