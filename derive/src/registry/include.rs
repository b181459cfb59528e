//! How a list learns what its includes say.
//!
//! A module's name is also that of a macro, so one path or import gives both. That macro takes a
//! queue of macros and some tokens. It adds its module, after all that the module includes, and
//! calls the next in the queue. The last is `included!`.

use std::collections::HashSet;
use std::rc::Rc;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Path, braced, bracketed};

use super::Call;
use super::model::{Header, Kind, Module};
use crate::mistakes::Mistakes;

/// What the macro of one include added: nothing, if it isn't a module.
pub struct Fetched(Vec<Module>);

/// A module, and the first entry of `include` that leads to it.
pub struct Included {
    pub module: Rc<Module>,
    pub path: Path,
}

/// Calls the macros of `includes`.
pub fn fetch(header: &Header, includes: &[Path], call: &Call) -> TokenStream {
    let (library, Call { input, answers, .. }) = (&header.library, call);
    let queue = |macros: Vec<TokenStream>| {
        let (first, rest) = (&macros[0], &macros[1..]);
        quote!(#first! { [#((#rest))* (#library::__private::included)] {#input} {#answers} })
    };
    if header.kind == Kind::Module {
        // A module's items must come out beside the call, so it can't have the block below.
        return queue(includes.iter().map(Path::to_token_stream).collect());
    }
    // The inner import hides the outer macro only if it brings a macro. The call has a block to
    // itself, or the imports would wait to see what it defines.
    let names: Vec<_> = (0..includes.len()).map(|n| format_ident!("__Include{n}")).collect();
    let call = queue(names.iter().map(Ident::to_token_stream).collect());
    quote! {
        #(use #library::__private::not_a_module as #names;)*
        const _: () = { #(use #includes as #names;)* const _: () = { #call }; };
    }
}

/// The macro of the last of `modules`.
pub fn definition<'a>(name: &Ident, modules: impl Iterator<Item = &'a Module>) -> TokenStream {
    quote! {
        macro_rules! #name {
            ([($($next:tt)*) $($queue:tt)*] $($so_far:tt)*) => {
                $($next)*! { [$($queue)*] $($so_far)* { #(#modules)* } }
            };
        }
    }
}

/// Reads the input of `included!`.
pub fn fetched(tokens: TokenStream) -> syn::Result<Call> {
    let parser = |stream: ParseStream| {
        let _queue;
        bracketed!(_queue in stream);
        let (input, answers) = (in_braces(stream)?, in_braces(stream)?);
        Ok(Call { input, answers, fetched: all(stream)? })
    };
    parser.parse2(tokens)
}

/// Each module once, after those that it includes. What isn't a module is taken out of `includes`.
pub fn modules(
    includes: &mut Vec<Path>,
    fetched: Vec<Fetched>,
    mistakes: &mut Mistakes,
) -> Vec<Included> {
    let (mut included, mut seen) = (Vec::new(), HashSet::new());
    for (path, Fetched(modules)) in std::mem::take(includes).into_iter().zip(fetched) {
        if modules.is_empty() {
            let name = path.to_token_stream().to_string().replace(' ', "");
            let advice = "include only traits that `register_module!` declares";
            mistakes.add(&path, format!("`{name}` is not a module; {advice}"));
            continue;
        }
        let new = modules.into_iter().filter(|module| seen.insert(module.id.to_string()));
        included.extend(new.map(|module| Included { module: module.into(), path: path.clone() }));
        includes.push(path);
    }
    included
}

impl ToTokens for Module {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { id, name, crate_name, crate_id, root, below, answers, rest } = self;
        tokens.extend(
            quote!(#id #name #crate_name #crate_id {#root} { #(#below)* } {#answers} {#rest}),
        );
    }
}

impl Parse for Module {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        Ok(Self {
            id: input.parse()?,
            name: input.parse()?,
            crate_name: input.parse()?,
            crate_id: input.parse()?,
            root: in_braces(input)?,
            below: all.parse2(in_braces(input)?)?,
            answers: in_braces(input)?,
            rest: in_braces(input)?,
        })
    }
}

impl Parse for Fetched {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        all.parse2(in_braces(input)?).map(Self)
    }
}

fn in_braces(input: ParseStream) -> syn::Result<TokenStream> {
    let content;
    braced!(content in input);
    content.parse()
}

fn all<T: Parse>(input: ParseStream) -> syn::Result<Vec<T>> {
    std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse())).collect()
}
