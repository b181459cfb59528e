//! The typed loops that call hooks. The registry's table points to them, so that the rest of the
//! library can run a type's hooks without knowing it, and each loop has its hook inlined.
//!
//! Every `unsafe` function here needs a store of the registry `R`, its queue, and no borrowed value.
#![allow(unsafe_code)]

use super::{Behaviour, Context, Listener};
use crate::commands::Queue;
use crate::layout::{Attached, Has, Routes};
use crate::query::Lent;
use crate::storage::{Handle, Pool};
use crate::store::{Store, kind_of};

#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Assemble,
    Resume,
    Suspend,
    Disassemble,
}

#[derive(Clone, Copy)]
pub(crate) enum Tick {
    Fixed,
    Update,
    Late,
}

/// One type's `Behaviour`.
pub(crate) struct Hooks {
    pub(crate) id: usize,
    priority: i32,
    /// Runs one lifecycle hook of the value at a dense index.
    pub(crate) stage: unsafe fn(&Store, &mut Queue, usize, Stage),
    /// Updates every running value.
    pub(crate) tick: unsafe fn(&Store, &mut Queue, Tick, f32),
}

impl Hooks {
    /// Lower goes first.
    pub(crate) fn rank(&self) -> (i32, usize) {
        (self.priority, self.id)
    }
}

/// A cue on its way.
pub(crate) struct Delivery {
    pub(crate) cue: *const u8,
    pub(crate) target: Option<Handle>,
    pub(crate) sender: Option<Handle>,
}

/// One type's `Listener` for one cue. The delivery must be of that cue.
#[derive(Clone, Copy)]
pub(crate) struct Listening(pub(crate) unsafe fn(&Store, &mut Queue, &Delivery));

/// The table's entry for `T`'s behaviour.
pub const fn hooks<R: Has<T>, T: Behaviour<R>>() -> Attached<(R, T)> {
    Attached::new(
        const { &Hooks { id: R::__ID, priority: T::PRIORITY, stage: stage::<R, T>, tick: tick::<R, T> } },
    )
}

/// The table's entry for `T` as a listener to `C`.
pub const fn listener<R, C: 'static, T>() -> Attached<(R, C)>
where
    R: Routes<C, T> + Has<T>,
    T: Listener<R, C>,
{
    Attached::new(const { &Listening(deliver::<R, C, T>) })
}

/// Lends the values of one pool to a hook, one at a time.
struct Lender<'w, T> {
    store: &'w Store,
    pool: &'w Pool,
    id: usize,
    values: *mut T,
    owners: &'w [Handle],
    sender: Option<Handle>,
}

impl<'w, T: 'static> Lender<'w, T> {
    #[inline(always)]
    unsafe fn new<R: Has<T>>(store: &'w Store, sender: Option<Handle>) -> Self {
        let kind = kind_of::<R, T>();
        // SAFETY: the store is of the registry `R`.
        let pool = unsafe { store.pool_of(kind) };
        Self {
            store,
            pool,
            id: kind.id,
            values: pool.values().cast(),
            owners: pool.owners(),
            sender,
        }
    }

    #[inline(always)]
    unsafe fn lend<R: Has<T>>(
        &self,
        queue: &mut Queue,
        dense: usize,
        hook: impl FnOnce(&mut T, &mut Context<'_, R>),
    ) {
        let (lent, owner) = (Lent { id: self.id, dense }, self.owners[dense]);
        // SAFETY: a place with an owner holds a `T`, and the context hides just that value.
        unsafe {
            let mut context = Context::new(self.store, queue, lent, owner, self.sender);
            hook(&mut *self.values.add(dense), &mut context);
        }
    }

    /// Lends each value that is resumed, in pool order.
    #[inline(always)]
    unsafe fn lend_each<R: Has<T>>(
        &self,
        queue: &mut Queue,
        skips_doomed: bool,
        hook: impl Fn(&mut T, &mut Context<'_, R>),
    ) {
        let mut dense = 0;
        // With a hook that leaves the queue alone, this is a counted loop, and can be vectorized.
        if !self.pool.flags.any() {
            while dense < self.owners.len() && !(skips_doomed && queue.marks.any_doomed()) {
                // SAFETY: the caller's promise.
                unsafe { self.lend(queue, dense, &hook) };
                dense += 1;
            }
        }
        for (dense, &owner) in self.owners.iter().enumerate().skip(dense) {
            if self.pool.flags.get(dense) == 0 && !(skips_doomed && queue.marks.is_doomed(owner)) {
                // SAFETY: the caller's promise.
                unsafe { self.lend(queue, dense, &hook) };
            }
        }
    }
}

unsafe fn stage<R: Has<T>, T: Behaviour<R>>(
    store: &Store,
    queue: &mut Queue,
    dense: usize,
    stage: Stage,
) {
    // SAFETY: the caller's promise.
    unsafe {
        Lender::<T>::new::<R>(store, None).lend(queue, dense, |value, cx| match stage {
            Stage::Assemble => value.assemble(cx),
            Stage::Resume => value.resume(cx),
            Stage::Suspend => value.suspend(cx),
            Stage::Disassemble => value.disassemble(cx),
        });
    }
}

unsafe fn tick<R: Has<T>, T: Behaviour<R>>(store: &Store, queue: &mut Queue, tick: Tick, dt: f32) {
    // SAFETY: the caller's promise.
    unsafe {
        let lender = Lender::<T>::new::<R>(store, None);
        match tick {
            Tick::Fixed => lender.lend_each(queue, true, |value, cx| value.fixed_update(cx, dt)),
            Tick::Update => lender.lend_each(queue, true, |value, cx| value.update(cx, dt)),
            Tick::Late => lender.lend_each(queue, true, |value, cx| value.late_update(cx, dt)),
        }
    }
}

unsafe fn deliver<R, C, T>(store: &Store, queue: &mut Queue, delivery: &Delivery)
where
    R: Routes<C, T> + Has<T>,
    T: Listener<R, C>,
{
    // SAFETY: the caller's promise, and the cue is a `C` that outlasts the delivery.
    unsafe {
        let (cue, lender) = (&*delivery.cue.cast::<C>(), Lender::new::<R>(store, delivery.sender));
        let hook = |value: &mut T, cx: &mut Context<'_, R>| value.on_cue(cx, cue);
        let Some(target) = delivery.target else { return lender.lend_each(queue, false, hook) };
        if let Some(dense) = lender.pool.find(&kind_of::<R, T>().format, target)
            && lender.pool.flags.get(dense) == 0
        {
            lender.lend(queue, dense, hook);
        }
    }
}
