//! `register_components!`.

mod abilities;
mod conditions;
mod expand;
mod model;
mod parse;
mod slot;
mod spelling;
mod validate;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use self::conditions::Conditions;
use self::model::{Body, Header};
use crate::mistakes::Mistakes;

pub fn register(input: TokenStream) -> TokenStream {
    let mut conditions = Conditions::default();
    let mut mistakes = Mistakes::default();
    let (header, body) = match parse::registry(input.clone(), &mut conditions, &mut mistakes) {
        Ok(registry) => registry,
        Err(error) => return error.into_compile_error(),
    };
    let Header { library, attributes, visibility, name, .. } = &header;
    let impls = conditions.question(library, &input);
    let impls = impls.unwrap_or_else(|| implement(&header, body, mistakes));
    // Errors that point at the registry then show this line rather than the whole call.
    let definition = quote_spanned!(name.span()=> struct #name;);
    let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    quote! {
        #(#attributes)* #visibility #definition
        #(#conditions)* #impls
    }
}

pub fn configured(item: TokenStream) -> TokenStream {
    let Some((mut conditions, input)) = syn::parse2(item).ok().and_then(Conditions::answered)
    else {
        return quote!(::core::compile_error!("only `register_components!` uses this derive"););
    };
    let mut mistakes = Mistakes::default();
    match parse::registry(input, &mut conditions, &mut mistakes) {
        Ok((header, body)) => implement(&header, body, mistakes),
        Err(error) => error.into_compile_error(),
    }
}

fn implement(header: &Header, mut body: Body, mut mistakes: Mistakes) -> TokenStream {
    validate::body(&header.name, &mut body, &mut mistakes);
    if !mistakes.is_empty() {
        // What was stepped over leaves the sum meaningless.
        body.memory = None;
    }
    let items = expand::registry(header, &body);
    // The interpreter's steps grow with the list, and a long one would be taken for an endless loop.
    quote!(#[allow(long_running_const_eval)] const _: () = { #mistakes #items };)
}
