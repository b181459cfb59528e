//! A type as text.
//!
//! Names end up in saves, so they can't depend on how one version of the compiler prints tokens.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Type;

use super::model::Listed;

/// Stands for `crate` in a module's macro, where clippy would take that for a mistaken `$crate`.
pub const CRATE: &str = "__crate";

impl Listed {
    pub fn new(ty: Type) -> Self {
        let mut words = Vec::new();
        split(ty.to_token_stream(), &mut words);
        let (spelling, short) = (join(&words), join(&without_paths(&words)));
        Self { ty, spelling, short, module: None, is_first: None }
    }
}

/// Splits into identifiers, literals, lifetimes, `::`, `->` and single marks.
fn split(tokens: TokenStream, words: &mut Vec<String>) {
    let mut joint = false;
    for token in tokens {
        if let TokenTree::Group(group) = &token {
            let marks = match group.delimiter() {
                Delimiter::Parenthesis => Some(("(", ")")),
                Delimiter::Bracket => Some(("[", "]")),
                Delimiter::Brace => Some(("{", "}")),
                Delimiter::None => None,
            };
            words.extend(marks.map(|(open, _)| open.to_owned()));
            split(group.stream(), words);
            words.extend(marks.map(|(_, close)| close.to_owned()));
        } else {
            let text = token.to_string();
            let text = if text == CRATE { "crate" } else { text.trim_start_matches("r#") };
            match words.last_mut() {
                Some(last)
                    if joint && matches!((&**last, text), (":", ":") | ("-", ">") | ("'", _)) =>
                {
                    last.push_str(text);
                }
                _ => words.push(text.to_owned()),
            }
        }
        joint = matches!(token, TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint);
    }
}

fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphanumeric() || matches!(first, '_' | '$' | '\''))
}

fn without_paths(words: &[String]) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    for (position, word) in words.iter().enumerate() {
        let last = kept.last().map_or("", String::as_str);
        let next = words.get(position + 1).map_or("", String::as_str);
        match word.as_str() {
            "::" if next == "<" => {}
            "::" if last == ">" => kept.push(word.clone()),
            "::" if matches!(last, "dyn" | "as" | "mut" | "const") || last.starts_with('\'') => {}
            "::" if is_word(last) => drop(kept.pop()),
            "::" => {}
            ">" if last == "," => *kept.last_mut().expect("it ends in a comma") = word.clone(),
            _ => kept.push(word.clone()),
        }
    }
    kept
}

fn join(words: &[String]) -> String {
    let mut text = String::new();
    let mut last = "";
    for word in words {
        let is_spaced = |word: &str| matches!(word, "+" | "=" | "->" | "as");
        let follows_list_mark = matches!(last, "," | ";") && word != ")";
        if follows_list_mark || is_spaced(last) || is_spaced(word) || is_word(last) && is_word(word)
        {
            text.push(' ');
        }
        text.push_str(word);
        last = word;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::Listed;

    #[test]
    fn a_short_name_has_no_paths_and_even_spacing() {
        for (written, short) in [
            ("physics :: Collider", "Collider"),
            ("::engine::r#type::r#Box", "Box"),
            ("crate::Pair<a::A,super::B,>", "Pair<A, B>"),
            ("Timer::<Vec<Vec<u8>>>", "Timer<Vec<Vec<u8>>>"),
            ("Grid<[a::Cell;4],-1>", "Grid<[Cell; 4], -1>"),
            ("Held<(A,),&'static ::a::B>", "Held<(A,), &'static B>"),
            ("Held<Box<dyn ::a::Fn(u8)->u8+Send>>", "Held<Box<dyn Fn(u8) -> u8 + Send>>"),
            ("<a::A as b::B>::C", "<A as B>::C"),
            ("мир::Здоровье", "Здоровье"),
        ] {
            assert_eq!(Listed::new(syn::parse_str(written).unwrap()).short, short);
        }
    }
}
