//! A registry's table, its impls and its checks.
//!
//! The code goes into an anonymous const, beside the user's types and expressions. So that it hides
//! none of those, each of its names starts with `__`.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::include::Included;
use super::model::{Body, Entry, Header, Key};
use super::slot::{self, Slot, Slots};
use super::{abilities, exports, options, routes, watchers};
use crate::syntax::{self, check};

pub fn registry(header: &Header, body: &Body, included: &[Included]) -> TokenStream {
    let Header { library, name, .. } = header;
    let components = Slots::new("Component", body.components.iter().map(|entry| &entry.listed));
    let resources = Slots::new("Resource", body.resources.iter().map(|entry| &entry.listed));
    let cues = Slots::new("Cue", body.cues.iter().map(|cue| &cue.listed));
    let listeners = routes::listeners(&body.cues);
    let stored: Vec<_> = components.all.iter().chain(&resources.all).collect();
    let every = stored.iter().copied().chain(&cues.all);
    let lists = [&components, &resources, &cues].into_iter().chain(&listeners);
    let definitions = lists.map(|slots| &slots.definitions);

    let list = list(body, &components);
    let component_checks = component_checks(&body.components, &components);
    let component_impls = components.all.iter().map(component_impl);
    let (resource_impls, resource_table) = self::resources(&body.resources, &resources);
    let (cue_impls, cue_table) = routes::expand(&body.cues, &cues.all, &listeners);
    let interfaces = abilities::interfaces(&body.interfaces, &components.all);
    let watchers = watchers::expand(header, body);
    let tables = abilities::tables(header, &stored, components.all.len());
    let needs = abilities::needs(&components.all, &resources.all);
    let memory = body.memory.as_ref().map(|limit| {
        let name = name.to_string();
        check(
            syntax::ends(limit),
            "check_memory",
            quote!(__LIST, #name, __Registry::MEMORY, #limit),
        )
    });
    let count = &components.count;
    let (factories, watched) = if body.watchers.is_empty() {
        (quote!(factories::<{ #count }>()), quote!())
    } else {
        (
            quote!(watched_factories::<{ #count }>(__PAIRS)),
            quote!(.watched(__WATCHER_TABLE, __PAIRS)),
        )
    };
    let unsendable = (!body.watchers.is_empty() && header.has_feature("serde")).then(|| {
        quote!(
            const __UNSENDABLE: &'static [__p::usize] = __UNSENDABLE;
        )
    });
    let version =
        body.version.as_ref().map(|version| quote!(const __VERSION: __p::u32 = #version;));
    let versioned = version.as_ref().map(|_| quote!(.versioned(__VERSION)));
    let migration = body.migrate.as_ref().map(|function| {
        quote!(const __MIGRATION: __p::Migration<__p::ObjectManager<__Registry>> = #function;)
    });
    let migrate = migration.as_ref().map(|_| {
        quote! {
            const __MIGRATE: __p::Option<__p::Migration<dyn __p::Any>> =
                __p::Option::Some(|__version, __objects| {
                    __MIGRATION(__version, __objects.downcast_mut().expect("it is of this registry"))
                });
        }
    });
    let inherent = inherent_items(name);

    // These hold none of the user's tokens, whose meaning the shortcuts' globs could change.
    let impls = quote! {
        pub struct __Types(#(#every),*);
        #(#component_impls)*
        #cue_impls
        #needs

        impl __p::Registry for __Registry {
            const MEMORY: __p::usize = __p::memory::<Self>(<Self as __p::Registry>::__LAYOUT);
            const __LAYOUT: &'static __p::Layout<Self> =
                &__p::Layout::new(__LIST, &__p::related(__LIST.#factories, __RELATIONS), #resource_table, #cue_table) #watched #versioned;
            type __Types = __Types;
            type __Threads = __p::Threads<{ __Probe::<__Types>::__SEND }, { __Probe::<__Types>::__SYNC }>;
            #tables
            #unsendable
            #migrate
        }
    };
    let impls = exports::with_shortcuts(included, impls);
    quote! {
        use #library::__private as __p;
        use __p::{Differs as _, Lacks as _, LacksRoute as _};
        type __Registry = #name;
        type __Probe<__T> = __p::Probe<__Registry, __T>;
        #(#definitions)*

        #list
        #component_checks
        #resource_impls
        #interfaces
        #watchers
        #memory
        #version
        #migration
        #impls
        #inherent
    }
}

/// `__LIST`, and the checks on its numbers and groups.
fn list(body: &Body, components: &Slots) -> TokenStream {
    let entries = slot::table(components.all.iter().zip(&body.components).map(|(slot, entry)| {
        let (short, spelling) = (&entry.listed.short, &entry.listed.spelling);
        let options = options::expression(entry);
        slot.row(quote! {
            __p::Entry::new(
                #short,
                #spelling,
                #options,
                __Probe::<#slot>::__OPTIONS,
                __Probe::<#slot>::__HOOKS,
                __Probe::<#slot>::__REQUIRES,
            )
        })
    }));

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
    let count = &components.count;
    checks.extend(quote! {
        const __RELATIONS: &[__p::usize] =
            &__LIST.relations::<{ #count }, { __LIST.relations::<{ #count }, 0>().len }>().records;
    });
    if let Some(first) = components.all.first() {
        checks.extend(quote!(const __COMPONENTS: &[__p::Named] = &__LIST.named::<{ #count }>();));
        checks.extend(clashes("COMPONENT", count, quote!(__Probe::<#first>::__ID)));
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
        const __RETIRED: &[&__p::str] = &[#(#retired),*];
        const __LIST: __p::List<__Registry> = __p::List {
            objects: #objects,
            default_capacity: #default_capacity,
            entries: #entries,
            groups: &[#(#groups),*],
            retired: __RETIRED,
        };
        #checks
    }
}

/// The const of the clashes among the names in the const `__{list}S`.
fn clashes(list: &str, count: &TokenStream, any_id: TokenStream) -> TokenStream {
    let (named, clashes) = (format_ident!("__{list}S"), format_ident!("__{list}_CLASHES"));
    quote! {
        const #clashes: &[__p::Clash] =
            &__p::clashes::<{ #count }, { __p::name_slots(#named, __RETIRED) }>(#named, __RETIRED, #any_id);
    }
}

fn component_impl(slot: &Slot) -> TokenStream {
    let (id, ids) = (&slot.id, slot.ids());
    let close = quote_spanned!(slot.last=> >);
    let class = quote_spanned!(slot.first=> __p::Class<{ __LIST.class(#ids) } #close);
    let items = quote!(const ID: __p::usize = #id; type Class = #class;);
    slot.listing("ListedOnce", None, items)
}

fn component_checks(entries: &[Entry], slots: &Slots) -> TokenStream {
    let (included, own) =
        slots.all.split_at(entries.partition_point(|entry| entry.listed.module.is_some()));
    // A module has checked each type itself, and its capacities are capped at `objects`.
    let mut checks = TokenStream::new();
    for run in included.chunk_by(|one, next| one.listed.is_beside(next.listed)) {
        let (Slot { id, first, last, .. }, end) = (&run[0], &run[run.len() - 1].next_id);
        checks.extend(check(
            (*first, *last),
            "check_entries",
            quote!(__LIST, __COMPONENT_CLASHES, #id..#end),
        ));
    }
    for (slot, entry) in own.iter().zip(&entries[included.len()..]) {
        let ids = slot.ids();
        let arguments = quote!(__LIST, __COMPONENT_CLASHES, #ids);
        checks.extend(check((slot.first, slot.last), "check_component", arguments));
        let mut own = entry.settings.iter().filter(|setting| setting.only_if.is_none());
        if let Some(capacity) = own.find(|setting| setting.key == Key::Capacity) {
            let place = (slot.first, syntax::ends(&capacity.value).1);
            checks.extend(check(place, "check_capacity", quote!(__LIST, __Probe::<#slot>::__ID)));
        }
    }
    checks
}

/// For each of a list of the `kind` "Resource" or "Watcher": its const `..Entry`, its impl, and the
/// check on its names.
pub fn named_entries(kind: &str, entries: &[Entry], slots: &Slots) -> TokenStream {
    let (mut items, mut named, list) = (TokenStream::new(), Vec::new(), kind.to_uppercase());
    let (listed_once, clashes) =
        (format_ident!("{kind}ListedOnce"), format_ident!("__{list}_CLASHES"));
    for (slot, entry) in slots.all.iter().zip(entries) {
        let (id, ids) = (&slot.id, slot.ids());
        let (short, spelling) = (&entry.listed.short, &entry.listed.spelling);
        let (options, entry) = (options::expression(entry), format_ident!("{}Entry", slot.stem));
        items.extend(quote! {
            const #entry: __p::ResourceEntry = __p::ResourceEntry::new(#short, #spelling, #options);
        });
        let constant = quote!(const ID: __p::usize = #id;);
        items.extend(slot.listing(&listed_once.to_string(), None, constant));
        items.extend(check((slot.first, slot.last), "check_names", quote!(#clashes, #ids)));
        named.push(slot.row(quote!(#entry.named)));
    }
    if let Some(first) = slots.all.first() {
        let (name, named) = (format_ident!("__{list}S"), slot::table(named));
        items.extend(quote!(const #name: &[__p::Named] = #named;));
        let any_id = quote!(<#first as __p::#listed_once<__Registry>>::ID);
        items.extend(self::clashes(&list, &slots.count, any_id));
    }
    items
}

/// The impls and the checks, and the table of resources.
fn resources(entries: &[Entry], slots: &Slots) -> (TokenStream, TokenStream) {
    let (mut items, mut rows) = (named_entries("Resource", entries, slots), Vec::new());
    for slot in &slots.all {
        let (spelling, ty) = (&slot.listed.spelling, slot.underlined());
        let entry = format_ident!("{}Entry", slot.stem);
        let arguments =
            quote!(#spelling, __Probe::<#slot>::__IS_INBOX, __Probe::<#slot>::__IS_ROUTED);
        items.extend(check((slot.first, slot.last), "check_inbox", arguments));
        rows.push(slot.row(quote_spanned!(slot.first=> __p::Resource::new::<#ty, { #entry.external }>(#entry.name, #entry.aliases, #entry.transient))));
    }
    (items, slot::table(rows))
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
