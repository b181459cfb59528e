//! The walk over a type's fields that maps their handles, for `#[component]` and `#[derive(MapHandles)]`.

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::quote;

use crate::item::{Field, Item};
use crate::mistakes::Mistakes;
use crate::syntax::has;
use crate::{library, lints};

/// The words of types that certainly have no handles. A field of only these costs no build time.
const PLAIN: [&str; 22] = [
    "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize", "f32",
    "f64", "bool", "char", "str", "static", "String", "Vec", "Option", "Box",
];

pub struct Walk {
    /// A const expression that says whether any field may have a handle.
    pub has_handles: TokenStream,
    /// Statements, on `__value: &mut Self` and `__map`.
    pub body: TokenStream,
    /// The impls that those rely on.
    pub impls: TokenStream,
}

fn is_plain(tokens: TokenStream) -> bool {
    tokens.into_iter().all(|token| match token {
        TokenTree::Ident(word) => PLAIN.iter().any(|plain| word == plain),
        TokenTree::Group(group) => is_plain(group.stream()),
        _ => true,
    })
}

impl Walk {
    /// `None` if no field can have a handle. `header` makes the start of an impl of a trait, given
    /// more bounds.
    pub fn new(
        item: &Item,
        library: &TokenStream,
        header: impl Fn(TokenStream, TokenStream) -> TokenStream,
    ) -> Option<Self> {
        // Naming a field uses it, which must not disappoint an `#[expect(dead_code)]`.
        let is_unused = |attributes: &[_]| has(attributes, "expect", &["dead_code", "unused"]);
        if is_unused(&item.attributes) {
            return None;
        }
        Self::of_fields(item, library, header, |field| !is_unused(&field.attributes))
    }

    fn of_fields(
        item: &Item,
        library: &TokenStream,
        header: impl Fn(TokenStream, TokenStream) -> TokenStream,
        is_wanted: impl Fn(&Field) -> bool,
    ) -> Option<Self> {
        let private = quote!(#library::__private);
        let variants = match &*item.keyword.to_string() {
            "struct" => vec![(None, item.fields().ok()?)],
            "enum" => {
                item.variants().ok()?.into_iter().map(|(name, all)| (Some(name), all)).collect()
            }
            _ => return None,
        };
        let (mut probes, mut body, mut impls) =
            (Vec::new(), TokenStream::new(), TokenStream::new());
        // The code repeats the fields' types, so it allows what they do.
        let attributes = variants.iter().flat_map(|it| &it.1).flat_map(|field| &field.attributes);
        let allowances: Vec<_> = attributes.filter(|it| lints::is_allowance(it)).cloned().collect();
        let mut lenience = lints::inherited(&allowances);
        lenience.extend(item.lenience());
        for (variant, fields) in variants {
            let walked = fields.iter().filter(|it| !is_plain(it.ty.clone()) && is_wanted(it));
            for Field { member, ty, .. } in walked {
                let (mut probe, mut place) =
                    (quote!(FieldProbe::<#ty>), quote!(&mut __value.#member));
                if item.is_packed() {
                    let number = Literal::usize_unsuffixed(probes.len());
                    let bounds = quote!(for<'__a> #ty: #private::Copy + #library::MapHandles,);
                    let header = header(quote!(#private::PackedField<#number>), bounds);
                    impls.extend(quote! {
                        #lenience
                        #header {
                            fn walk(&mut self, __map: &mut dyn #private::FnMut(#private::Handle) -> #private::Handle) {
                                let mut __field = self.#member;
                                #library::MapHandles::map_handles(&mut __field, __map);
                                self.#member = __field;
                            }
                        }
                    });
                    (probe, place) = (quote!(PackedProbe::<Self, #number>), quote!(__value));
                }
                let probe = quote!(#private::#probe);
                let step = match &variant {
                    None => quote!(#probe::__walk(#place, __map);),
                    Some(variant) => quote! {
                        if let Self::#variant { #member: __field, .. } = __value {
                            #probe::__walk(__field, __map);
                        }
                    },
                };
                body.extend(step);
                probes.push(probe);
            }
        }
        let import = quote!(use #private::LacksHandles as _;);
        (!probes.is_empty()).then(|| Self {
            has_handles: quote!({ #import #lenience { #(#probes::__HAS_HANDLES)|* } }),
            body: quote!(#import #lenience { #body }),
            impls,
        })
    }
}

/// `#[derive(MapHandles)]`.
pub fn derive(tokens: TokenStream) -> TokenStream {
    let mut mistakes = Mistakes::default();
    let Some(item) = mistakes.check(syn::parse2::<Item>(tokens)) else { return quote!(#mistakes) };
    if item.keyword == "union" {
        mistakes.add(&item.keyword, "`#[derive(MapHandles)]` goes on a struct or an enum");
    }
    let library = library::option(&item.attributes, "map_handles", &mut mistakes);
    let Item { attributes, name, parameters, predicates, .. } = &item;
    let header = |implemented: TokenStream, bounds: TokenStream| {
        let declarations = parameters.iter().map(|parameter| &parameter.declaration);
        let arguments = parameters.iter().map(|parameter| &parameter.name);
        let types = parameters.iter().filter(|it| it.is_type()).map(|it| &it.name);
        quote! {
            #[automatically_derived]
            impl<#(#declarations),*> #implemented for #name<#(#arguments),*>
            where #(#types: #library::MapHandles,)* #bounds #predicates
        }
    };
    let walk = Walk::of_fields(&item, &library, header, |_| true);
    let (body, impls) = walk.map(|it| (it.body, it.impls)).unzip();
    let (header, inherited) =
        (header(quote!(#library::MapHandles), quote!()), lints::inherited(attributes));
    let private = quote!(#library::__private);
    quote! {
        #mistakes
        #inherited
        const _: () = {
            #impls
            #header {
                fn map_handles(&mut self, __map: &mut dyn #private::FnMut(#private::Handle) -> #private::Handle) {
                    let __value = self;
                    #body
                }
            }
        };
    }
}
