//! What a bundle, query or parameter names, as data for the checks that run at build time.

use super::{Has, Kind, Table};
use crate::message::Message;

#[derive(Clone, Copy)]
pub(in crate::kernel) enum Presence {
    Required,
    Optional,
    Excluded,
}

#[derive(Clone, Copy)]
pub(in crate::kernel) enum Access {
    None,
    Read,
    Write,
}

/// One mention of a component, or of anything else that can be borrowed.
#[derive(Clone, Copy)]
pub struct Term {
    /// A component's id. Resources have ids after those.
    pub(in crate::kernel) id: usize,
    pub(in crate::kernel) name: &'static str,
    pub(in crate::kernel) presence: Presence,
    pub(in crate::kernel) access: Access,
}

impl Term {
    pub(in crate::kernel) const fn is_required(&self) -> bool {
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
pub(crate) const fn refuse(pieces: &[&str]) -> ! {
    panic!("{}", Message::of(pieces).as_str())
}

impl Shape {
    pub(in crate::kernel) const NOTHING: Self = Self::All(&[]);

    pub(in crate::kernel) const fn of<R: Has<T>, T>(presence: Presence, access: Access) -> Self {
        let name = R::__LAYOUT.table.components[R::__ID].names.name;
        Self::Term(Term { id: R::__ID, name, presence, access })
    }

    pub(in crate::kernel) const fn len(&self) -> usize {
        let (Self::All(mut shapes) | Self::Apart(mut shapes)) = *self else { return 1 };
        let mut len = 0;
        while let [shape, rest @ ..] = shapes {
            (len, shapes) = (len + shape.len(), rest);
        }
        len
    }

    /// The term at this position, counting from the left.
    pub(in crate::kernel) const fn get(&self, mut position: usize) -> Term {
        match *self {
            Self::Term(term) => term,
            Self::All(mut shapes) | Self::Apart(mut shapes) => {
                while position >= shapes[0].len() {
                    (position, shapes) = (position - shapes[0].len(), shapes.split_at(1).1);
                }
                shapes[0].get(position)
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
            if !self.requires(*id) {
                return Some(*id);
            }
            ids = rest;
        }
        None
    }

    /// How many groups of a type's chain the shape requires whole.
    pub(in crate::kernel) const fn depth(&self, table: &Table, kind: &Kind) -> usize {
        let Some(chain) = &kind.format.chain else { return 0 };
        let (mut depth, mut members) = (chain.depth, chain.members);
        while let [member, rest @ ..] = members {
            let level = table.components[*member].format.level;
            if level < depth && !self.requires(*member) {
                depth = level;
            }
            members = rest;
        }
        depth
    }

    pub(in crate::kernel) const fn requires(&self, id: usize) -> bool {
        self.mentions(id, Presence::Required)
    }

    pub(in crate::kernel) const fn has_hooks(&self, table: &Table) -> bool {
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
    pub(in crate::kernel) const fn check_query(&self) {
        if let Some(Term { name, .. }) = self.first_clash() {
            refuse(&["this query borrows `", name, "` mutably and again; name it only once"]);
        }
    }

    /// Checks parameters, which may be nested: each by itself, and each pair.
    #[track_caller]
    pub(in crate::kernel) const fn check_parameters(&self, table: &Table) {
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
    pub(in crate::kernel) const fn check_bundle(&self) {
        if let Some(Term { name, .. }) = self.first_clash() {
            refuse(&["this bundle holds `", name, "` twice; an object has one of each type"]);
        }
    }

    /// Checks a bundle that is to be a whole object.
    #[track_caller]
    pub(in crate::kernel) const fn check_object(&self, table: &Table) {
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

    /// Checks that the terms are the members of one group, and gives that group's level.
    #[track_caller]
    pub(in crate::kernel) const fn check_group(&self, table: &Table) -> usize {
        self.check_bundle();
        let first = &table.components[self.get(0).id];
        let (depth, mut at) = (self.depth(table, first), 0);
        while at < self.len() && table.components[self.get(at).id].is_within(first, depth) {
            at += 1;
        }
        if at < self.len() {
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
        depth - 1
    }
}
