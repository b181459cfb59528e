//! A template's name in a component, which loading checks.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt;
use core::mem::take;
use core::ops::Deref;

use foldhash::HashMap;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smol_str::SmolStr;

use super::definition::Definitions;
use crate::data::{Hints, excerpt, unknown};
use crate::handles::stand_in;
use crate::{Handle, MapHandles};

/// Text that names a template, for a loot table or a spawner.
///
/// In a template file it must name one that can be spawned, or the set doesn't load. Elsewhere, as in
/// a save, it is any text.
///
/// ```
/// use partwise::TemplateName;
/// use partwise::prelude::*;
///
/// #[component]
/// #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// struct Drops(TemplateName);
///
/// register_components! { struct Game { objects: 100, components: [Drops] } }
///
/// let text = "Coin: {}\nRat: { components: { Drops: Con } }";
/// let error = Templates::<Game>::parse([("units.yaml", text)]).unwrap_err();
/// assert!(error.to_string().contains("unknown template `Con`; did you mean `Coin`?"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TemplateName(SmolStr);

impl TemplateName {
    /// Copies the text, and checks nothing.
    pub fn new(text: impl AsRef<str>) -> Self {
        Self(SmolStr::new(text))
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Deref for TemplateName {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for TemplateName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl MapHandles for TemplateName {
    const __FACTS: u8 = 0;

    fn map_handles(&mut self, _: &mut dyn FnMut(Handle) -> Handle) {}
}

impl Serialize for TemplateName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for TemplateName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let checked = KNOWN.with_borrow_mut(|it| it.as_mut().map_or(Ok(()), |it| it.check(&text)));
        checked.map(|()| Self::new(text)).map_err(Error::custom)
    }
}

std::thread_local! {
    /// The templates that are being loaded. Serde has no other way to hand a type its context.
    static KNOWN: RefCell<Option<Known>> = const { RefCell::new(None) };
}

struct Known {
    ids: HashMap<SmolStr, usize>,
    is_abstract: Vec<bool>,
    /// Whether a file couldn't be read, which may have any name.
    is_partial: bool,
    hints: Hints,
    passed_over: String,
}

impl Known {
    fn check(&mut self, name: &str) -> Result<(), String> {
        match self.ids.get(name) {
            Some(&id) if self.is_abstract[id] => {
                Err(format!("the template `{}` is abstract, so it can't be spawned", excerpt(name)))
            }
            None if !self.is_partial => {
                let searched = self.ids.iter().take(self.hints.allow(self.ids.len()));
                let spawnable = searched.filter(|&(_, &id)| !self.is_abstract[id]);
                Err(unknown("template", name, spawnable.map(|(name, _)| &**name))
                    + &self.passed_over)
            }
            _ => Ok(()),
        }
    }
}

/// While it lives, each name that is read is checked. It borrows the definitions' table of names.
pub(super) struct Checking(Option<Known>);

impl Checking {
    pub(super) fn start(definitions: &mut Definitions) -> Self {
        stand_in::allow_paths(true);
        Self(KNOWN.replace(Some(Known {
            ids: take(&mut definitions.templates),
            is_abstract: definitions.all.iter().map(|it| it.is_abstract).collect(),
            is_partial: definitions.is_partial,
            hints: Hints::default(),
            passed_over: definitions.passed_over.clone(),
        })))
    }

    pub(super) fn end(self, definitions: &mut Definitions) {
        definitions.templates = KNOWN.take().map(|known| known.ids).unwrap_or_default();
    }
}

impl Drop for Checking {
    fn drop(&mut self) {
        stand_in::allow_paths(self.0.is_some());
        KNOWN.set(self.0.take());
    }
}
