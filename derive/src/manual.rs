//! Turns a page of `docs/` into the documentation of a module under `partwise::manual`.
//!
//! The pages link to one another as files, which rustdoc can't follow, so the links are rewritten.

use std::path::PathBuf;
use std::{env, fs};

use proc_macro2::TokenStream;
use quote::quote;

/// The text of the page that the module with this name shows, as a string literal.
pub fn page(module: &str) -> TokenStream {
    let file = format!("{}.md", module.replace('_', "-"));
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    // A package has its own `docs`. In a checkout that is a symbolic link, which Windows may lack.
    let read = |folder| fs::read_to_string(root.join(folder).join(&file));
    let text = match read("docs").or_else(|_| read("../docs")) {
        Ok(text) => relink(&text),
        Err(error) => {
            let message = format!("can't read docs/{file}: {error}");
            return quote!(::core::compile_error!(#message));
        }
    };
    quote!(#text)
}

/// Points each link to a page at that page's module. A link to any other file becomes plain text,
/// and an image is left out, as rustdoc has neither.
fn relink(page: &str) -> String {
    let (mut out, mut rest) = (String::new(), page);
    while let Some((before, after)) = rest.split_once("](")
        && let Some((target, after)) = after.split_once(')')
    {
        let (before, label) = before.rsplit_once('[').unwrap_or(("", before));
        let (file, anchor) = target.split_at(target.find('#').unwrap_or(target.len()));
        out += &match file.strip_suffix(".md") {
            Some(name) if !name.contains('/') => {
                format!("{before}[{label}](crate::manual::{}{anchor})", name.replace('-', "_"))
            }
            _ if before.ends_with('!') => before.trim_end_matches('!').to_owned(),
            _ if file.contains('/') && !file.contains("://") => format!("{before}{label}"),
            _ => format!("{before}[{label}]({target})"),
        };
        rest = after;
    }
    out + rest
}

#[cfg(test)]
mod tests {
    use super::relink;

    #[test]
    fn links_to_pages_lead_to_modules_and_links_to_other_files_become_text() {
        assert_eq!(
            relink(
                "[a] [b](own-structs.md#rules), [c](#top), [d](../x/README.md). ![e](images/e.png)"
            ),
            "[a] [b](crate::manual::own_structs#rules), [c](#top), d. "
        );
    }
}
