//! Behaviours that follow a script, and write down what happens to them.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};

use partwise::prelude::*;
use partwise_tests::ledger::Token;
use partwise_tests::model::parts::*;
use partwise_tests::model::{Answer, Change, Wish, enqueue};
use partwise_tests::panics::planned;
use partwise_tests::with_kind;

/// The cue. Its serial number tells one from another.
pub type Ping = Token;

register_components! {
    pub struct Lively {
        objects: 66,
        default_capacity: 10,
        components: [
            Position = 24, Velocity, Mesh, Skin, Bone, Health = 24, Rare = 2, Tag, Odd, Yin, Yang,
        ],
        groups: [(Position, Velocity), (Mesh, Skin, Bone)],
        cues: [Ping => [Rare, Position, Skin, Health]],
    }
}

/// In the order of their priorities, with ties in list order.
pub const BEHAVIOURS: [usize; 5] =
    [Mesh::KIND, Health::KIND, Rare::KIND, Yin::KIND, Position::KIND];
/// `Skin` only listens.
pub const ROUTE: [usize; 4] = [Rare::KIND, Position::KIND, Skin::KIND, Health::KIND];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hook {
    Assemble,
    Resume,
    Suspend,
    Disassemble,
    FixedUpdate,
    Update,
    LateUpdate,
    Cue { serial: usize, sender: Option<Handle> },
}

/// Where one value is in `(assemble (resume suspend)* disassemble)?`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    New,
    Suspended,
    Resumed,
    Disassembled,
}

#[derive(Clone, Copy, Debug)]
pub enum Act {
    Change(Wish),
    /// To one object, or to all.
    Cue(Option<usize>),
}

/// What one call of a hook does.
#[derive(Clone, Debug, Default)]
pub struct Reaction {
    pub acts: Vec<Act>,
    pub panics: bool,
}

/// Something that was queued.
#[derive(Debug)]
pub enum Item {
    Change(Change, Answer),
    Cue { serial: usize, target: Option<Handle>, sender: Option<Handle> },
}

/// One call of a hook.
#[derive(Debug)]
pub struct Record {
    pub hook: Hook,
    pub handle: Handle,
    pub kind: usize,
    /// The number in `self`.
    pub value: u16,
    /// How many objects it saw, and how many other values of its own type.
    pub saw: (usize, usize),
    /// The living objects that were doomed before it acted, sorted.
    pub doomed: Vec<Handle>,
    pub queued: Vec<Item>,
}

#[derive(Default)]
pub struct Script {
    reactions: VecDeque<Reaction>,
    /// Those alive when the step began, and those issued since.
    handles: Vec<Handle>,
    foreign: Handle,
    records: Vec<Record>,
    stages: BTreeMap<usize, Stage>,
}

thread_local!(static SCRIPT: RefCell<Script> = RefCell::default());

impl Script {
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        SCRIPT.with_borrow_mut(work)
    }

    /// Runs `work` with hooks that do nothing and leave no trace.
    pub fn muted<T>(work: impl FnOnce() -> T) -> T {
        struct Restore(Script);
        impl Drop for Restore {
            fn drop(&mut self) {
                SCRIPT.set(std::mem::take(&mut self.0));
            }
        }
        let _restore = Restore(SCRIPT.take());
        work()
    }

    pub fn begin(&mut self, reactions: &[Reaction], handles: Vec<Handle>, foreign: Handle) {
        self.reactions = reactions.iter().cloned().collect();
        (self.handles, self.foreign) = (handles, foreign);
    }

    pub fn end(&mut self) -> Vec<Record> {
        self.reactions.clear();
        std::mem::take(&mut self.records)
    }

    /// Often the hook's own object, or one of the newest.
    pub fn pick(&self, number: usize, own: Option<Handle>) -> Handle {
        let mut newest = self.handles.iter().rev().copied();
        match number {
            ..1_000 if own.is_some() => own,
            ..2_000 => newest.nth(number % 3).or(self.handles.first().copied()),
            4_050.. => None,
            _ => newest.nth(number % self.handles.len().max(1)),
        }
        .unwrap_or(self.foreign)
    }

    pub fn stage(&self, serial: usize) -> Stage {
        self.stages.get(&serial).copied().unwrap_or(Stage::New)
    }

    /// A value's life goes on in its clone.
    pub fn hand_over(&mut self, serial: usize, heir: usize) {
        if let Some(stage) = self.stages.remove(&serial) {
            self.stages.insert(heir, stage);
        }
    }

    /// The values that were assembled, and not yet disassembled.
    pub fn unfinished(&self) -> Vec<usize> {
        self.stages.iter().filter(|it| *it.1 != Stage::Disassembled).map(|it| *it.0).collect()
    }

    fn advance(&mut self, serial: usize, hook: Hook) {
        let next = match (self.stage(serial), hook) {
            (Stage::New, Hook::Assemble) | (Stage::Resumed, Hook::Suspend) => Stage::Suspended,
            (Stage::Suspended, Hook::Resume) => Stage::Resumed,
            (Stage::Suspended, Hook::Disassemble) => Stage::Disassembled,
            (Stage::Resumed, Hook::FixedUpdate | Hook::Update | Hook::LateUpdate) => return,
            (Stage::Resumed, Hook::Cue { .. }) => return,
            (stage, _) => panic!("{hook:?} was called on a component that is {stage:?}"),
        };
        self.stages.insert(serial, next);
    }
}

