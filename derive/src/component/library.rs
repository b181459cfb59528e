//! What the user's crate calls partwise.
//!
//! An attribute has no `$crate`, so this looks for the dependency in the package's manifest. A full
//! TOML parser would double the cold build of partwise; `crate = path` covers what the search by
//! lines below gets wrong.

use std::path::Path;
use std::{env, fs};

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

const PACKAGE: &str = "partwise";

pub fn path() -> TokenStream {
    let Some(folder) = env::var_os("CARGO_MANIFEST_DIR") else { return quote!(::partwise) };
    let read = |folder: &Path| fs::read_to_string(folder.join("Cargo.toml")).ok();
    let folder = Path::new(&folder);
    let Some(manifest) = read(folder) else { return quote!(::partwise) };
    let inherited = || {
        let mut manifests = folder.ancestors().skip(1).filter_map(read);
        let name = manifests.find_map(|workspace| renamed(&workspace))?;
        mentions(&manifest, &name).then_some(name)
    };
    let name = if mentions(&manifest, PACKAGE) {
        Some(PACKAGE.to_owned())
    } else {
        renamed(&manifest).or_else(inherited)
    };
    match name.and_then(|name| syn::parse_str::<Ident>(&name.replace('-', "_")).ok()) {
        Some(name) => quote!(::#name),
        // Some other crate re-exports it, and the prelude brings this name into scope.
        None => quote::ToTokens::into_token_stream(Ident::new(PACKAGE, Span::call_site())),
    }
}

/// The lines without comments, spaces or quotes.
fn lines(manifest: &str) -> impl Iterator<Item = String> {
    manifest
        .lines()
        .map(|line| line.split('#').next().unwrap_or_default().replace([' ', '\t', '"', '\''], ""))
}

/// The key of a line, or the last key of a table's header.
fn key(line: &str) -> Option<&str> {
    match line.strip_prefix('[') {
        Some(header) => header.trim_end_matches(']').rsplit('.').next(),
        None => line.split_once('=')?.0.split('.').next(),
    }
}

/// Whether the manifest has a dependency under this name.
fn mentions(manifest: &str, name: &str) -> bool {
    let mut in_dependencies = false;
    lines(manifest).any(|line| {
        if line.starts_with('[') {
            in_dependencies = line.contains("dependencies");
        }
        in_dependencies && key(&line) == Some(name)
    })
}

/// The key of the dependency that says `package = "partwise"`.
fn renamed(manifest: &str) -> Option<String> {
    let mut dependency = None;
    for line in lines(manifest) {
        let mut settings = line.split(['{', ',', '.', '}']);
        if line.starts_with('[') || line.contains("={") || line.contains(".package=") {
            dependency = key(&line).map(str::to_owned);
        }
        if settings.any(|setting| setting.strip_prefix("package=") == Some(PACKAGE)) {
            return dependency;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::{mentions, renamed};

    #[test]
    fn a_rename_is_found_however_it_is_spelt() {
        for manifest in [
            "[dependencies]\npw = { package = \"partwise\", version = \"0.1\" }",
            "[dependencies]\r\n\"pw\"={path='../core',package='partwise'} # ours\r\n",
            "[dependencies]\npw.version = \"0.1\"\npw.package = \"partwise\"",
            "[dependencies.pw]\nversion = \"0.1\"\npackage = \"partwise\"",
            "[target.'cfg(unix)'.dependencies]\npw = {\n\tversion = \"0.1\",\n\tpackage = \"partwise\",\n}",
        ] {
            assert_eq!(renamed(manifest).as_deref(), Some("pw"), "{manifest}");
            assert!(mentions(manifest, "pw") && !mentions(manifest, "partwise"), "{manifest}");
        }
    }

    #[test]
    fn comments_features_and_other_packages_are_not_partwise() {
        let manifest = "[features]\npartwise = []\n[dependencies]\n\
                        # pw = { package = \"partwise\" }\nui = { package = \"partwise-ui\" }";
        assert_eq!(renamed(manifest), None);
        assert!(!mentions(manifest, "partwise"));
    }
}
