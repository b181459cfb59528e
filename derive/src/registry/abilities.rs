//! The code that finds out which traits the listed types have.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Type;

use super::model::{Header, Listed};
use super::slot::{self, Slot, Slots};
use super::validate;

/// The most bounds on one impl: checking them takes quadratic time.
const CHUNK: usize = 64;

/// The items of `Registry` that have an entry for each component and resource.
pub fn tables(header: &Header, stored: &[&Slot]) -> TokenStream {
    let table = |name: TokenStream, functions: TokenStream, probe: TokenStream| {
        let rows =
            slot::table(stored.iter().map(|slot| slot.row(quote!(__Probe::<#slot>::#probe))));
        quote!(const #name: __p::Abilities<__p::#functions> = #rows;)
    };
    let mut items = table(quote!(__DEFAULTS), quote!(Defaulter), quote!(__DEFAULT));
    items.extend(table(quote!(__CLONES), quote!(Cloner), quote!(__CLONE)));
    items.extend(table(quote!(__DEBUGS), quote!(Debugger), quote!(__DEBUG)));
    let walk = |it| quote!(__p::Walk::either(__Probe::<#it>::__WALK, __Probe::<#it>::__FIELD_WALK));
    let walks = slot::table(stored.iter().map(|it| it.row(walk(it))));
    items.extend(quote!(const __WALKS: &'static [__p::Option<__p::Walk>] = #walks;));
    if header.has_feature("templates") {
        items.extend(table(quote!(__SHARED), quote!(Shared), quote!(__SHARED)));
    }
    if header.has_feature("serde") {
        let rows = slot::table(stored.iter().map(|it| it.row(quote!(__Probe::<#it>::__KEEP))));
        items.extend(quote!(const __KEEPS: &'static [__p::Option<__p::Keep>] = #rows;));
        items.extend(visit(stored, quote!(__serialize), quote!(SerializeVisitor)));
        items.extend(visit(stored, quote!(__deserialize), quote!(DeserializeVisitor)));
    }
    items
}

/// A function that passes a visitor to the probe's function of the same name, at a position.
fn visit(stored: &[&Slot], name: TokenStream, visitor: TokenStream) -> TokenStream {
    let function = quote!(fn(__V) -> __p::Option<__V::Output>);
    let rows = stored.iter().map(|slot| slot.row(quote!(__Probe::<#slot>::#name)));
    let rows = slot::table_of(function.clone(), rows);
    // A table is checked faster than a `match`, which moves the visitor in each arm.
    quote! {
        fn #name<__V: __p::#visitor>(__position: __p::usize, __visitor: __V) -> __p::Option<__V::Output> {
            let __visits: &[#function] = const { #rows };
            __visits.get(__position)?(__visitor)
        }
    }
}

/// The impl from which partwise tells whether the manager can be cloned, saved or loaded.
pub fn needs(components: &[Slot], resources: &[Slot]) -> TokenStream {
    let components = components.iter().map(|slot| quote!(__p::OfComponent<__Registry, #slot>));
    let resources = resources.iter().map(|slot| {
        let entry = format_ident!("{}Entry", slot.stem);
        quote!(__p::OfResource<#slot, { #entry.transient }, { #entry.external }>)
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

/// For each interface, the casts from the components that have it.
pub fn interfaces(interfaces: &[Listed], components: &[Slot]) -> TokenStream {
    let Slots { all, mut definitions, .. } = Slots::new("Interface", interfaces);
    for slot in all {
        // Only the list that names the trait can write a bound with it.
        let list = slot
            .listed
            .module
            .as_ref()
            .map_or(format_ident!("__Registry"), |module| module.marker_name());
        if slot.listed.module.is_none() {
            definitions.extend(casts(&list, &slot.listed.ty, &slot));
        }
        let part = slot.unless_repeat(slot.underlined());
        let probe = |component| quote!(__p::PartProbe::<#list, #part, #component>::__CAST);
        let rows = slot::table(components.iter().map(|component| component.row(probe(component))));
        definitions.extend(quote! {
            impl __p::HasPart<#part> for __Registry {
                const __CASTS: __p::Casts<#part> = {
                    use __p::LacksInterface as _;
                    __p::Casts::of_interface(#rows)
                };
            }
        });
    }
    definitions
}

/// Has the type `list` know the cast to `interface`, spelt `part`, from any type that has the trait.
pub fn casts(list: &impl ToTokens, interface: &Type, part: &impl ToTokens) -> TokenStream {
    let bounds = validate::bounds(interface);
    quote! {
        impl<__T: 'static + #bounds> __p::KnowsCast<#part, __T> for #list {
            const CAST: __p::Cast<#part> = __p::Cast::<#part>::new::<__T>(|__part| __part, |__part| __part);
        }
    }
}
