//! The impls of one component.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;

use super::link::Link;
use super::options::Options;
use crate::handles::Walk;
use crate::item::Item;
use crate::{lints, syntax};

pub fn component(item: &Item, options: &Options, link: Option<&Link>) -> TokenStream {
    let Item { attributes, name, parameters, predicates, .. } = item;
    let library = options.library();
    let is_generic = !parameters.is_empty();
    let arguments = parameters.iter().map(|parameter| &parameter.name);
    let arguments = is_generic.then(|| quote!(<#(#arguments),*>));
    let bounds = is_generic.then(|| {
        let of_fields = link.map(|link| link.bounds(&library));
        let indexable = options.indexed.as_ref().map(|_| quote!(+ #library::__private::Indexable));
        quote!(#name #arguments: 'static #indexable, #of_fields)
    });
    let implementor = quote!(#name #arguments where #bounds #predicates);
    let parameters = parameters.iter().map(|parameter| &parameter.declaration);
    let parameters = quote!(#(#parameters,)*);

    let keys = match (&options.link, &options.indexed) {
        (Some((_, cascades)), _) => link.map(|_| quote!(link::<Self>(#cascades))),
        (None, indexed) => indexed.as_ref().map(|it| quote_spanned!(it.span()=> index::<Self>())),
    };
    let header = |implemented, more| quote!(#[automatically_derived] impl<#parameters> #implemented for #name #arguments where #more #bounds #predicates);
    let walk = Walk::new(item, &library).map(|walk| walk.of_component(header));
    let declared = declared_options(options, is_generic, keys, &library);
    let behaviour = options.behaviour.map(|()| {
        quote!(
            const __BEHAVIOUR: ::core::primitive::bool = true;
        )
    });
    let keep = super::keep::implement(item, &library, |it| header(it, TokenStream::new()));
    let mut output = quote! {
        #[automatically_derived]
        impl<#parameters> #library::Component for #implementor { #declared #behaviour }
        #keep
        #walk
    };
    if let Some(items) = link.map(|link| link.items(&library)) {
        output.extend(quote! {
            #[automatically_derived]
            impl<#parameters> #library::__private::Link for #implementor { #items }
        });
    }
    if let Some(required) = options.requires.as_deref().filter(|required| !required.is_empty()) {
        let check = |required| quote!(#library::__private::Check<#required, Self>);
        let checks: Vec<_> = required.iter().map(check).collect();
        output.extend(quote! {
            #[automatically_derived]
            impl<#parameters __Check: #(#checks)+*> #library::__private::Requires<__Check> for #implementor {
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
    let inherited = lints::inherited(attributes);
    if inherited.is_empty() { output } else { quote!(#inherited const _: () = { #output };) }
}

fn declared_options(
    options: &Options,
    is_generic: bool,
    keys: Option<TokenStream>,
    library: &TokenStream,
) -> Option<TokenStream> {
    let Options { capacity, name, aliases, requires, transient, packed, .. } = options;
    let mut calls = TokenStream::new();
    calls.extend(capacity.as_ref().map(|capacity| quote!(.capacity(#capacity))));
    calls.extend((is_generic && capacity.is_some()).then(|| quote!(.generic())));
    calls.extend(name.as_ref().map(|name| quote!(.name(#name))));
    calls.extend((!aliases.is_empty()).then(|| quote!(.aliases(const { &[#(#aliases),*] }))));
    calls.extend(requires.iter().flatten().next().map(|_| quote!(.dependent())));
    calls.extend(transient.map(|()| quote!(.transient())));
    calls.extend(packed.map(|()| quote!(.packed())));
    calls.extend(keys.map(|keys| quote!(.keyed(const { &#library::__private::Keys::#keys }))));
    (!calls.is_empty()).then(|| {
        quote! {
            const __OPTIONS: #library::__private::Options = #library::__private::Options::NONE #calls;
        }
    })
}
