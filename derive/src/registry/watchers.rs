//! A registry's watchers, and what each watches.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::expand::named_entries;
use super::model::{Body, Header};
use super::slot::{self, Slots};
use crate::syntax::check;

/// The items, with the consts `__PAIRS`, `__WATCHER_TABLE` and `__UNSENDABLE`, if there are watchers.
pub fn expand(header: &Header, body: &Body) -> TokenStream {
    if body.watchers.is_empty() {
        return TokenStream::new();
    }
    let watchers = Slots::new("Watcher", body.watchers.iter().map(|entry| &entry.listed));
    let mut items = named_entries("Watcher", &body.watchers, &watchers);
    let (mut rows, mut pairs, mut unsendable) = (Vec::new(), Vec::new(), Vec::new());
    for (watcher, route) in watchers.all.iter().zip(&body.watched) {
        let entry = format_ident!("{}Entry", watcher.stem);
        rows.push(watcher.row(quote!(#entry.watcher())));
        let watched = Slots::new(&format!("{}Watched", watcher.stem), &route.targets);
        for slot in &watched.all {
            let (subject, spelling) =
                (format_ident!("{}Subject", slot.stem), &slot.listed.spelling);
            items.extend(quote! {
                const #subject: __p::usize = match __Probe::<#slot>::__OBJECTS {
                    __p::Option::Some(__objects) => __objects,
                    __p::Option::None => __Probe::<#slot>::__ID,
                };
            });
            let constant = quote!(const SUBJECT: __p::usize = #subject;);
            items.extend(slot.listing("WatchedOnce", Some(watcher), constant));
            items.extend(check(
                (slot.first, slot.last),
                "check_watched",
                quote!(#spelling, #subject),
            ));
            unsendable.push(slot.row(quote! {
                if __Probe::<#slot>::__SERIALIZE { __p::usize::MAX } else { #subject }
            }));
            let id = quote!(<#watcher as __p::WatcherListedOnce<__Registry>>::ID);
            pairs.push(slot.row(quote!(__p::Pair { subject: #subject, watcher: #id })));
        }
        items.extend(watched.definitions);
    }
    if header.has_feature("serde") {
        let unsendable = slot::table(unsendable);
        items.extend(quote!(const __UNSENDABLE: &[__p::usize] = #unsendable;));
    }
    let (definitions, rows, pairs) = (&watchers.definitions, slot::table(rows), slot::table(pairs));
    quote! {
        #definitions
        #items
        const __PAIRS: &[__p::Pair] = #pairs;
        const __WATCHER_TABLE: &[__p::Watcher] = #rows;
    }
}
