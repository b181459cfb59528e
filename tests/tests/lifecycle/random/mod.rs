//! Random changes, with hooks that queue random changes of their own and sometimes panic.
//!
//! The hooks write down each call and what it queued. A step that ends well is then replayed on
//! the mirror, which must expect exactly those calls. A panic leaves the order open, so then only
//! the invariants are checked.

mod hooks;
mod replay;

use std::collections::BTreeMap;

use hooks::{Act, BEHAVIOURS, Hook, Lively, Ping, Reaction, Script, Stage};
use partwise::prelude::*;
use partwise_tests::ledger::{self, with_fuse};
use partwise_tests::model::parts::*;
use partwise_tests::model::*;
use partwise_tests::with_kind;
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use replay::Replay;

#[derive(Clone, Debug)]
enum Call {
    Direct(Act),
    Run(Vec<Act>),
    Phase(Hook),
    Clone,
}

#[derive(Clone, Debug)]
struct Step {
    call: Call,
    /// What the hooks do, in the order that they come to be called.
    reactions: Vec<Reaction>,
    fuse: Option<usize>,
}

fn act(wish: impl Strategy<Value = Wish>) -> impl Strategy<Value = Act> {
    prop_oneof![6 => wish.prop_map(Act::Change), 1 => weighted(0.5, 0..4096_usize).prop_map(Act::Cue)]
}

fn steps(panics: f64) -> impl Strategy<Value = Vec<Step>> {
    let call = prop_oneof![
        4 => Wish::of(&[(1, Verb::Create), (2, Verb::CreateChild)]).prop_map(|it| Call::Direct(Act::Change(it))),
        12 => act(Wish::any()).prop_map(Call::Direct),
        3 => vec(act(Wish::queued()), 0..6).prop_map(Call::Run),
        4 => select(&[Hook::FixedUpdate, Hook::Update, Hook::LateUpdate][..]).prop_map(Call::Phase),
        1 => Just(Call::Clone),
    ];
    let reaction = (vec(act(Wish::queued()), 0..3), prop::bool::weighted(panics))
        .prop_map(|(acts, panics)| Reaction { acts, panics });
    let step = (call, vec(reaction, 0..12), prop::bool::weighted(panics), 0..6_usize).prop_map(
        |(call, reactions, is_lit, fuse)| Step { call, reactions, fuse: is_lit.then_some(fuse) },
    );
    vec(step, 0..40)
}

/// The object and kind of each behaviour, by its serial number.
fn behaviours(objects: &ObjectManager<Lively>) -> BTreeMap<usize, (Handle, usize)> {
    let mut found = BTreeMap::new();
    for kind in BEHAVIOURS {
        with_kind!(kind, T => for (owner, part) in objects.owners::<T>().zip(objects.all::<T>()) {
            found.insert(part.payload().token().unwrap().serial(), (owner, kind));
        });
    }
    found
}

struct Session {
    objects: ObjectManager<Lively>,
    mirror: Mirror,
    /// A panic cut a pass short, and nothing has run the remaining hooks yet.
    owes_hooks: bool,
    has_panicked: bool,
}

impl Session {
    fn check(steps: &[Step]) {
        ledger::reset();
        Script::with(|script| *script = Script::default());
        let (objects, mirror) = (ObjectManager::with_id(1), Mirror::new::<Lively>());
        let mut session = Self { objects, mirror, owes_hooks: false, has_panicked: false };
        session.objects.set_error_handler(record_failure);
        for (at, step) in steps.iter().enumerate() {
            session.take(step);
            session.check_invariants(at % WHOLE_BUNDLES);
        }
        let [phase, clear] = [
            Call::Phase(Hook::Update),
            Call::Direct(Act::Change(Wish { verb: Verb::Clear, picks: [0; 2], what: 0, value: 0 })),
        ];
        for call in [phase, clear] {
            session.take(&Step { call, reactions: Vec::new(), fuse: None });
            (0..WHOLE_BUNDLES).for_each(|bundle| session.check_invariants(bundle));
        }
        assert_eq!(ledger::alive(), 0);
    }

    fn stages(&self) -> BTreeMap<(Handle, usize), Stage> {
        let stage = |serial| Script::with(|script| script.stage(serial));
        behaviours(&self.objects).into_iter().map(|(serial, part)| (part, stage(serial))).collect()
    }

