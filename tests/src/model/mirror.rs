//! What each change means, on plain maps.

use std::collections::{BTreeMap, BTreeSet};

use partwise::{Handle, ObjectManager};

use super::parts::{KIND_COUNT, KINDS, Roster};
use super::queue::Promises;
use super::{Answer, Change, Refusal};

/// One component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stored {
    /// Its number.
    pub value: u16,
    /// Its own switch.
    pub allowed: bool,
}

/// One object.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object {
    /// By kind.
    pub parts: [Option<Stored>; KIND_COUNT],
    /// Its own switch.
    pub allowed: bool,
    /// Its parent.
    pub parent: Option<Handle>,
    /// In the order added.
    pub children: Vec<Handle>,
}

/// What a manager should hold.
#[derive(Clone, Debug)]
pub struct Mirror {
    /// The living objects.
    pub objects: BTreeMap<Handle, Object>,
    /// Every handle that the manager has given out.
    pub issued: BTreeSet<Handle>,
    /// Another manager's first handle.
    pub foreign: Handle,
    pub(super) promises: Promises,
    most_objects: usize,
    capacities: Vec<usize>,
}

impl Mirror {
    /// The mirror of an empty manager.
    pub fn new<R: Roster>() -> Self {
        Self {
            objects: BTreeMap::new(),
            issued: BTreeSet::new(),
            foreign: ObjectManager::<R>::with_id(u8::MAX).create(()).expect("it is empty"),
            promises: Promises::default(),
            most_objects: R::OBJECTS,
            capacities: R::FACTORIES.iter().map(|factory| factory.capacity()).collect(),
        }
    }

    /// The object's component of this kind.
    pub fn part(&self, handle: Handle, kind: usize) -> Option<Stored> {
        self.objects.get(&handle)?.parts[kind]
    }

    /// Whether the object has every one of these kinds.
    pub fn has_all(&self, handle: Handle, kinds: &[usize]) -> bool {
        kinds.iter().all(|&kind| self.part(handle, kind).is_some())
    }

    /// The objects that have this kind.
    pub fn owners(&self, kind: usize) -> impl Iterator<Item = Handle> {
        self.objects.iter().filter(move |(_, it)| it.parts[kind].is_some()).map(|(&owner, _)| owner)
    }

    /// The object and then its ancestors.
    pub fn lineage(&self, handle: Handle) -> impl Iterator<Item = Handle> {
        std::iter::successors(Some(handle), |up| self.objects.get(up)?.parent)
    }

    /// The object and then its descendants, parents first.
    pub fn subtree(&self, root: Handle) -> Vec<Handle> {
        let (mut found, mut stack) = (Vec::new(), vec![root]);
        while let Some(handle) = stack.pop() {
            found.push(handle);
            stack.extend(self.objects[&handle].children.iter().rev());
        }
        found
    }

    /// The objects that have no parent, in slot order.
    pub fn roots(&self) -> Vec<Handle> {
        let roots = self.objects.iter().filter(|(_, object)| object.parent.is_none());
        let mut roots: Vec<_> = roots.map(|(&handle, _)| handle).collect();
        roots.sort_by_key(|handle| handle.index());
        roots
    }

    /// Whether the object and all its ancestors are allowed.
    pub fn runs(&self, handle: Handle) -> bool {
        self.lineage(handle).all(|up| self.objects.get(&up).is_some_and(|object| object.allowed))
    }

    /// Whether the component is allowed and its object runs.
    pub fn part_runs(&self, handle: Handle, kind: usize) -> bool {
        self.part(handle, kind).is_some_and(|part| part.allowed) && self.runs(handle)
    }

    /// The changes that turn on every switch that is off.
    pub fn allowing_everything(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        for (&handle, object) in &self.objects {
            changes
                .extend((!object.allowed).then_some(Change::SetAllowed { handle, allowed: true }));
            let off =
                (0..KIND_COUNT).filter(|&kind| object.parts[kind].is_some_and(|it| !it.allowed));
            changes.extend(off.map(|kind| Change::SetComponentAllowed {
                handle,
                kind,
                allowed: true,
            }));
        }
        changes
    }

