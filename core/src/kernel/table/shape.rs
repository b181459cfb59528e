//! What a bundle, query or parameter names, as data for the checks that run at build time.

use super::{Has, HasPart, IdSet, Table};
use crate::message::Message;

#[derive(Clone, Copy)]
pub(in crate::kernel) enum Presence {
    Required,
    Optional,
    Excluded,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    None,
    Read,
    Write,
    /// The log at this position. Writes since the last take go to all the type's logs first.
    Take(usize),
}

impl Access {
    const fn clashes_with(self, other: Self) -> bool {
        use Access::{Read, Take, Write};
        match (self, other) {
            (Take(one), Take(other)) => one == other,
            accesses => matches!(accesses, (Write, Read | Write) | (Read, Write)),
        }
    }
}

/// One mention of a component, or of anything else that can be borrowed.
#[derive(Clone, Copy)]
pub struct Term {
    /// A component's id. Resources have ids after those, and then comes one for `Object`.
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
        self.id == other.id && self.access.clashes_with(other.access)
    }
}

/// A tree of terms. It is public only so that traits can name it, and since no other crate can, it
/// seals them.
#[derive(Clone, Copy)]
pub enum Shape {
    Term(Term),
    /// Terms that all apply to one object.
    All(&'static [Shape]),
    /// Filters of which at least one applies to the object, so that none of their terms is certain.
    Any(&'static [Shape]),
    /// A borrow of these components on every object. It is a parameter of its own, and as an
    /// interface may have a thousand types, it isn't made of terms.
    Parts(&'static IdSet, Access),
    /// The parameters of a system, which have nothing to do with each other.
    Apart(&'static [Shape]),
}

/// Stops the build with a message made of these pieces.
#[track_caller]
pub(crate) const fn refuse(pieces: &[&str]) -> ! {
    panic!("{}", Message::of(pieces).as_str())
}

/// Stops the build unless every `P` may be borrowed mutably. Call it in a `const` block.
#[track_caller]
pub(crate) const fn check_parts_writable<R: HasPart<P>, P: ?Sized + 'static>() {
    if R::__LAYOUT.table.reverse_indexes() != 0 {
        Shape::of_parts::<R, P>(Access::Write).check_writes(&R::__LAYOUT.table);
    }
}

impl Shape {
    pub(in crate::kernel) const NOTHING: Self = Self::All(&[]);

    pub(in crate::kernel) const fn of<R: Has<T>, T>(presence: Presence, access: Access) -> Self {
        let name = R::__LAYOUT.table.components[R::__ID].names.name;
        Self::Term(Term { id: R::__ID, name, presence, access })
    }

    pub(in crate::kernel) const fn of_parts<R: HasPart<P>, P: ?Sized + 'static>(
        access: Access,
    ) -> Self {
        Self::Parts(const { &R::__CASTS.ids() }, access)
    }

    pub(in crate::kernel) const fn len(&self) -> usize {
        let mut shapes = match *self {
            Self::Term(_) => return 1,
            Self::Parts(..) => return 0,
            Self::All(shapes) | Self::Any(shapes) | Self::Apart(shapes) => shapes,
        };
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
            Self::Any(shapes) => {
                Term { presence: Presence::Optional, ..Self::All(shapes).get(position) }
            }
            Self::Parts(..) => panic!("parts have no terms"),
            Self::All(mut shapes) | Self::Apart(mut shapes) => {
                while position >= shapes[0].len() {
                    (position, shapes) = (position - shapes[0].len(), shapes.split_at(1).1);
                }
                shapes[0].get(position)
            }
        }
    }

    pub(in crate::kernel) const fn requires(&self, id: usize) -> bool {
        match *self {
            Self::Term(term) => term.id == id && term.is_required(),
            Self::All([]) | Self::Any(_) | Self::Parts(..) | Self::Apart(_) => false,
            Self::All([first, rest @ ..]) => first.requires(id) || Self::All(rest).requires(id),
        }
    }

    /// The first term that is borrowed both mutably and again.
    pub(super) const fn first_clash(&self) -> Option<Term> {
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

    /// The first component that the shape can't borrow beside these parts.
    const fn first_clash_with_parts(&self, ids: &IdSet, access: Access) -> Option<usize> {
        if let Self::Parts(own_ids, own_access) = self {
            return if own_access.clashes_with(access) { own_ids.first_shared(ids) } else { None };
        }
        let mut at = 0;
        while at < self.len() {
            let term = self.get(at);
            if ids.contains(term.id) && term.access.clashes_with(access) {
                return Some(term.id);
            }
            at += 1;
        }
        None
    }

    /// Whether it is certain that no object matches both shapes. It takes this one apart first, and
    /// may find more the other way round.
    const fn rules_out(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Term(one), Self::Term(other)) => {
                use Presence::{Excluded, Required};
                let presences = (one.presence, other.presence);
                one.id == other.id
                    && matches!(presences, (Required, Excluded) | (Excluded, Required))
            }
            (Self::Term(_), _) => other.rules_out(self),
            (Self::All([first, rest @ ..]), _) => {
                first.rules_out(other) || Self::All(rest).rules_out(other)
            }
            (Self::Any([first, rest @ ..]), _) => {
                first.rules_out(other) && (rest.is_empty() || Self::Any(rest).rules_out(other))
            }
            _ => false,
        }
    }

