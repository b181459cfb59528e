//! The components that the program declares, whether or not a registry lists them.
//!
//! With the feature `catalog`, each non-generic `#[component]` enters a list that is put together
//! when the program starts. The list is an aid for finding a forgotten component, and nothing else
//! depends on it: it misses crates that nothing refers to, and on some targets it is empty.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::any::TypeId;
use core::fmt;

use crate::kernel::table::{Component, Names, Registry};

/// Where a component is declared. It prints like `` `Mana`, declared at src/magic.rs:12 ``.
pub struct Declared {
    id: TypeId,
    names: Names,
    file: &'static str,
    line: u32,
}

inventory::collect!(Declared);

impl Declared {
    #[doc(hidden)]
    pub const fn __new<T: Component>(name: &'static str, file: &'static str, line: u32) -> Self {
        Self { id: TypeId::of::<T>(), names: T::__OPTIONS.names(name), file, line }
    }

    /// The component's own `name`, or else the type's.
    pub fn name(&self) -> &'static str {
        self.names.name
    }

    /// The source file, as `file!()` gives it.
    pub fn file(&self) -> &'static str {
        self.file
    }

    /// The line of the type's name, counted from 1.
    pub fn line(&self) -> u32 {
        self.line
    }

    fn order(&self) -> (&'static str, &'static str, u32) {
        (self.names.name, self.file, self.line)
    }
}

impl fmt::Debug for Declared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, file, line) = self.order();
        f.debug_struct("Declared")
            .field("name", &name)
            .field("file", &file)
            .field("line", &line)
            .finish()
    }
}

impl fmt::Display for Declared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`, declared at {}:{}", self.names.name, self.file, self.line)
    }
}

/// The linked components that `R` doesn't list, sorted by name, file and line.
///
/// It reads the whole catalog, so call it at start-up or in a test.
///
/// ```standalone_crate
/// use partwise::prelude::*;
///
/// #[component]
/// struct Health(u32);
/// #[component]
/// struct Mana(u32);
///
/// register_components! {
///     struct Game { objects: 100, components: [Health] }
/// }
///
/// let forgotten = partwise::catalog::unregistered::<Game>();
/// assert_eq!(forgotten.iter().map(|declared| declared.name()).collect::<Vec<_>>(), ["Mana"]);
/// ```
pub fn unregistered<R: Registry>() -> Vec<&'static Declared> {
    let listed: BTreeSet<_> = R::FACTORIES.iter().map(|factory| factory.info.value.id()).collect();
    let mut unlisted: Vec<_> =
        inventory::iter::<Declared>().filter(|declared| !listed.contains(&declared.id)).collect();
    unlisted.sort_by_key(|declared| declared.order());
    unlisted
}

/// The component with this name or alias that `table` doesn't list. Of several, the first in order.
#[cfg(feature = "serde")]
pub(crate) fn find(table: &crate::kernel::table::Table, name: &str) -> Option<&'static Declared> {
    let is_listed = |id| table.components.iter().any(|info| info.value.id() == id);
    let named = inventory::iter::<Declared>()
        .filter(|declared| declared.names.includes(name) && !is_listed(declared.id));
    named.min_by_key(|declared| declared.order())
}
