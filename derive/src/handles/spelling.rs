//! The types inside a field's type, as far as its spelling shows them.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;
use syn::Token;
use syn::parse::{ParseStream, Parser};

use crate::item::Parameter;
use crate::syntax;

/// The words of types that certainly have no handles. A field of only these costs no build time.
const PLAIN: [&str; 22] = [
    "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize", "f32",
    "f64", "bool", "char", "str", "static", "String", "Vec", "Option", "Box",
];

/// The most elements of a tuple that partwise walks.
const LONGEST_TUPLE: usize = 12;

pub fn is_plain(tokens: TokenStream) -> bool {
    tokens.into_iter().all(|token| match token {
        TokenTree::Ident(word) => PLAIN.iter().any(|plain| word == plain),
        TokenTree::Group(group) => is_plain(group.stream()),
        _ => true,
    })
}

enum Shape {
    /// A function, a trait object or `PhantomData`. It holds no value of the types that it names.
    Hollow,
    Tuple(Vec<TokenStream>),
    /// A path with its arguments, or an array, a slice or a pointer with its element.
    Other(Vec<TokenStream>),
}

/// The parts of a list of types, without its lifetimes.
fn split(list: TokenStream) -> Vec<TokenStream> {
    let parser = |input: ParseStream| {
        let mut parts = Vec::new();
        while !input.is_empty() {
            let is_lifetime = input.peek(syn::Lifetime);
            parts.extend(Some(syntax::until_end_of_type(input)).filter(|_| !is_lifetime));
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok(parts)
    };
    parser.parse2(list).unwrap_or_default()
}

fn is(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(it) if it.as_char() == mark)
}

/// The tokens of a type, without the parentheses or the invisible group around it.
fn bare(ty: &TokenStream) -> Vec<TokenTree> {
    let tokens = Vec::from_iter(ty.clone());
    let [TokenTree::Group(group)] = &tokens[..] else { return tokens };
    let inner = group.stream();
    let is_one = || split(inner.clone()).len() == 1 && !inner.to_string().ends_with(',');
    match group.delimiter() {
        Delimiter::None => bare(&inner),
        Delimiter::Parenthesis if is_one() => bare(&inner),
        _ => tokens,
    }
}

fn shape(ty: &TokenStream) -> Shape {
    let tokens = bare(ty);
    let is_word = |token: &TokenTree, words: &[&str]| matches!(token, TokenTree::Ident(word) if words.iter().any(|it| word == it));
    match &tokens[..] {
        [first, ..] if is_word(first, &["fn", "dyn", "for", "unsafe", "extern"]) => Shape::Hollow,
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => {
            Shape::Tuple(split(group.stream()))
        }
        [TokenTree::Group(group)] => {
            Shape::Other(vec![group.stream().into_iter().take_while(|it| !is(it, ';')).collect()])
        }
        [first, rest @ ..] if is(first, '&') || is(first, '*') => {
            let rest = if rest.first().is_some_and(|it| is(it, '\'')) { &rest[2..] } else { rest };
            let element = rest.iter().skip_while(|it| is_word(it, &["mut", "const"]));
            Shape::Other(vec![element.cloned().collect()])
        }
        [path @ .., last] if is(last, '>') && !is(&tokens[0], '<') => {
            let (name, arguments) =
                path.split_at(path.iter().position(|it| is(it, '<')).unwrap_or(0));
            if name.iter().any(|it| is_word(it, &["PhantomData"])) {
                return Shape::Hollow;
            }
            Shape::Other(split(arguments.iter().skip(1).cloned().collect()))
        }
        _ => Shape::Other(Vec::new()),
    }
}

/// Whether an argument is a type. A lone word may be a constant, which only its case tells.
fn is_type(argument: &TokenStream, parameters: &[Parameter]) -> bool {
    match &bare(argument)[..] {
        [TokenTree::Ident(word)] => {
            let word = word.to_string();
            let declared = parameters.iter().find(|it| it.name.to_string() == word);
            let is_camel =
                word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
            declared.map_or(is_camel || PLAIN.contains(&&*word), Parameter::is_type)
        }
        [TokenTree::Group(group)] => group.delimiter() != Delimiter::Brace,
        [.., TokenTree::Literal(_)] | [] => false,
        _ => true,
    }
}

/// An expression that chooses the walker of a type. It names partwise's private module as `__p`.
pub fn choice(ty: &TokenStream, parameters: &[Parameter]) -> TokenStream {
    let unknown = quote!(__p::UNKNOWN);
    let inside = match shape(ty) {
        Shape::Hollow => return quote!(__p::FieldProbe::<#ty>::with(()).sort().choose()),
        Shape::Tuple(parts) if parts.len() <= LONGEST_TUPLE => {
            let parts = parts.iter().map(|part| choice(part, parameters));
            quote!((#(#parts,)*))
        }
        Shape::Other(parts) if parts.is_empty() => quote!(()),
        Shape::Tuple(parts) | Shape::Other(parts) => {
            // A trait object's lifetime depends on where it stands, so it isn't spelt alone.
            let is_probed = |it| {
                is_type(it, parameters)
                    && !matches!(&bare(it)[0], TokenTree::Ident(word) if word == "dyn")
            };
            let mut parts = parts
                .iter()
                .map(|it| if is_probed(it) { choice(it, parameters) } else { unknown.clone() });
            let [first, second] = [(); 2].map(|()| parts.next().unwrap_or_else(|| unknown.clone()));
            let others = parts.fold(quote!(()), |others, part| quote!((#part, #others)));
            quote!((#first, #second, #others))
        }
    };
    quote!(__p::FieldProbe::<#ty>::with(#inside).sort().choose())
}

/// Whether a value of the type may hold one of the type `parameter`.
pub fn holds(ty: &TokenStream, parameter: &str) -> bool {
    match shape(ty) {
        Shape::Hollow => false,
        Shape::Tuple(parts) | Shape::Other(parts) if !parts.is_empty() => {
            parts.iter().any(|part| holds(part, parameter))
        }
        _ => syntax::mentions(ty.clone(), &[parameter]),
    }
}
