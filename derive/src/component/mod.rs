//! `#[component]` and `#[derive(Component)]`.

mod expand;
mod keep;
mod link;
mod options;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Attribute, Data, DeriveInput, Meta, MetaList, MetaNameValue, parse_quote};

use self::link::Link;
use self::options::Options;
use crate::item::Item;
use crate::mistakes::Mistakes;
use crate::{handles, lints};

pub fn attribute(arguments: TokenStream, tokens: TokenStream) -> TokenStream {
    let Ok(mut item) = syn::parse2::<DeriveInput>(lints::own(tokens.clone())) else {
        let message = "`#[component]` goes on a struct or an enum";
        let error = syn::Error::new(Span::call_site(), message).into_compile_error();
        return quote!(#error #tokens);
    };
    let mut ours = vec![parse_quote!(#[component(#arguments)])];
    ours.extend(item.attrs.extract_if(.., |attribute| is_component(attribute)));
    if item.attrs.iter().any(derives_component) && is_called_without_path() {
        // The compiler says that this attribute belongs after the derive. Put it there, or the two
        // impls would be a further error.
        item.attrs.extend(ours);
        return item.into_token_stream();
    }
    let options = Options::of(&ours, &mut Mistakes::default());
    if options.link.is_some() || item.mentions(&["cfg", "cfg_attr", "map_handles"]) {
        // Only a derive sees which parameters and fields their conditions leave, and only a derive
        // can give fields an attribute.
        let library = options.library();
        item.attrs.push(parse_quote!(#[derive(#library::Component)]));
        item.attrs.extend(ours.into_iter().map(without_path));
        return item.into_token_stream();
    }
    let impls = implement(&item, &ours);
    quote!(#item #impls)
}

pub fn derive(tokens: TokenStream) -> TokenStream {
    let mut item = match syn::parse2::<DeriveInput>(tokens) {
        Ok(item) => item,
        Err(error) => return error.into_compile_error(),
    };
    let ours: Vec<_> = item.attrs.extract_if(.., |attribute| is_component(attribute)).collect();
    // `#[partwise::component]` is the attribute macro, which is yet to run and does the work.
    if ours.iter().any(|attribute| attribute.path().segments.len() > 1) {
        return TokenStream::new();
    }
    implement(&item, &ours)
}

fn implement(item: &DeriveInput, ours: &[Attribute]) -> TokenStream {
    let mut mistakes = Mistakes::default();
    let mut options = Options::of(ours, &mut mistakes);
    validate(item, &mut mistakes);
    handles::validate(item, &mut mistakes);
    if let Some(indexed) = options.indexed.take_if(|_| options.link.is_some()) {
        mistakes.add(indexed, "a link can't be indexed too; `linked_to` finds its objects");
    }
    let link = options.link.as_ref().and_then(|(word, _)| Link::read(item, word, &mut mistakes));
    let impls = expand::component(item, &options, link.as_ref());
    quote!(#mistakes #impls)
}

fn validate(item: &DeriveInput, mistakes: &mut Mistakes) {
    let (keyword, name) = (item.keyword(), &item.ident);
    if let Data::Union(_) = item.data {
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

/// Turns a call of the attribute macro into options for the derive.
fn without_path(mut attribute: Attribute) -> Attribute {
    let (Meta::Path(path)
    | Meta::List(MetaList { path, .. })
    | Meta::NameValue(MetaNameValue { path, .. })) = &mut attribute.meta;
    *path = parse_quote!(component);
    attribute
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
