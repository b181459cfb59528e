//! What is known of a query at compile time.

use crate::kernel::table::{Access, ComponentInfo, Presence, Shape, Table, Term};

/// How a query finds its objects.
#[derive(Clone, Copy)]
pub(super) enum Walk {
    /// Nothing is required, so every slot is tried.
    Slots,
    /// One type or one group and nothing else: the same range of each pool.
    Dense,
    /// The shortest required pool or group leads. The other terms follow it as far as they are
    /// known to be in its order, and are looked up from there on.
    Join,
}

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

/// What is known of a whole query.
pub struct Strategy {
    pub(super) walk: Walk,
    /// The [`unit`] that leads, if there is no choice.
    leader: Option<usize>,
    /// Whether every term is required, so that neighbours in all the pools can go as slices.
    pub(super) all_required: bool,
    pub(super) skips_stopped: bool,
    /// Whether it writes a watched type.
    pub(super) marks: bool,
}

impl Strategy {
    pub(super) const fn new(table: &Table, shape: &Shape, settings: Settings) -> Self {
        let (mut first, mut one_unit, mut all_required) = (None, true, true);
        let (mut at, mut marks) = (0, false);
        while at < shape.len() {
            let term = shape.get(at);
            all_required &= term.is_required();
            marks |= writes_watched(table, term);
            if term.is_required() {
                let unit = unit(table, shape, term.id);
                match first {
                    None => first = Some(unit),
                    Some(first) => one_unit &= first == unit,
                }
            }
            at += 1;
        }
        let walk = match first {
            None => Walk::Slots,
            Some(_) if one_unit && all_required => Walk::Dense,
            Some(_) => Walk::Join,
        };
        let leader = match settings.order {
            Some(id) if shape.requires(id) => Some(unit(table, shape, id)),
            _ if one_unit => first,
            _ => None,
        };
        Self { walk, leader, all_required, skips_stopped: !settings.includes_stopped, marks }
    }
}

const fn writes_watched(table: &Table, term: Term) -> bool {
    matches!(term.access, Access::Write) && table.components[term.id].is_watched
}

/// The level of the largest group that has this type, of those that the query requires whole.
const fn group(table: &Table, shape: &Shape, id: usize) -> Option<usize> {
    let info = &table.components[id];
    let depth = shape.depth(table, info);
    if info.format.level < depth { Some(depth - 1) } else { None }
}

/// Names the pools in which each object that matches has the same position as in this one.
const fn unit(table: &Table, shape: &Shape, id: usize) -> usize {
    match (&table.components[id].format.chain, group(table, shape, id)) {
        (Some(chain), Some(_)) => chain.first,
        _ => id,
    }
}

/// What is known of one term.
pub struct Role {
    pub(super) info: ComponentInfo,
    pub(super) unit: usize,
    pub(super) group: Option<usize>,
    pub(super) required: bool,
    pub(super) may_lead: bool,
    pub(super) always_leads: bool,
    pub(super) borrows: bool,
    pub(super) skips_stopped: bool,
    /// Whether the walk marks the values that it hands out.
    pub(super) marks: bool,
}

impl Role {
    pub(super) const fn new(
        table: &Table,
        (term, marks_itself): (Term, bool),
        shape: &Shape,
        whole: &Strategy,
    ) -> Self {
        let (unit, required) = (unit(table, shape, term.id), term.is_required());
        let always_leads = required && matches!(whole.leader, Some(leader) if leader == unit);
        Self {
            info: table.components[term.id],
            unit,
            group: group(table, shape, term.id),
            required,
            may_lead: always_leads || (required && whole.leader.is_none()),
            always_leads,
            borrows: !matches!(term.access, Access::None),
            skips_stopped: whole.skips_stopped && !matches!(term.presence, Presence::Excluded),
            marks: writes_watched(table, term) && !marks_itself,
        }
    }
}