    /// How many of the values the ledger counts.
    pub fn counted(&self) -> usize {
        let counted = (0..KIND_COUNT).filter(|&kind| KINDS[kind].is_counted);
        counted.map(|kind| self.owners(kind).count()).sum()
    }

    pub(super) fn room_for_objects(&self) -> usize {
        self.most_objects - self.objects.len() - self.promises.objects()
    }

    pub(super) fn room_for(&self, kind: usize) -> usize {
        let taken = self.owners(kind).count() + self.promises.places(kind);
        self.capacities[kind].saturating_sub(taken)
    }

    /// Why this many more objects, and one more value of each kind given, don't fit.
    pub(super) fn shortages(&self, objects: usize, kinds: &[usize]) -> Vec<Refusal> {
        let wanted = |kind| kinds.iter().filter(|&&other| other == kind).count();
        let full = (0..KIND_COUNT).filter(|&it| wanted(it) > 0 && wanted(it) > self.room_for(it));
        let full = full.map(|kind| Refusal::PoolFull(KINDS[kind].name, self.capacities[kind]));
        let crowded = objects > self.room_for_objects();
        full.chain(crowded.then_some(Refusal::ObjectsFull(self.most_objects))).collect()
    }

    fn absence(&self, handle: Handle) -> Vec<Refusal> {
        match handle {
            _ if self.objects.contains_key(&handle) => vec![],
            _ if handle == self.foreign => vec![Refusal::Foreign(handle)],
            _ if self.issued.contains(&handle) => vec![Refusal::Dead(handle)],
            _made_up => vec![Refusal::Dead(handle), Refusal::Foreign(handle)],
        }
    }

    fn dependents(&self, handle: Handle, kind: usize) -> impl Iterator<Item = Refusal> {
        let present = (0..KIND_COUNT).filter(move |&other| self.part(handle, other).is_some());
        let dependents = present.filter(move |&other| KINDS[other].requires.contains(&kind));
        dependents.map(move |other| Refusal::RequiredBy(KINDS[kind].name, KINDS[other].name))
    }

    /// Every reason to refuse the change. A manager may give any one of them.
    pub fn refusals(&self, change: &Change) -> Vec<Refusal> {
        let absent: Vec<_> = change.handles().flat_map(|handle| self.absence(handle)).collect();
        if !absent.is_empty() {
            return absent;
        }
        let (mut kinds, _) = change.load();
        match *change {
            Change::Create { .. } => self.shortages(1, &kinds),
            Change::Add { handle, .. }
            | Change::AddAll { handle, .. }
            | Change::AddDefault { handle, .. } => {
                let lacks = |kind| self.part(handle, kind).is_none();
                let mut refusals = Vec::new();
                for kind in kinds.iter().map(|&kind| &KINDS[kind]) {
                    let unmet =
                        kind.requires.iter().filter(|it| lacks(**it) && !kinds.contains(it));
                    refusals.extend(unmet.map(|&it| Refusal::Requires(kind.name, KINDS[it].name)));
                }
                kinds.retain(|&kind| lacks(kind));
                [refusals, self.shortages(0, &kinds)].concat()
            }
            Change::Remove { handle, kind }
            | Change::RemoveByName { handle, kind }
            | Change::SetComponentAllowed { handle, kind, .. }
                if self.part(handle, kind).is_none() =>
            {
                vec![Refusal::Missing(handle, KINDS[kind].name)]
            }
            Change::Remove { handle, kind } | Change::RemoveByName { handle, kind } => {
                self.dependents(handle, kind).collect()
            }
            Change::RemoveAll { kind } => {
                self.owners(kind).flat_map(|owner| self.dependents(owner, kind)).collect()
            }
            Change::SetParent { handle, parent: Some(parent) }
                if self.lineage(parent).any(|up| up == handle) =>
            {
                vec![Refusal::Cycle(handle, parent)]
            }
            Change::Duplicate { handle } => {
                let subtree = self.subtree(handle);
                for &member in &subtree {
                    kinds.extend((0..KIND_COUNT).filter(|&it| self.part(member, it).is_some()));
                }
                self.shortages(subtree.len(), &kinds)
            }
            _ => Vec::new(),
        }
    }

