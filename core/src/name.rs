//! A name for an object.

use alloc::string::String;
use alloc::sync::Arc;
use core::fmt;

use crate::kernel::table::Component;

/// A name for an object. It is a component like any other: list it to use it.
///
/// [`find_named`](crate::ObjectManager::find_named), the manager's `Debug` output, the children of
/// templates and the inspector all use it. Names need not be unique. A clone shares the text.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(Arc<str>);

impl Component for Name {}

impl Name {
    /// Copies the text.
    pub fn new(text: impl AsRef<str>) -> Self {
        Self(text.as_ref().into())
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Its id in a registry that lists it. It searches the list, so keep the answer.
    #[cfg(any(feature = "templates", feature = "inspector"))]
    pub(crate) fn id_in(table: &crate::kernel::table::Table) -> Option<usize> {
        table.components.iter().position(|info| info.value.id() == core::any::TypeId::of::<Self>())
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Name {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Name {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}
