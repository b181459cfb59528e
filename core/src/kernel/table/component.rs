//! What a component says of itself.

use super::Keys;

/// A type that objects can have. Implement it with [`#[component]`](macro@crate::component).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component",
    label = "not a component",
    note = "put `#[component]` on the definition of `{Self}`",
    note = "if it has that, it is a component for another version of partwise; \
            name this one with `#[component(crate = ..)]`"
)]
pub trait Component: Sized + 'static {
    #[doc(hidden)]
    const __OPTIONS: Options = Options::NONE;
    /// Whether listing the type where it lacks `Behaviour` is an error.
    #[doc(hidden)]
    const __BEHAVIOUR: bool = false;
}

/// The options of a component, or of its entry in a list.
#[derive(Clone, Copy)]
pub struct Options {
    pub(crate) capacity: Option<usize>,
    pub(crate) name: Option<&'static str>,
    pub(crate) aliases: &'static [&'static str],
    pub(crate) transient: bool,
    pub(crate) packed: bool,
    pub(crate) external: bool,
    /// Whether it requires or excludes other components.
    pub(crate) dependent: bool,
    /// How many of those it brings by default, and how many it excludes.
    pub(crate) defaults: usize,
    pub(crate) excluded: usize,
    pub(crate) behaviour: bool,
    /// Whether the capacity could not be checked where the type is defined.
    pub(crate) generic: bool,
    /// If it is a link or is indexed.
    pub(crate) keys: Option<&'static Keys>,
}

impl Options {
    /// No option given.
    pub const NONE: Self = Self {
        capacity: None,
        name: None,
        aliases: &[],
        transient: false,
        packed: false,
        external: false,
        dependent: false,
        defaults: 0,
        excluded: 0,
        behaviour: false,
        generic: false,
        keys: None,
    };

    /// Sets the capacity.
    pub const fn capacity(self, capacity: usize) -> Self {
        Self { capacity: Some(capacity), ..self }
    }

    /// Sets the capacity, unless it is larger already.
    pub const fn at_least(self, capacity: usize) -> Self {
        match self.capacity {
            Some(larger) if larger > capacity => self,
            _ => self.capacity(capacity),
        }
    }

    /// Sets the name.
    pub const fn name(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Sets the earlier names.
    pub const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Leaves the type out of saves.
    pub const fn transient(self) -> Self {
        Self { transient: true, ..self }
    }

    /// Keeps the type's values in one slice.
    pub const fn packed(self) -> Self {
        Self { packed: true, ..self }
    }

    /// Puts a resource or a watcher outside the game's state, and so out of saves too.
    pub const fn external(self) -> Self {
        Self { external: true, ..self.transient() }
    }

    /// Makes the type a link, or indexes it.
    pub const fn keyed(self, keys: &'static Keys) -> Self {
        Self { keys: Some(keys), ..self }
    }

    /// Says that the type implements `Requires`, and how many of the last ids there are of each rule.
    pub const fn dependent(self, defaults: usize, excluded: usize) -> Self {
        Self { dependent: true, defaults, excluded, ..self }
    }

    /// Says that the type has parameters.
    pub const fn generic(self) -> Self {
        Self { generic: true, ..self }
    }

    pub(crate) const fn behaviour(self, behaviour: bool) -> Self {
        Self { behaviour, ..self }
    }

    /// The name and the aliases, with `name` where no other was given.
    pub(crate) const fn names(&self, name: &'static str) -> Names {
        let name = if let Some(given) = self.name { given } else { name };
        Names { name, aliases: self.aliases, listed_aliases: &[] }
    }
}

/// What saves and templates call a type.
#[derive(Clone, Copy)]
pub(crate) struct Names {
    pub(crate) name: &'static str,
    /// The aliases that the type gives itself.
    pub(crate) aliases: &'static [&'static str],
    /// The aliases that the list gives it.
    pub(crate) listed_aliases: &'static [&'static str],
}

impl Names {
    pub(crate) fn includes(&self, name: &str) -> bool {
        self.name == name || self.aliases().any(|alias| alias == name)
    }

    pub(crate) fn aliases(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.aliases.iter().chain(self.listed_aliases).copied()
    }

    /// Counts the name and the aliases.
    pub(crate) const fn len(&self) -> usize {
        1 + self.aliases.len() + self.listed_aliases.len()
    }

    /// The name at position 0, and the aliases after it.
    pub(crate) const fn get(&self, position: usize) -> &'static str {
        match position {
            0 => self.name,
            _ if position <= self.aliases.len() => self.aliases[position - 1],
            _ => self.listed_aliases[position - 1 - self.aliases.len()],
        }
    }
}
