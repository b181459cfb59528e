//! A registry's cues and their routes.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::model::Cue;
use super::slot::{self, Row, Slot, Slots};

/// The impls, and the table of cues.
pub fn expand(cues: &[Cue], slots: &[Slot]) -> (TokenStream, TokenStream) {
    let listeners: Vec<_> = (cues.iter().enumerate())
        .map(|(position, cue)| Slots::new(&format!("Cue{position}Listener"), &cue.listeners))
        .collect();
    let (mut impls, mut rows) = (TokenStream::new(), Vec::new());
    // An unregistered listener's error points at the registry's name below. So where the places are
    // the same, the compiler reports it once.
    let mut places = HashMap::new();
    let mut registry = |listener: &Slot| {
        let place = places.entry(listener.listed.spelling.clone()).or_insert(listener.first);
        Ident::new("__Registry", *place)
    };
    for ((cue, slot), own) in cues.iter().zip(slots).zip(&listeners) {
        let id = &slot.id;
        impls.extend(
            slot.listing(quote!(CueListedOnce<__Registry>), quote!(const ID: __p::usize = #id;)),
        );
        impls.extend(own.definitions.clone());
        let mut routes = Vec::new();
        for listener in &own.all {
            impls.extend(
                listener.listing(quote!(RoutedOnce<__Registry, #slot>), TokenStream::new()),
            );
            let (registry, ty) = (registry(listener), listener.underlined());
            routes.push(listener.row(quote!(__p::route::<#registry, #slot, #ty>())));
        }
        for (namesake, is_same) in &cue.namesakes {
            for listener in &listeners[*namesake].all {
                let is_first = listener.is_first.iter();
                routes.push(Row {
                    value: quote!(__p::RouteProbe::<__Registry, #slot, #listener>::__ROUTE),
                    only_if: Some(quote!(#is_same #(& #is_first)*)),
                });
            }
        }
        let routes = slot::table(routes);
        rows.push(slot.row(quote!(__p::Cue::new::<#slot>(const { #routes }))));
    }
    (impls, slot::table(rows))
}
