//! Calls whose hooks queue changes and cues of their own, and sometimes panic.
//!
//! The hooks write down each call and what it queued. A call that ends well is then replayed on the
//! mirror, which must expect exactly those hooks. A panic leaves their order open, so then only the
//! invariants are checked.

mod replay;
pub mod script;

use std::collections::BTreeSet;

use partwise::prelude::*;
use partwise_tests::ledger::with_fuse;
use partwise_tests::model::parts::*;
use partwise_tests::model::*;

use self::replay::{Outcome, Replay};
use self::script::{BEHAVIOURS, Hook, Hooked, Item, Place, Record, Script, Stage, Stages};
use super::{Fuse, Queue, Referee, Session, Step, Turn, pick, run_phase};

#[derive(Default)]
pub struct Hooks {
    /// A panic cut a pass short, and nothing has run the remaining hooks yet.
    owes_hooks: bool,
    has_panicked: bool,
    /// The stages when the turn began.
    before: Stages,
    /// The stages and `owes_hooks` of the snapshot.
    in_snapshot: (Stages, bool),
}

/// What a call returned, and what the replay needs to judge it.
struct Trace<T> {
    result: T,
    assembled: BTreeSet<Place>,
    records: Vec<Record>,
    failures: Vec<Refusal>,
}

impl Trace<Outcome> {
    fn replay(self, mirror: &mut Mirror) {
        Replay::check(mirror, self.assembled, self.result, self.records, self.failures);
    }
}

fn stages(objects: &ObjectManager<Hooked>) -> Stages {
    Script::with(|script| script.stages(objects))
}

impl Hooks {
    /// Makes a call. If a panic, now or earlier, has left the order of its hooks open, there is no trace,
    /// and the mirror takes the manager's word.
    fn trace<T>(
        &mut self,
        objects: &mut ObjectManager<Hooked>,
        mirror: &mut Mirror,
        fuse: Fuse,
        call: impl FnOnce(&mut ObjectManager<Hooked>, &Mirror) -> T,
    ) -> Option<Trace<T>> {
        let stages = stages(objects);
        let is_exact = !self.owes_hooks && !stages.values().any(|&it| it == Stage::Disassembled);
        let result = with_fuse(fuse, || call(objects, mirror));
        let (records, failures) = (Script::with(Script::take_records), take_failures());
        self.owes_hooks |= result.is_none();
        self.has_panicked |= result.is_none();
        let Some(result) = result.filter(|_| is_exact) else {
            mirror.adopt(objects);
            return None;
        };
        let assembled = stages.into_iter().filter(|it| it.1 != Stage::New).map(|it| it.0).collect();
        Some(Trace { result, assembled, records, failures })
    }

    /// Makes and judges a call of a kind that also runs the hooks that are owed.
    fn settle(
        &mut self,
        Session { objects, mirror, .. }: &mut Session<Hooked>,
        fuse: Fuse,
        call: impl FnOnce(&mut ObjectManager<Hooked>, &Mirror) -> Outcome,
    ) {
        let mut has_ended = false;
        let trace = self.trace(objects, mirror, fuse, |objects, mirror| {
            let outcome = call(objects, mirror);
            has_ended = true;
            outcome
        });
        self.owes_hooks = !has_ended;
        if let Some(trace) = trace {
            trace.replay(mirror);
        }
    }
}

impl Referee<Hooked> for Hooks {
    fn begin(&mut self, Session { objects, mirror, .. }: &Session<Hooked>, turn: &Turn) {
        let handles = objects.handles().collect();
        Script::with(|script| script.begin(&turn.reactions, handles, mirror.foreign));
        self.before = stages(objects);
    }

    fn change(&mut self, session: &mut Session<Hooked>, change: &Change, fuse: Fuse) {
        let Session { objects, mirror, .. } = session;
        // Hooks may rearrange a copy before `duplicate` returns, so a clone whose hooks queue nothing
        // tells which handles it gets.
        let rehearsal = matches!(change, Change::Duplicate { .. })
            .then(|| Script::muted(|| perform(&mut objects.clone(), change)));
        let trace = self.trace(objects, mirror, fuse, |objects, _| {
            let answer = perform(objects, change);
            Outcome::Changed(*change, rehearsal.unwrap_or(answer))
        });
        if let Some(trace) = trace {
            trace.replay(mirror);
        }
    }

    fn queue(&mut self, session: &mut Session<Hooked>, queue: &Queue, fuse: Fuse) {
        let mut candidates = Vec::from_iter(session.objects.handles().take(queue.crowd));
        self.settle(session, fuse, |objects, mirror| {
            Outcome::Queued(objects.run(|mut commands: Commands<Hooked>| {
                let mut items = Vec::new();
                for act in &queue.acts {
                    let has = |handle, kind| mirror.part(handle, kind).is_some();
                    let aimed = act.aim(|number| pick(mirror, number, &candidates, false), has);
                    let item = aimed.queue(&mut commands, None);
                    if let Item::Change(_, answer) = &item {
                        candidates.extend(answer.born());
                    }
                    items.push(item);
                }
                items
            }))
        });
    }

