//! `register_components!` and `register_module!`.
//!
//! A list is read again after each step that only the compiler can take: evaluating its
//! `conditions`, and fetching the modules that it is to `include`. Then a `module` is expanded as it
//! is, and a registry after it is `merge`d with its modules.

mod abilities;
mod conditions;
mod expand;
mod exports;
mod include;
mod merge;
mod model;
mod module;
mod options;
mod parse;
mod routes;
mod slot;
mod spelling;
mod validate;
mod watchers;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use self::conditions::Conditions;
use self::include::Fetched;
use self::model::{Body, Header, Kind};
use crate::lints;
use crate::mistakes::Mistakes;

/// A macro call, and what the steps so far have found out.
#[derive(Default)]
struct Call {
    input: TokenStream,
    answers: TokenStream,
    fetched: Vec<Fetched>,
}

pub fn register(input: TokenStream) -> TokenStream {
    let header = match parse::header(input.clone()) {
        Ok(header) => header,
        Err(error) => return error.into_compile_error(),
    };
    let Header { kind, attributes, visibility, name, .. } = &header;
    let mut output = TokenStream::new();
    if *kind == Kind::Registry {
        // Errors that point at the registry then show this line rather than the whole call.
        let definition = quote_spanned!(name.span()=> struct #name;);
        let attributes = lints::own(quote!(#(#attributes)*));
        output = quote!(#attributes #visibility #definition);
    }
    output.extend(advance(&header, Call { input, ..Call::default() }));
    output
}

pub fn configured(item: TokenStream) -> TokenStream {
    let answered = syn::parse2(item).ok().and_then(conditions::answered);
    resume(answered.map(|(input, answers)| Call { input, answers, fetched: Vec::new() }))
}

pub fn included(tokens: TokenStream) -> TokenStream {
    resume(include::fetched(tokens).ok())
}

fn resume(call: Option<Call>) -> TokenStream {
    match call.and_then(|call| Some((parse::header(call.input.clone()).ok()?, call))) {
        Some((header, call)) => advance(&header, call),
        None => quote!(::core::compile_error!("only partwise's own macros use this one");),
    }
}

/// The next step.
fn advance(header: &Header, call: Call) -> TokenStream {
    let Header { library, kind, attributes, name, rest, .. } = header;
    let mut conditions = Conditions::new(call.answers.clone());
    let mut mistakes = Mistakes::default();
    let mut body = parse::body(*kind, name, rest.clone(), &mut conditions, &mut mistakes);
    let inherited = lints::inherited(&[&attributes[..], &body.lints].concat());

    let step = if conditions.are_open() {
        conditions.question(library, &module::unique_name(name), &call.input)
    } else if call.fetched.len() < body.includes.len() {
        include::fetch(header, &body.includes, &call)
    } else {
        validate::own(&mut body, &mut mistakes);
        let modules = include::modules(&mut body.includes, call.fetched, &mut mistakes);
        if *kind == Kind::Module {
            let items = module::expand(header, body, call.answers, &modules, &inherited);
            return quote!(#inherited const _: () = { #mistakes }; #items);
        }
        implement(header, body, &modules, mistakes)
    };
    match kind {
        // The interpreter's steps grow with the list, and a long one would be taken for an endless loop.
        Kind::Registry => {
            quote!(#inherited #[allow(long_running_const_eval)] const _: () = { #step };)
        }
        Kind::Module => quote!(#inherited #step),
    }
}

fn implement(
    header: &Header,
    own: Body,
    modules: &[include::Included],
    mut mistakes: Mistakes,
) -> TokenStream {
    let (mut body, imports) = merge::registry(own, modules);
    validate::merged(&header.name, &mut body, &mut mistakes);
    if !mistakes.is_empty() {
        // What was stepped over leaves the sum meaningless.
        body.memory = None;
    }
    let items = expand::registry(header, &body, modules);
    quote!(#mistakes #imports #items)
}
