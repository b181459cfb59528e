//! The code that finds out which traits the listed types have.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::model::{Body, Header, Listed};
use super::slot::Slot;
use super::validate;

/// The items of `Registry` that have an entry for each component and resource.
pub fn tables(header: &Header, stored: &[&Slot]) -> TokenStream {
    let table = |name: TokenStream, functions: TokenStream, probe: TokenStream| quote!(const #name: __p::Abilities<__p::#functions> = &[#(__Probe::<#stored>::#probe),*];);
    let visit = |name: TokenStream, visitor: TokenStream, probe: TokenStream| {
        let positions = (0..stored.len()).map(Literal::usize_unsuffixed);
        quote! {
            fn #name<__V: __p::#visitor>(__position: __p::usize, __visitor: __V) -> __p::Option<__V::Output> {
                match __position {
                    #(#positions => __Probe::<#stored>::#probe(__visitor),)*
                    _ => __p::Option::None,
                }
            }
        }
    };
    let mut items = table(quote!(__DEFAULTS), quote!(Defaulter), quote!(DEFAULT));
    items.extend(table(quote!(__CLONES), quote!(Cloner), quote!(CLONE)));
    items.extend(table(quote!(__DEBUGS), quote!(Debugger), quote!(DEBUG)));
    if header.has_feature("templates") {
        items.extend(table(quote!(__SHARED), quote!(Shared), quote!(SHARED)));
    }
    if header.has_feature("serde") {
        items.extend(visit(quote!(__serialize), quote!(SerializeVisitor), quote!(serialize)));
        items.extend(visit(quote!(__deserialize), quote!(DeserializeVisitor), quote!(deserialize)));
    }
    items
}

/// The impls that hold only if every type has a trait. A bound under `for<'a>` is checked where the
/// impl is used, not where it stands.
pub fn conditional_impls(
    header: &Header,
    components: &[Slot],
    resources: &[Slot],
    body: &Body,
) -> TokenStream {
    let name = &header.name;
    let mut impls = quote! {
        impl __p::Cloneable for #name where
            #(for<'__a> #components: __p::Cloned,)* #(for<'__a> #resources: __p::Cloned,)* {}
    };
    if header.has_feature("serde") {
        let saved = resources.iter().zip(&body.resources).filter(|(_, entry)| !entry.transient);
        let saved: Vec<_> = saved.map(|(slot, _)| slot).collect();
        for (all, direction) in
            [(quote!(Saveable), quote!(Saving)), (quote!(Loadable), quote!(Loading))]
        {
            impls.extend(quote! {
                impl __p::#all for #name where
                    #(for<'__a> #components: __p::Stored<#name, __p::#direction>,)*
                    #(for<'__a> __p::#direction: __p::Carries<#saved>,)* {}
            });
        }
    }
    impls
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
                const CAST: __p::Option<__p::Cast<#slot>> =
                    __p::Option::Some(__p::Cast::<#slot>::new::<__T>(|__part| __part, |__part| __part));
            }
            #[diagnostic::do_not_recommend]
            impl __p::HasPart<#slot> for __Registry {
                const __CASTS: __p::Casts<#slot> = {
                    use __p::LacksInterface as _;
                    __p::Casts::of_interface(&[#(#probe::<#components>::CAST),*])
                };
            }
        }
    };
    Slot::all("Interface", interfaces).into_iter().map(interface).collect()
}
