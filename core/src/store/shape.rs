//! What a bundle, query or parameter names, as data for the checks that run at build time.

use crate::layout::{Has, Message, Table};

/// Calls a macro for each size of tuple, with a type name and a variable name for each element.
macro_rules! for_each_tuple {
    ($each:ident) => {
        $crate::store::for_each_tuple!(
            $each [] A a B b C c D d E e G g H h I i J j K k L l M m
        );
    };
    ($each:ident [$($done:tt)*]) => {
        $each!($($done)*);
    };
    ($each:ident [$($done:tt)*] $Type:ident $value:ident $($rest:tt)*) => {
        $each!($($done)*);
        $crate::store::for_each_tuple!($each [$($done)* $Type $value] $($rest)*);
    };
}
pub(crate) use for_each_tuple;

#[derive(Clone, Copy)]
pub(crate) enum Presence {
    Required,
    Optional,
    Excluded,
}

#[derive(Clone, Copy)]
pub(crate) enum Access {
    None,
    Read,
    Write,
}

/// One mention of a component, or of anything else that can be borrowed.
#[derive(Clone, Copy)]
pub struct Term {
    /// A component's id. Resources and the queue have ids after those.
    pub(crate) id: usize,
    pub(crate) name: &'static str,
    pub(crate) presence: Presence,
    pub(crate) access: Access,
}

impl Term {
    pub(crate) const QUEUE: usize = usize::MAX;

    pub(crate) const fn is_required(&self) -> bool {
        matches!(self.presence, Presence::Required)
    }

    const fn clashes_with(&self, other: &Self) -> bool {
        use Access::{Read, Write};
        self.id == other.id
            && matches!((self.access, other.access), (Write, Read | Write) | (Read, Write))
    }
}

