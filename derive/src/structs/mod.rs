//! `#[derive(Bundle)]`, `#[derive(QueryData)]` and `#[derive(SystemParam)]`.
//!
//! Each converts the struct to and from the tuple of its fields, and leaves the rest to the impls
//! that partwise has for tuples.

mod fields;
mod model;
mod query_data;
mod system_param;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use self::model::Struct;
use crate::item::Item;
use crate::lints;
use crate::mistakes::Mistakes;

/// What sets one of the derives apart.
pub struct Derive {
    name: &'static str,
    /// The attribute that takes its options.
    attribute: &'static str,
    /// Whether the struct may have a lifetime.
    borrows: bool,
    expand: fn(&Struct, &mut Mistakes) -> TokenStream,
}

pub const BUNDLE: Derive =
    Derive { name: "Bundle", attribute: "bundle", borrows: false, expand: bundle };
pub const QUERY_DATA: Derive = Derive {
    name: "QueryData",
    attribute: "query_data",
    borrows: true,
    expand: query_data::expand,
};
pub const SYSTEM_PARAM: Derive = Derive {
    name: "SystemParam",
    attribute: "system_param",
    borrows: true,
    expand: system_param::expand,
};

impl Derive {
    pub fn run(&self, tokens: TokenStream) -> TokenStream {
        let mut mistakes = Mistakes::default();
        let output = Struct::read(tokens, self, &mut mistakes).map(|item| {
            let (inherited, library) = (lints::inherited(&item.item.attrs), &item.library);
            let (conversions, impls) = (fields::expand(&item), (self.expand)(&item, &mut mistakes));
            quote! {
                #inherited
                const _: () = {
                    use #library as __partwise;
                    use __partwise::__private as __p;
                    #conversions
                    #impls
                };
            }
        });
        quote!(#mistakes #output)
    }
}

fn bundle(item: &Struct, mistakes: &mut Mistakes) -> TokenStream {
    // A repeat that is spelt in another way, or is nested, is found where the bundle is used.
    let fields = item.item.fields();
    let spellings: Vec<_> = fields.iter().map(|it| it.ty.to_token_stream().to_string()).collect();
    for (position, (field, ty)) in fields.iter().zip(&spellings).enumerate() {
        if ty != "()" && spellings[..position].contains(ty) {
            let message = format!("this bundle holds `{ty}` twice; an object has one of each type");
            mistakes.add(field.ty, message);
        }
    }
    let header = item.header(quote!(), quote!(__p::HasForm), quote!());
    quote!(#header { type Form = __p::Struct; })
}
