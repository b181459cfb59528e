//! An entry's settings, as an expression of partwise's type `Options`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::model::{Entry, Key, Setting};
use super::slot::{self, Row};

pub fn expression(entry: &Entry) -> TokenStream {
    let mut options = quote!(__p::Options::NONE);
    let mut aliases = Vec::new();
    // Backwards, so that the first of several names stands.
    for Setting { key, value, only_if } in entry.settings.iter().rev() {
        let method = match key {
            Key::Capacity => "at_least",
            Key::Name => "name",
            Key::Flag("indexed") => "keyed",
            Key::Flag(flag) => flag,
            Key::Alias => {
                aliases.insert(0, Row { value: value.clone(), only_if: only_if.clone() });
                continue;
            }
        };
        let method = format_ident!("{method}");
        options = match only_if {
            None => quote!(#options.#method(#value)),
            Some(only_if) => quote! {
                (match #options { __so_far if #only_if => __so_far.#method(#value), __so_far => __so_far })
            },
        };
    }
    if !aliases.is_empty() {
        let aliases = slot::table(aliases);
        options.extend(quote!(.aliases(const { #aliases })));
    }
    options
}
