//! Behaviours in each kind of pool that queue what they are told to, and write down each call.

use std::cell::RefCell;
use std::collections::VecDeque;

use partwise::prelude::*;
use partwise_tests::model::parts::*;
use partwise_tests::model::{Wish, enqueue};
use partwise_tests::with_kind;

use super::lifecycle::{Hook, Item, Record};

register_components! {
    /// Of the types with hooks, `Position` and `Mesh` are direct, `Health` is flat, and the rest paged.
    pub struct Hooked {
        objects: 200,
        default_capacity: 16,
        components: [
            Position = 32, Velocity = 24, Mesh, Skin, Bone, Health = 24, Rare = 6, Tag, Odd, Yin = 6, Yang,
        ],
        groups: [(Position, Velocity), (Position, Mesh)],
    }
}

/// What the next hooks queue, and the objects that they aim at besides their own.
#[derive(Clone, Default)]
pub struct Script {
    pub reactions: VecDeque<Vec<Wish>>,
    pub handles: Vec<Handle>,
}

thread_local!(static JOURNAL: RefCell<(Script, Vec<Record>)> = RefCell::default());

impl Script {
    /// Runs `work` with hooks that follow this script, and returns their calls.
    pub fn follow<T>(&mut self, work: impl FnOnce() -> T) -> (T, Vec<Record>) {
        JOURNAL.set((std::mem::take(self), Vec::new()));
        let result = work();
        let (rest, records) = JOURNAL.take();
        *self = rest;
        (result, records)
    }

    fn react(&mut self, cx: &mut Context<Hooked>) -> Vec<Item> {
        let (own, handles) = (cx.handle(), &mut self.handles);
        let wishes = self.reactions.pop_front().unwrap_or_default();
        let queue = |wish: Wish| {
            let pick = |number: usize| match number {
                1_500.. if !handles.is_empty() => handles[number % handles.len()],
                _ => own,
            };
            let change = wish.resolve(pick, |it, kind| with_kind!(kind, T => cx.has::<T>(it)));
            let answer = cx.run(|mut commands: Commands<Hooked>| enqueue(&mut commands, &change));
            handles.extend(answer.born());
            Item::Change(change, answer)
        };
        wishes.into_iter().map(queue).collect()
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

fn record<T: Part>(part: &T, cx: &mut Context<Hooked>, hook: Hook)
where
    Hooked: Has<T>,
{
    let handle = cx.handle();
    assert!(cx.has::<T>(handle) && cx.get::<T>(handle).is_none());
    let mut everyone = Vec::from_iter(cx.query::<Handle>().including_stopped());
    everyone.sort();
    check_join::<Position, Velocity, Health>(cx, &everyone);
    check_join::<Mesh, Skin, Yin>(cx, &everyone);
    let saw = (everyone.len(), cx.query::<&T>().including_stopped().into_iter().count());
    let doomed = everyone.into_iter().filter(|&other| cx.is_doomed(other)).collect();
    JOURNAL.with_borrow_mut(|(script, records)| {
        let (value, queued) = (part.value(), script.react(cx));
        records.push(Record { hook, handle, kind: T::KIND, value, saw, doomed, queued });
    });
}

macro_rules! behaviours {
    ($($Part:ident = $priority:literal),*) => {$(
        impl Behaviour<Hooked> for $Part {
            const PRIORITY: i32 = $priority;

            behaviours!(@hooks assemble Assemble, resume Resume, suspend Suspend, disassemble Disassemble);
            behaviours!(@hooks update Update f32);
        }
    )*};
    (@hooks $($method:ident $hook:ident $($Step:ty)?),*) => {$(
        fn $method(&mut self, cx: &mut Context<Hooked> $(, _: $Step)?) {
            record(self, cx, Hook::$hook);
        }
    )*};
}
// In the order that the replay expects.
behaviours!(Mesh = 0, Health = 1, Rare = 2, Yin = 3, Position = 4);
