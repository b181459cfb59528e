//! Why a save or a piece wasn't read, in words that every format keeps.

use alloc::format;
use alloc::string::String;
use core::fmt;

use serde::de::Error;

use super::LoadError;
use super::format::Document;

/// What is known of a failure beside the format's own error, which may have no room for text.
pub(super) enum Blame {
    /// The format failed outside any type's data.
    Nothing,
    /// The format failed within the data of this type.
    Type(Section, &'static str),
    /// The format was told to fail, for this reason.
    Cause(String),
}

pub(super) struct Failure<E> {
    pub(super) document: Document,
    pub(super) error: E,
    pub(super) blame: Blame,
    pub(super) is_readable: bool,
}

impl<E: Error> Failure<E> {
    /// For what is found wrong once the format is done.
    pub(super) fn new(document: Document, cause: String) -> Self {
        Self { document, error: E::custom(&cause), blame: Blame::Cause(cause), is_readable: false }
    }

    /// Without keys, a type that has changed reads too much or too little, and what follows fails.
    pub(super) fn after(self, previous: Option<&str>) -> Self {
        let Some(name) = previous else { return self };
        let advice = "have that type's fields changed? A format without keys can't tell";
        let cause = format!("{}; this comes after `{name}`: {advice}", self.message());
        Self { blame: Blame::Cause(cause), ..self }
    }

    fn message(&self) -> String {
        let Self { document, error, blame, .. } = self;
        match blame {
            Blame::Nothing => format!("the {document} can't be read: {error}"),
            Blame::Type(section, name) => {
                format!("{} can't be read: {error}", section.describe(*document, name))
            }
            Blame::Cause(cause) => cause.clone(),
        }
    }

    pub(super) fn into_load_error(self) -> LoadError {
        LoadError(self.message())
    }

    /// A binary format's error is left as it is: a new one might lose its kind and gain no text.
    pub(super) fn into_format_error(self) -> E {
        match self.blame {
            Blame::Type(..) if self.is_readable => E::custom(self.message()),
            _ => self.error,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Section {
    Components,
    Resources,
}

impl Section {
    /// How a message names one of its types.
    pub(super) fn describe(self, document: Document, name: &str) -> String {
        match document {
            Document::Save => format!("the saved {self} `{name}`"),
            Document::Piece => format!("the piece's {self} `{name}`"),
        }
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Components => "component",
            Self::Resources => "resource",
        })
    }
}
