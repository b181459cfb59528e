//! From the handles of one manager to those of another.

use crate::kernel::Handle;

/// No result depends on its order.
#[cfg(feature = "std")]
pub(crate) type Table<K, V> = std::collections::HashMap<K, V, foldhash::fast::FixedState>;
#[cfg(not(feature = "std"))]
pub(crate) type Table<K, V> = alloc::collections::BTreeMap<K, V>;

/// Makes room for more entries, where that saves time.
#[cfg(feature = "serde")]
pub(crate) fn reserve<K: Eq + core::hash::Hash, V>(_table: &mut Table<K, V>, _more: usize) {
    #[cfg(feature = "std")]
    _table.reserve(_more);
}

/// Knows which object of one manager stands for which of another.
///
/// [`transfer`](crate::ObjectManager::transfer) and `apply` fill it, and map the handles inside
/// components with it. Keep one for each manager that receives objects. It grows by an entry for each
/// object, and a delta that destroys the object takes that out again.
#[derive(Clone, Debug, Default)]
pub struct HandleMap {
    pub(crate) known: Table<Handle, Handle>,
    keeps_unknown: bool,
}

impl HandleMap {
    /// An empty map, with which a handle that it doesn't know becomes [`Handle::DANGLING`].
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty map, with which such a handle stays as it is. Use it for a piece that returns to its
    /// own manager, or for handles that [`remap`](crate::ObjectManager::remap) will mend later.
    pub fn keeping() -> Self {
        Self { keeps_unknown: true, ..Self::default() }
    }

    /// The object that was made for this one. It may have been destroyed since.
    #[inline]
    pub fn get(&self, original: Handle) -> Option<Handle> {
        self.known.get(&original).copied()
    }

    /// How many objects it knows.
    pub fn len(&self) -> usize {
        self.known.len()
    }

    /// Whether it knows none.
    pub fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    /// What a handle inside a component becomes.
    #[inline]
    pub(crate) fn resolve(&self, handle: Handle) -> Handle {
        self.get(handle).unwrap_or_else(|| self.unknown(handle))
    }

    /// The same for one that it doesn't know.
    #[inline]
    pub(crate) fn unknown(&self, handle: Handle) -> Handle {
        if self.keeps_unknown { handle } else { Handle::DANGLING }
    }
}