    #[track_caller]
    pub(in crate::kernel) const fn check_query(&self, table: &Table) {
        if let Some(Term { name, .. }) = self.first_clash() {
            refuse(&["this query borrows `", name, "` mutably and again; name it only once"]);
        }
        self.check_writes(table);
    }

    /// Checks that it writes no link and no indexed type.
    #[track_caller]
    const fn check_writes(&self, table: &Table) {
        let mut at = 0;
        while at < self.len() {
            if let Term { id, access: Access::Write, .. } = self.get(at)
                && id < table.components.len()
            {
                table.components[id].check_writable();
            }
            at += 1;
        }
        while let Self::Parts(ids, Access::Write) = self
            && at < table.components.len()
        {
            if table.components[at].keys.is_some() && ids.contains(at) {
                table.components[at].check_writable();
            }
            at += 1;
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
            _ => self.check_query(table),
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
        if let (Self::Parts(ids, access), other) | (other, Self::Parts(ids, access)) = (self, other)
            && let Some(id) = other.first_clash_with_parts(ids, *access)
        {
            refuse(&[
                "this system borrows `",
                table.components[id].names.name,
                "` mutably and again; `Parts` and `PartsMut` borrow every type that has their \
                 interface, on all objects, so move one of the two to another system",
            ]);
        }
        if self.rules_out(other) || other.rules_out(self) {
            return;
        }
        let mut at = 0;
        while at < other.len() {
            let term = other.get(at);
            if self.clashes_before(self.len(), &term) {
                if let Access::Take(_) = term.access {
                    let advice = "` twice for one watcher; one `Changes` is enough";
                    refuse(&["this system takes the changes of `", term.name, advice]);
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

    /// The name of the first type that the shape does more to than read.
    pub(crate) const fn first_written(&self, table: &Table) -> Option<&'static str> {
        match *self {
            Self::Term(Term { access: Access::None | Access::Read, .. }) => None,
            Self::Term(term) => Some(term.name),
            Self::Parts(_, Access::None | Access::Read) => None,
            Self::Parts(ids, _) => match ids.first_shared(ids) {
                Some(id) => Some(table.components[id].names.name),
                None => None,
            },
            Self::All([]) | Self::Any([]) | Self::Apart([]) => None,
            Self::All([first, rest @ ..])
            | Self::Any([first, rest @ ..])
            | Self::Apart([first, rest @ ..]) => match first.first_written(table) {
                None => Self::All(rest).first_written(table),
                found => found,
            },
        }
    }
}
