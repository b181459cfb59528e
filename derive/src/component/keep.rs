//! The code with which an edit by name, or a piece, keeps the fields that it leaves alone.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Member;
use syn::ext::IdentExt;

use crate::item::{Field, Item};
use crate::syntax::{arguments, has, mentions};

/// Whether `#[cfg]` or `#[cfg_attr]` stands anywhere among the fields.
pub fn has_conditions(item: &Item) -> bool {
    mentions(item.definition.clone(), &["cfg_attr", "cfg"])
}

/// `Component::__keep`, unless no field could ever be kept.
pub fn method(item: &Item, library: &TokenStream) -> Option<TokenStream> {
    let mut swaps = TokenStream::new();
    if item.keyword == "enum" {
        for (variant, fields) in item.variants().ok()? {
            for field in fields.iter().filter(|field| !Naming::of(field).is_read) {
                let (member, swap) = (&field.member, swap(field, quote!(__new, __old)));
                swaps.extend(quote! {
                    if let Self::#variant { #member: __new, .. } = self {
                        if let Self::#variant { #member: __old, .. } = __old { #swap }
                    }
                });
            }
        }
    } else if item.keyword == "struct" && !item.is_packed() {
        let fields = item.fields().ok()?;
        // The keys of the data are the fields only in a plain struct.
        let is_plain = matches!(fields[..], [Field { member: Member::Named(_), .. }, _, ..])
            && !has(&item.attributes, "serde", &["transparent", "from", "try_from", "into"]);
        for field in fields.iter().filter(|field| is_plain || !Naming::of(field).is_read) {
            let member = &field.member;
            swaps.extend(swap(field, quote!(&mut self.#member, &mut __old.#member)));
        }
    }
    let (lenience, private) = (item.lenience(), quote!(#library::__private));
    (!swaps.is_empty()).then(|| {
        quote! {
            #private::if_serde! {
                #lenience
                fn __keep(&mut self, __old: &mut Self, __fields: &mut #private::Keeper<'_>) { #swaps }
            }
        }
    })
}

fn swap(field: &Field, both: TokenStream) -> TokenStream {
    let Naming { names, is_read } = Naming::of(field);
    quote!(__fields.field(&[#(#names),*], #is_read, #both);)
}

/// What a field's `#[serde]` attributes say.
struct Naming {
    /// What data may call it, but for `rename_all`. A flattened or skipped field has no name there.
    names: Vec<TokenStream>,
    is_read: bool,
}

impl Naming {
    fn of(field: &Field) -> Self {
        let mut own = match &field.member {
            Member::Named(name) => Some(name.unraw().to_string().into_token_stream()),
            Member::Unnamed(_) => None,
        };
        let (mut others, mut is_read) = (Vec::new(), true);
        let mut tokens = arguments(&field.attributes, "serde").into_iter();
        while let Some(token) = tokens.next() {
            match &*token.to_string() {
                "flatten" => own = None,
                "skip" => (own, is_read) = (None, false),
                "skip_deserializing" => is_read = false,
                word @ ("rename" | "alias") => match tokens.next() {
                    // `rename(serialize = "..")` leaves the name for the other direction.
                    Some(TokenTree::Group(both)) => {
                        let tokens = Vec::from_iter(both.stream());
                        others.extend(
                            tokens.iter().skip(2).step_by(4).map(ToTokens::to_token_stream),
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
        Self { names: own.into_iter().chain(others).collect(), is_read }
    }
}
