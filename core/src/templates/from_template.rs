//! What a spawned object remembers of its template.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use core::any::TypeId;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::component::Component;
use crate::kernel::table::ComponentInfo;

/// Says which template an object was spawned from, for [`refresh`](crate::ObjectManager::refresh).
///
/// If a registry lists it, every spawned object gets one, children too. It is saved and copied like
/// any component. Remove it from an object that is to follow its template no longer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FromTemplate(pub(super) Arc<(String, String)>);

impl Component for FromTemplate {}

impl FromTemplate {
    /// The name of the template that was spawned. A child has that of its root.
    pub fn template(&self) -> &str {
        &self.0.0
    }

    /// Empty for the root, and like `/turret/barrel` for a child. A `/` or a `\` in a child's name
    /// has a `\` before it.
    pub fn path(&self) -> &str {
        &self.0.1
    }

    pub(super) fn root(template: &str) -> Self {
        Self(Arc::new((template.into(), String::new())))
    }

    pub(super) fn child(&self, name: &str) -> Self {
        let name = name.replace('\\', "\\\\").replace('/', "\\/");
        Self(Arc::new((self.template().into(), format!("{}/{name}", self.path()))))
    }

    pub(super) fn is(info: &ComponentInfo) -> bool {
        info.value.id() == TypeId::of::<Self>()
    }
}

/// As the pair of its template and its path.
impl Serialize for FromTemplate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (*self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for FromTemplate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(Arc::new).map(Self)
    }
}
