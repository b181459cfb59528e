//! What follows from a bundle's shape at build time. Its optional parts are optional terms.

use super::{Shape, Table, Term, TypeSet, contains, refuse};

/// What a bundle may give an object, with what that brings by default.
#[derive(Clone, Copy)]
pub(in crate::kernel) struct Traits {
    pub(in crate::kernel) has_hooks: bool,
    pub(in crate::kernel) has_keys: bool,
    pub(in crate::kernel) has_links: bool,
    pub(in crate::kernel) has_options: bool,
    pub(in crate::kernel) has_defaults: bool,
    /// Whether any type requires or excludes another.
    pub(in crate::kernel) has_rules: bool,
}

impl Shape {
    /// The set of the certain types.
    pub(in crate::kernel) const fn type_set(&self, table: &Table) -> TypeSet {
        let (mut at, mut set) = (0, TypeSet::EMPTY);
        while at < self.len() {
            if self.get(at).is_required() {
                set = set.and(table.components[self.get(at).id].set);
            }
            at += 1;
        }
        set
    }

    pub(in crate::kernel) const fn traits(&self, table: &Table) -> Traits {
        let [has_hooks, has_keys, has_links, has_options, has_defaults, has_rules] = [false; 6];
        let mut any =
            Traits { has_hooks, has_keys, has_links, has_options, has_defaults, has_rules };
        let mut at = 0;
        while at < self.len() {
            let term = self.get(at);
            let own = &table.components[term.id];
            any.has_links |= own.is_link();
            any.has_options |= !term.is_required();
            any.has_defaults |= !own.brings.is_empty();
            any.has_rules |= own.has_rules();
            let mut next = 0;
            while next <= own.brings.len() {
                let info = &table.components[with_brought(table, term.id, next)];
                any.has_hooks |= info.has_hooks();
                any.has_keys |= info.is_keyed();
                next += 1;
            }
            at += 1;
        }
        any
    }

    /// Whether a term is or brings the component `id`. Unless `is_certain`, an optional one counts.
    const fn gives(&self, table: &Table, id: usize, is_certain: bool) -> bool {
        let mut at = 0;
        while at < self.len() {
            let term = self.get(at);
            if (term.is_required() || !is_certain)
                && (term.id == id || contains(table.components[term.id].brings, id))
            {
                return true;
            }
            at += 1;
        }
        false
    }

    /// Checks a bundle. One that `is_whole` is to be an object by itself, and so must hold what it
    /// requires. What depends on an optional part is left to run time.
    #[track_caller]
    pub(in crate::kernel) const fn check_bundle(&self, table: &Table, is_whole: bool) {
        if let Some(Term { name, .. }) = self.first_clash() {
            refuse(&["this bundle holds `", name, "` twice; an object has one of each type"]);
        }
        let mut at = 0;
        while at < self.len() {
            let (term, mut next) = (self.get(at), 0);
            while term.is_required() && next <= table.components[term.id].brings.len() {
                self.check_rules(table, with_brought(table, term.id, next), is_whole);
                next += 1;
            }
            at += 1;
        }
    }

    #[track_caller]
    const fn check_rules(&self, table: &Table, id: usize, is_whole: bool) {
        let info = &table.components[id];
        let (name, mut required, mut excluded) = (info.names.name, info.requires, info.excludes);
        while let [other, rest @ ..] = required {
            if is_whole && !self.gives(table, *other, false) {
                let other = table.components[*other].names.name;
                refuse(&["`", name, "` requires `", other, "`; add one to this bundle"]);
            }
            required = rest;
        }
        while let [other, rest @ ..] = excluded {
            if self.gives(table, *other, true) {
                let other = table.components[*other].names.name;
                let advice = "` exclude each other, but this bundle gives an object both";
                refuse(&["`", name, "` and `", other, advice]);
            }
            excluded = rest;
        }
    }
}

/// The component `id` at position 0, and after it those that it brings.
const fn with_brought(table: &Table, id: usize, position: usize) -> usize {
    if position == 0 { id } else { table.components[id].brings[position - 1] }
}
