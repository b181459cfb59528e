//! The macros of partwise. Depend on `partwise`, which re-exports and documents them.
//!
//! Each macro parses its input into a plain model, validates it, and expands it. A mistake is noted
//! and stepped over, so that all are reported together and the rest of the program still has the
//! impls that it relies on.

mod component;
mod handles;
mod item;
mod library;
mod lints;
mod manual;
mod mistakes;
mod registry;
mod structs;
mod syntax;

use proc_macro::TokenStream;

#[allow(missing_docs, reason = "documented where partwise re-exports it")]
#[proc_macro_attribute]
pub fn component(options: TokenStream, item: TokenStream) -> TokenStream {
    component::attribute(options.into(), item.into()).into()
}

#[allow(missing_docs, reason = "documented where partwise re-exports it")]
#[proc_macro_derive(Component, attributes(component, map_handles))]
pub fn derive_component(item: TokenStream) -> TokenStream {
    component::derive(item.into()).into()
}

#[allow(missing_docs, reason = "documented where partwise re-exports it")]
#[proc_macro_derive(Bundle, attributes(bundle))]
pub fn derive_bundle(item: TokenStream) -> TokenStream {
    structs::BUNDLE.run(item.into()).into()
}

#[allow(missing_docs, reason = "documented where partwise re-exports it")]
#[proc_macro_derive(QueryData, attributes(query_data))]
pub fn derive_query_data(item: TokenStream) -> TokenStream {
    structs::QUERY_DATA.run(item.into()).into()
}

#[allow(missing_docs, reason = "documented where partwise re-exports it")]
#[proc_macro_derive(SystemParam, attributes(system_param))]
pub fn derive_system_param(item: TokenStream) -> TokenStream {
    structs::SYSTEM_PARAM.run(item.into()).into()
}

#[allow(missing_docs, reason = "documented where partwise re-exports it")]
#[proc_macro_derive(MapHandles, attributes(map_handles))]
pub fn derive_map_handles(item: TokenStream) -> TokenStream {
    handles::derive(item.into()).into()
}

/// The body of `register_components!` and `register_module!`, which pass `$crate`, partwise's
/// features and their keyword first.
#[doc(hidden)]
#[proc_macro]
pub fn register(input: TokenStream) -> TokenStream {
    registry::register(input.into()).into()
}

/// The next step of a list that has `#[cfg]` on entries.
#[doc(hidden)]
#[proc_macro_derive(
    Configured,
    attributes(registry, name, alias, transient, external, indexed, packed)
)]
pub fn configured(item: TokenStream) -> TokenStream {
    registry::configured(item.into()).into()
}

/// The last step of a list that has includes.
#[doc(hidden)]
#[proc_macro]
pub fn included(input: TokenStream) -> TokenStream {
    registry::included(input.into()).into()
}

/// A page of the manual, for `partwise::manual`. Only rustdoc expands it.
#[doc(hidden)]
#[proc_macro]
pub fn manual_page(module: TokenStream) -> TokenStream {
    manual::page(&module.to_string()).into()
}
