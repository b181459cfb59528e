//! The impls of `#[derive(QueryData)]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Member;

use super::fields;
use super::model::{Field, Struct};
use crate::mistakes::Mistakes;

pub fn expand(item: &Struct, _: &mut Mistakes) -> TokenStream {
    let (tuple, statics) = (quote!(<Self as __p::Fields>::Tuple), item.static_bounds());
    let types = fields::types(item);
    let header = |more, implemented, bound| item.header(more, implemented, quote!(#statics #bound));
    let rowed = header(quote!(), quote!(__p::Rowed), quote!());
    let data = header(quote!(), quote!(__partwise::QueryData), quote!(#types: __p::ThreadSafe,));
    // Without the `for`, a bound that doesn't hold would be an error here.
    let read_only = quote!(__partwise::ReadOnlyQueryData);
    let read_only = header(quote!(), read_only.clone(), quote!(for<'__w> #types: #read_only,));
    let registered = quote!(__partwise::RegisteredIn<__R>);
    let registered = header(quote!(__R), registered.clone(), quote!(#types: #registered,));

    let twin = shared_twin(item);
    let (own, shared) = (item.reborrowed(), twin.reborrowed());
    let (definition, conversions) = (definition(&twin), fields::expand(&twin));
    quote! {
        #definition
        #conversions

        #rowed {
            type Row = (<#tuple as __p::Rowed>::Row,);
            type Mutability = <#tuple as __p::Rowed>::Mutability;
            type Form = __p::Struct;
        }

        #data {
            type Item<'__w> = #own;
            type SharedItem<'__w> = __p::IfReadOnly<Self, #own, #shared>;

            #[inline(always)]
            fn __borrow<'__w>(__lease: __p::Lease<'__w, Self>) -> Self::Item<'__w> {
                __p::Fields::from_tuple(__lease.fields())
            }

            #[inline(always)]
            fn __share<'__w>(__lease: __p::SharedLease<'__w, Self>) -> Self::SharedItem<'__w> {
                __lease.own_or(<#shared as __p::Fields>::from_tuple)
            }
        }

        #read_only {}
        #registered {}
    }
}

/// The struct with every `&mut T` as `&T`.
fn shared_twin(item: &Struct) -> Struct {
    let lifetime = item.lifetime().cloned().unwrap_or(quote!('static));
    let shared = |field @ Field { ty, .. }: &Field| Field {
        ty: quote!(<#ty as __partwise::QueryData>::SharedItem<#lifetime>),
        ..field.clone()
    };
    let (statics, predicates) = (item.static_bounds(), &item.predicates);
    Struct {
        name: format_ident!("__Shared{}", item.name),
        fields: item.fields.iter().map(shared).collect(),
        predicates: quote!(#statics #predicates),
        ..item.clone()
    }
}

fn definition(
    Struct { visibility, name, parameters, predicates, fields, .. }: &Struct,
) -> TokenStream {
    let declarations = parameters.iter().map(|parameter| &parameter.declaration);
    let is_named = fields.iter().any(|field| matches!(field.member, Member::Named(_)));
    let fields = fields.iter().map(|Field { visibility, member, ty }| {
        if is_named { quote!(#visibility #member: #ty) } else { quote!(#visibility #ty) }
    });
    let body = if is_named {
        quote!(where #predicates { #(#fields),* })
    } else {
        quote!((#(#fields),*) where #predicates;)
    };
    quote! {
        #[allow(missing_debug_implementations, private_interfaces, unnameable_types)]
        #visibility struct #name<#(#declarations),*> #body
    }
}
