//! The errors of one macro call, gathered so that they are reported together.

use std::fmt::Display;

use proc_macro2::{Ident, Span, TokenStream};
use quote::ToTokens;

#[derive(Default)]
pub struct Mistakes(Vec<syn::Error>);

impl Mistakes {
    /// Notes a mistake that underlines `place`.
    pub fn add(&mut self, place: impl ToTokens, message: impl Display) {
        self.0.push(syn::Error::new_spanned(place, message));
    }

    pub fn add_at(&mut self, place: Span, message: impl Display) {
        self.0.push(syn::Error::new(place, message));
    }

    /// The value, or `None` once the error is noted.
    pub fn check<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.0.push(error)).ok()
    }

    /// Fills the slot of a key or option, which may be given only once.
    pub fn set_once<T>(&mut self, slot: &mut Option<T>, key: &Ident, value: T) {
        match slot {
            Some(_) => self.twice(key),
            None => *slot = Some(value),
        }
    }

    pub fn twice(&mut self, key: &Ident) {
        self.add(key, format!("`{key}` is given twice; keep one"));
    }

    /// The word of `known` that `word` is. If it is none, notes that, and gives the word that was
    /// probably meant. `what` is a noun, like "key".
    pub fn recognize(
        &mut self,
        word: &Ident,
        what: &str,
        known: &[&'static str],
    ) -> Option<&'static str> {
        let text = word.to_string();
        let (distance, nearest) = known
            .iter()
            .map(|known| (strsim::osa_distance(&text.to_lowercase(), known), *known))
            .min()?;
        if text == nearest {
            return Some(nearest);
        }
        if distance <= nearest.len().div_ceil(3) {
            self.add(word, format!("unknown {what} `{text}`; did you mean `{nearest}`?"));
            return Some(nearest);
        }
        self.add(word, format!("unknown {what} `{text}`; use one of `{}`", known.join("`, `")));
        None
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl ToTokens for Mistakes {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.0.iter().map(syn::Error::to_compile_error));
    }
}
