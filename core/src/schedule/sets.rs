//! Sets of systems, and the constraints between them.

use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt::{self, Debug, Write};
use core::hash::{Hash, Hasher};

use super::SystemId;

/// A value that names a set of systems: one of any type that is `Debug`, `Eq` and `Hash`. Equal values
/// of one type name the same set, and a set may have members in several phases.
///
/// A [`SystemId`] stands for its one system. A tuple or an array would name a single new set, so
/// [`check`](super::Schedule::check) refuses one whose elements are sets or ids.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a set nor a `SystemId`",
    label = "names no systems",
    note = "a set is a value of a type with `#[derive(Debug, PartialEq, Eq, Hash)]`",
    note = "to name one system, keep the id that `add` or `system(..).id()` returns"
)]
pub trait SystemSet: Debug + Eq + Hash + 'static {}

#[diagnostic::do_not_recommend]
impl<T: Debug + Eq + Hash + 'static> SystemSet for T {}

/// A built-in set that stands for the calls to every behaviour's `fixed_update`, `update` and
/// `late_update`.
///
/// Those come last in their phase, except for systems that are ordered after this set. A condition
/// on the set pauses the behaviours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Behaviours;

/// One side of a constraint.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Node {
    System(SystemId),
    /// A set, by its number.
    Set(usize),
}

trait Name: Any + Debug {}

impl<T: Any + Debug> Name for T {}

struct Set {
    name: Box<dyn Name>,
    has_had_member: bool,
}

/// Keeps the first character that is written, and stops the writing there.
struct FirstChar(Option<char>);

impl Write for FirstChar {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = self.0.or(text.chars().next());
        self.0.map_or(Ok(()), |_| Err(fmt::Error))
    }
}

/// Numbers a schedule's sets in the order met, and keeps its constraints.
pub(super) struct Sets {
    all: Vec<Set>,
    /// The hash and the number of each set.
    index: BTreeSet<(u64, usize)>,
    /// The first of each pair runs before the second.
    pub(super) constraints: Vec<[Node; 2]>,
    /// Whether a system was removed since the unused sets were last dropped.
    pub(super) may_have_unused: bool,
}

impl Sets {
    pub(super) const fn new() -> Self {
        Self {
            all: Vec::new(),
            index: BTreeSet::new(),
            constraints: Vec::new(),
            may_have_unused: false,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn name(&self, set: usize) -> &dyn Debug {
        &*self.all[set].name
    }

    /// Whether its name prints as a tuple or a list.
    pub(super) fn is_list(&self, set: usize) -> bool {
        let mut first = FirstChar(None);
        let _stopped = write!(first, "{:?}", self.name(set));
        matches!(first.0, Some('(' | '['))
    }

    pub(super) fn has_had_member(&self, set: usize) -> bool {
        self.all[set].has_had_member
    }

    pub(super) fn note_member(&mut self, set: usize) {
        self.all[set].has_had_member = true;
    }

    pub(super) fn node<S: SystemSet>(&mut self, name: S) -> Node {
        if let Some(&id) = (&name as &dyn Any).downcast_ref() {
            return Node::System(id);
        }
        let mut hasher = Fnv::default();
        (name.type_id(), &name).hash(&mut hasher);
        let hash = hasher.finish();
        let mut alike = self.index.range((hash, 0)..=(hash, usize::MAX)).map(|&(_, set)| set);
        let known =
            alike.find(|&set| (&*self.all[set].name as &dyn Any).downcast_ref() == Some(&name));
        Node::Set(known.unwrap_or_else(|| {
            self.index.insert((hash, self.all.len()));
            self.all.push(Set { name: Box::new(name), has_had_member: false });
            self.all.len() - 1
        }))
    }

    /// Drops the constraints that name a system.
    pub(super) fn forget(&mut self, id: SystemId) {
        self.constraints.retain(|sides| !sides.contains(&Node::System(id)));
        self.may_have_unused = true;
    }

    /// Gives each set its new number, or with `None` takes it out. Those are in no constraint, and are
    /// returned, as dropping their names runs the user's code.
    pub(super) fn renumber(&mut self, numbers: &[Option<usize>]) -> impl Sized + use<> {
        for side in self.constraints.as_flattened_mut() {
            if let Node::Set(set) = side {
                *set = numbers[*set].expect("a set in a constraint is kept");
            }
        }
        self.index =
            self.index.iter().filter_map(|&(hash, set)| Some((hash, numbers[set]?))).collect();
        self.may_have_unused = false;
        let mut numbers = numbers.iter();
        Vec::from_iter(self.all.extract_if(.., |_| numbers.next() == Some(&None)))
    }
}

/// The FNV-1a hash, as `core` offers no hasher.
struct Fnv(u64);

impl Default for Fnv {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