    fn take(&mut self, Step { call, reactions, fuse }: &Step) {
        let stages = self.stages();
        let is_exact = !self.owes_hooks && !stages.values().any(|&it| it == Stage::Disassembled);
        let handles = Vec::from_iter(self.objects.handles());
        Script::with(|script| script.begin(reactions, handles, self.mirror.foreign));
        let outcome = with_fuse(*fuse, || self.call(call));
        let (calls, failures) = (Script::with(Script::end), take_failures());

        let settles = matches!(call, Call::Run(_) | Call::Phase(_) | Call::Direct(Act::Cue(_)));
        self.owes_hooks = outcome.is_none() || self.owes_hooks && !settles;
        self.has_panicked |= outcome.is_none();
        match outcome {
            Some(outcome) if is_exact => {
                Replay::check(&mut self.mirror, &stages, outcome, calls, failures);
            }
            _ => self.mirror.adopt(&self.objects),
        }
    }

    fn call(&mut self, call: &Call) -> replay::Outcome {
        use replay::Outcome;
        let objects = &mut self.objects;
        match call {
            &Call::Direct(Act::Change(wish)) => {
                let pick = |number| Script::with(|script| script.pick(number, None));
                let change = wish.resolve(pick, |it, kind| self.mirror.part(it, kind).is_some());
                // Hooks may rearrange a copy before `duplicate` returns, so a clone of the manager
                // tells which handles it gets.
                let rehearsal = matches!(change, Change::Duplicate { .. })
                    .then(|| Script::muted(|| perform(&mut objects.clone(), &change)));
                let answer = perform(objects, &change);
                Outcome::Changed(change, rehearsal.unwrap_or(answer))
            }
            &Call::Direct(Act::Cue(target)) => {
                let target = target.map(|number| Script::with(|script| script.pick(number, None)));
                let ping = Ping::default();
                let cue = hooks::Item::Cue { serial: ping.serial(), target, sender: None };
                match target {
                    Some(target) => objects.send(target, ping),
                    None => objects.publish(ping),
                }
                Outcome::Queued(vec![cue])
            }
            Call::Run(acts) => Outcome::Queued(objects.run(|mut commands: Commands<Lively>| {
                let has = |handle, kind| self.mirror.part(handle, kind).is_some();
                acts.iter().map(|act| act.queue(&mut commands, None, has)).collect()
            })),
            &Call::Phase(hook) => {
                match hook {
                    Hook::FixedUpdate => objects.fixed_update(0.5),
                    Hook::Update => objects.update(0.5),
                    _ => objects.late_update(0.5),
                }
                Outcome::Phase(hook)
            }
            Call::Clone => {
                let clone = objects.clone();
                let heirs =
                    BTreeMap::from_iter(behaviours(&clone).into_iter().map(|(a, b)| (b, a)));
                for (serial, part) in behaviours(objects) {
                    Script::with(|script| script.hand_over(serial, heirs[&part]));
                }
                *objects = clone;
                Outcome::Queued(Vec::new())
            }
        }
    }

    fn check_invariants(&mut self, bundle: usize) {
        compare(&mut self.objects, &self.mirror);
        assert_eq!(ledger::alive(), self.mirror.counted());
        let present = behaviours(&self.objects);
        for serial in Script::with(|script| script.unfinished()) {
            assert!(present.contains_key(&serial), "a component went without `disassemble`");
        }
        if self.owes_hooks {
            return;
        }
        for ((handle, kind), stage) in self.stages() {
            let is_right = match stage {
                Stage::Disassembled => self.has_panicked,
                _ => (stage == Stage::Resumed) == self.mirror.part_runs(handle, kind),
            };
            assert!(is_right, "{} of {handle:?} is {stage:?}", KINDS[kind].name);
        }
        compare_room(&mut self.objects, &self.mirror, bundle);
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn hooks_and_what_they_queue_come_in_the_promised_order(steps in steps(0.0)) {
        Session::check(&steps);
    }

    #[test]
    fn panics_in_hooks_and_drops_leave_a_manager_that_works(steps in steps(0.06)) {
        Session::check(&steps);
    }
}
