//! The code with which an edit by name, or a piece, keeps the fields that it leaves alone.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::{DeriveInput, Member, Meta, Token};

use crate::item::{Field, Item};
use crate::syntax::has;

/// `Component::__keep`, unless no field could ever be kept.
pub fn method(item: &DeriveInput, library: &TokenStream) -> Option<TokenStream> {
    let (mut swaps, fields) = (TokenStream::new(), item.fields());
    // The keys of the data are the fields only in a plain struct.
    let is_plain =
        matches!(fields[..], [Field { variant: None, member: Member::Named(_), .. }, _, ..])
            && !has(&item.attrs, "serde", &["transparent", "from", "try_from", "into"]);
    for field in
        fields.iter().filter(|it| !item.is_packed() && (is_plain || !Naming::of(it).is_read))
    {
        let member = &field.member;
        swaps.extend(match field.variant {
            None => swap(field, quote!(&mut self.#member, &mut __old.#member)),
            Some(variant) => {
                let swap = swap(field, quote!(__new, __old));
                quote! {
                    if let Self::#variant { #member: __new, .. } = self {
                        if let Self::#variant { #member: __old, .. } = __old { #swap }
                    }
                }
            }
        });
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
        let attributes = field.attributes.iter().filter(|it| it.path().is_ident("serde"));
        for option in attributes.flat_map(|attribute| options(&attribute.meta)) {
            let word = option.path().get_ident().map(Ident::to_string).unwrap_or_default();
            match (&*word, &option) {
                ("flatten", _) => own = None,
                ("skip", _) => (own, is_read) = (None, false),
                ("skip_deserializing", _) => is_read = false,
                ("rename", Meta::NameValue(pair)) => own = Some(pair.value.to_token_stream()),
                ("alias", Meta::NameValue(pair)) => others.push(pair.value.to_token_stream()),
                // `rename(serialize = "..")` leaves the name for the other direction.
                ("rename", _) => others.extend(options(&option).filter_map(|direction| {
                    Some(direction.require_name_value().ok()?.value.to_token_stream())
                })),
                _ => {}
            }
        }
        Self { names: own.into_iter().chain(others).collect(), is_read }
    }
}

/// What is in the parentheses. Serde reports what isn't well formed.
fn options(meta: &Meta) -> impl Iterator<Item = Meta> + use<> {
    let list = meta.require_list();
    let options =
        list.and_then(|it| it.parse_args_with(Punctuated::<_, Token![,]>::parse_terminated));
    options.into_iter().flatten()
}
