//! The code with which an edit by name, or a piece, keeps the fields that it leaves alone.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Member;
use syn::ext::IdentExt;

use crate::item::{Field, Item};
use crate::lints;
use crate::syntax::{arguments, has, mentions};

/// Whether `#[cfg]` or `#[cfg_attr]` stands anywhere among the fields.
pub fn has_conditions(item: &Item) -> bool {
    mentions(item.definition.clone(), &["cfg_attr", "cfg"])
}

/// The impl of `Keeps`, unless no field could ever be kept. `header` starts the impl of a trait.
pub fn implement(
    item: &Item,
    library: &TokenStream,
    header: impl Fn(TokenStream) -> TokenStream,
) -> Option<TokenStream> {
    let private = quote!(#library::__private);
    let is_converted = has(&item.attributes, "serde", &["from", "try_from", "into"]);
    let probe = |Field { ty, .. }: &Field| quote!(#private::KeepProbe::<#ty>::__INSIDE);
    let by_itself = |field: &Field, touched: &TokenStream, both: TokenStream| {
        if !Naming::of(field).is_read {
            return Some(quote!(::core::mem::swap(#both);));
        }
        let probe = probe(field);
        may_have_fields(field).then(|| quote!(#touched.inside(#both, #probe);))
    };
    let (all, mut body) = (quote!(#private::Touched::ALL), TokenStream::new());
    // The fields' types are spelt again, with whatever they are allowed.
    let mut allowances = Vec::new();
    let mut allow = |fields: &[Field]| {
        let attributes = fields.iter().flat_map(|field| &field.attributes);
        allowances.extend(attributes.filter(|it| lints::is_allowance(it)).cloned());
    };
    if item.keyword == "enum" {
        for (variant, fields) in item.variants().ok()? {
            allow(&fields);
            for field in &fields {
                let (member, keep) = (&field.member, by_itself(field, &all, quote!(__new, __old)));
                body.extend(keep.map(|keep| {
                    quote! {
                        if let Self::#variant { #member: __new, .. } = self {
                            if let Self::#variant { #member: __old, .. } = __old { #keep }
                        }
                    }
                }));
            }
        }
    } else if item.keyword == "struct" && !item.is_packed() {
        let fields = item.fields().ok()?;
        allow(&fields);
        // A wrapper has the keys of what it wraps, and only in a plain struct are they the fields.
        let is_wrapper = matches!(fields[..], [Field { member: Member::Unnamed(_), .. }])
            || has(&item.attributes, "serde", &["transparent"]);
        let is_plain = match &fields[..] {
            [only] if !may_have_fields(only) => false,
            all => all.iter().all(|it| matches!(it.member, Member::Named(_))),
        } && !is_wrapper
            && !is_converted;
        let touched = if is_wrapper && !is_converted { quote!(__touched) } else { all };
        let mut table = Vec::new();
        for field in &fields {
            let (member, Naming { names, is_read }) = (&field.member, Naming::of(field));
            let (both, at) = (quote!(&mut self.#member, &mut __old.#member), table.len());
            if is_plain && (is_read || !names.is_empty()) {
                table.push(quote!(&[#(#names),*]));
            }
            if is_plain && is_read {
                let none = || quote!(::core::option::Option::None);
                let probe = if may_have_fields(field) { probe(field) } else { none() };
                body.extend(quote!(__touched.field(__fields, #at, #both, #probe);));
            } else {
                body.extend(by_itself(field, &touched, both));
            }
        }
        if !table.is_empty() {
            body = quote! {
                let __fields: &[&[&::core::primitive::str]] = &[#(#table),*];
                let __touched = __touched.among(__fields);
                #body
            };
        }
    }
    let (lenience, header) = (item.lenience(), header(quote!(#private::Keeps)));
    let allowances = lints::inherited(&allowances);
    (!body.is_empty()).then(|| {
        quote! {
            #private::if_serde! {
                #lenience #allowances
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
    const PLAIN: [&str; 16] = [
        "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "isize", "u8", "u16", "u32",
        "u64", "usize", "String", "Handle",
    ];
    !PLAIN.contains(&&*field.ty.to_string())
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
