//! How a module's types and constants reach a registry, which may have no path to them.
//!
//! The module's trait has a hidden supertrait, which every type implements. Its associated types are
//! the listed types, and a marker whose consts are the numbers and names. In
//! `type Alias<R: Combat> = R::Name`, the compiler finds such a name in any supertrait, and doesn't
//! ask that `R` meet the bound. Both sides number the items alike, as they read the same tokens.

use std::collections::HashMap;
use std::mem;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Path, Type, Visibility};

use super::abilities;
use super::include::Included;
use super::model::{Body, Key, Listed, Module};
use crate::syntax;

/// Gives each type of `body` to `visit`, with its name in the hidden trait and whether that is new.
fn each_type(id: &Ident, body: &mut Body, mut visit: impl FnMut(&mut Listed, &Ident, bool)) {
    let (mut names, id) = (HashMap::new(), id.to_string());
    for (position, listed) in body.types().enumerate() {
        let new = format_ident!("{id}Type{position}");
        // `$crate` is spelt alike for every crate.
        let key = (listed.spelling.clone(), listed.spelling.contains('$').then_some(position));
        let name = names.entry(key).or_insert_with(|| new.clone());
        visit(listed, name, *name == new);
    }
}

fn value_name(position: usize) -> Ident {
    format_ident!("VALUE_{position}")
}

impl Module {
    /// What a list that includes the module calls its marker.
    pub fn marker(&self) -> TokenStream {
        let name = self.marker_name();
        quote!(#name<__Registry>)
    }

    fn marker_name(&self) -> Ident {
        format_ident!("{}Marker", self.id, span = Span::call_site())
    }
}

fn alias(name: &Ident, include: &Path) -> TokenStream {
    quote!(#[allow(type_alias_bounds)] type #name<__R: #include> = __R::#name;)
}

/// The items of the hidden trait, and its impl with all that goes with it.
pub fn export(
    module: &Module,
    visibility: &Visibility,
    mut body: Body,
) -> (TokenStream, TokenStream) {
    let (id, marker) = (&module.id, module.marker_name());
    let (mut declarations, mut definitions) = (TokenStream::new(), TokenStream::new());
    each_type(id, &mut body, |Listed { ty, .. }, name, is_new| {
        if is_new {
            declarations.extend(quote!(type #name: ?::core::marker::Sized;));
            // A type that is more private than the module is an error here, at the user's entry.
            let (first, last) = syntax::ends(ty);
            let name = format_ident!("{name}", span = last);
            definitions.extend(quote_spanned!(first=> type #name = #ty;));
        }
    });
    let casts =
        body.interfaces.iter().map(|Listed { ty, .. }| abilities::casts(&quote!(__Marker), ty, ty));
    let casts: TokenStream = casts.collect();
    let values = body.values().enumerate().map(|(position, (key, value))| {
        let name = value_name(position);
        let ty = if key == Key::Capacity { quote!(__p::usize) } else { quote!(&'static __p::str) };
        quote!(pub const #name: #ty = #value;)
    });
    let implementation = quote! {
        #visibility enum __Marker {}
        impl __Marker { #(#values)* }
        impl<__R> #id for __R { type #marker = __Marker; #definitions }
        #casts
    };
    (quote!(type #marker; #declarations), implementation)
}

/// Replaces the types and constants in the `body` of an included module, and gives the aliases that
/// the replacements need. An error about any of them then points at the entry of `include`.
pub fn import(Included { module, path }: &Included, body: &mut Body) -> TokenStream {
    let (first, last) = syntax::ends(path);
    let mut aliases = alias(&module.marker_name(), path);
    each_type(&module.id, body, |listed, name, is_new| {
        if is_new {
            aliases.extend(alias(name, path));
        }
        let name = format_ident!("{name}", span = first);
        listed.ty = Type::Verbatim(quote_spanned!(last=> #name<__Registry>));
        listed.spelling = format!("{} (in {})", mem::take(&mut listed.spelling), module.name);
        listed.module = Some(module.clone());
    });
    for (position, (_, value)) in body.values().enumerate() {
        let (marker, name) = (module.marker(), value_name(position));
        *value = quote!(<#marker>::#name);
    }
    aliases
}
