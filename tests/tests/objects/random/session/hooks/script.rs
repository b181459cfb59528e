//! Behaviours that follow a script, and write down what happens to them.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};

use partwise::prelude::*;
use partwise_tests::ledger::Token;
use partwise_tests::model::parts::*;
use partwise_tests::model::{Answer, Change, Wish, enqueue};
use partwise_tests::panics::planned;
use partwise_tests::with_kind;

/// The cue, with a number that tells it from the others.
pub struct Ping(usize, Token);

register_components! {
    /// Of the types with hooks, `Position` and `Mesh` are direct, `Health` and `Yin` are flat, and `Rare`
    /// is paged.
    pub struct Hooked {
        objects: 70,
        default_capacity: 16,
        components: [
            Position = 32, Velocity = 24, Mesh, Skin, Bone, Health = 24, Rare = 2, Tag, Odd, Yin = 6, Yang,
        ],
        groups: [(Position, Velocity), (Position, Mesh), (Mesh, Skin, Bone)],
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

/// An object and a kind.
pub type Place = (Handle, usize);

pub type Stages = BTreeMap<Place, Stage>;

/// Something to queue, which doesn't know its objects yet.
#[derive(Clone, Copy, Debug)]
pub enum Act {
    Change(Wish),
    /// To one object, or to all.
    Cue(Option<usize>),
}

/// An [`Act`] that knows its objects.
pub enum Aimed {
    Change(Change),
    Cue(Option<Handle>),
}

/// What one call of a hook does.
#[derive(Clone, Debug, Default)]
pub struct Reaction {
    pub acts: Vec<Act>,
    pub panics: bool,
}

/// Something that was queued.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Change(Change, Answer),
    Cue { serial: usize, target: Option<Handle>, sender: Option<Handle> },
}

/// One call of a hook.
#[derive(Clone, Debug, PartialEq)]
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

#[derive(Clone, Default)]
pub struct Script {
    reactions: VecDeque<Reaction>,
    /// Those alive when the step began, and those issued since.
    handles: Vec<Handle>,
    foreign: Handle,
    records: Vec<Record>,
    /// By the serial number of each value.
    stages: BTreeMap<usize, Stage>,
    cues: usize,
    is_muted: bool,
}

thread_local!(static SCRIPT: RefCell<Script> = RefCell::default());

impl Script {
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        SCRIPT.with_borrow_mut(work)
    }

    /// Runs `work` with this script in the place of the thread's own.
    pub fn instead<T>(self, work: impl FnOnce() -> T) -> T {
        let own = SCRIPT.replace(self);
        let result = work();
        SCRIPT.set(own);
        result
    }

    /// Runs `work` with hooks that do nothing and leave no trace.
    pub fn muted<T>(work: impl FnOnce() -> T) -> T {
        Self { is_muted: true, ..Self::default() }.instead(work)
    }

    pub fn begin(&mut self, reactions: &[Reaction], handles: Vec<Handle>, foreign: Handle) {
        self.reactions = reactions.iter().cloned().collect();
        (self.handles, self.foreign) = (handles, foreign);
    }

    pub fn take_records(&mut self) -> Vec<Record> {
        std::mem::take(&mut self.records)
    }

    /// Often the hook's own object, or one of the newest.
    fn pick(&self, number: usize, own: Handle) -> Handle {
        let mut newest = self.handles.iter().rev().copied();
        match number {
            ..1_000 => Some(own),
            1_000..2_000 => newest.nth(number % 3).or(self.handles.first().copied()),
            4_050.. => None,
            _ => newest.nth(number % self.handles.len().max(1)),
        }
        .unwrap_or(self.foreign)
    }

    /// A new cue, and what the replay is told of it.
    pub fn cue(&mut self, target: Option<Handle>, sender: Option<Handle>) -> (Ping, Item) {
        self.cues += 1;
        (Ping(self.cues, Token::default()), Item::Cue { serial: self.cues, target, sender })
    }

    fn stage(&self, serial: usize) -> Stage {
        self.stages.get(&serial).copied().unwrap_or(Stage::New)
    }

    /// Where each behaviour of the manager stands.
    pub fn stages(&self, objects: &ObjectManager<Hooked>) -> Stages {
        behaviours(objects).into_iter().map(|(serial, place)| (place, self.stage(serial))).collect()
    }

    /// The lives that stood at these stages go on in the values of a copy.
    pub fn hand_over(&mut self, stages: &Stages, copy: &ObjectManager<Hooked>) {
        self.stages =
            behaviours(copy).into_iter().map(|(it, place)| (it, stages[&place])).collect();
    }

    /// Whether a value that the manager no longer has was assembled, and not disassembled.
    pub fn has_lost_a_life(&self, objects: &ObjectManager<Hooked>) -> bool {
        let present = behaviours(objects);
        let is_unfinished = |stage| matches!(stage, Stage::Suspended | Stage::Resumed);
        self.stages.iter().any(|(it, &stage)| is_unfinished(stage) && !present.contains_key(it))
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

/// The place of each behaviour, by its serial number.
fn behaviours(objects: &ObjectManager<Hooked>) -> BTreeMap<usize, Place> {
    let mut found = BTreeMap::new();
    for kind in BEHAVIOURS {
        with_kind!(kind, T => for (owner, part) in objects.owners::<T>().zip(objects.all::<T>()) {
            found.insert(part.payload().token().unwrap().serial(), (owner, kind));
        });
    }
    found
}

impl Act {
    pub fn aim(self, pick: impl Fn(usize) -> Handle, has: impl Fn(Handle, usize) -> bool) -> Aimed {
        match self {
            Self::Change(wish) => Aimed::Change(wish.resolve(pick, has)),
            Self::Cue(target) => Aimed::Cue(target.map(pick)),
        }
    }
}

impl Aimed {
    pub fn queue(self, commands: &mut Commands<Hooked>, sender: Option<Handle>) -> Item {
        match self {
            Self::Change(change) => {
                let answer = enqueue(commands, &change);
                Script::with(|script| script.handles.extend(answer.born()));
                Item::Change(change, answer)
            }
            Self::Cue(target) => {
                let (ping, item) = Script::with(|script| script.cue(target, sender));
                match target {
                    Some(target) => commands.send(target, ping),
                    None => commands.publish(ping),
                }
                item
            }
        }
    }
}

/// A join must leave out the value that the hook holds, just as `get` does.
fn check_join<A: Part, B: Part, C: Part>(cx: &Context<Hooked>, everyone: &[Handle])
where
    Hooked: Has<A> + Has<B> + Has<C>,
{
    let query = cx.query::<(Handle, &A, &B, &C)>().including_stopped().into_iter();
    let mut seen = Vec::from_iter(query.map(|(it, a, b, c)| (it, a.value(), b.value(), c.value())));
    seen.sort();
    let look_up = |&it: &Handle| {
        Some((it, cx.get::<A>(it)?.value(), cx.get::<B>(it)?.value(), cx.get::<C>(it)?.value()))
    };
    assert_eq!(seen, Vec::from_iter(everyone.iter().filter_map(look_up)));
}

fn react<T: Part>(part: &T, cx: &mut Context<Hooked>, hook: Hook)
where
    Hooked: Has<T>,
{
    if Script::with(|script| script.is_muted) {
        return;
    }
    let (handle, serial) = (cx.handle(), part.payload().token().unwrap().serial());
    if BEHAVIOURS.contains(&T::KIND) {
        Script::with(|script| script.advance(serial, hook));
    }
    assert!(cx.has::<T>(handle) && cx.get::<T>(handle).is_none());
    let mut everyone = Vec::from_iter(cx.query::<Handle>().including_stopped());
    everyone.sort();
    check_join::<Position, Velocity, Health>(cx, &everyone);
    check_join::<Mesh, Skin, Yin>(cx, &everyone);
    let others = cx.query::<&T>().including_stopped().into_iter();
    let saw = (everyone.len(), others.inspect(|&it| assert!(!std::ptr::eq(it, part))).count());
    let doomed = everyone.into_iter().filter(|&other| cx.is_doomed(other)).collect();

    let reaction = Script::with(|script| script.reactions.pop_front()).unwrap_or_default();
    let queue = |act: Act| {
        let pick = |number| Script::with(|script| script.pick(number, handle));
        let aimed = act.aim(pick, |it, kind| with_kind!(kind, U => cx.has::<U>(it)));
        cx.run(|mut commands: Commands<Hooked>| aimed.queue(&mut commands, Some(handle)))
    };
    let queued = reaction.acts.into_iter().map(queue).collect();
    let record = Record { hook, handle, kind: T::KIND, value: part.value(), saw, doomed, queued };
    Script::with(|script| script.records.push(record));
    if reaction.panics {
        planned();
    }
}

macro_rules! behaviours {
    ($($Part:ident = $priority:literal),*) => {$(
        impl Behaviour<Hooked> for $Part {
            const PRIORITY: i32 = $priority;

            behaviours!(@hooks assemble Assemble, resume Resume, suspend Suspend, disassemble Disassemble);
            behaviours!(@hooks fixed_update FixedUpdate f32, update Update f32, late_update LateUpdate f32);
        }
    )*};
    (@hooks $($method:ident $hook:ident $($Step:ty)?),*) => {$(
        fn $method(&mut self, cx: &mut Context<Hooked> $(, _: $Step)?) {
            react(self, cx, Hook::$hook);
        }
    )*};
}
behaviours!(Position = 5, Mesh = -1, Health = 0, Rare = 0, Yin = 1);

macro_rules! listeners {
    ($($Part:ident),*) => {$(
        impl Listener<Hooked, Ping> for $Part {
            fn on_cue(&mut self, cx: &mut Context<Hooked>, cue: &Ping) {
                assert!(cue.1.is_alive());
                react(self, cx, Hook::Cue { serial: cue.0, sender: cx.sender() });
            }
        }
    )*};
}
listeners!(Position, Skin, Health, Rare);
