//! A module's trait and its macro.

use std::env;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicUsize, Ordering};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Visibility;

use super::exports;
use super::include::{self, Included};
use super::model::{Body, Header, Key, Listed, Module};
use crate::{lints, syntax};

/// A hidden name that no other call gets, in any crate.
pub fn unique_name(name: &Ident) -> Ident {
    // Two calls may have all their tokens in common, if a user's macro makes them.
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let mut hasher = DefaultHasher::new();
    CALLS.fetch_add(1, Ordering::Relaxed).hash(&mut hasher);
    ["CARGO_CRATE_NAME", "CARGO_PKG_VERSION"].map(env::var_os).hash(&mut hasher);
    name.span().unwrap().file().hash(&mut hasher);
    format_ident!("__{}{:x}", name, hasher.finish(), span = Span::call_site())
}

/// `inherited` are the attributes for each item beside the trait.
pub fn expand(
    header: &Header,
    body: Body,
    answers: TokenStream,
    included: &[Included],
    inherited: &TokenStream,
) -> TokenStream {
    let Header { library, attributes, visibility, name, rest, .. } = header;
    let included_modules = included.iter().map(|included| &*included.module);
    let below = included_modules.clone().map(|module| module.id.clone()).collect();
    let module =
        Module { id: unique_name(name), name: name.clone(), below, answers, rest: rest.clone() };
    let id = &module.id;

    let (bounds, checks) = (bounds(library, &body), checks(&body));
    let includes = body.includes.clone();
    let including = format_ident!("__{}Includes", name);
    let (attributes, entry_lints) = (lints::own(attributes), lints::inherited(&body.lints));
    let (declarations, implementation) = exports::export(&module, visibility, body);
    let is_public = matches!(visibility, Visibility::Public(_));
    let export = is_public.then(
        || quote!(#[macro_export] #[allow(non_local_definitions, clippy::crate_in_macro_def)]),
    );
    let callback = format_ident!("{id}Macro");
    let definition = include::definition(&callback, included_modules.chain([&module]));
    let message = format!("`{{Self}}` doesn't include the module `{name}`");
    let note = format!(
        "add `{name}` to `include: [..]` in the registry, or in generic code add the bound `{{Self}}: {name}`"
    );
    let privacy = quote_spanned!(name.span()=> #visibility trait #including: #(#includes)+* {});
    quote! {
        #attributes
        #entry_lints
        #[allow(private_bounds)]
        #[diagnostic::on_unimplemented(message = #message, label = "not included", note = #note)]
        #visibility trait #name: #id + #including #(+ #bounds)* {}

        // Another crate couldn't reach the entries of an include that is more private.
        #inherited #[doc(hidden)] #[deny(private_bounds)]
        #privacy

        #inherited #[doc(hidden)]
        #visibility trait #id { #declarations }

        #inherited #[doc(hidden)] #export
        #definition
        #inherited #[doc(hidden)]
        #visibility use #callback as #name;

        #inherited
        const _: () = {
            use #library::__private as __p;
            use __p::Lacks as _;
            #[diagnostic::do_not_recommend]
            impl<__R: #(#bounds)+*> #name for __R {}
            impl<__R: #(#includes)+*> #including for __R {}
            #implementation
            #checks
        };
    }
}

/// The checks on components that hold whatever the registry.
fn checks(body: &Body) -> TokenStream {
    let mut checks = TokenStream::new();
    for entry in &body.components {
        let Listed { ty, spelling, .. } = &entry.listed;
        let capacity = entry.setting(Key::Capacity).map(|setting| &setting.value);
        let last = capacity.map_or(syntax::ends(ty), syntax::ends).1;
        let capacity = capacity.into_iter();
        let arguments = quote! {
            #spelling, __p::Probe::<(), #ty>::__OPTIONS, __p::Options::NONE #(.capacity(#capacity))*
        };
        checks.extend(syntax::check((syntax::ends(ty).0, last), "check_in_module", arguments));
    }
    checks
}

/// What the module's entries say of a registry.
fn bounds(library: &Ident, body: &Body) -> Vec<TokenStream> {
    let mut bounds = vec![quote!(#library::Registry)];
    bounds.extend(body.includes.iter().map(ToTokens::to_token_stream));
    let mut add = |name: TokenStream, ty: &dyn ToTokens| bounds.push(quote!(#library::#name<#ty>));
    body.components.iter().for_each(|entry| add(quote!(Has), &entry.listed.ty));
    body.resources.iter().for_each(|entry| add(quote!(HasResource), &entry.listed.ty));
    body.interfaces.iter().for_each(|interface| add(quote!(HasPart), &interface.ty));
    for cue in &body.cues {
        let ty = &cue.listed.ty;
        add(quote!(HasCue), ty);
        for listener in cue.listeners.iter().map(|listener| &listener.ty) {
            add(quote!(Routes), &quote!(#ty, #listener));
        }
    }
    bounds
}
