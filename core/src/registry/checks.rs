//! The checks on a registry's numbers, names and groups.
//!
//! The macro calls each from a const of its own, placed on the user's entry. So `cargo check`
//! evaluates them all, and a panic here is an error there.

use super::list::UNLISTED;
use super::{Entry, List};
use crate::component::Options;
use crate::kernel::Handle;
use crate::kernel::table::{are_nested, overlap};
use crate::message::Message;

/// Fails the const that is being evaluated.
#[track_caller]
const fn fail(message: Message) -> ! {
    panic!("{}", message.as_str())
}

const fn zero_capacity(component: &str) -> Message {
    Message::of(&[
        "`",
        component,
        "` has a capacity of 0, so no object could have one; give it 1 or more",
    ])
}

impl Options {
    /// Checks a component's own options.
    #[track_caller]
    pub const fn check(self, component: &str) {
        if let Some(0) = self.capacity {
            fail(zero_capacity(component));
        }
    }
}

/// Checks `objects`.
#[track_caller]
pub const fn check_objects<R>(list: List<R>) {
    if !list.has_valid_objects() {
        let message = Message::of(&["`objects` is "]).number(list.objects);
        fail(message.text("; give a number from 1 to ").number(Handle::MAX_OBJECTS));
    }
}

/// Checks `default_capacity`.
#[track_caller]
pub const fn check_default_capacity<R>(list: List<R>) {
    if list.default_capacity == 0 {
        panic!("`default_capacity` is 0; give 1 or more, or leave it out to use `objects`");
    }
    check_fits(&list, list.default_capacity, &["`default_capacity` is "]);
}

#[track_caller]
const fn check_fits<R>(list: &List<R>, capacity: usize, subject: &[&str]) {
    if capacity > list.objects && list.has_valid_objects() {
        let message = Message::of(subject).number(capacity).text(", but `objects` is only ");
        fail(message.number(list.objects).text("; lower the capacity, or raise `objects`"));
    }
}

/// Checks the `= capacity` of one entry of `components`.
#[track_caller]
pub const fn check_capacity<R>(list: List<R>, id: usize) {
    let Entry { spelling, listed, .. } = &list.entries[id];
    match listed.capacity {
        Some(0) => fail(zero_capacity(spelling)),
        Some(capacity) => check_fits(&list, capacity, &["`", spelling, "` has a capacity of "]),
        None => {}
    }
}

/// Checks the type and the names of one entry of `components`.
#[track_caller]
pub const fn check_component<R>(list: List<R>, clashes: &[Clash], id: usize) {
    let component = list.entries[id].spelling;
    match list.entries[id].own {
        None => fail(
            Message::of(&["`", component, "` is not a component; put `#[component]` on "])
                .text("its definition, or list a struct of your own that wraps it"),
        ),
        Some(Options { capacity: Some(0), generic: true, .. }) => fail(zero_capacity(component)),
        Some(_) => {}
    }
    match clashes[id] {
        None => {}
        Some(NameUse { name, owner: None }) => fail(
            Message::of(&["`", component, "` uses the retired name \"", name])
                .text("\"; rename it with `#[name = \"..\"]`, or take the name out of `retired`"),
        ),
        Some(NameUse { name, owner: Some(other) }) => fail(
            Message::of(&["`", list.entries[other].spelling, "` and `", component])
                .text("` are both called \"")
                .text(name)
                .text("\"; give one another `#[name = \"..\"]` or alias"),
        ),
    }
}

