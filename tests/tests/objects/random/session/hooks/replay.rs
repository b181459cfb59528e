//! The order rules, written the plain recursive way: which hooks a call should have run.

use std::collections::{BTreeSet, VecDeque};

use partwise::Handle;
use partwise_tests::model::{Answer, Change, Mirror, Refusal};

use super::script::{BEHAVIOURS, Hook, Item, Place, ROUTE, Record};

/// What the outermost call did by itself.
pub enum Outcome {
    Changed(Change, Answer),
    Queued(Vec<Item>),
    Phase(Hook),
}

pub struct Replay<'a> {
    mirror: &'a mut Mirror,
    assembled: BTreeSet<Place>,
    records: VecDeque<Record>,
    failures: std::vec::IntoIter<Refusal>,
    /// What the current pass has queued.
    queued: Vec<Item>,
    waiting: Vec<(Handle, Item)>,
}

impl<'a> Replay<'a> {
    pub fn check(
        mirror: &'a mut Mirror,
        assembled: BTreeSet<Place>,
        outcome: Outcome,
        records: Vec<Record>,
        failures: Vec<Refusal>,
    ) {
        let (records, failures) = (records.into(), failures.into_iter());
        let (queued, waiting) = Default::default();
        let mut replay = Self { mirror, assembled, records, failures, queued, waiting };
        match outcome {
            Outcome::Changed(change, answer) if replay.mirror.judge(&change, &answer) => {
                replay.change(&change, answer.born());
            }
            Outcome::Changed(..) => {}
            Outcome::Queued(items) => replay.queue(items, true),
            Outcome::Phase(hook) => replay.phase(hook),
        }
        replay.drain();
        assert!(replay.records.is_empty(), "nothing calls for {:?}", replay.records[0]);
        assert!(replay.waiting.is_empty());
        assert_eq!(replay.failures.next(), None);
    }

    fn queue(&mut self, items: Vec<Item>, is_judged: bool) {
        for item in items {
            if let Item::Change(change, answer) = &item {
                if is_judged {
                    self.mirror.judge_queued(change, answer);
                }
                if !self.mirror.promise(change, answer) {
                    continue;
                }
            }
            self.queued.push(item);
        }
    }

    fn drain(&mut self) {
        std::mem::take(&mut self.queued).into_iter().for_each(|item| self.apply(item));
    }

    /// Applies one item, and then all that it causes.
    fn apply(&mut self, item: Item) {
        let needs = match &item {
            Item::Change(change, _) => Vec::from_iter(change.handles()),
            Item::Cue { target, .. } => Vec::from_iter(*target),
        };
        if let Some(unborn) = needs.into_iter().find(|&handle| self.mirror.is_unborn(handle)) {
            return self.waiting.push((unborn, item));
        }
        match item {
            Item::Change(change, answer) => {
                if self.mirror.redeem(&change, answer.born(), &mut self.failures) {
                    self.change(&change, answer.born());
                }
                self.drain();
                let woken = self.waiting.extract_if(.., |it| answer.born().contains(&it.0));
                Vec::from_iter(woken).into_iter().for_each(|(_, item)| self.apply(item));
            }
            Item::Cue { serial, target, sender } => {
                for kind in ROUTE {
                    let mut listeners = self.running(kind);
                    listeners.retain(|&handle| target.is_none_or(|target| target == handle));
                    self.expect_all(Hook::Cue { serial, sender }, kind, listeners);
                }
                self.drain();
            }
        }
    }

    fn running(&self, kind: usize) -> BTreeSet<Handle> {
        self.mirror.owners(kind).filter(|&owner| self.mirror.part_runs(owner, kind)).collect()
    }

    fn phase(&mut self, hook: Hook) {
        for kind in BEHAVIOURS {
            let mut due = self.running(kind);
            while let Some(next) =
                self.records.front().filter(|it| (it.hook, it.kind) == (hook, kind))
            {
                let handle = next.handle;
                assert!(due.remove(&handle) && !self.mirror.is_doomed(handle), "{next:?}");
                self.expect(hook, (handle, kind), true);
            }
            assert!(due.iter().all(|&it| self.mirror.is_doomed(it)), "{hook:?} skipped {due:?}");
            self.drain();
        }
    }

