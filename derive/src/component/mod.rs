//! `#[component]` and `#[derive(Component)]`.

mod expand;
mod library;
mod options;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Attribute, Data, DeriveInput, Meta, parse_quote};

use self::options::Options;
use crate::mistakes::Mistakes;

pub fn attribute(arguments: TokenStream, tokens: TokenStream) -> TokenStream {
    let Ok(mut item) = syn::parse2::<DeriveInput>(tokens.clone()) else {
        let message = "`#[component]` goes on a struct or an enum";
        let error = syn::Error::new(Span::call_site(), message).into_compile_error();
        return quote!(#error #tokens);
    };
    let (further, others): (Vec<_>, _) = item.attrs.drain(..).partition(is_component);
    item.attrs = others;
    if item.attrs.iter().any(derives_component) && is_called_without_path() {
        // The compiler says that this attribute belongs after the derive. Put it there, or the two
        // impls would be a further error.
        item.attrs.push(parse_quote!(#[component(#arguments)]));
        item.attrs.extend(further);
        return item.into_token_stream();
    }
    let mut output = if further.is_empty() { tokens } else { item.to_token_stream() };
    output.extend(implement(&item, arguments, &further));
    output
}

pub fn derive(tokens: TokenStream) -> TokenStream {
    let mut item = match syn::parse2::<DeriveInput>(tokens) {
        Ok(item) => item,
        Err(error) => return error.into_compile_error(),
    };
    item.attrs.retain(is_component);
    // `#[partwise::component]` is the attribute macro, which is yet to run and does the work.
    if item.attrs.iter().any(|attribute| attribute.path().segments.len() > 1) {
        return TokenStream::new();
    }
    implement(&item, TokenStream::new(), &item.attrs)
}

fn implement(item: &DeriveInput, arguments: TokenStream, further: &[Attribute]) -> TokenStream {
    let mut mistakes = Mistakes::default();
    let mut options = Options::default();
    options.read(arguments, &mut mistakes);
    for attribute in further {
        match &attribute.meta {
            Meta::Path(_) => {}
            Meta::List(list) => options.read(list.tokens.clone(), &mut mistakes),
            Meta::NameValue(_) => {
                mistakes.add(attribute, "write options as `#[component(name = \"Hp\")]`");
            }
        }
    }
    validate(item, &mut mistakes);
    let impls = expand::component(item, &options);
    quote!(#mistakes #impls)
}

fn validate(item: &DeriveInput, mistakes: &mut Mistakes) {
    let name = &item.ident;
    if let Data::Union(data) = &item.data {
        let keyword = data.union_token;
        let message = format!("the union `{name}` can't be a component; wrap it in a struct");
        mistakes.add(quote!(#keyword #name), message);
    }
    if let Some(parameter) = item.generics.lifetimes().next() {
        let message = format!(
            "`{name}` can't be a component, as it borrows for `{}`; \
             own the data, or keep the `Handle` of the object that has it",
            parameter.lifetime
        );
        mistakes.add(parameter, message);
    }
}

fn is_component(attribute: &Attribute) -> bool {
    attribute.path().segments.last().is_some_and(|segment| segment.ident == "component")
}

fn derives_component(attribute: &Attribute) -> bool {
    let Meta::List(list) = &attribute.meta else { return false };
    let is_it = |token| matches!(token, TokenTree::Ident(name) if name == "Component");
    list.path.is_ident("derive") && list.tokens.clone().into_iter().any(is_it)
}

/// Beside `#[partwise::component]`, a `#[derive(Component)]` may well be another library's.
fn is_called_without_path() -> bool {
    Span::call_site().source_text().is_some_and(|text| text.starts_with("#[component"))
}
