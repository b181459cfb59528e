//! The traits that give a component a life of its own.

use super::Context;
use super::dispatch::hook;
use crate::kernel::table::{Has, Routes};

/// Hooks that tell a component when it starts and stops, and that update it each frame.
///
/// Every method is optional, and the registry finds the impl by itself. A component is assembled
/// once, is then resumed and suspended in turn, and is disassembled at the end. It gets updates and
/// cues only between a `resume` and a `suspend`. One hook never runs inside another, as the changes
/// that hooks ask for are queued.
///
/// [Watchers](crate::Changes) count each call of a hook that you implement as a change to `self`,
/// unless it calls [`unchanged`](Context::unchanged). The manual gives [the order of
/// hooks](crate::manual::lifecycle#the-order).
///
/// ```
/// use partwise::prelude::*;
///
/// #[component]
/// struct Fuse(f32);
///
/// impl Behaviour<Game> for Fuse {
///     fn update(&mut self, cx: &mut Context<Game>, dt: f32) {
///         self.0 -= dt;
///         if self.0 <= 0.0 {
///             cx.destroy(cx.handle());
///         }
///     }
/// }
///
/// register_components! { struct Game { objects: 100, components: [Fuse] } }
///
/// let mut objects = ObjectManager::<Game>::new();
/// let bomb = objects.create(Fuse(1.5))?;
/// objects.update(1.0);
/// assert!(objects.contains(bomb));
/// objects.update(1.0);
/// assert!(!objects.contains(bomb));
/// # Ok::<(), partwise::Error>(())
/// ```
#[allow(unused_variables)]
pub trait Behaviour<R: Has<Self>>: Sized + 'static {
    /// Orders this type's hooks among other types': the lowest goes first, both within an object
    /// and within a phase. Ties go in the order of the registry's list. `suspend` and `disassemble`
    /// go in the reverse order.
    const PRIORITY: i32 = 0;

    /// Called once, when the component first runs. A new object has all its components by then.
    #[inline(always)]
    fn assemble(&mut self, cx: &mut Context<'_, R>) {
        cx.is_empty::<Self, hook::Assemble>();
    }

    /// Called each time it starts to run, after all the `assemble`s of the same change.
    #[inline(always)]
    fn resume(&mut self, cx: &mut Context<'_, R>) {
        cx.is_empty::<Self, hook::Resume>();
    }

    /// Called each time it stops running, and before it is removed while it runs.
    #[inline(always)]
    fn suspend(&mut self, cx: &mut Context<'_, R>) {
        cx.is_empty::<Self, hook::Suspend>();
    }

    /// Called once before it is removed, if it was assembled. Nothing has been removed yet.
    #[inline(always)]
    fn disassemble(&mut self, cx: &mut Context<'_, R>) {
        cx.is_empty::<Self, hook::Disassemble>();
    }

    /// Called when its object, or an ancestor, gets another parent, if it runs both before and after.
    /// Parents come before their children.
    #[inline(always)]
    fn moved(&mut self, cx: &mut Context<'_, R>) {
        cx.is_empty::<Self, hook::Moved>();
    }

    /// Called by [`fixed_update`](crate::ObjectManager::fixed_update).
    #[inline(always)]
    fn fixed_update(&mut self, cx: &mut Context<'_, R>, dt: f32) {
        cx.is_empty::<Self, hook::Fixed>();
    }

    /// Called by [`update`](crate::ObjectManager::update).
    #[inline(always)]
    fn update(&mut self, cx: &mut Context<'_, R>, dt: f32) {
        cx.is_empty::<Self, hook::Update>();
    }

    /// Called by [`late_update`](crate::ObjectManager::late_update).
    #[inline(always)]
    fn late_update(&mut self, cx: &mut Context<'_, R>, dt: f32) {
        cx.is_empty::<Self, hook::Late>();
    }
}

/// Lets a running component, or a resource, hear the message `C`. Such a message is called a *cue*.
///
/// The registry must list the type under the cue, as in `cues: [ShotDown => [Ship]]`. That list is
/// the cue's *route*. A type on the route without this impl is a compile error, and so is an impl
/// whose type is not on the route.
///
/// There is one exception. An impl for every `R: Routes<C, Self>` leaves the route to the game. If
/// the game forgets it, the type hears nothing and there is no error.
#[diagnostic::on_unimplemented(
    message = "`{Self}` doesn't listen to the cue `{C}`",
    label = "routed here, but not a listener",
    note = "write `impl Listener<{R}, {C}> for {Self}`, or take it off this route"
)]
#[allow(unused_variables)]
pub trait Listener<R: Routes<C, Self>, C>: Sized + 'static {
    /// Called for each cue that is published, or sent to this object. A resource hears those that
    /// are sent to any living object.
    fn on_cue(&mut self, cx: &mut Context<'_, R>, cue: &C) {
        cx.is_empty::<Self, hook::OnCue<C>>();
    }
}
