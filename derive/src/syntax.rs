//! Pieces of syntax that both macros read.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::ParseStream;
use syn::{Attribute, Expr, ExprLit, Lit, Token, Type};

use crate::mistakes::Mistakes;

/// Reads items between commas to the end of `input`. After a bad item it goes on at the next comma.
pub fn comma_separated(
    input: ParseStream,
    mistakes: &mut Mistakes,
    mut item: impl FnMut(ParseStream, &mut Mistakes) -> syn::Result<()>,
) {
    while !input.is_empty() {
        let result = item(input, mistakes);
        if mistakes.check(result).is_none() {
            until_comma(input);
        } else if !input.is_empty() && !input.peek(Token![,]) {
            mistakes.add_at(input.span(), "expected `,` before this");
            // A word is probably the next item.
            if !input.peek(syn::Ident) && !input.peek(Token![#]) {
                until_comma(input);
            }
        }
        mistakes.check(input.parse::<Option<Token![,]>>());
    }
}

/// Takes the tokens before the next comma.
pub fn until_comma(input: ParseStream) -> TokenStream {
    std::iter::from_fn(
        || if input.peek(Token![,]) { None } else { input.parse::<TokenTree>().ok() },
    )
    .collect()
}

pub fn ty(input: ParseStream) -> syn::Result<Type> {
    let start = input.span();
    input.parse().map_err(|_| syn::Error::new(start, "expected a type"))
}

/// A type without the parentheses or the invisible group around it.
pub fn bare(ty: &Type) -> &Type {
    match ty {
        Type::Group(inner) => bare(&inner.elem),
        Type::Paren(inner) => bare(&inner.elem),
        _ => ty,
    }
}

/// A number, as a const expression.
pub fn number(input: ParseStream) -> syn::Result<TokenStream> {
    if input.is_empty() || input.peek(Token![,]) {
        return Err(input.error("expected a number"));
    }
    Ok(expression(input))
}

/// The path of a function.
pub fn function(input: ParseStream) -> syn::Result<TokenStream> {
    let start = input.span();
    input
        .parse::<syn::ExprPath>()
        .ok()
        .filter(|_| input.is_empty() || input.peek(Token![,]))
        .map(quote::ToTokens::into_token_stream)
        .ok_or_else(|| {
            syn::Error::new(start, "expected the name of a function, like `save::migrate`")
        })
}

/// A name or an alias, as a const expression.
pub fn name(input: ParseStream) -> syn::Result<TokenStream> {
    let (start, name) = (input.span(), expression(input));
    let lacks_quotes = match syn::parse2(name.clone()).map(ungrouped) {
        Ok(Expr::Lit(ExprLit { lit: Lit::Str(text), .. })) if text.value().trim().is_empty() => {
            return Err(syn::Error::new(start, "a name can't be empty"));
        }
        Ok(Expr::Lit(literal)) => !matches!(literal.lit, Lit::Str(_)),
        // A lone word is taken for a constant only if it is spelt like one.
        Ok(Expr::Path(path)) => {
            path.path.get_ident().is_some_and(|word| word.to_string().contains(char::is_lowercase))
        }
        _ => name.is_empty(),
    };
    if lacks_quotes {
        return Err(syn::Error::new(start, "expected a name in quotes, like \"Hp\""));
    }
    Ok(name)
}

fn ungrouped(expression: Expr) -> Expr {
    match expression {
        Expr::Group(group) => ungrouped(*group.expr),
        other => other,
    }
}

/// An expression, which is left for the compiler to judge.
fn expression(input: ParseStream) -> TokenStream {
    // syn knows where `max::<A, B>()` ends.
    let ahead = input.fork();
    let tokens = match ahead.parse::<Expr>() {
        Ok(_) => {
            let end = ahead.cursor();
            let next = || if input.cursor() < end { input.parse::<TokenTree>().ok() } else { None };
            std::iter::from_fn(next).collect()
        }
        Err(_) => until_comma(input),
    };
    keep_precedence(tokens)
}

/// Puts parentheses around each `$operand:expr` of a user's macro. Without them, the compiler reads
/// the `$sum * 2` that has passed through a procedural macro as `1 + 2 * 2`.
fn keep_precedence(tokens: TokenStream) -> TokenStream {
    let protect = |token| {
        let TokenTree::Group(group) = &token else { return token };
        let inner = keep_precedence(group.stream());
        let is_operation = || {
            matches!(
                syn::parse2(inner.clone()),
                Ok(Expr::Binary(_) | Expr::Cast(_) | Expr::Unary(_))
            )
        };
        if group.delimiter() == Delimiter::None && is_operation() {
            // At the user's place, but the macro's own, so that no lint calls them unneeded.
            let mut parentheses = Group::new(Delimiter::Parenthesis, inner);
            parentheses.set_span(Span::call_site().located_at(group.span()));
            return parentheses.into();
        }
        let mut copy = Group::new(group.delimiter(), inner);
        copy.set_span(group.span());
        copy.into()
    };
    tokens.into_iter().map(protect).collect()
}

/// The spans of the first and the last token. Code that starts at one and ends at the other makes
/// the compiler underline all of `tokens`.
pub fn ends(tokens: &impl ToTokens) -> (Span, Span) {
    let mut spans = tokens.to_token_stream().into_iter().map(|token| token.span());
    let first = spans.next().unwrap_or_else(Span::call_site);
    (first, spans.last().unwrap_or(first))
}

/// A const that calls `function`, and whose panic is an error at this place in the user's code.
pub fn check((first, last): (Span, Span), function: &str, arguments: TokenStream) -> TokenStream {
    let function = Ident::new(function, first);
    let arguments = quote_spanned!(last=> (#arguments));
    let call = quote_spanned!(first=> __p::#function #arguments);
    quote!(const _: () = #call;)
}

/// What is in the parentheses of the attributes with this name.
fn arguments(attributes: &[Attribute], name: &str) -> TokenStream {
    let named = attributes.iter().filter(|attribute| attribute.path().is_ident(name));
    named.filter_map(|it| Some(it.meta.require_list().ok()?.tokens.clone())).collect()
}

pub fn has(attributes: &[Attribute], name: &str, words: &[&str]) -> bool {
    mentions(arguments(attributes, name), words)
}

pub fn mentions(tokens: TokenStream, words: &[&str]) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(word) => words.iter().any(|it| word == it),
        TokenTree::Group(group) => mentions(group.stream(), words),
        _ => false,
    })
}

pub fn replace(tokens: TokenStream, word: &str, new: &str) -> TokenStream {
    let each = |token| match token {
        TokenTree::Ident(old) if old == word => Ident::new(new, old.span()).into(),
        other => within(other, word, |inner| replace(inner, word, new)),
    };
    tokens.into_iter().map(each).collect()
}

/// Changes what a group holds, if that mentions the word.
pub fn within(
    token: TokenTree,
    word: &str,
    change: impl Fn(TokenStream) -> TokenStream,
) -> TokenTree {
    match token {
        TokenTree::Group(group) if mentions(group.stream(), &[word]) => {
            let mut changed = Group::new(group.delimiter(), change(group.stream()));
            changed.set_span(group.span());
            changed.into()
        }
        other => other,
    }
}
