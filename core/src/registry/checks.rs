//! The checks on a registry's numbers, names and groups.
//!
//! The macro calls each from a const of its own, placed on the user's entry. So `cargo check`
//! evaluates them all, and a panic here is an error there.

use core::ops::Range;

use super::list::UNLISTED;
use super::names::{Clash, check_names};
use super::{Entry, List};
use crate::kernel::Handle;
use crate::kernel::table::{KeyRole, Keys, Options, contains};
use crate::message::Message;

/// Fails the const that is being evaluated.
#[track_caller]
pub(super) const fn fail(message: Message) -> ! {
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

/// Checks the type and the names of one entry of `components`. `ids` is empty for a repeat.
#[track_caller]
pub const fn check_component<R>(list: List<R>, clashes: &[Clash], ids: Range<usize>) {
    if ids.start < ids.end {
        check_type(list.entries[ids.start].spelling, list.entries[ids.start].own);
    }
    check_entries(list, clashes, ids);
}

/// Checks what only a whole registry shows of the components with these ids.
#[track_caller]
pub const fn check_entries<R>(list: List<R>, clashes: &[Clash], ids: Range<usize>) {
    let mut id = ids.start;
    while id < ids.end {
        let entry = &list.entries[id];
        if entry.hooks.is_some() {
            check_unkeyed(entry, "have a `Behaviour`");
        }
        if let (Some(_), Some(keys)) = (entry.listed.keys, entry.keys())
            && keys.is_link()
        {
            let advice = "` is a link, so it can't be indexed too; `linked_to` finds its objects";
            fail(Message::of(&["`", entry.spelling, advice]));
        }
        if let [_, ..] = entry.related {
            check_rules(&list, id);
        }
        id += 1;
    }
    check_names(clashes, ids);
}

/// Checks that what a component requires and excludes can be kept.
#[track_caller]
const fn check_rules<R>(list: &List<R>, id: usize) {
    let entry = &list.entries[id];
    let ((mut required, excluded), name) = (entry.rules(), entry.spelling);
    if contains(excluded, id) {
        fail(Message::of(&["`", name, "` excludes itself, so no object could have one"]));
    }
    while let [other_id, rest @ ..] = required {
        let (other, is_default) =
            (&list.entries[*other_id], contains(entry.requirements().1, *other_id));
        let problem = match other.keys() {
            _ if contains(excluded, *other_id) || contains(other.rules().1, id) => {
                "`, but the two exclude each other, so no object could have one"
            }
            Some(Keys { role: KeyRole::Link, .. }) => {
                "`, a link that is removed when its target dies; make that `link(cascade)`, or \
                 don't require it"
            }
            Some(Keys { role: KeyRole::Cascade, .. }) if is_default => {
                "` by default, but a link has no default target; take `= default` away"
            }
            _ if is_default && !entry.is_transient() && needs_transient(list, other) => {
                "` by default, which requires a transient type that a load would lack; require \
                 that one by default too"
            }
            _ => "",
        };
        if !problem.is_empty() {
            fail(Message::of(&["`", name, "` requires `", other.spelling, problem]));
        }
        required = rest;
    }
}

/// Whether a transient type requires another that it doesn't bring.
const fn needs_transient<R>(list: &List<R>, entry: &Entry<R>) -> bool {
    let mut required = entry.requirements().0;
    while let [id, rest @ ..] = required
        && !list.entries[*id].is_transient()
    {
        required = rest;
    }
    entry.is_transient() && !required.is_empty()
}

/// Checks one listener in a route, given its id if it is a component.
#[track_caller]
pub const fn check_listener<R>(list: List<R>, id: usize) {
    if id != UNLISTED {
        check_unkeyed(&list.entries[id], "hear cues");
    }
}

#[track_caller]
const fn check_unkeyed<R>(entry: &Entry<R>, what: &str) {
    if let Some(keys) = entry.keys() {
        let is = if keys.is_link() { "` is a link" } else { "` is indexed" };
        fail(Message::of(&["`", entry.spelling, is, ", so it can't ", what]).text(
            ", as hooks borrow it mutably; put the hooks on another component, and `modify` it from there",
        ));
    }
}

/// Checks one type in a watcher's list.
#[track_caller]
pub const fn check_watched(watched: &str, subject: usize) {
    if subject == UNLISTED {
        let advice = "` is watched, but is not a registered component; add it to `components`";
        fail(Message::of(&["`", watched, advice]));
    }
}

/// Checks one entry of a module's `components`, given its own options and the list's.
#[track_caller]
pub const fn check_in_module(component: &str, own: Option<Options>, listed: Options) {
    check_type(component, own);
    listed.check(component);
}

#[track_caller]
const fn check_type(component: &str, own: Option<Options>) {
    match own {
        None => fail(
            Message::of(&["`", component, "` is not a component; put `#[component]` on "])
                .text("its definition, or list a struct of your own that wraps it; ")
                .text("with two versions of partwise, add `crate = ..` to say which"),
        ),
        Some(Options { capacity: Some(0), generic: true, .. }) => fail(zero_capacity(component)),
        Some(_) => {}
    }
}

/// Checks one member of one group, both given by their positions.
#[track_caller]
pub const fn check_member<R>(list: List<R>, (group, position): (usize, usize), member: &str) {
    let (id, mut earlier) = (list.groups[group][position], list.groups[group].split_at(position).0);
    if id == UNLISTED {
        let advice = "` is in a group, but is not a registered component; add it to `components`";
        fail(Message::of(&["`", member, advice]));
    }
    while let [other, rest @ ..] = earlier {
        if *other == id {
            fail(Message::of(&["`", member, "` is in this group twice; remove one"]));
        }
        earlier = rest;
    }
}

/// Checks that a resource, if it is an `Inbox`, is in the route of its cue.
#[track_caller]
pub const fn check_inbox(resource: &str, is_inbox: bool, is_routed: bool) {
    if is_inbox && !is_routed {
        let advice = "` would never get a cue; add it to its cue's route under `cues`";
        fail(Message::of(&["`", resource, advice]));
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
