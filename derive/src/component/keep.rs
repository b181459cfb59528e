//! The code with which an edit by name, or a piece, keeps the fields that it leaves alone.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::{DeriveInput, Member, Meta, Token};

use crate::item::{Field, Item};
use crate::lints;
use crate::syntax::has;

/// The impl of `Keeps` with these bounds, unless no field could ever be kept.
pub fn implement(
    item: &DeriveInput,
    library: &TokenStream,
    bounds: &TokenStream,
) -> Option<TokenStream> {
    let (private, fields) = (quote!(#library::__private), item.fields());
    let is_converted = has(&item.attrs, "serde", &["from", "try_from", "into"]);
    // A wrapper has the keys of what it wraps, and only in a plain struct are they the fields.
    let is_wrapper =
        matches!(fields[..], [Field { variant: None, member: Member::Unnamed(_), .. }])
            || has(&item.attrs, "serde", &["transparent"]);
    let is_plain = match &fields[..] {
        [only] if !may_have_fields(only) => false,
        all => all.iter().all(|it| it.variant.is_none() && matches!(it.member, Member::Named(_))),
    } && !is_wrapper
        && !is_converted;
    let touched = match is_wrapper && !is_converted {
        true => quote!(__touched),
        false => quote!(#private::Touched::ALL),
    };

    let (mut table, mut body) = (Vec::new(), TokenStream::new());
    for field @ Field { variant, member, ty, .. } in fields.iter().filter(|_| !item.is_packed()) {
        let (Naming { names, is_read }, at) = (Naming::of(field), table.len());
        if is_plain && (is_read || !names.is_empty()) {
            table.push(quote!(&[#(#names),*]));
        }
        let both = match variant {
            None => quote!(&mut self.#member, &mut __old.#member),
            Some(_) => quote!(__new, __old),
        };
        let inside = may_have_fields(field).then(|| quote!(#private::KeepProbe::<#ty>::__INSIDE));
        let keep = match inside {
            _ if !is_read => quote!(::core::mem::swap(#both);),
            _ if is_plain => {
                let inside = inside.unwrap_or(quote!(#private::Option::None));
                quote!(__touched.field(__fields, #at, #both, #inside);)
            }
            Some(inside) => quote!(#touched.inside(#both, #inside);),
            None => continue,
        };
        body.extend(match variant {
            None => keep,
            Some(variant) => quote! {
                if let Self::#variant { #member: __new, .. } = self {
                    if let Self::#variant { #member: __old, .. } = __old { #keep }
                }
            },
        });
    }
    if !table.is_empty() {
        body = quote! {
            let __fields: &[&[&#private::str]] = &[#(#table),*];
            let __touched = __touched.among(__fields);
            #body
        };
    }
    let lenience = lints::for_fields(item, &fields);
    let header = item.header(quote!(), quote!(#private::Keeps), bounds.clone());
    (!body.is_empty()).then(|| {
        quote! {
            #private::if_serde! {
                #lenience
                #header {
                    fn keep(&mut self, __old: &mut Self, __touched: #private::Touched<'_>) {
                        use #private::LacksKeeps as _;
                        #body
                    }
                }
            }
        }
    })
}

/// False for the commonest types that have nothing to keep, which spares their code.
fn may_have_fields(field: &Field) -> bool {
    !crate::handles::is_plain(field.ty) && field.ty.to_token_stream().to_string() != "Handle"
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
