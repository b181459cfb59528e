//! How a module's types and constants reach a registry, which may have no path to them.
//!
//! The module's trait has a hidden supertrait, which every type implements. Its associated types are
//! the listed types, and a marker whose consts are the numbers and names. In
//! `type Alias<R: Combat> = R::Name`, the compiler finds such a name in any supertrait, and doesn't
//! ask that `R` meet the bound. Both sides number the items alike, as they read the same tokens.

use std::collections::{BTreeMap, HashMap};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Path, Type, Visibility};

use super::abilities;
use super::include::Included;
use super::model::{Body, Key, Listed, Module};
use crate::syntax;

/// The items beside the module's trait, each of which gets the attributes `hidden`.
pub fn export(
    library: &Ident,
    module: &Module,
    visibility: &Visibility,
    mut body: Body,
    hidden: &TokenStream,
) -> TokenStream {
    let (id, marker) = (&module.id, module.marker_name());
    let (mut shortcuts, mut names, mut definitions) = (Vec::new(), Vec::new(), Vec::new());
    each_type(id, &mut body, |Listed { ty, .. }, name, is_new| {
        if is_new {
            names.push(name.clone());
            shortcuts.push(quote!(#hidden #visibility type #name = #ty;));
            // A type that is more private than the module is an error here, at the user's entry.
            let (first, last) = syntax::ends(ty);
            let underlined = format_ident!("{name}", span = last);
            definitions.push(quote_spanned!(first=> type #underlined = #name;));
        }
    });
    let casts = |Listed { ty, .. }: &Listed| abilities::casts(&quote!(__Marker), ty, ty);
    let casts: TokenStream = body.interfaces.iter().map(casts).collect();
    let values = body.values().enumerate().map(|(position, (key, value))| {
        let name = value_name(position);
        let ty = if key == Key::Capacity { quote!(__p::usize) } else { quote!(&'static __p::str) };
        quote!(pub const #name: #ty = #value;)
    });
    quote! {
        #(#shortcuts)*
        #hidden
        #visibility trait #id { type #marker; #(type #names: ?::core::marker::Sized;)* }
        #hidden
        const _: () = {
            use #library::__private as __p;
            #visibility enum __Marker {}
            impl __Marker { #(#values)* }
            impl<__R> #id for __R { type #marker = __Marker; #(#definitions)* }
            #casts
        };
    }
}

/// Replaces the types and constants in the `body` of an included module, and gives the aliases that
/// the replacements need. An error about any of them then points at the entry of `include`.
pub fn import(Included { module, path }: &Included, body: &mut Body) -> TokenStream {
    let (first, last) = syntax::ends(path);
    let mut names = vec![module.marker_name()];
    each_type(&module.id, body, |listed, name, is_new| {
        names.extend(is_new.then(|| name.clone()));
        let name = format_ident!("{name}", span = first);
        listed.ty = Type::Verbatim(quote_spanned!(last=> #name<>));
        listed.spelling = format!("{} (in {})", listed.spelling, module.name);
        listed.module = Some(module.clone());
    });
    for (position, (_, value)) in body.values().enumerate() {
        let (marker, name) = (module.marker_name(), value_name(position));
        *value = quote!(<#marker>::#name);
    }
    // With a bound of the macro's own, no lint says that an alias ignores its bounds.
    quote!(#(type #names<__R: 'static + #path = __Registry> = __R::#names;)*)
}

/// Puts `impls` where as many included types as possible have a plain alias.
///
/// The compiler can't file an impl under an associated type, so it compares such an impl with every
/// other, which takes seconds for a thousand. Each type has a plain alias of the same name beside
/// its module's trait, too. These globs look for it at the root of the module's crate and beside
/// the include. Where they find it, it hides the alias that `import` gave; elsewhere that one serves.
pub fn with_shortcuts(included: &[Included], impls: TokenStream) -> TokenStream {
    if included.is_empty() {
        return impls;
    }
    let (mut places, mut imports) = (BTreeMap::new(), TokenStream::new());
    // A glob may bring nothing. No lint says so, as long as it has none of the user's tokens.
    let mut add = |key: String, path: TokenStream| {
        let name = format_ident!("__Parent{}", places.len());
        places.entry(key).or_insert_with(|| match path.to_string().replace(' ', "") {
            text if text.split("::").all(|word| ["", "self", "super", "crate"].contains(&word)) => {
                if text.is_empty() {
                    quote!(self)
                } else {
                    text.parse().expect("it is a path")
                }
            }
            // What a glob brings would otherwise make this path ambiguous, too.
            _ => {
                imports.extend(quote!(use #path as #name;));
                name.into_token_stream()
            }
        });
    };
    for Included { module, path } in included {
        add(module.crate_id.to_string(), module.root.clone());
        let mut parent = Path::clone(path);
        parent.segments.pop();
        parent.segments.pop_punct();
        add(parent.to_token_stream().to_string(), parent.to_token_stream());
    }
    let places = places.values();
    quote!(#imports const _: () = { #(use #places::*;)* #impls };)
}

/// Gives each type of `body` to `visit`, with its hidden name and whether that is new.
fn each_type(id: &Ident, body: &mut Body, mut visit: impl FnMut(&mut Listed, &Ident, bool)) {
    let (mut names, id) = (HashMap::new(), id.to_string());
    for (position, listed) in body.types().enumerate() {
        // `$crate` is spelt alike for every crate.
        let key = (listed.spelling.clone(), listed.spelling.contains('$').then_some(position));
        let first = *names.entry(key).or_insert(position);
        visit(listed, &format_ident!("{id}Type{first}"), first == position);
    }
}

fn value_name(position: usize) -> Ident {
    format_ident!("VALUE_{position}")
}

impl Module {
    /// What a registry that includes the module calls its marker.
    pub fn marker_name(&self) -> Ident {
        format_ident!("{}Marker", self.id, span = Span::call_site())
    }
}
