//! A module's trait and its macro.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::atomic::{AtomicUsize, Ordering};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{LitStr, Visibility};

use super::exports;
use super::include::{self, Included};
use super::model::{Body, Header, Key, Listed, Module};
use super::spelling::CRATE;
use crate::{library, lints, syntax};

/// A hidden name that no other call gets, in any crate.
pub fn unique_name(name: &Ident) -> Ident {
    // Two calls may have all their tokens in common, if a user's macro makes them.
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let call = (crate_id(), name.span().unwrap().file(), CALLS.fetch_add(1, Ordering::Relaxed));
    format_ident!("__{}{:x}", name, hash(call), span = Span::call_site())
}

fn crate_id() -> u64 {
    hash(library::this_crate())
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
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
    let below = included.iter().map(|included| &*included.module);
    let module = Module {
        id: unique_name(name),
        name: name.clone(),
        crate_name: LitStr::new(&crate::library::this_crate().0, Span::call_site()),
        crate_id: format_ident!("_{:x}", crate_id()),
        root: quote_spanned!(name.span()=> $crate),
        below: below.clone().map(|module| module.id.clone()).collect(),
        answers: syntax::replace(answers, "crate", CRATE),
        rest: syntax::replace(rest.clone(), "crate", CRATE),
    };
    let (id, including) = (&module.id, format_ident!("__{}Includes", name));
    let callback = format_ident!("{id}Macro");
    let definition = include::definition(&callback, below.chain([&module]));
    let (export, reach) = match visibility {
        Visibility::Public(_) => (quote!(#[macro_export]), quote!(pub)),
        _ => (quote!(), quote!(pub(crate))),
    };

    let (bounds, checks, includes) = (bounds(library, &body), checks(&body), body.includes.clone());
    let attributes = lints::own(quote!(#(#attributes)*));
    let entry_lints = lints::inherited(&body.lints);
    let hidden = quote!(#inherited #[doc(hidden)]);
    let exports = exports::export(library, &module, visibility, body, &hidden);
    let message = format!("`{{Self}}` doesn't include the module `{name}`");
    let note = format!(
        "add `{name}` to `include: [..]` in the registry, or in generic code add the bound `{{Self}}: {name}`"
    );
    let privacy = quote_spanned!(name.span()=> #visibility trait #including: #(#includes)+* {});
    quote! {
        #attributes
        #entry_lints
        #[diagnostic::on_unimplemented(message = #message, label = "not included", note = #note)]
        #visibility trait #name: #id + #including #(+ #bounds)* {}

        // Another crate couldn't reach the entries of an include that is more private.
        #hidden #[deny(private_bounds)] #privacy

        // A user's glob may bring the macro back here, through a prelude. The compiler warns of that
        // unless a glob as visible as the macro brings it too.
        #hidden mod #callback { #export #definition #reach use #callback as #name; }
        #hidden #visibility use #callback::{#name, *};
        #exports

        #inherited
        const _: () = {
            use #library::__private as __p;
            use __p::Lacks as _;
            #[diagnostic::do_not_recommend]
            impl<__R: #(#bounds)+*> #name for __R {}
            impl<__R: #(#includes)+*> #including for __R {}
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
        for listener in cue.targets.iter().map(|listener| &listener.ty) {
            add(quote!(Routes), &quote!(#ty, #listener));
        }
    }
    for watcher in &body.watched {
        let ty = &watcher.listed.ty;
        add(quote!(HasWatcher), ty);
        for watched in watcher.targets.iter().map(|watched| &watched.ty) {
            add(quote!(Watches), &quote!(#ty, #watched));
        }
    }
    bounds
}
