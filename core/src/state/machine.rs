//! The component that holds a state and changes it.

use super::State;
use crate::api::{Behaviour, Context};
use crate::handles::MapHandles;
use crate::kernel::table::{Component, Has, Registry};
use crate::kernel::{Handle, Survey};

/// A component that is in one [`State`] at a time, and passes its updates on to it.
///
/// List it in the registry as `StateMachine<Door>`. Its first state is entered when it is assembled,
/// and its last is exited when it is disassembled; suspending does neither. With an enum for `S` it
/// allocates nothing. It can be cloned, printed and saved if `S` can, including any pending change.
///
/// ```
/// use partwise::State;
/// use partwise::prelude::*;
///
/// #[derive(Debug, PartialEq)]
/// enum Door { Shut, Open { seconds: f32 } }
///
/// impl State<Game> for Door {
///     fn update(&mut self, _: &mut Context<Game>, dt: f32) -> Option<Door> {
///         let Door::Open { seconds } = self else { return None };
///         *seconds -= dt;
///         (*seconds <= 0.0).then_some(Door::Shut)
///     }
/// }
///
/// struct Knock;
///
/// impl Listener<Game, Knock> for StateMachine<Door> {
///     fn on_cue(&mut self, cx: &mut Context<Game>, _: &Knock) {
///         self.change_now(cx, Door::Open { seconds: 1.0 });
///     }
/// }
///
/// register_components! {
///     struct Game {
///         objects: 100,
///         components: [StateMachine<Door>],
///         cues: [Knock => [StateMachine<Door>]],
///     }
/// }
///
/// let mut objects = ObjectManager::<Game>::new();
/// let door = objects.create(StateMachine::new(Door::Shut))?;
/// objects.send(door, Knock);
/// objects.update(0.75);
/// let machine = objects.get::<StateMachine<Door>>(door).unwrap();
/// assert_eq!(machine.state(), &Door::Open { seconds: 0.25 });
/// # Ok::<(), partwise::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct StateMachine<S> {
    pub(super) state: S,
    pub(super) pending: Option<S>,
}

impl<S: 'static> Component for StateMachine<S> {
    const __BEHAVIOUR: bool = true;
}

impl<S: MapHandles> MapHandles for StateMachine<S> {
    const __FACTS: u8 = S::__FACTS;

    fn map_handles(&mut self, map: &mut dyn FnMut(Handle) -> Handle) {
        self.state.map_handles(map);
        self.pending.map_handles(map);
    }

    fn __survey(&self, survey: &mut Survey) {
        self.state.__survey(survey);
        self.pending.__survey(survey);
    }
}

impl<S> StateMachine<S> {
    /// A machine that starts in `state`.
    pub const fn new(state: S) -> Self {
        Self { state, pending: None }
    }

    /// The state that it is in.
    pub const fn state(&self) -> &S {
        &self.state
    }

    /// Like [`state`](Self::state), but mutable. Assigning through it runs no `exit` or `enter`.
    pub const fn state_mut(&mut self) -> &mut S {
        &mut self.state
    }

    /// Asks for a change, which is made just before the machine's next update in any phase. It needs
    /// no context, so systems and other components can call it. The last request wins.
    pub fn change(&mut self, next: S) {
        self.pending = Some(next);
    }

    /// The state that [`change`](Self::change) asked for, until it is entered.
    pub const fn pending(&self) -> Option<&S> {
        self.pending.as_ref()
    }

    /// Exits the present state and enters `next`, and forgets a pending change. This is how a
    /// [`Listener`](crate::Listener) on the machine reacts to a cue.
    ///
    /// If `exit` panics, the machine stays where it was. If `enter` panics, the machine is in the
    /// new state, and `enter` isn't called again.
    pub fn change_now<R>(&mut self, cx: &mut Context<'_, R>, next: S)
    where
        S: State<R>,
    {
        self.pending = None;
        self.state.exit(cx);
        self.state = next;
        self.state.enter(cx);
    }

    #[inline(always)]
    fn tick<'w, R: Registry>(
        &mut self,
        cx: &mut Context<'w, R>,
        update: impl FnOnce(&mut S, &mut Context<'w, R>) -> Option<S>,
    ) where
        S: State<R>,
    {
        // Looking before taking spares every idle machine a write.
        if self.pending.is_some()
            && let Some(next) = self.pending.take()
        {
            self.change_now(cx, next);
            if cx.is_doomed(cx.handle()) {
                return;
            }
        }
        if let Some(next) = update(&mut self.state, cx) {
            self.change_now(cx, next);
        }
    }
}

impl<R: Has<Self>, S: State<R> + 'static> Behaviour<R> for StateMachine<S> {
    fn assemble(&mut self, cx: &mut Context<'_, R>) {
        self.state.enter(cx);
    }

    fn disassemble(&mut self, cx: &mut Context<'_, R>) {
        self.state.exit(cx);
    }

    #[inline]
    fn fixed_update(&mut self, cx: &mut Context<'_, R>, dt: f32) {
        self.tick(cx, |state, cx| state.fixed_update(cx, dt));
    }

    #[inline]
    fn update(&mut self, cx: &mut Context<'_, R>, dt: f32) {
        self.tick(cx, |state, cx| state.update(cx, dt));
    }

    #[inline]
    fn late_update(&mut self, cx: &mut Context<'_, R>, dt: f32) {
        self.tick(cx, |state, cx| state.late_update(cx, dt));
    }
}
