//! What a `register_components!` says.

use proc_macro2::{Ident, TokenStream};
use syn::{Attribute, LitStr, Type, Visibility};

/// The struct, and what partwise's own macro passes before it.
pub struct Header {
    /// `$crate`.
    pub library: Ident,
    /// Those of partwise's features that need tables of their own.
    pub features: Vec<Ident>,
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub name: Ident,
}

impl Header {
    pub fn has_feature(&self, name: &str) -> bool {
        self.features.iter().any(|feature| feature == name)
    }
}

/// The keys. One that was left out is `None` or empty.
#[derive(Default)]
pub struct Body {
    pub objects: Option<TokenStream>,
    pub default_capacity: Option<TokenStream>,
    pub memory: Option<TokenStream>,
    pub components: Vec<Entry>,
    pub groups: Vec<Group>,
    pub resources: Vec<Entry>,
    pub interfaces: Vec<Listed>,
    pub cues: Vec<Cue>,
    pub retired: Vec<LitStr>,
}

/// A type in any of the lists.
pub struct Listed {
    pub ty: Type,
    /// As it was written, with even spacing.
    pub spelling: String,
    /// The same without module paths or `r#`.
    pub short: String,
}

/// A component or a resource.
pub struct Entry {
    pub listed: Listed,
    pub capacity: Option<TokenStream>,
    pub name: Option<LitStr>,
    pub aliases: Vec<LitStr>,
    pub transient: bool,
}

pub struct Group {
    pub parentheses: proc_macro2::Span,
    pub members: Vec<Listed>,
}

pub struct Cue {
    pub listed: Listed,
    pub listeners: Vec<Listed>,
}