    /// Checks a manager's answer to a change that is yet to be applied here, and says whether it
    /// should be.
    #[track_caller]
    pub fn judge(&self, change: &Change, answer: &Answer) -> bool {
        let refusals = self.refusals(change);
        let value = |handle, kind| self.part(handle, kind).map(|part| part.value);
        let is_right = match (*change, answer) {
            (_, Answer::Refused(refusal)) => refusals.contains(refusal),
            (Change::Destroy { .. }, &Answer::Whether(was)) => was == refusals.is_empty(),
            (Change::SetParent { handle, .. }, &Answer::Whether(was)) => {
                was == self.lineage(handle).nth(1).is_some()
            }
            (Change::DetachChildren { .. }, _) => true,
            _ if !refusals.is_empty() => false,
            (Change::Add { handle, kind, .. } | Change::Remove { handle, kind }, _) => {
                *answer == Answer::Value(value(handle, kind))
            }
            (Change::RemoveAll { kind }, _) => *answer == Answer::Count(self.owners(kind).count()),
            _ => true,
        };
        assert!(is_right, "{change:?} gave {answer:?}; the reasons to refuse are {refusals:?}");
        refusals.is_empty()
    }

    /// Makes a change that has no refusals. `born` is the handle of the object that it makes.
    pub fn apply(&mut self, change: &Change, born: &[Handle]) {
        match *change {
            Change::Create { parent, .. } => {
                self.insert(born[0], Object { allowed: true, ..Object::default() }, parent);
            }
            Change::Remove { handle, kind } | Change::RemoveByName { handle, kind } => {
                self.object(handle).parts[kind] = None;
            }
            Change::Destroy { handle } => {
                self.reparent(handle, None);
                for member in self.subtree(handle) {
                    self.objects.remove(&member);
                }
            }
            Change::SetParent { handle, parent } => self.reparent(handle, parent),
            Change::SetAllowed { handle, allowed } => self.object(handle).allowed = allowed,
            Change::SetComponentAllowed { handle, kind, allowed } => {
                self.object(handle).parts[kind].as_mut().expect("it is there").allowed = allowed;
            }
            Change::Duplicate { handle } => {
                let originals = self.subtree(handle);
                assert_eq!(originals.len(), born.len());
                let copies: BTreeMap<_, _> = originals.iter().zip(born).collect();
                for original in &originals {
                    let Object { parts, allowed, parent, .. } = self.objects[original];
                    let parent = parent.map(|up| copies.get(&up).map_or(up, |&&copy| copy));
                    let object = Object { parts, allowed, ..Object::default() };
                    self.insert(*copies[original], object, parent);
                }
            }
            Change::DetachChildren { handle } => {
                for child in self.objects[&handle].children.clone() {
                    self.reparent(child, None);
                }
            }
            Change::RemoveAll { kind } => {
                self.objects.values_mut().for_each(|object| object.parts[kind] = None);
            }
            Change::Clear => self.objects.clear(),
            Change::Add { .. } | Change::AddAll { .. } | Change::AddDefault { .. } => {}
        }
        let (kinds, value) = change.load();
        for kind in kinds {
            let part = &mut self.object(change.target().unwrap_or_else(|| born[0])).parts[kind];
            let allowed = part.is_none_or(|old| old.allowed);
            *part = Some(Stored { value: KINDS[kind].stored(value), allowed });
        }
    }

    /// A living object.
    pub fn object(&mut self, handle: Handle) -> &mut Object {
        self.objects.get_mut(&handle).expect("the object is alive")
    }

    fn insert(&mut self, handle: Handle, object: Object, parent: Option<Handle>) {
        assert!(self.issued.insert(handle), "{handle:?} was issued before");
        self.objects.insert(handle, object);
        self.reparent(handle, parent);
    }

    fn reparent(&mut self, child: Handle, parent: Option<Handle>) {
        if let Some(former) = std::mem::replace(&mut self.object(child).parent, parent) {
            self.object(former).children.retain(|&other| other != child);
        }
        if let Some(parent) = parent {
            self.object(parent).children.push(child);
        }
    }

    /// Takes the manager's word for its objects, after a panic that left them open.
    pub fn adopt<R: Roster>(&mut self, objects: &ObjectManager<R>) {
        self.objects = super::observe(objects);
        self.issued.extend(self.objects.keys());
        self.promises = Promises::default();
    }
}