    /// Every behaviour: parents first, siblings in order, and within an object by priority.
    fn places(&self) -> Vec<Place> {
        let objects = self.mirror.roots().into_iter().flat_map(|root| self.mirror.subtree(root));
        let places = objects.flat_map(|handle| BEHAVIOURS.map(|kind| (handle, kind)));
        places.filter(|&(handle, kind)| self.mirror.part(handle, kind).is_some()).collect()
    }

    fn ends(&self, change: &Change, (owner, own): Place) -> bool {
        match *change {
            Change::Clear => true,
            Change::Destroy { handle } => self.mirror.lineage(owner).any(|up| up == handle),
            Change::RemoveAll { kind } => kind == own,
            Change::Remove { handle, kind } | Change::RemoveByName { handle, kind } => {
                (handle, kind) == (owner, own)
            }
            _ => change.target() == Some(owner) && change.load().0.contains(&own),
        }
    }

    /// Makes one change, with its hooks. What they queue is left for the caller.
    fn change(&mut self, change: &Change, born: &[Handle]) {
        if let Change::DetachChildren { handle } = *change {
            for handle in self.mirror.objects[&handle].children.clone() {
                self.change(&Change::SetParent { handle, parent: None }, &[]);
            }
            return;
        }
        let runs = |replay: &Self, (handle, kind): Place| replay.mirror.part_runs(handle, kind);
        let (ending, mut ran): (Vec<_>, Vec<_>) =
            self.places().into_iter().rev().partition(|&place| self.ends(change, place));
        ran.retain(|&place| runs(self, place));
        let suspended = Vec::from_iter(ending.iter().copied().filter(|&place| runs(self, place)));
        let finished = Vec::from_iter(ending.into_iter().filter(|it| self.assembled.remove(it)));
        // The room and the doom of a change that is under way are left open, so are not judged.
        for (hook, places) in [(Hook::Suspend, suspended), (Hook::Disassemble, finished)] {
            places.into_iter().for_each(|place| self.expect(hook, place, false));
        }

        self.mirror.apply(change, born);

        let stopped = Vec::from_iter(ran.iter().copied().filter(|&place| !runs(self, place)));
        let mut started = self.places();
        started.retain(|&place| runs(self, place) && !ran.contains(&place));
        let new = Vec::from_iter(started.iter().copied().filter(|&it| self.assembled.insert(it)));
        for (hook, places) in
            [(Hook::Suspend, stopped), (Hook::Assemble, new), (Hook::Resume, started)]
        {
            places.into_iter().for_each(|place| self.expect(hook, place, true));
        }
    }

    /// Expects one call for each of these objects, in whatever order their pool has.
    fn expect_all(&mut self, hook: Hook, kind: usize, mut due: BTreeSet<Handle>) {
        while let Some(&first) = due.first() {
            let next = self.records.front().and_then(|record| due.get(&record.handle));
            let handle = next.copied().unwrap_or(first);
            due.remove(&handle);
            self.expect(hook, (handle, kind), true);
        }
    }

    fn expect(&mut self, hook: Hook, (handle, kind): Place, is_judged: bool) {
        let record = self.records.pop_front();
        let call = record.as_ref().map(|record| (record.hook, record.handle, record.kind));
        assert_eq!(call, Some((hook, handle, kind)), "the next call is the one on the left");
        let Record { value, saw, doomed, queued, .. } = record.unwrap();
        assert_eq!(Some(value), self.mirror.part(handle, kind).map(|part| part.value));
        assert_eq!(saw, (self.mirror.objects.len(), self.mirror.owners(kind).count() - 1));
        if is_judged {
            let living = self.mirror.objects.keys().copied();
            assert_eq!(doomed, Vec::from_iter(living.filter(|&it| self.mirror.is_doomed(it))));
        }
        self.queue(queued, is_judged);
    }
}
