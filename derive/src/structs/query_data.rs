//! The impls of `#[derive(QueryData)]`.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::{Data, DeriveInput, WhereClause, parse_quote};

use super::fields;
use super::model::Struct;
use crate::item::{Field, Item};
use crate::mistakes::Mistakes;

pub fn expand(item: &Struct, _: &mut Mistakes) -> TokenStream {
    let bound = |Field { ty, .. }| {
        let borrowed = item.reborrow(&ty);
        quote!(#ty: for<'__w> __partwise::QueryData<Item<'__w> = #borrowed>,)
    };
    let bounds: TokenStream =
        item.item.fields().into_iter().map(bound).chain([item.static_bounds()]).collect();
    let (tuple, types) = (quote!(<Self as __p::Fields>::Tuple), fields::types(item));
    let header = |more, implemented, of_fields: TokenStream| {
        item.header(more, implemented, quote!(#bounds for<'__w> #types: #of_fields,))
    };
    // Without the form, a field that spells an associated type makes these bounds disagree with themselves.
    let form = quote!(__Form = __p::Builtin);
    let fetch = header(quote!(), quote!(__p::Fetch), quote!());
    let data = header(quote!(), quote!(__partwise::QueryData), quote!(__p::ThreadSafe));
    let read_only = header(
        quote!(),
        quote!(__partwise::ReadOnlyQueryData),
        quote!(__partwise::ReadOnlyQueryData<#form>),
    );
    let over = item.header(
        quote!(__R),
        quote!(__p::ForRegistry<__R>),
        quote!(#types: __p::ForRegistry<__R>,),
    );
    let registered = header(
        quote!(__R),
        quote!(__partwise::RegisteredIn<__R>),
        quote!(__partwise::RegisteredIn<__R, #form>),
    );

    let form = shared_form(item, &bounds);
    let (own, shared) = (item.reborrow(&item.ty()), form.ty());
    let (definition, (parts, whole)) = (&form.item, fields::patterns(&form));
    quote! {
        #definition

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
                __lease.own_or(|#parts| #whole)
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
    let mut form = item.clone();
    let DeriveInput { attrs, ident, generics, data: Data::Struct(data), .. } = &mut form.item
    else {
        unreachable!("`Struct::read` takes only structs")
    };
    (*attrs, *ident) = (Vec::new(), format_ident!("__Shared{}", ident, span = Span::call_site()));
    // No lint looks at a definition that starts in a macro.
    (data.struct_token, data.semi_token) = (Default::default(), Some(Default::default()));
    let bounds: WhereClause = parse_quote!(where #bounds);
    generics.make_where_clause().predicates.extend(bounds.predicates);
    for syn::Field { attrs, ty, .. } in &mut data.fields {
        (*attrs, *ty) =
            (Vec::new(), parse_quote!(<#ty as __partwise::QueryData>::SharedItem<'__s>));
    }
    if !data.fields.is_empty() {
        generics.params.insert(0, parse_quote!('__s));
    }
    form
}