    /// A batch is one change: every object exists, then all are assembled, and then all resume.
    fn create_many(&mut self, session: &mut Session<Hooked>, batch: Batch, fuse: Fuse) {
        let (Session { objects, mirror, .. }, mut born) = (session, Vec::new());
        let trace = self
            .trace(objects, mirror, fuse, |objects, _| batch.perform(objects, |it| born.push(it)));
        let Some(Trace { result, mut assembled, mut records, failures }) = trace else { return };
        batch.apply(mirror, Some(result), &born);

        let places = born.iter().flat_map(|&handle| BEHAVIOURS.map(|kind| (handle, kind)));
        let parts = places.filter_map(|(it, kind)| Some((it, kind, mirror.part(it, kind)?.value)));
        let count = mirror.objects.len();
        let calls = |hook| parts.clone().map(move |part| (hook, part, count));
        let expected = Vec::from_iter(calls(Hook::Assemble).chain(calls(Hook::Resume)));
        let caused = records.split_off(expected.len().min(records.len()));
        let seen = records.iter().map(|it| (it.hook, (it.handle, it.kind, it.value), it.saw.0));
        assert_eq!(Vec::from_iter(seen), expected);

        assembled.extend(records.iter().map(|record| (record.handle, record.kind)));
        let queued = records.into_iter().flat_map(|record| record.queued).collect();
        Replay::check(mirror, assembled, Outcome::Queued(queued), caused, failures);
    }

    /// The batch must run the hooks that a loop runs in a clone, and the loop is replayed.
    fn destroy_many(&mut self, session: &mut Session<Hooked>, handles: &[Handle], fuse: Fuse) {
        let Session { objects, mirror, .. } = session;
        let (mut clone, mut script) = (objects.clone(), Script::with(|script| script.clone()));
        script.hand_over(&self.before, &clone);
        let batch = self.trace(objects, mirror, fuse, |objects, _| objects.destroy_many(handles));
        let Some(batch) = batch else { return };

        let (mut count, mut records) = (0, Vec::new());
        script.instead(|| {
            for &handle in handles {
                let trace = self.trace(&mut clone, mirror, None, |clone, _| {
                    let was_alive = clone.destroy(handle);
                    count += usize::from(was_alive);
                    Outcome::Changed(Change::Destroy { handle }, Answer::Whether(was_alive))
                });
                let trace = trace.expect("the batch didn't panic");
                records.extend(trace.records.clone());
                trace.replay(mirror);
            }
        });
        assert_eq!((batch.result, batch.records), (count, records));
    }

    fn phase(&mut self, session: &mut Session<Hooked>, hook: Hook, fuse: Fuse) {
        self.settle(session, fuse, |objects, _| {
            run_phase(objects, hook);
            Outcome::Phase(hook)
        });
    }

    fn cue(&mut self, session: &mut Session<Hooked>, target: Option<Handle>, fuse: Fuse) {
        self.settle(session, fuse, |objects, _| {
            let (ping, item) = Script::with(|script| script.cue(target, None));
            match target {
                Some(target) => objects.send(target, ping),
                None => objects.publish(ping),
            }
            Outcome::Queued(vec![item])
        });
    }

    fn end(&mut self, Session { objects, mirror, .. }: &mut Session<Hooked>, turn: &Turn) {
        // Each call that may run hooks has taken its records. Sorts, copies and loads run none.
        assert_eq!(Script::with(Script::take_records), []);
        let hand_over = |stages| Script::with(|script| script.hand_over(stages, objects));
        match turn.step {
            Step::Snapshot => self.in_snapshot = (self.before.clone(), self.owes_hooks),
            Step::RollBack => {
                hand_over(&self.in_snapshot.0);
                self.owes_hooks = self.in_snapshot.1;
            }
            Step::Clone | Step::Reload => hand_over(&self.before),
            _ => {}
        }
        let has_lost_a_life = Script::with(|script| script.has_lost_a_life(objects));
        assert!(!has_lost_a_life, "a component went without `disassemble`");
        if self.owes_hooks {
            return;
        }
        for ((handle, kind), stage) in stages(objects) {
            let is_right = match stage {
                Stage::Disassembled => self.has_panicked,
                _ => (stage == Stage::Resumed) == mirror.part_runs(handle, kind),
            };
            assert!(is_right, "{} of {handle:?} is {stage:?}", KINDS[kind].name);
        }
        compare_room(objects, mirror, mirror.issued.len() % WHOLE_BUNDLES);
    }
}