impl Act {
    pub fn queue(
        self,
        commands: &mut Commands<Lively>,
        own: Option<Handle>,
        has: impl Fn(Handle, usize) -> bool,
    ) -> Item {
        let pick = |number| Script::with(|script| script.pick(number, own));
        match self {
            Self::Change(wish) => {
                let change = wish.resolve(pick, has);
                let answer = enqueue(commands, &change);
                Script::with(|script| script.handles.extend(answer.born()));
                Item::Change(change, answer)
            }
            Self::Cue(target) => {
                let (target, ping) = (target.map(pick), Ping::default());
                let serial = ping.serial();
                match target {
                    Some(target) => commands.send(target, ping),
                    None => commands.publish(ping),
                }
                Item::Cue { serial, target, sender: own }
            }
        }
    }
}

fn react<T: Part>(part: &T, cx: &mut Context<Lively>, hook: Hook)
where
    Lively: Has<T>,
{
    let (handle, serial) = (cx.handle(), part.payload().token().unwrap().serial());
    if BEHAVIOURS.contains(&T::KIND) {
        Script::with(|script| script.advance(serial, hook));
    }
    assert!(cx.has::<T>(handle) && cx.get::<T>(handle).is_none());
    let others = cx.query::<&T>().including_stopped().into_iter();
    let saw = (
        cx.query::<Handle>().including_stopped().into_iter().count(),
        others.inspect(|&other| assert!(!std::ptr::eq(other, part))).count(),
    );
    let everyone = cx.query::<Handle>().including_stopped().into_iter();
    let mut doomed = Vec::from_iter(everyone.filter(|&other| cx.is_doomed(other)));
    doomed.sort();
    let reaction = Script::with(|script| script.reactions.pop_front()).unwrap_or_default();
    let own: [_; KIND_COUNT] = std::array::from_fn(|it| with_kind!(it, U => cx.has::<U>(handle)));
    let queued = cx.run(|mut commands: Commands<Lively>| {
        let has =
            |other, kind| if other == handle { own[kind] } else { BEHAVIOURS.contains(&kind) };
        reaction.acts.iter().map(|act| act.queue(&mut commands, Some(handle), has)).collect()
    });
    let record = Record { hook, handle, kind: T::KIND, value: part.value(), saw, doomed, queued };
    Script::with(|script| script.records.push(record));
    if reaction.panics {
        planned();
    }
}

macro_rules! behaviours {
    ($($Part:ident = $priority:literal),*) => {$(
        impl Behaviour<Lively> for $Part {
            const PRIORITY: i32 = $priority;

            behaviours!(@hooks assemble Assemble, resume Resume, suspend Suspend, disassemble Disassemble);
            behaviours!(@hooks fixed_update FixedUpdate f32, update Update f32, late_update LateUpdate f32);
        }
    )*};
    (@hooks $($method:ident $hook:ident $($Step:ty)?),*) => {$(
        fn $method(&mut self, cx: &mut Context<Lively> $(, _: $Step)?) {
            react(self, cx, Hook::$hook);
        }
    )*};
}
behaviours!(Position = 5, Mesh = -1, Health = 0, Rare = 0, Yin = 1);

macro_rules! listeners {
    ($($Part:ident),*) => {$(
        impl Listener<Lively, Ping> for $Part {
            fn on_cue(&mut self, cx: &mut Context<Lively>, cue: &Ping) {
                assert!(cue.is_alive());
                react(self, cx, Hook::Cue { serial: cue.serial(), sender: cx.sender() });
            }
        }
    )*};
}
listeners!(Position, Skin, Health, Rare);
