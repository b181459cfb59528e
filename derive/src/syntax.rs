//! Pieces of syntax that both macros read.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::ParseStream;
use syn::parse::discouraged::Speculative;
use syn::{Expr, LitStr, Token};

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

/// A const expression, which is left for the compiler to judge.
pub fn number(input: ParseStream) -> syn::Result<TokenStream> {
    if input.is_empty() || input.peek(Token![,]) {
        return Err(input.error("expected a number"));
    }
    // syn knows where `max::<A, B>()` ends, but without its costly `full` feature it can't read
    // every expression.
    let ahead = input.fork();
    match ahead.parse::<Expr>() {
        Ok(expression) => {
            input.advance_to(&ahead);
            Ok(expression.into_token_stream())
        }
        Err(_) => Ok(until_comma(input)),
    }
}

/// A name or an alias in quotes.
pub fn name(input: ParseStream) -> syn::Result<LitStr> {
    let name: LitStr = input
        .parse()
        .map_err(|error| syn::Error::new(error.span(), "expected a name in quotes, like \"Hp\""))?;
    if name.value().trim().is_empty() {
        return Err(syn::Error::new(name.span(), "a name can't be empty"));
    }
    Ok(name)
}

/// The spans of the first and the last token. Code that starts at one and ends at the other makes
/// the compiler underline all of `tokens`.
pub fn ends(tokens: &impl ToTokens) -> (Span, Span) {
    let mut spans = tokens.to_token_stream().into_iter().map(|token| token.span());
    let first = spans.next().unwrap_or_else(Span::call_site);
    (first, spans.last().unwrap_or(first))
}
