//! Calls that run no hooks, and in which a drop, a clone or a closure may panic.

use partwise::prelude::*;
use partwise_tests::ledger::with_fuse;
use partwise_tests::model::parts::*;
use partwise_tests::model::{Batch, Change, Wish};
use partwise_tests::panics::{planned, survive};

use super::{Referee, Session};

#[derive(Default)]
pub struct Panics;

impl<R: Roster> Referee<R> for Panics
where
    ObjectManager<R>: Clone,
{
    fn change(&mut self, session: &mut Session<R>, change: &Change, fuse: Option<usize>) {
        session.change(change, fuse);
    }

    fn queue(
        &mut self,
        session: &mut Session<R>,
        wishes: &[Wish],
        crowd: usize,
        fuse: Option<usize>,
        gives_up: bool,
    ) {
        session.queue(wishes, crowd, fuse, gives_up);
    }

    fn create_many(&mut self, session: &mut Session<R>, batch: Batch, fuse: Option<usize>) {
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

    fn destroy_many(&mut self, session: &mut Session<R>, handles: &[Handle], fuse: Option<usize>) {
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

    fn update(&mut self, session: &mut Session<R>) {
        session.objects.update(0.5);
    }
}
