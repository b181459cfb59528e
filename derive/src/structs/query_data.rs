//! The impls of `#[derive(QueryData)]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Member, parse_quote};

use super::fields;
use super::model::Struct;
use crate::item::Field;
use crate::mistakes::Mistakes;

pub fn expand(item: &Struct, _: &mut Mistakes) -> TokenStream {
    let bound = |Field { ty, .. }: &Field| {
        let borrowed = item.reborrow(ty);
        quote!(#ty: for<'__w> __partwise::QueryData<Item<'__w> = #borrowed>,)
    };
    let bounds: TokenStream = item.fields.iter().map(bound).chain([item.static_bounds()]).collect();
    let (tuple, types) = (quote!(<Self as __p::Fields>::Tuple), fields::types(item));
    let header = |more, implemented, of_fields: TokenStream| {
        item.header(more, implemented, quote!(#bounds for<'__w> #types: #of_fields,))
    };
    let like_fields =
        |more, implemented: TokenStream| header(more, implemented.clone(), implemented);
    let fetch = header(quote!(), quote!(__p::Fetch), quote!());
    let data = header(quote!(), quote!(__partwise::QueryData), quote!(__p::ThreadSafe));
    let read_only = like_fields(quote!(), quote!(__partwise::ReadOnlyQueryData));
    let over = item.header(
        quote!(__R),
        quote!(__p::ForRegistry<__R>),
        quote!(#types: __p::ForRegistry<__R>,),
    );
    let registered = like_fields(quote!(__R), quote!(__partwise::RegisteredIn<__R>));

    let form = shared_form(item, &bounds);
    let (own, shared) = (item.reborrow(&item.ty()), form.ty());
    let (definition, conversions) = (definition(&form), fields::expand(&form));
    quote! {
        #definition
        #conversions

        #fetch {
            type Row = (<#tuple as __p::Fetch>::Row,);
            type __Mutability = <#tuple as __p::Fetch>::__Mutability;
            type __Form = __p::Struct;
        }

        #data {
            type Item<'__w> = #own;
            type SharedItem<'__s> = __p::IfReadOnly<Self, Self::Item<'__s>, #shared>;

            #[inline(always)]
            fn __borrow<'__w>(__lease: __p::Lease<'__w, Self>) -> Self::Item<'__w> {
                __p::Fields::from_tuple(__lease.fields())
            }

            #[inline(always)]
            fn __share<'__s>(__lease: __p::SharedLease<'__s, Self>) -> Self::SharedItem<'__s> {
                __lease.own_or(<#shared as __p::Fields>::from_tuple)
            }
        }

        #over {
            type __Registry = <#tuple as __p::ForRegistry<__R>>::__Registry;
        }

        #read_only {}
        #registered {}
    }
}

/// The struct with every `&mut T` as `&T`, borrowed for `'__s`.
fn shared_form(item: &Struct, bounds: &TokenStream) -> Struct {
    let shared = |field @ Field { ty, .. }: &Field| Field {
        ty: quote!(<#ty as __partwise::QueryData>::SharedItem<'__s>),
        ..field.clone()
    };
    let (mut form, predicates) = (item.clone(), &item.predicates);
    form.name = format_ident!("__Shared{}", item.name);
    form.predicates = quote!(#bounds #predicates);
    form.fields = item.fields.iter().map(shared).collect();
    if !form.fields.is_empty() {
        form.parameters.insert(0, parse_quote!('__s));
    }
    form
}

fn definition(
    Struct { visibility, name, parameters, predicates, fields, .. }: &Struct,
) -> TokenStream {
    let declarations = parameters.iter().map(|parameter| &parameter.declaration);
    let is_named = fields.iter().any(|field| matches!(field.member, Member::Named(_)));
    let fields = fields.iter().map(|Field { visibility, member, ty, .. }| {
        if is_named { quote!(#visibility #member: #ty) } else { quote!(#visibility #ty) }
    });
    let body = if is_named {
        quote!(where #predicates { #(#fields),* })
    } else {
        quote!((#(#fields),*) where #predicates;)
    };
    quote!(#visibility struct #name<#(#declarations),*> #body)
}
