//! The check that each name means one component, one resource and one watcher.

use core::ops::Range;

use super::List;
use super::checks::fail;
use crate::kernel::table::{Names, Options, Watcher};
use crate::message::Message;

/// The names of one entry.
#[derive(Clone, Copy)]
pub struct Named {
    /// The type as it was written.
    spelling: &'static str,
    names: Names,
}

impl<R> List<R> {
    /// The names of the `N` components.
    pub const fn named<const N: usize>(self) -> [Named; N] {
        let mut named = [Named { spelling: "", names: Options::NONE.names("") }; N];
        let mut id = 0;
        while id < N {
            let entry = &self.entries[id];
            named[id] = Named { spelling: entry.spelling, names: entry.names };
            id += 1;
        }
        named
    }
}

/// One entry of `resources` or `watchers`.
pub struct ResourceEntry {
    /// Its name.
    pub name: &'static str,
    /// Its earlier names.
    pub aliases: &'static [&'static str],
    /// Whether saves leave it out.
    pub transient: bool,
    /// Whether it is provided, instead of being made and cloned.
    pub external: bool,
    /// Its names again, for `clashes`.
    pub named: Named,
}

impl ResourceEntry {
    /// The entry of a type that is called `short` unless an option says otherwise.
    pub const fn new(short: &'static str, spelling: &'static str, options: Options) -> Self {
        let names = options.names(short);
        let Names { name, aliases, .. } = names;
        let Options { transient, external, .. } = options;
        Self { name, aliases, transient, external, named: Named { spelling, names } }
    }

    /// The same entry, of `watchers`.
    pub const fn watcher(&self) -> Watcher {
        Watcher { names: self.named.names, is_external: self.external }
    }
}

/// A name and the id of the first entry to use it, or `None` if it is retired.
#[derive(Clone, Copy)]
struct NameUse {
    name: &'static str,
    owner: Option<usize>,
}

/// What is wrong with the names of one entry.
#[derive(Clone, Copy)]
pub struct Clash {
    entry: &'static str,
    name: &'static str,
    problem: Problem,
}

#[derive(Clone, Copy)]
enum Problem {
    None,
    Empty,
    Retired,
    TakenBy(&'static str),
}

/// Checks the names of the entries with these ids.
#[track_caller]
pub const fn check_names(clashes: &[Clash], mut ids: Range<usize>) {
    while ids.start < ids.end {
        check_clash(clashes[ids.start]);
        ids.start += 1;
    }
}

#[track_caller]
const fn check_clash(Clash { entry, name, problem }: Clash) {
    match problem {
        Problem::None => {}
        Problem::Empty => fail(Message::of(&["a name of `", entry, "` is empty"])),
        Problem::Retired => fail(
            Message::of(&["`", entry, "` uses the retired name \"", name])
                .text("\"; rename it with `#[name = \"..\"]`, or take the name out of `retired`"),
        ),
        Problem::TakenBy(other) => fail(
            Message::of(&["`", other, "` and `", entry, "` are both called \"", name])
                .text("\"; list the newer in this registry with another `#[name = \"..\"]` or ")
                .text("alias. `Module::Type` names a module's type, even a private one"),
        ),
    }
}

/// The size of a hash table that is half full with every name, alias and retired name.
pub const fn name_slots(mut entries: &[Named], retired: &[&str]) -> usize {
    let mut names = retired.len();
    while let [entry, rest @ ..] = entries {
        names += entry.names.len();
        entries = rest;
    }
    2 * names
}

/// The clash of each of the `N` entries. Comparing every pair of names would take minutes.
///
/// `_any_id` comes from the impl that lists one of them. So if two such impls conflict, the compiler
/// doesn't evaluate this, and a type listed twice isn't also said to clash with itself.
pub const fn clashes<const N: usize, const SLOTS: usize>(
    entries: &[Named],
    mut retired: &[&'static str],
    _any_id: usize,
) -> [Clash; N] {
    let mut uses = [None; SLOTS];
    while let [name, rest @ ..] = retired {
        enter(&mut uses, NameUse { name, owner: None });
        retired = rest;
    }
    let mut clashes = [Clash { entry: "", name: "", problem: Problem::None }; N];
    let mut id = 0;
    while id < N {
        let Named { spelling, names } = &entries[id];
        let mut position = names.len();
        while position > 0 {
            position -= 1;
            let name = names.get(position);
            let problem = match enter(&mut uses, NameUse { name, owner: Some(id) }).owner {
                _ if name.is_empty() => Problem::Empty,
                Some(owner) if owner == id => continue,
                Some(owner) => Problem::TakenBy(entries[owner].spelling),
                None => Problem::Retired,
            };
            clashes[id] = Clash { entry: spelling, name, problem };
        }
        id += 1;
    }
    clashes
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
