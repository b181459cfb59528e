//! A registry's cues and their routes.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::model::Route;
use super::slot::{self, Row, Slot, Slots};
use crate::syntax::check;

/// The slots of each cue's listeners.
pub fn listeners(cues: &[Route]) -> Vec<Slots<'_>> {
    (cues.iter().enumerate())
        .map(|(position, cue)| Slots::new(&format!("Cue{position}Listener"), &cue.targets))
        .collect()
}

/// The impls, and the table of cues.
pub fn expand(cues: &[Route], slots: &[Slot], listeners: &[Slots]) -> (TokenStream, TokenStream) {
    let (mut impls, mut rows) = (TokenStream::new(), Vec::new());
    // The error about an unregistered listener points at the registry's name in its route. All its
    // routes put that name in one place, so that the compiler reports it once.
    let registry = |Slot { listed, first, .. }: &Slot| {
        let mut all = listeners.iter().flat_map(|slots| &slots.all);
        let earliest = all.find(|other| {
            other.listed.spelling == listed.spelling || other.listed.is_namesake(listed)
        });
        Ident::new("__Registry", earliest.map_or(*first, |earliest| earliest.first))
    };
    for ((cue, slot), own) in cues.iter().zip(slots).zip(listeners) {
        let id = &slot.id;
        impls.extend(slot.listing("CueListedOnce", None, quote!(const ID: __p::usize = #id;)));
        let mut routes = Vec::new();
        for listener in &own.all {
            impls.extend(listener.listing("RoutedOnce", Some(slot), TokenStream::new()));
            let (registry, ty) = (registry(listener), listener.underlined());
            let router = router(listener);
            let id = quote!(__LIST, __Probe::<#listener>::__ID);
            impls.extend(check((listener.first, listener.last), "check_listener", id));
            routes.push(listener.row(quote!(<#router>::route::<#registry, #slot, #ty>())));
        }
        for (namesake, is_same) in &cue.namesakes {
            for listener in &listeners[*namesake].all {
                let (is_first, router) = (listener.is_first.iter(), router(listener));
                routes.push(Row {
                    value: quote!(__p::RouteProbe::<#router, __Registry, #slot, #listener>::__ROUTE),
                    only_if: Some(quote!(#is_same #(& #is_first)*)),
                });
            }
        }
        let routes = slot::table(routes);
        rows.push(slot.row(quote!(__p::Cue::new::<#slot>(const { #routes }))));
    }
    (impls, slot::table(rows))
}

/// The type that makes routes to this listener, which may be a component or a resource.
fn router(listener: &Slot) -> TokenStream {
    let probe = quote!(__Probe::<#listener>);
    quote! {
        __p::Router<{ __p::hears_as_resource(#probe::__ID, #probe::__IS_RESOURCE, #probe::__OPTIONS) }>
    }
}