/// A tree of terms. It is public only so that traits can name it, and since no other crate can, it
/// seals them.
#[derive(Clone, Copy)]
pub enum Shape {
    Term(Term),
    /// Terms that all apply to one object.
    All(&'static [Shape]),
    /// The parameters of a system, which have nothing to do with each other.
    Apart(&'static [Shape]),
}

/// Stops the build with a message made of these pieces.
#[track_caller]
const fn refuse(pieces: &[&str]) -> ! {
    panic!("{}", Message::of(pieces).as_str())
}

impl Shape {
    pub(crate) const NOTHING: Self = Self::All(&[]);

    pub(crate) const fn of<R: Has<T>, T>(presence: Presence, access: Access) -> Self {
        let name = R::__LAYOUT.table.components[R::__ID].names.name;
        Self::Term(Term { id: R::__ID, name, presence, access })
    }

    pub(crate) const fn len(&self) -> usize {
        let (Self::All(mut parts) | Self::Apart(mut parts)) = *self else { return 1 };
        let mut len = 0;
        while let [part, rest @ ..] = parts {
            (len, parts) = (len + part.len(), rest);
        }
        len
    }

    /// The term at this position, counting from the left.
    pub(crate) const fn get(&self, mut position: usize) -> Term {
        match *self {
            Self::Term(term) => term,
            Self::All(mut parts) | Self::Apart(mut parts) => {
                while position >= parts[0].len() {
                    (position, parts) = (position - parts[0].len(), parts.split_at(1).1);
                }
                parts[0].get(position)
            }
        }
    }

    const fn mentions(&self, id: usize, presence: Presence) -> bool {
        match *self {
            Self::Term(term) => term.id == id && term.presence as u8 == presence as u8,
            Self::All([]) | Self::Apart(_) => false,
            Self::All([first, rest @ ..]) => {
                first.mentions(id, presence) || Self::All(rest).mentions(id, presence)
            }
        }
    }

    /// The first of these components that the shape doesn't require.
    const fn first_lacking(&self, mut ids: &[usize]) -> Option<usize> {
        while let [id, rest @ ..] = ids {
            if !self.mentions(*id, Presence::Required) {
                return Some(*id);
            }
            ids = rest;
        }
        None
    }

    /// Whether this is a group, and the shape requires all of it.
    pub(crate) const fn covers(&self, group: &[usize]) -> bool {
        !group.is_empty() && self.first_lacking(group).is_none()
    }

    pub(crate) const fn has_hooks(&self, table: &Table) -> bool {
        let mut at = 0;
        while at < self.len() && table.components[self.get(at).id].hooks.is_none() {
            at += 1;
        }
        at < self.len()
    }

    /// The first term that is borrowed both mutably and again.
    const fn first_clash(&self) -> Option<Term> {
        let mut later = 0;
        while later < self.len() {
            let term = self.get(later);
            if self.clashes_before(later, &term) {
                return Some(term);
            }
            later += 1;
        }
        None
    }

    const fn clashes_before(&self, mut end: usize, term: &Term) -> bool {
        while end > 0 {
            end -= 1;
            if self.get(end).clashes_with(term) {
                return true;
            }
        }
        false
    }

    /// Whether this shape requires a component that the other excludes.
    const fn requires_what_is_excluded_by(&self, other: &Self) -> bool {
        let mut at = 0;
        while at < self.len() {
            let term = self.get(at);
            if term.is_required() && other.mentions(term.id, Presence::Excluded) {
                return true;
            }
            at += 1;
        }
        false
    }

    #[track_caller]
    pub(crate) const fn check_query(&self) {
        if let Some(Term { name, .. }) = self.first_clash() {
            refuse(&["this query borrows `", name, "` mutably and again; name it only once"]);
        }
    }

    /// Checks parameters, which may be nested: each by itself, and each pair.
    #[track_caller]
    pub(crate) const fn check_parameters(&self, table: &Table) {
        match *self {
            Self::Apart([first, rest @ ..]) => {
                first.check_parameters(table);
                first.check_beside(&Self::Apart(rest), table);
                Self::Apart(rest).check_parameters(table);
            }
            _ => self.check_query(),
        }
    }

    #[track_caller]
    const fn check_beside(&self, other: &Self, table: &Table) {
        if let (Self::Apart([first, rest @ ..]), other) | (other, Self::Apart([first, rest @ ..])) =
            (self, other)
        {
            first.check_beside(other, table);
            return Self::Apart(rest).check_beside(other, table);
        }
        if self.requires_what_is_excluded_by(other) || other.requires_what_is_excluded_by(self) {
            return;
        }
        let mut at = 0;
        while at < other.len() {
            let term = other.get(at);
            if self.clashes_before(self.len(), &term) {
                if term.id == Term::QUEUE {
                    refuse(&["this system takes `Commands` twice; one is enough"]);
                }
                let advice = if term.id < table.components.len() {
                    "merge the queries, or make one demand a component that the other excludes, \
                     as in `With<Player>` and `Without<Player>`"
                } else {
                    "take it once, as `ResMut`"
                };
                refuse(&["this system borrows `", term.name, "` mutably and again; ", advice]);
            }
            at += 1;
        }
    }

    #[track_caller]
    pub(crate) const fn check_bundle(&self) {
        if let Some(Term { name, .. }) = self.first_clash() {
            refuse(&["this bundle holds `", name, "` twice; an object has one of each type"]);
        }
    }

    /// Checks a bundle that is to be a whole object.
    #[track_caller]
    pub(crate) const fn check_object(&self, table: &Table) {
        self.check_bundle();
        let mut at = 0;
        while at < self.len() {
            let Term { id, name, .. } = self.get(at);
            if let Some(lacking) = self.first_lacking(table.components[id].requires) {
                let lacking = table.components[lacking].names.name;
                refuse(&["`", name, "` requires `", lacking, "`; add one to this bundle"]);
            }
            at += 1;
        }
    }

    /// Checks that the terms are the members of one group.
    #[track_caller]
    pub(crate) const fn check_group(&self, table: &Table) {
        self.check_bundle();
        let group = table.components[self.get(0).id].group;
        if !self.covers(group) || group.len() != self.len() {
            let mut names = Message::of(&["`(", self.get(0).name]);
            let mut at = 1;
            while at < self.len() {
                (names, at) = (names.text(", ").text(self.get(at).name), at + 1);
            }
            refuse(&[
                names.as_str(),
                ")` is not a group; add it to `groups: [..]` in the registry",
            ]);
        }
    }

    /// Checks that a component may be aligned.
    #[track_caller]
    pub(crate) const fn check_ungrouped(&self, table: &Table) {
        let Term { id, name, .. } = self.get(0);
        if !table.components[id].group.is_empty() {
            refuse(&[
                "`",
                name,
                "` is in a group, which fixes its order; align the other type to it",
            ]);
        }
    }
}
