//! Calls whose hooks queue changes of their own. Each is replayed on the mirror, which must expect
//! exactly the hooks that ran. Nothing panics here, as that would leave their order open.

use std::collections::BTreeMap;

use partwise::prelude::*;
use partwise_tests::model::*;

use super::journal::{Hooked, Script};
use super::lifecycle::{BEHAVIOURS, Hook, Item, Outcome, Record, Replay, Stage};
use super::{Call, Referee, Session, Step, Turn};

/// The behaviours that have been assembled, by object and kind.
type Stages = BTreeMap<(Handle, usize), Stage>;

#[derive(Default)]
pub struct Hooks {
    script: Script,
    stages: Stages,
    stages_in_snapshot: Stages,
}

impl Hooks {
    /// Follows the calls, which must come as `(assemble (resume update* suspend)* disassemble)?`.
    fn advance(&mut self, records: &[Record]) {
        for record in records {
            let place = (record.handle, record.kind);
            let next = match (self.stages.remove(&place), record.hook) {
                (None, Hook::Assemble) | (Some(Stage::Resumed), Hook::Suspend) => Stage::Suspended,
                (Some(Stage::Suspended), Hook::Resume) => Stage::Resumed,
                (Some(Stage::Resumed), Hook::Update) => Stage::Resumed,
                (Some(Stage::Suspended), Hook::Disassemble) => continue,
                (stage, _) => panic!("{record:?} came when the component was {stage:?}"),
            };
            self.stages.insert(place, next);
        }
    }

    fn replay(&mut self, mirror: &mut Mirror, outcome: Outcome, records: Vec<Record>) {
        let before = self.stages.clone();
        self.advance(&records);
        Replay::check(mirror, &before, outcome, records, take_failures());
    }
}

/// All that a record says, in a form that can be compared.
fn describe(records: &[Record]) -> Vec<String> {
    records.iter().map(|record| format!("{record:?}")).collect()
}

impl Referee<Hooked> for Hooks {
    fn begin(&mut self, session: &Session<Hooked>, turn: &Turn) {
        let handles = session.objects.handles().collect();
        self.script = Script { reactions: turn.reactions.iter().cloned().collect(), handles };
        // A copy that panics leaves no objects, and runs no hooks.
        self.stages.retain(|(handle, _), _| session.mirror.objects.contains_key(handle));
        match turn.call {
            Call::Step(Step::Snapshot { .. }) => self.stages_in_snapshot = self.stages.clone(),
            Call::Step(Step::RollBack { .. }) => self.stages = self.stages_in_snapshot.clone(),
            _ => {}
        }
    }

    fn change(&mut self, session: &mut Session<Hooked>, change: &Change, _: Option<usize>) {
        // Hooks may rearrange a copy before `duplicate` returns, so a clone whose hooks queue
        // nothing tells which handles it gets.
        let rehearsal = matches!(change, Change::Duplicate { .. })
            .then(|| Script::default().follow(|| perform(&mut session.objects.clone(), change)).0);
        let (answer, records) = self.script.follow(|| perform(&mut session.objects, change));
        let outcome = Outcome::Changed(*change, rehearsal.unwrap_or(answer));
        self.replay(&mut session.mirror, outcome, records);
    }

    fn queue(
        &mut self,
        session: &mut Session<Hooked>,
        wishes: &[Wish],
        crowd: usize,
        _: Option<usize>,
        _: bool,
    ) {
        let mut candidates = Vec::from_iter(session.objects.handles().take(crowd));
        // The closure needs the rest of the session while the manager is borrowed.
        let mut objects = std::mem::take(&mut session.objects);
        let system = |mut commands: Commands<Hooked>| {
            let queue = |&wish| {
                let change = session.resolve(wish, &candidates, false);
                let answer = enqueue(&mut commands, &change);
                candidates.extend(answer.born());
                Item::Change(change, answer)
            };
            wishes.iter().map(queue).collect()
        };
        let (items, records) = self.script.follow(|| objects.run(system));
        session.objects = objects;
        self.replay(&mut session.mirror, Outcome::Queued(items), records);
    }

    /// A batch is one change: every object exists, then all are assembled, and then all resume.
    fn create_many(&mut self, session: &mut Session<Hooked>, batch: Batch, _: Option<usize>) {
        let (Session { objects, mirror, .. }, mut born) = (session, Vec::new());
        let (answer, mut records) =
            self.script.follow(|| batch.perform(objects, |it| born.push(it)));
        batch.apply(mirror, Some(answer), &born);

        let places = born.iter().flat_map(|&handle| BEHAVIOURS.map(|kind| (handle, kind)));
        let parts = places.filter_map(|(it, kind)| Some((it, kind, mirror.part(it, kind)?.value)));
        let count = mirror.objects.len();
        let calls = |hook| parts.clone().map(move |part| (hook, part, count));
        let expected = Vec::from_iter(calls(Hook::Assemble).chain(calls(Hook::Resume)));
        let caused = records.split_off(expected.len().min(records.len()));
        let seen = records.iter().map(|it| (it.hook, (it.handle, it.kind, it.value), it.saw.0));
        assert_eq!(Vec::from_iter(seen), expected);

        self.advance(&records);
        let queued = records.into_iter().flat_map(|record| record.queued).collect();
        self.replay(mirror, Outcome::Queued(queued), caused);
    }

    /// The batch must run the hooks that a loop runs in a clone, and the loop is replayed.
    fn destroy_many(
        &mut self,
        session: &mut Session<Hooked>,
        handles: &[Handle],
        _: Option<usize>,
    ) {
        let mut clone = session.objects.clone();
        clone.set_error_handler(record_failure);
        let (count, records) = self.script.clone().follow(|| session.objects.destroy_many(handles));
        take_failures();

        let (mut count_in_loop, mut records_in_loop) = (0, Vec::new());
        for &handle in handles {
            let (was_alive, records) = self.script.follow(|| clone.destroy(handle));
            count_in_loop += usize::from(was_alive);
            records_in_loop.extend(describe(&records));
            let outcome = Outcome::Changed(Change::Destroy { handle }, Answer::Whether(was_alive));
            self.replay(&mut session.mirror, outcome, records);
        }
        assert_eq!((count, describe(&records)), (count_in_loop, records_in_loop));
    }

    fn update(&mut self, session: &mut Session<Hooked>) {
        let ((), records) = self.script.follow(|| session.objects.update(0.5));
        self.replay(&mut session.mirror, Outcome::Phase(Hook::Update), records);
    }
}
