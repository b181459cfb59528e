//! The typed loops that call hooks. The registry's table points to them, so that the world can run
//! a type's hooks without knowing it, and each loop has its hook inlined.

use super::{Behaviour, Context, Listener};
use crate::kernel::table::{Attached, Has, HasResource, Registry, Routes};
use crate::kernel::{Handle, Lender, Loan, Store, guarded};
use crate::world::{Delivery, Hooks, Listening, Queue, Stage, Tick, Writer};

/// A type for each hook. A default body names its own, so that a hook that merely calls another,
/// empty one isn't taken for empty.
pub(super) mod hook {
    pub(crate) struct Assemble;
    pub(crate) struct Resume;
    pub(crate) struct Suspend;
    pub(crate) struct Disassemble;
    pub(crate) struct Moved;
    pub(crate) struct Fixed;
    pub(crate) struct Update;
    pub(crate) struct Late;
    pub(crate) struct OnCue<C>(C);
}

/// The table's entry for `T`'s behaviour.
pub const fn hooks<R: Has<T>, T: Behaviour<R>>() -> Attached<(R, T)> {
    Attached::new(
        const {
            &Hooks {
                id: R::__ID,
                priority: T::PRIORITY,
                stage: stage::<R, T>,
                may_hear_moves: true,
                tick: tick::<R, T>,
                may_tick: [true; 3],
            }
        },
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
struct Caller<'w, R> {
    writer: Writer<'w, R>,
    sender: Option<Handle>,
}

impl<'w, R: Registry> Caller<'w, R> {
    #[inline(always)]
    fn new<T: 'static>(
        store: &'w mut Store<R>,
        queue: &'w mut Queue<R>,
        sender: Option<Handle>,
    ) -> (Self, Lender<'w, R, T>)
    where
        R: Has<T>,
    {
        let (view, writer) = Writer::split(store, queue);
        (Self { writer, sender }, view.lender())
    }

    /// Calls the hook `H` on one value. False if `T` has left it empty.
    #[inline(always)]
    fn call<T, H>(
        &mut self,
        mut loan: Loan<'_, R, T>,
        hook: impl FnOnce(&mut T, &mut Context<'_, R>),
    ) -> bool
    where
        R: Has<T>,
    {
        if const { !R::__LAYOUT.table.components[R::__ID].is_watched } {
            return self.lend::<T, H>(&mut loan, hook).0;
        }
        // The mark comes afterwards, as the hook may take changes before it writes.
        let (is_there, may_write) =
            guarded(&mut loan, |it| self.lend::<T, H>(it, hook), Loan::mark);
        if is_there && may_write {
            loan.mark();
        }
        is_there
    }

    #[inline(always)]
    fn lend<T, H>(
        &mut self,
        loan: &mut Loan<'_, R, T>,
        hook: impl FnOnce(&mut T, &mut Context<'_, R>),
    ) -> (bool, bool) {
        let (owner, value, others) = loan.borrow();
        let mut cx = Context::new(others, self.writer.reborrow(), owner, self.sender);
        hook(value, &mut cx);
        (cx.empty_hook != Some(typeid::of::<(T, H)>()), !cx.is_unchanged)
    }

    /// Calls it on each value that is resumed, in pool order. False if a call showed it to be empty.
    #[inline(always)]
    fn call_each<T, H>(
        &mut self,
        mut lender: Lender<'_, R, T>,
        skips_doomed: bool,
        hook: impl Fn(&mut T, &mut Context<'_, R>),
    ) -> bool
    where
        R: Has<T>,
    {
        let mut may_be_there = true;
        lender.each_resumed(
            self,
            #[inline(always)]
            |caller| !(skips_doomed && caller.writer.any_doomed()),
            |caller, owner| caller.writer.is_doomed(owner),
            #[inline(always)]
            |caller, loan| may_be_there = caller.call::<T, H>(loan, &hook),
        );
        may_be_there
    }
}

fn stage<R: Has<T>, T: Behaviour<R>>(
    store: &mut Store<R>,
    queue: &mut Queue<R>,
    position: usize,
    stage: Stage,
) -> bool {
    let (mut caller, mut lender) = Caller::new::<T>(store, queue, None);
    let loan = lender.at(position);
    match stage {
        Stage::Assemble => caller.call::<T, hook::Assemble>(loan, T::assemble),
        Stage::Resume => caller.call::<T, hook::Resume>(loan, T::resume),
        Stage::Suspend => caller.call::<T, hook::Suspend>(loan, T::suspend),
        Stage::Disassemble => caller.call::<T, hook::Disassemble>(loan, T::disassemble),
        Stage::Moved => caller.call::<T, hook::Moved>(loan, T::moved),
    }
}

fn tick<R: Has<T>, T: Behaviour<R>>(
    store: &mut Store<R>,
    queue: &mut Queue<R>,
    tick: Tick,
    dt: f32,
) -> bool {
    let (mut caller, lender) = Caller::new::<T>(store, queue, None);
    match tick {
        Tick::Fixed => {
            caller.call_each::<T, hook::Fixed>(lender, true, |value, cx| value.fixed_update(cx, dt))
        }
        Tick::Update => {
            caller.call_each::<T, hook::Update>(lender, true, |value, cx| value.update(cx, dt))
        }
        Tick::Late => {
            caller.call_each::<T, hook::Late>(lender, true, |value, cx| value.late_update(cx, dt))
        }
    }
}

#[inline]
fn deliver<R, C: 'static, T>(store: &mut Store<R>, queue: &mut Queue<R>, delivery: &Delivery<'_>)
where
    R: Routes<C, T> + Has<T>,
    T: Listener<R, C>,
{
    let cue = delivery.cue::<C>();
    let (mut caller, mut lender) = Caller::new::<T>(store, queue, delivery.sender);
    let hook = |value: &mut T, cx: &mut Context<'_, R>| value.on_cue(cx, cue);
    let Some(target) = delivery.target else {
        caller.call_each::<T, hook::OnCue<C>>(lender, false, hook);
        return;
    };
    if let Some(loan) = lender.resumed(target) {
        caller.call::<T, hook::OnCue<C>>(loan, hook);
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
