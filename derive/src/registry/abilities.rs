//! The code that finds out which traits the listed types have.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::model::{Body, Header, Listed};
use super::slot::Slot;
use super::validate;

/// The most bounds on one impl: checking them takes quadratic time.
const CHUNK: usize = 64;

/// The items of `Registry` that have an entry for each component and resource.
pub fn tables(header: &Header, stored: &[&Slot]) -> TokenStream {
    let table = |name: TokenStream, functions: TokenStream, probe: TokenStream| quote!(const #name: __p::Abilities<__p::#functions> = &[#(__Probe::<#stored>::#probe),*];);
    let mut items = table(quote!(__DEFAULTS), quote!(Defaulter), quote!(__DEFAULT));
    items.extend(table(quote!(__CLONES), quote!(Cloner), quote!(__CLONE)));
    items.extend(table(quote!(__DEBUGS), quote!(Debugger), quote!(__DEBUG)));
    if header.has_feature("templates") {
        items.extend(table(quote!(__SHARED), quote!(Shared), quote!(__SHARED)));
    }
    if header.has_feature("serde") {
        items.extend(visit(stored, quote!(__serialize), quote!(SerializeVisitor)));
        items.extend(visit(stored, quote!(__deserialize), quote!(DeserializeVisitor)));
    }
    items
}

/// A function that passes a visitor to the probe's function of the same name, at a position.
fn visit(stored: &[&Slot], name: TokenStream, visitor: TokenStream) -> TokenStream {
    let count = stored.len();
    // A table is checked faster than a `match`, which moves the visitor in each arm.
    quote! {
        fn #name<__V: __p::#visitor>(__position: __p::usize, __visitor: __V) -> __p::Option<__V::Output> {
            let __visits: &[fn(__V) -> __p::Option<__V::Output>; #count] =
                const { &[#(__Probe::<#stored>::#name),*] };
            __visits.get(__position)?(__visitor)
        }
    }
}

/// The impl from which partwise tells whether the manager can be cloned, saved or loaded.
pub fn needs(body: &Body, components: &[Slot], resources: &[Slot]) -> TokenStream {
    let components = components.iter().map(|slot| quote!(__p::OfComponent<__Registry, #slot>));
    let resources = resources.iter().zip(&body.resources).map(|(slot, entry)| {
        let transient = entry.transient;
        quote!(__p::OfResource<#slot, #transient>)
    });
    let bounds: Vec<_> = components.chain(resources).collect();
    if bounds.len() <= CHUNK {
        return quote!(impl<__Need: #(#bounds)+*> __p::Meets<__Need> for __Registry {});
    }
    let chunks = bounds.chunks(CHUNK);
    let numbers: Vec<_> = (0..chunks.len()).map(Literal::usize_unsuffixed).collect();
    let chunks = chunks.map(|bounds| quote!(#(#bounds)+*));
    quote! {
        #(impl<__Need: #chunks> __p::MeetsInChunk<__Need, #numbers> for __Registry {})*
        impl<__Need> __p::Meets<__Need> for __Registry where #(Self: __p::MeetsInChunk<__Need, #numbers>),* {}
    }
}

/// For each interface, a probe of its own and the casts that it finds.
pub fn interfaces(interfaces: &[Listed], components: &[Slot]) -> TokenStream {
    let interface = |slot: Slot| {
        let (definition, bounds) = (slot.definition(), validate::bounds(&slot.listed.ty));
        let probe = format_ident!("{}Probe", slot.alias);
        quote! {
            #definition
            struct #probe<__T>(__T);
            impl<__T> __p::LacksInterface<#slot> for #probe<__T> {}
            impl<__T: 'static + #bounds> #probe<__T> {
                const __CAST: __p::Option<__p::Cast<#slot>> =
                    __p::Option::Some(__p::Cast::<#slot>::new::<__T>(|__part| __part, |__part| __part));
            }
            impl __p::HasPart<#slot> for __Registry {
                const __CASTS: __p::Casts<#slot> = {
                    use __p::LacksInterface as _;
                    __p::Casts::of_interface(&[#(#probe::<#components>::__CAST),*])
                };
            }
        }
    };
    Slot::all("Interface", interfaces).into_iter().map(interface).collect()
}
