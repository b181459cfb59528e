//! The impls of one component.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{DeriveInput, Generics, Type, parse_quote};

use super::library;
use super::options::Options;
use crate::syntax;

pub fn component(item: &DeriveInput, options: &Options) -> TokenStream {
    let library = options.library.as_ref().map_or_else(library::path, ToTokens::to_token_stream);
    let name = &item.ident;
    let mut generics = item.generics.clone();
    let (_, arguments, _) = item.generics.split_for_impl();
    let ty = quote!(#name #arguments);
    let is_generic = !generics.params.is_empty();
    if is_generic {
        generics.make_where_clause().predicates.push(parse_quote!(#ty: 'static));
    }
    let (parameters, _, bounds) = generics.split_for_impl();

    let declared = declared_options(options, is_generic, &library);
    let behaviour = options.behaviour.map(|()| {
        quote!(
            const __BEHAVIOUR: ::core::primitive::bool = true;
        )
    });
    let mut output = quote! {
        #[automatically_derived]
        impl #parameters #library::Component for #ty #bounds { #declared #behaviour }
    };
    if let Some(required) = options.requires.as_deref().filter(|required| !required.is_empty()) {
        output.extend(requirements(&ty, generics, required, &library));
    }
    // A generic type's capacity may depend on its parameters, so the registry checks that one.
    if !is_generic {
        let text = name.unraw().to_string();
        if let Some(capacity) = &options.capacity {
            let (first, last) = syntax::ends(capacity);
            let arguments = quote_spanned!(last=> (#text));
            output.extend(quote_spanned! {first=>
                const _: () = <#name as #library::Component>::__OPTIONS.check #arguments;
            });
        }
        let line = quote_spanned!(name.span()=> ::core::line!());
        output.extend(quote!(#library::__private::declare!(#name, #text, #line);));
    }
    output
}

fn declared_options(
    options: &Options,
    is_generic: bool,
    library: &TokenStream,
) -> Option<TokenStream> {
    let Options { capacity, name, aliases, requires, transient, .. } = options;
    let mut calls = TokenStream::new();
    calls.extend(capacity.as_ref().map(|capacity| quote!(.capacity(#capacity))));
    calls.extend((is_generic && capacity.is_some()).then(|| quote!(.generic())));
    calls.extend(name.as_ref().map(|name| quote!(.name(#name))));
    calls.extend((!aliases.is_empty()).then(|| quote!(.aliases(&[#(#aliases),*]))));
    calls.extend(requires.iter().flatten().next().map(|_| quote!(.dependent())));
    calls.extend(transient.map(|()| quote!(.transient())));
    (!calls.is_empty()).then(|| {
        quote! {
            const __OPTIONS: #library::__private::Options = #library::__private::Options::NONE #calls;
        }
    })
}

fn requirements(
    ty: &TokenStream,
    mut generics: Generics,
    required: &[Type],
    library: &TokenStream,
) -> TokenStream {
    let checks: Vec<_> = required
        .iter()
        .map(|required| quote!(#library::__private::Check<#required, Self>))
        .collect();
    generics.params.push(parse_quote!(__Check: #(#checks)+*));
    let (parameters, _, bounds) = generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #parameters #library::__private::Requires<__Check> for #ty #bounds {
            const IDS: &'static [::core::primitive::usize] = &[#(<__Check as #checks>::ID),*];
        }
    }
}
