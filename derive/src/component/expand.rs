//! The impls of one component.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::DeriveInput;
use syn::ext::IdentExt;

use super::link::Link;
use super::options::Options;
use crate::handles::Walk;
use crate::item::Item;
use crate::{lints, syntax};

pub fn component(item: &DeriveInput, options: &Options, link: Option<&Link>) -> TokenStream {
    let (name, library) = (&item.ident, options.library());
    let is_generic = !item.generics.params.is_empty();
    let mut bounds = TokenStream::new();
    if is_generic {
        let (arguments, of_fields) =
            (item.generics.split_for_impl().1, link.map(|link| link.bounds(&library)));
        let indexable = options.indexed.as_ref().map(|_| quote!(+ #library::__private::Indexable));
        bounds = quote!(#name #arguments: 'static #indexable, #of_fields);
    }
    let header = |implemented| item.header(quote!(), implemented, bounds.clone());

    let keys = match (&options.link, &options.indexed) {
        (Some((_, cascades)), _) => link.map(|_| quote!(link::<Self>(#cascades))),
        (None, indexed) => indexed.as_ref().map(|it| quote_spanned!(it.span()=> index::<Self>())),
    };
    let walk = Walk::new(item, &library).map(|walk| walk.of_component(&bounds));
    let declared = declared_options(options, is_generic, keys, &library);
    let behaviour = options.behaviour.map(|()| {
        quote!(
            const __BEHAVIOUR: ::core::primitive::bool = true;
        )
    });
    let keep = super::keep::implement(item, &library, &bounds);
    let component = header(quote!(#library::Component));
    let mut output = quote!(#component { #declared #behaviour } #keep #walk);
    if let Some(items) = link.map(|link| link.items(&library)) {
        let header = header(quote!(#library::__private::Link));
        output.extend(quote!(#header { #items }));
    }
    let checks: Vec<_> = (options.rules())
        .map(|(rule, other)| quote!(#library::__private::Check<#other, Self, #rule>))
        .collect();
    if !checks.is_empty() {
        let requires = quote!(#library::__private::Requires<__Check>);
        let header = item.header(quote!(__Check: #(#checks)+*), requires, bounds.clone());
        output.extend(quote! {
            #header {
                const IDS: &'static [::core::primitive::usize] = &[#(<__Check as #checks>::ID),*];
            }
        });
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
    let inherited = lints::inherited(&item.attrs);
    if inherited.is_empty() { output } else { quote!(#inherited const _: () = { #output };) }
}

fn declared_options(
    options: &Options,
    is_generic: bool,
    keys: Option<TokenStream>,
    library: &TokenStream,
) -> Option<TokenStream> {
    let Options { capacity, name, aliases, transient, packed, .. } = options;
    let mut calls = TokenStream::new();
    calls.extend(capacity.as_ref().map(|capacity| quote!(.capacity(#capacity))));
    calls.extend((is_generic && capacity.is_some()).then(|| quote!(.generic())));
    calls.extend(name.as_ref().map(|name| quote!(.name(#name))));
    calls.extend((!aliases.is_empty()).then(|| quote!(.aliases(const { &[#(#aliases),*] }))));
    if options.rules().next().is_some() {
        let (defaults, excludes) =
            (options.defaults.len(), options.excludes.iter().flatten().count());
        calls.extend(quote!(.dependent(#defaults, #excludes)));
    }
    calls.extend(transient.map(|()| quote!(.transient())));
    calls.extend(packed.map(|()| quote!(.packed())));
    calls.extend(keys.map(|keys| quote!(.keyed(const { &#library::__private::Keys::#keys }))));
    (!calls.is_empty()).then(|| {
        quote! {
            const __OPTIONS: #library::__private::Options = #library::__private::Options::NONE #calls;
        }
    })
}
