//! The rows of the shared scene in which a library that has groups declares another than the usual
//! position and velocity.

use crate::scripts::{Toggle, churning, creating, looking_up, spinning, toggling_at_random};
use crate::{Changing, Entry, Inside, Work, World};

/// `W`'s entry in a row whose group is all four components of an object.
pub fn bundle_entry<W: World>(work: Work, size: usize) -> Option<Entry> {
    let entry = match work {
        Work::CreateGrouped => creating::<W>(size),
        Work::ChurnGrouped => churning::<W>(size),
        _ => return None,
    };
    Some(entry.variant(W::VARIANT))
}

/// `W`'s entry in a row whose group is position, velocity and spin. An object's spin then decides
/// whether its position is inside the group.
pub fn member_entry<W: Changing>(work: Work, size: usize) -> Option<Entry> {
    let world = |inside| {
        let spins = match inside {
            Inside::All => size,
            Inside::Half => size / 2,
            Inside::None => 0,
        };
        move || spinning::<W>(size, spins)
    };
    let entry = match work {
        Work::AddRemoveGrouped => toggling_at_random(size, Toggle::<W>::AT_ONCE),
        Work::GetMember(inside) => looking_up(world(inside), W::get).forms(W::LOOK_UP),
        Work::HasMember(inside) => looking_up(world(inside), W::has_position).forms(W::LOOK_UP),
        _ => return None,
    };
    Some(entry.variant(W::VARIANT))
}