/// Checks one member of one group, both given by their positions.
#[track_caller]
pub const fn check_member<R>(list: List<R>, (group, position): (usize, usize), member: &str) {
    let (mut earlier_groups, members) = (list.groups.split_at(group).0, list.groups[group]);
    let (id, earlier) = (&[members[position]], members.split_at(position).0);
    if id[0] == UNLISTED {
        let advice = "` is in a group, but is not a registered component; add it to `components`";
        fail(Message::of(&["`", member, advice]));
    } else if overlap(earlier, id) != 0 {
        fail(Message::of(&["`", member, "` is in this group twice; remove one"]));
    }
    // The first member that the group shares with one that it doesn't nest with speaks for it.
    let mut is_at_fault = false;
    while let [other, rest @ ..] = earlier_groups {
        if !are_nested(members, other) && overlap(other, &[UNLISTED]) == 0 {
            if overlap(other, earlier) != 0 {
                return;
            }
            is_at_fault |= overlap(other, id) != 0;
        }
        earlier_groups = rest;
    }
    if is_at_fault {
        fail(Message::of(&[
            "`",
            member,
            "` is in two groups, and neither contains the other; nest them, as in \
             `[(A, B), (A, B, C)]`, or take it out of one and speed that query up with `align`",
        ]));
    }
}

/// Checks `memory`.
#[track_caller]
pub const fn check_memory<R>(list: List<R>, registry: &str, needed: usize, allowed: usize) {
    if needed > allowed && list.has_valid_objects() {
        let message = Message::of(&["`", registry, "` needs "]).number(needed);
        let message = message.text(" bytes, but `memory` allows ").number(allowed);
        fail(message.text("; lower `objects` or some capacities, or raise `memory`"));
    }
}

/// A name and the id of the first component to use it, or `None` if it is retired.
#[derive(Clone, Copy)]
pub struct NameUse {
    name: &'static str,
    owner: Option<usize>,
}

/// The earlier use of one of a component's names.
pub type Clash = Option<NameUse>;

impl<R> List<R> {
    /// The size of a hash table that is half full with every name, alias and retired name.
    pub const fn name_slots(self) -> usize {
        let (mut names, mut entries) = (self.retired.len(), self.entries);
        while let [entry, rest @ ..] = entries {
            names += entry.names.len();
            entries = rest;
        }
        2 * names
    }

    /// The clash of each of the `N` components. Comparing every pair of names would take minutes.
    ///
    /// `_any_id` comes from an impl of `ListedOnce`. So if two of those conflict, the compiler
    /// doesn't evaluate this, and a type listed twice isn't also said to clash with itself.
    pub const fn clashes<const N: usize, const SLOTS: usize>(self, _any_id: usize) -> [Clash; N] {
        let mut uses = [None; SLOTS];
        let mut retired = self.retired;
        while let [name, rest @ ..] = retired {
            enter(&mut uses, NameUse { name, owner: None });
            retired = rest;
        }
        let mut clashes = [None; N];
        let mut id = 0;
        while id < N {
            let names = &self.entries[id].names;
            let mut position = names.len();
            while position > 0 {
                position -= 1;
                match enter(&mut uses, NameUse { name: names.get(position), owner: Some(id) }) {
                    NameUse { owner: Some(owner), .. } if owner == id => {}
                    earlier => clashes[id] = Some(earlier),
                }
            }
            id += 1;
        }
        clashes
    }
}

/// Enters `new` unless its name is taken, and gives the use that stands.
const fn enter<const SLOTS: usize>(uses: &mut [Option<NameUse>; SLOTS], new: NameUse) -> NameUse {
    let (mut hash, mut bytes) = (0_u64, new.name.as_bytes());
    while let [byte, rest @ ..] = bytes {
        // Operators only: the interpreter takes far longer over a call.
        hash = (hash + *byte as u64) * 48_271 % 0x7fff_ffff;
        bytes = rest;
    }
    let mut slot = hash as usize % SLOTS;
    while let Some(earlier) = uses[slot] {
        if same(earlier.name.as_bytes(), new.name.as_bytes()) {
            return earlier;
        }
        slot = (slot + 1) % SLOTS;
    }
    uses[slot] = Some(new);
    new
}

/// Compares from the end, where similar names differ.
const fn same(left: &[u8], right: &[u8]) -> bool {
    let (mut left, mut right) = (left, right);
    while let ([left_rest @ .., left_last], [right_rest @ .., right_last]) = (left, right) {
        if *left_last != *right_last {
            return false;
        }
        (left, right) = (left_rest, right_rest);
    }
    left.is_empty() && right.is_empty()
}
