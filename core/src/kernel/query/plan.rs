//! What is known of a query at compile time.

use crate::kernel::table::{Access, ComponentInfo, Shape, Table};

/// What a query's filters say beside its terms.
#[derive(Clone, Copy)]
pub struct Settings {
    pub(super) includes_stopped: bool,
    /// The component whose order the walk must follow.
    pub(super) order: Option<usize>,
}

impl Settings {
    pub(super) const NONE: Self = Self { includes_stopped: false, order: None };

    pub(super) const fn and(self, later: Self) -> Self {
        let order = if later.order.is_some() { later.order } else { self.order };
        Self { includes_stopped: self.includes_stopped || later.includes_stopped, order }
    }
}

/// How a query finds its objects.
///
/// It walks the slots, a word at a time, unless it must follow the order of a packed pool: the one of
/// `in_order_of`, or the only one that it requires. It then walks the positions of that *leader*.
pub struct Plan {
    /// A component's id, or [`NO_LEADER`](Self::NO_LEADER).
    pub(super) leader: usize,
    /// Whether it needs the leader's value, and so passes over one that is lent.
    pub(super) borrows_leader: bool,
    /// Whether it has several terms.
    pub(super) is_join: bool,
    /// If not, no pool shows which slots have an object.
    pub(super) requires_any: bool,
    pub(super) skips_stopped: bool,
    /// Whether it writes a watched type.
    pub(super) marks: bool,
    /// Whether neighbours in the walk always have neighbouring values, in each pool that it marks.
    pub(super) marks_in_step: bool,
    /// The same for each pool that it borrows from.
    pub(super) is_in_step: bool,
}

impl Plan {
    pub(super) const NO_LEADER: usize = usize::MAX;

    /// For terms that are known only at run time.
    pub(super) const BY_SLOT: Self = Self {
        leader: Self::NO_LEADER,
        borrows_leader: false,
        is_join: true,
        requires_any: false,
        skips_stopped: true,
        marks: false,
        marks_in_step: true,
        is_in_step: true,
    };

    pub(super) const fn new(table: &Table, shape: &Shape, settings: Settings) -> Self {
        let (mut required, mut is_alone, mut at) = (None, true, 0);
        while at < shape.len() {
            let term = shape.get(at);
            if term.is_required() {
                is_alone &= !matches!(required, Some(other) if other != term.id);
                required = Some(term.id);
            }
            at += 1;
        }
        let leader = match (settings.order, required) {
            (Some(id), _) if shape.requires(id) => id,
            (_, Some(id)) if is_alone => id,
            _ => Self::NO_LEADER,
        };
        let has_leader = leader != Self::NO_LEADER && !table.components[leader].is_direct();
        let mut plan = Self {
            leader: if has_leader { leader } else { Self::NO_LEADER },
            borrows_leader: false,
            is_join: shape.len() > 1,
            requires_any: required.is_some(),
            skips_stopped: !settings.includes_stopped,
            marks: false,
            marks_in_step: true,
            is_in_step: true,
        };
        while at > 0 {
            at -= 1;
            let (term, info) = (shape.get(at), &table.components[shape.get(at).id]);
            let borrows = !matches!(term.access, Access::None);
            let marks = matches!(term.access, Access::Write) && info.is_watched;
            let is_in_step = term.is_required() && plan.is_in_step_with(info);
            plan.borrows_leader |= borrows && is_in_step;
            plan.marks |= marks;
            plan.marks_in_step &= is_in_step || !marks;
            plan.is_in_step &= is_in_step || !borrows;
        }
        plan
    }

    /// Whether neighbours in the walk have neighbouring values in a pool that they all are in.
    #[inline(always)]
    pub(super) const fn is_in_step_with(&self, info: &ComponentInfo) -> bool {
        if self.leader == Self::NO_LEADER { info.is_direct() } else { self.leader == info.id }
    }

    /// The plan for looking up one object.
    pub(super) const fn without_leader(self) -> Self {
        Self { leader: Self::NO_LEADER, ..self }
    }
}
