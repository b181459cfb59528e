//! What the user's crate is called, and what it calls partwise.
//!
//! An attribute has no `$crate`. The manifest would say what a dependency is called, but not whether
//! this build has it. The compiler's arguments say both, and the macro runs in the compiler.

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Attribute, Token};

use crate::mistakes::Mistakes;

const LIBRARY: &str = "partwise";

pub fn path() -> TokenStream {
    static NAME: LazyLock<Option<String>> = LazyLock::new(|| name_in(&arguments()));
    if let Some(name) = &*NAME {
        let name = Ident::new(name, Span::call_site());
        return quote!(::#name);
    }
    // Where another crate re-exports it, the prelude brings a hidden name into scope.
    if is_in_scope() { quote!(partwise) } else { quote!(__partwise) }
}

/// Whether the user calls this macro through the crate's name, or an editor's analyzer runs it in a
/// package that depends on partwise by that name. An analyzer has none of the compiler's arguments.
fn is_in_scope() -> bool {
    let call = Span::call_site().source_text().unwrap_or_default();
    let manifest = || fs::read_to_string(env::var("CARGO_MANIFEST_DIR").ok()? + "/Cargo.toml").ok();
    call.trim_start_matches(['#', '[']).starts_with("partwise::")
        || values(&arguments(), "--extern").next().is_none()
            && manifest().is_none_or(|manifest| has_key(&manifest))
}

fn has_key(manifest: &str) -> bool {
    let mut keys = manifest.lines().filter_map(|line| line.split('=').next());
    keys.any(|key| key.split(['.', ']']).any(|part| part.trim() == LIBRARY))
}

/// The name of the crate that is being compiled, and what tells it from others of that name.
pub fn this_crate() -> &'static (String, String) {
    static CRATE: LazyLock<(String, String)> = LazyLock::new(|| {
        let of_cargo = env::var("CARGO_CRATE_NAME").ok().zip(env::var("CARGO_PKG_VERSION").ok());
        of_cargo.unwrap_or_else(|| crate_in(&arguments()))
    });
    &CRATE
}

/// The same from the compiler's arguments, for a build tool that sets none of cargo's variables.
fn crate_in(arguments: &[String]) -> (String, String) {
    let name = values(arguments, "--crate-name").next().unwrap_or("main");
    let metadata = arguments.iter().filter_map(|it| Some(it.split_once("metadata=")?.1));
    (name.to_owned(), metadata.collect())
}

/// Each `value` of an `option value` or an `option=value`.
fn values<'a>(arguments: &'a [String], option: &'a str) -> impl Iterator<Item = &'a str> + Clone {
    arguments.iter().enumerate().filter_map(move |(position, argument)| {
        match argument.strip_prefix(option)? {
            "" => arguments.get(position + 1).map(String::as_str),
            joined => joined.strip_prefix('='),
        }
    })
}

/// The path that a derive's attribute `name` gives, or else [`path`].
pub fn option(attributes: &[Attribute], name: &str, mistakes: &mut Mistakes) -> TokenStream {
    let mut library = None;
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident(name)) {
        let option = attribute.parse_args_with(|input: ParseStream| {
            let key = input.call(Ident::parse_any)?;
            input.parse::<Token![=]>()?;
            let path = input.call(syn::Path::parse_mod_style)?;
            input.parse::<Option<Token![,]>>().map(|_| (key, path))
        });
        match option {
            Ok((key, path)) if key == "crate" => mistakes.set_once(&mut library, &key, path),
            _ => mistakes.add(
                attribute,
                format!("the only option is `#[{name}(crate = engine::partwise)]`"),
            ),
        }
    }
    library.map_or_else(path, ToTokens::into_token_stream)
}

/// The arguments of this process, with each `@file` replaced by its lines.
fn arguments() -> Vec<String> {
    let arguments = env::args_os().map(|argument| argument.to_string_lossy().into_owned());
    let expand = |argument: String| match argument.strip_prefix('@').map(fs::read_to_string) {
        Some(Ok(lines)) => lines.lines().map(str::to_owned).collect(),
        _ => vec![argument],
    };
    arguments.flat_map(expand).collect()
}

/// The name of the `--extern options:name=file` that is partwise, by that name or else by its file.
fn name_in(arguments: &[String]) -> Option<String> {
    let externs = values(arguments, "--extern").filter_map(|value| {
        let (name, file) = value.split_once('=').unwrap_or((value, ""));
        Some((name.rsplit(':').next()?, file))
    });
    let is_library = |file: &str| {
        let stem = Path::new(file).file_stem().and_then(|stem| stem.to_str());
        stem.and_then(|stem| stem.strip_prefix("lib")?.split('-').next()) == Some(LIBRARY)
    };
    let by_name = externs.clone().find(|(name, _)| *name == LIBRARY);
    let found = by_name.or_else(|| externs.clone().find(|(_, file)| is_library(file)));
    found.map(|(name, _)| name.to_owned())
}

#[cfg(test)]
mod tests {
    fn name_in(line: &str) -> Option<String> {
        super::name_in(&line.split(' ').map(str::to_owned).collect::<Vec<_>>())
    }

    #[test]
    fn a_rename_is_found_however_it_is_spelt() {
        for line in [
            "rustc --extern serde=deps/libserde-1a.rlib --extern pw=deps/libpartwise-2b.rmeta",
            "rustdoc --extern=pw=a=b/libpartwise.rlib",
            "rustc --extern priv,nounused:pw=deps/libpartwise-2b.rlib",
        ] {
            assert_eq!(name_in(line).as_deref(), Some("pw"), "{line}");
        }
    }

    #[test]
    fn a_manifest_has_partwise_as_a_key_unless_it_renames_it() {
        let plain = ["partwise = \"0.1\"", "partwise.workspace = true", "[dependencies.partwise]"];
        assert!(plain.into_iter().all(super::has_key));
        assert!(!super::has_key("pw = { package = \"partwise\" }\npartwise-ui = \"1\""));
    }

    #[test]
    fn the_usual_name_comes_before_a_rename() {
        let line = "rustc --extern old=libpartwise-1a.rlib --extern partwise";
        assert_eq!(name_in(line).as_deref(), Some("partwise"));
    }

    #[test]
    fn other_crates_and_other_arguments_are_not_partwise() {
        let line = "rustc --crate-name partwise --extern ui=libpartwise-2b/libpartwise_ui-1a.rlib \
                    --extern-html-root-url=partwise=docs --extern";
        assert_eq!(name_in(line), None);
    }
}
