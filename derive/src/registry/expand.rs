//! A registry's table, its impls and its checks.
//!
//! The code goes into an anonymous const, beside the user's types and expressions. So that it hides
//! none of those, each of its names starts with `__`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::abilities;
use super::model::{Body, Entry, Header};
use super::slot::Slot;
use crate::syntax;

pub fn registry(header: &Header, body: &Body) -> TokenStream {
    let Header { library, name, .. } = header;
    let components = Slot::all("Component", body.components.iter().map(|entry| &entry.listed));
    let resources = Slot::all("Resource", body.resources.iter().map(|entry| &entry.listed));
    let cues = Slot::all("Cue", body.cues.iter().map(|cue| &cue.listed));
    let stored: Vec<_> = components.iter().chain(&resources).collect();
    let every: Vec<_> = stored.iter().copied().chain(&cues).collect();
    let aliases = every.iter().map(|slot| slot.definition());

    let list = list(body, &components);
    let component_impls = components.iter().zip(&body.components).map(component);
    let (resource_impls, resource_entries): (Vec<_>, Vec<_>) =
        resources.iter().zip(&body.resources).map(resource).unzip();
    let (cue_impls, cue_entries): (Vec<_>, Vec<_>) =
        cues.iter().zip(&body.cues).map(|(slot, entry)| cue(slot, &entry.listeners)).unzip();
    let interfaces = abilities::interfaces(&body.interfaces, &components);
    let tables = abilities::tables(header, &stored);
    let needs = abilities::needs(body, &components, &resources);
    let memory = body.memory.as_ref().map(|limit| {
        let name = name.to_string();
        check(
            syntax::ends(limit),
            "check_memory",
            quote!(__LIST, #name, __Registry::MEMORY, #limit),
        )
    });
    let count = components.len();
    let inherent = inherent_items(name);

    quote! {
        use #library::__private as __p;
        use __p::Lacks as _;
        type __Registry = #name;
        type __Probe<__T> = __p::Probe<__Registry, __T>;
        #(#aliases)*
        pub struct __Types(#(#every),*);

        #list
        #(#component_impls)*
        #(#resource_impls)*
        #(#cue_impls)*
        #interfaces
        #needs
        #memory

        impl __p::Registry for #name {
            const MEMORY: __p::usize = __p::memory::<Self>(<Self as __p::Registry>::__LAYOUT);
            const __LAYOUT: &'static __p::Layout<Self> = &__p::Layout::new(
                __LIST,
                &__LIST.factories::<#count>(),
                &[#(#resource_entries),*],
                &[#(#cue_entries),*],
            );
            type __Types = __Types;
            type __Threads = __p::Threads<{ __Probe::<__Types>::__SEND }, { __Probe::<__Types>::__SYNC }>;
            #tables
        }
        #inherent
    }
}

/// A const that calls one of partwise's checks, and fails at the given place in the user's code.
fn check((first, last): (Span, Span), function: &str, arguments: TokenStream) -> TokenStream {
    let function = Ident::new(function, first);
    let arguments = quote_spanned!(last=> (#arguments));
    let call = quote_spanned!(first=> __p::#function #arguments);
    quote!(const _: () = #call;)
}

/// `__LIST`, and the checks on its numbers and groups.
fn list(body: &Body, components: &[Slot]) -> TokenStream {
    let entries = components.iter().zip(&body.components).map(|(slot, entry)| {
        let (short, spelling) = (&entry.listed.short, &entry.listed.spelling);
        let options = list_options(entry);
        quote! {
            __p::Entry::new(
                #short,
                #spelling,
                #options,
                __Probe::<#slot>::__OPTIONS,
                __Probe::<#slot>::__HOOKS,
                __Probe::<#slot>::__REQUIRES,
            )
        }
    });

    let mut checks = TokenStream::new();
    let mut groups = Vec::new();
    for (position, group) in body.groups.iter().enumerate() {
        let types = group.members.iter().map(|member| &member.ty);
        groups.push(quote!(&[#(__Probe::<#types>::__ID),*]));
        for (place, member) in group.members.iter().enumerate() {
            let spelling = &member.spelling;
            let arguments = quote!(__LIST, (#position, #place), #spelling);
            checks.extend(check(syntax::ends(&member.ty), "check_member", arguments));
        }
    }
    let count = components.len();
    if let Some(first) = components.first() {
        checks.extend(quote! {
            const __CLASHES: &[__p::Clash] = &__LIST.clashes::<#count, { __LIST.name_slots() }>(__Probe::<#first>::__ID);
        });
    }

    let mut number = |value: &Option<TokenStream>, function: &str, otherwise: TokenStream| {
        let Some(value) = value else { return otherwise };
        checks.extend(check(syntax::ends(value), function, quote!(__LIST)));
        value.clone()
    };
    let objects = number(&body.objects, "check_objects", quote!(0));
    let default_capacity =
        number(&body.default_capacity, "check_default_capacity", quote!(__p::usize::MAX));
    let retired = &body.retired;
    quote! {
        const __LIST: __p::List<__Registry> = __p::List {
            objects: #objects,
            default_capacity: #default_capacity,
            entries: &[#(#entries),*],
            groups: &[#(#groups),*],
            retired: &[#(#retired),*],
        };
        #checks
    }
}

fn list_options(Entry { capacity, name, aliases, transient, .. }: &Entry) -> TokenStream {
    let mut options = quote!(__p::Options::NONE);
    options.extend(capacity.as_ref().map(|capacity| quote!(.capacity(#capacity))));
    options.extend(name.as_ref().map(|name| quote!(.name(#name))));
    options.extend((!aliases.is_empty()).then(|| quote!(.aliases(&[#(#aliases),*]))));
    options.extend(transient.then(|| quote!(.transient())));
    options
}

/// `impl Trait for Type { items }`, placed on the user's entry.
fn listing(slot: &Slot, listed: TokenStream, items: TokenStream) -> TokenStream {
    let ty = slot.underlined();
    let header = quote_spanned!(slot.first=> impl __p::#listed for #ty);
    quote_spanned!(slot.last=> #header { #items })
}

fn component((slot, entry): (&Slot, &Entry)) -> TokenStream {
    let id = &slot.id;
    let close = quote_spanned!(slot.last=> >);
    let class = quote_spanned!(slot.first=> __p::Class<{ __LIST.class(#id) } #close);
    let items = quote!(const ID: __p::usize = #id; type Class = #class;);
    let mut output = listing(slot, quote!(ListedOnce<__Registry>), items);
    output.extend(check(
        (slot.first, slot.last),
        "check_component",
        quote!(__LIST, __CLASHES, #id),
    ));
    if let Some(capacity) = &entry.capacity {
        let place = (slot.first, syntax::ends(capacity).1);
        output.extend(check(place, "check_capacity", quote!(__LIST, #id)));
    }
    output
}

/// The impl, and the entry in the table.
fn resource((slot, entry): (&Slot, &Entry)) -> (TokenStream, TokenStream) {
    let (id, ty) = (&slot.id, slot.underlined());
    let Entry { listed, name, aliases, transient, .. } = entry;
    let name =
        name.as_ref().map_or_else(|| listed.short.to_token_stream(), ToTokens::to_token_stream);
    (
        listing(slot, quote!(ResourceListedOnce<__Registry>), quote!(const ID: __p::usize = #id;)),
        quote_spanned!(slot.first=> __p::Resource::new::<#ty>(#name, &[#(#aliases),*], #transient)),
    )
}

/// The impls, and the entry in the table.
fn cue(slot: &Slot, listeners: &[super::model::Listed]) -> (TokenStream, TokenStream) {
    let id = &slot.id;
    let listeners = Slot::all(&format!("Cue{id}Listener"), listeners);
    let mut impls =
        listing(slot, quote!(CueListedOnce<__Registry>), quote!(const ID: __p::usize = #id;));
    for listener in &listeners {
        impls.extend(listener.definition());
        impls.extend(listing(listener, quote!(RoutedOnce<__Registry, #slot>), TokenStream::new()));
    }
    let routes = listeners.iter().map(|listener| {
        let registry = Ident::new("__Registry", listener.first);
        let ty = listener.underlined();
        quote!(__p::route::<#registry, #slot, #ty>())
    });
    (impls, quote!(__p::Cue::new::<#slot>(&[#(#routes),*])))
}

/// The public items of `Registry` again, so that they need no import.
fn inherent_items(name: &Ident) -> TokenStream {
    quote! {
        impl #name {
            /// The most objects that one manager holds.
            pub const OBJECTS: __p::usize = <Self as __p::Registry>::OBJECTS;
            /// The most bytes that `ObjectManager::new` itself allocates on this target.
            pub const MEMORY: __p::usize = <Self as __p::Registry>::MEMORY;
            /// One entry for each component type, in list order.
            pub const FACTORIES: &'static [__p::Factory<Self>] = <Self as __p::Registry>::FACTORIES;

            /// The entry of the component type with this name or alias.
            #[inline]
            #[must_use]
            pub fn factory(__name: &__p::str) -> __p::Option<&'static __p::Factory<Self>> {
                <Self as __p::Registry>::factory(__name)
            }
        }
    }
}
