//! Calls that run no hooks, and in which a drop, a clone or a closure may panic.

use partwise::prelude::*;
use partwise_tests::ledger::with_fuse;
use partwise_tests::model::parts::*;
use partwise_tests::model::*;
use partwise_tests::panics::{planned, survive};

use super::{Act, Fuse, Hook, Queue, Referee, Session, resolve, run_phase};

pub struct Panics;

impl<R: Roster> Referee<R> for Panics {
    fn change(&mut self, session: &mut Session<R>, change: &Change, fuse: Fuse) {
        if let Some(answer) = with_fuse(fuse, || perform(&mut session.objects, change)) {
            if session.mirror.judge(change, &answer) {
                session.mirror.apply(change, answer.born());
            }
        } else if observe(&session.objects) != session.mirror.objects {
            // Even a change that panics is made whole or not at all.
            assert_eq!(session.mirror.refusals(change), []);
            session.mirror.apply(change, &[]);
        }
    }

    fn queue(&mut self, session: &mut Session<R>, queue: &Queue, fuse: Fuse) {
        let Session { objects, mirror, .. } = session;
        let mut candidates = Vec::from_iter(objects.handles().step_by(3).take(queue.crowd));
        let (mut planned_changes, before) = (Vec::new(), mirror.clone());
        let system = |mut commands: Commands<R>| {
            for &act in &queue.acts {
                let Act::Change(wish) = act else { continue };
                let change = resolve(mirror, wish, &candidates, false);
                let answer = enqueue(&mut commands, &change);
                mirror.judge_queued(&change, &answer);
                candidates.extend(answer.born());
                if mirror.promise(&change, &answer) {
                    planned_changes.push((change, answer));
                }
            }
            for &handle in &candidates {
                assert_eq!(commands.is_doomed(handle), mirror.is_doomed(handle));
            }
            if queue.gives_up {
                planned();
            }
        };
        let finished = with_fuse(fuse, || objects.run(system)).is_some();
        let mut failures = take_failures().into_iter();
        if finished {
            for (change, answer) in planned_changes {
                if mirror.redeem(&change, answer.born(), &mut failures) {
                    mirror.apply(&change, answer.born());
                }
            }
            assert_eq!(failures.next(), None);
            return;
        }
        if queue.gives_up {
            *mirror = before;
        } else {
            mirror.adopt(objects);
        }
        mirror.issued.extend(candidates);
    }

    /// The fuse is how many bundles are made before one panics.
    fn create_many(&mut self, session: &mut Session<R>, batch: Batch, fuse: Fuse) {
        let (mut born, mut spoilt) = (Vec::new(), None);
        let before_each = |handle| {
            if Some(born.len()) == fuse {
                spoilt = Some(handle);
                planned();
            }
            born.push(handle);
        };
        let answer = survive(|| batch.perform(&mut session.objects, before_each));
        batch.apply(&mut session.mirror, answer, &born);
        // The mirror then refuses to see that handle on a later object.
        session.mirror.issued.extend(spoilt);
    }

    fn destroy_many(&mut self, session: &mut Session<R>, handles: &[Handle], fuse: Fuse) {
        let Session { objects, mirror, .. } = session;
        let answer = with_fuse(fuse, || objects.destroy_many(handles));
        let mut destroyed = 0;
        for &handle in handles {
            // After a panic, each object is either gone or whole.
            let is_spared = answer.is_none() && objects.contains(handle);
            if mirror.objects.contains_key(&handle) && !is_spared {
                mirror.apply(&Change::Destroy { handle }, &[]);
                destroyed += 1;
            }
        }
        assert!(answer.is_none_or(|count| count == destroyed), "{answer:?} is not {destroyed}");
    }

    fn phase(&mut self, session: &mut Session<R>, hook: Hook, _: Fuse) {
        run_phase(&mut session.objects, hook);
    }

    /// These registries have no cues.
    fn cue(&mut self, _: &mut Session<R>, _: Option<Handle>, _: Fuse) {}
}
