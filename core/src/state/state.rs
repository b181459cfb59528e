//! What a machine can be in.

use crate::api::Context;

/// A state of a [`StateMachine`](crate::StateMachine) in the registry `R`. Every method is optional.
///
/// Implement `State<R>` for an enum of all the states, or `State<R, AnyState<R>>` for each state of
/// an [open set](crate::AnyState).
///
/// An update returns the next state, or `None` to stay. The next state takes over at once: `exit`
/// is called on the old state and `enter` on the new, even if they are equal. The new state gets
/// its first update in the next phase.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state that leads to `{Next}` in `{R}`",
    note = "write `impl State<{R}, {Next}> for {Self}`"
)]
#[allow(unused_variables)]
pub trait State<R, Next = Self> {
    /// Called when the machine comes into this state, and for its first state when it is assembled.
    fn enter(&mut self, cx: &mut Context<'_, R>) {}

    /// Called when the machine leaves this state, and for its last state when it is disassembled.
    fn exit(&mut self, cx: &mut Context<'_, R>) {}

    /// Called by [`fixed_update`](crate::ObjectManager::fixed_update).
    fn fixed_update(&mut self, cx: &mut Context<'_, R>, dt: f32) -> Option<Next> {
        None
    }

    /// Called by [`update`](crate::ObjectManager::update).
    fn update(&mut self, cx: &mut Context<'_, R>, dt: f32) -> Option<Next> {
        None
    }

    /// Called by [`late_update`](crate::ObjectManager::late_update).
    fn late_update(&mut self, cx: &mut Context<'_, R>, dt: f32) -> Option<Next> {
        None
    }
}
