//! The typed loops that call hooks. The registry's table points to them, so that the world can run
//! a type's hooks without knowing it, and each loop has its hook inlined.

use super::{Behaviour, Context, Listener};
use crate::kernel::table::{Attached, Has, HasResource, Routes};
use crate::kernel::{Handle, Lender, Store};
use crate::world::{Delivery, Hooks, Listening, Queue, Stage, Tick, Writer};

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

/// The same for a resource.
pub const fn resource_listener<R, C: 'static, T>() -> Attached<(R, C)>
where
    R: Routes<C, T> + HasResource<T>,
    T: Listener<R, C>,
{
    Attached::new(const { &Listening(deliver_to_resource::<R, C, T>) })
}

/// Calls hooks on the values of one pool.
struct Caller<'w, R, T> {
    lender: Lender<'w, R, T>,
    writer: Writer<'w, R>,
    sender: Option<Handle>,
}

impl<'w, R: Has<T>, T: 'static> Caller<'w, R, T> {
    #[inline(always)]
    fn new(store: &'w mut Store<R>, queue: &'w mut Queue<R>, sender: Option<Handle>) -> Self {
        let (view, writer) = Writer::split(store, queue);
        Self { lender: view.lender(), writer, sender }
    }

    #[inline(always)]
    fn call(&mut self, position: usize, hook: impl FnOnce(&mut T, &mut Context<'_, R>)) {
        let (owner, value, others) = self.lender.lend(position);
        hook(value, &mut Context::new(others, self.writer.reborrow(), owner, self.sender));
    }

    /// Calls it on each value that is resumed, in pool order.
    #[inline(always)]
    fn call_each(&mut self, skips_doomed: bool, hook: impl Fn(&mut T, &mut Context<'_, R>)) {
        let (mut position, len) = (0, self.lender.len());
        // With a hook that leaves the queue alone, this is a counted loop, and can be vectorized.
        if !self.lender.any_flags() {
            while position < len && !(skips_doomed && self.writer.any_doomed()) {
                self.call(position, &hook);
                position += 1;
            }
        }
        for position in position..len {
            if self.lender.flags(position) == 0
                && !(skips_doomed && self.writer.is_doomed(self.lender.lend(position).0))
            {
                self.call(position, &hook);
            }
        }
    }
}

fn stage<R: Has<T>, T: Behaviour<R>>(
    store: &mut Store<R>,
    queue: &mut Queue<R>,
    position: usize,
    stage: Stage,
) {
    Caller::<R, T>::new(store, queue, None).call(position, |value, cx| match stage {
        Stage::Assemble => value.assemble(cx),
        Stage::Resume => value.resume(cx),
        Stage::Suspend => value.suspend(cx),
        Stage::Disassemble => value.disassemble(cx),
    });
}

fn tick<R: Has<T>, T: Behaviour<R>>(
    store: &mut Store<R>,
    queue: &mut Queue<R>,
    tick: Tick,
    dt: f32,
) {
    let mut caller = Caller::<R, T>::new(store, queue, None);
    match tick {
        Tick::Fixed => caller.call_each(true, |value, cx| value.fixed_update(cx, dt)),
        Tick::Update => caller.call_each(true, |value, cx| value.update(cx, dt)),
        Tick::Late => caller.call_each(true, |value, cx| value.late_update(cx, dt)),
    }
}

#[inline]
fn deliver<R, C: 'static, T>(store: &mut Store<R>, queue: &mut Queue<R>, delivery: &Delivery<'_>)
where
    R: Routes<C, T> + Has<T>,
    T: Listener<R, C>,
{
    let cue = delivery.cue::<C>();
    let mut caller = Caller::<R, T>::new(store, queue, delivery.sender);
    let hook = |value: &mut T, cx: &mut Context<'_, R>| value.on_cue(cx, cue);
    let Some(target) = delivery.target else { return caller.call_each(false, hook) };
    if let Some(position) = caller.lender.find(target)
        && caller.lender.flags(position) == 0
    {
        caller.call(position, hook);
    }
}

#[inline]
fn deliver_to_resource<R, C: 'static, T>(
    store: &mut Store<R>,
    queue: &mut Queue<R>,
    delivery: &Delivery<'_>,
) where
    R: Routes<C, T> + HasResource<T>,
    T: Listener<R, C>,
{
    if delivery.is_passed_on || delivery.target.is_some_and(|it| !store.slots.contains(it)) {
        return;
    }
    let (view, writer) = Writer::split(store, queue);
    if let Some((resource, others)) = view.lend_resource::<T>() {
        let addressee = delivery.target.unwrap_or(Handle::DANGLING);
        let cx = Context::new(others, writer, addressee, delivery.sender);
        resource.on_cue(&mut cx.without_owner(), delivery.cue());
    }
}
