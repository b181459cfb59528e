//! What a spawned object remembers of its template.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use core::any::TypeId;
use core::fmt;
use core::hash::BuildHasher;

use foldhash::quality::FixedState;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::kernel::table::{Component, ComponentInfo};

/// Says which template an object was spawned from, for [`refresh`](crate::ObjectManager::refresh).
///
/// If a registry lists it, every spawned object gets one, children too. It is saved and copied like
/// any component. Remove it from an object to make `refresh` leave that object alone.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FromTemplate(Arc<Origin>);

#[derive(PartialEq, Eq, Hash)]
struct Origin {
    template_hash: u64,
    template: String,
    path: String,
}

impl Component for FromTemplate {}

impl FromTemplate {
    /// The name of the template that was spawned. A child has that of its root.
    pub fn template(&self) -> &str {
        &self.0.template
    }

    /// Empty for the root, and like `/turret/barrel` for a child. A `/` or a `\` in a child's name
    /// has a `\` before it.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    pub(super) fn new(template: String, path: String) -> Self {
        let template_hash = FixedState::default().hash_one(&template) | 1;
        Self(Arc::new(Origin { template_hash, template, path }))
    }

    /// It is never zero.
    #[inline]
    pub(super) fn template_hash(&self) -> u64 {
        self.0.template_hash
    }

    pub(super) fn child(&self, name: &str) -> Self {
        let name = name.replace('\\', "\\\\").replace('/', "\\/");
        Self::new(self.template().into(), format!("{}/{name}", self.path()))
    }

    pub(crate) fn is(info: &ComponentInfo) -> bool {
        info.value.id() == TypeId::of::<Self>()
    }
}

impl fmt::Debug for FromTemplate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FromTemplate").field(&self.template()).field(&self.path()).finish()
    }
}

/// As the pair of its template and its path.
impl Serialize for FromTemplate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.template(), self.path()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for FromTemplate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|(template, path)| Self::new(template, path))
    }
}
