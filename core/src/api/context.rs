//! A hook's window on the manager.

use core::any::TypeId;
use core::fmt;

use super::parameters::call_system;
use super::{
    SystemFn, SystemParamIn, access_methods, check_parameters, command_methods, tracking_methods,
};
use crate::kernel::table::Registry;
use crate::kernel::{Handle, View, ViewMut};
use crate::world::Writer;

/// Gives a [`Behaviour`](crate::Behaviour)'s hook or a [`Listener`](crate::Listener) access to the
/// rest of the game.
///
/// It reads and writes components and resources as the manager does, and queues changes as
/// [`Commands`](crate::Commands) does. Those are applied when the current *pass* ends: the update
/// of one type, the delivery of one cue, or all the hooks of one change.
///
/// The hook already holds its own component as `self`, so `get`, queries and `parts` leave that one
/// value out. `has` and filters borrow nothing, and still see it. A resource that asks for itself
/// in its own `on_cue` panics.
///
/// ```
/// use partwise::prelude::*;
///
/// #[component]
/// struct Health(u32);
/// #[component]
/// struct Poison { doses: u32 }
///
/// impl Behaviour<Game> for Poison {
///     fn update(&mut self, cx: &mut Context<Game>, _dt: f32) {
///         let me = cx.handle();
///         if let Some(health) = cx.get_mut::<Health>(me) {
///             health.0 -= 1; // At once.
///         }
///         self.doses -= 1;
///         if self.doses == 0 {
///             cx.remove::<Poison>(me); // When every poison has been updated.
///         }
///     }
/// }
///
/// register_components! { struct Game { objects: 100, components: [Health, Poison] } }
///
/// let mut objects = ObjectManager::<Game>::new();
/// let hero = objects.create((Health(9), Poison { doses: 2 }))?;
/// (0..5).for_each(|_| objects.update(1.0));
/// assert_eq!(objects.get::<Health>(hero).unwrap().0, 7);
/// # Ok::<(), partwise::Error>(())
/// ```
pub struct Context<'w, R> {
    others: ViewMut<'w, R>,
    pub(crate) writer: Writer<'w, R>,
    handle: Handle,
    sender: Option<Handle>,
    /// The object whose hook this is. A resource has none.
    issuer: Option<Handle>,
    pub(super) is_unchanged: bool,
    /// The type and the hook of the last default body that ran. A cue needn't have a `TypeId`.
    pub(super) empty_hook: Option<TypeId>,
}

impl<'w, R: Registry> Context<'w, R> {
    #[inline(always)]
    pub(super) fn new(
        others: ViewMut<'w, R>,
        writer: Writer<'w, R>,
        handle: Handle,
        sender: Option<Handle>,
    ) -> Self {
        let issuer = Some(handle);
        Self { others, writer, handle, sender, issuer, is_unchanged: false, empty_hook: None }
    }

    /// The default body of `T`'s hook `H`.
    #[inline(always)]
    pub(super) fn is_empty<T, H>(&mut self) {
        self.empty_hook = Some(typeid::of::<(T, H)>());
    }

    /// The same for a resource's hook.
    #[inline(always)]
    pub(super) fn without_owner(self) -> Self {
        Self { issuer: None, ..self }
    }

    #[inline(always)]
    fn view(&self) -> View<'_, R> {
        self.others.shared()
    }

    #[inline(always)]
    fn view_mut(&mut self) -> ViewMut<'_, R> {
        self.others.reborrow()
    }

    /// The values, and the test that a link's new target must pass.
    #[inline(always)]
    fn modifiable(&mut self) -> (ViewMut<'_, R>, impl Fn(Handle) -> bool) {
        (self.others.reborrow(), |target| self.writer.knows(target))
    }

    #[inline(always)]
    fn issuer(&self) -> Option<Handle> {
        self.issuer
    }

    /// The object whose hook this is. For a resource, the object that the cue was sent to, or
    /// [`Handle::DANGLING`] if it was published.
    #[inline(always)]
    pub fn handle(&self) -> Handle {
        self.handle
    }

    /// In `on_cue`, the object whose hook issued the cue. It may have been destroyed since. `None`
    /// for a cue from a resource or from outside any hook, and in other hooks.
    #[inline(always)]
    pub fn sender(&self) -> Option<Handle> {
        self.sender
    }

    /// Says that this call of the hook leaves `self` as it was, so that no watcher is told of it.
    #[inline(always)]
    pub fn unchanged(&mut self) {
        self.is_unchanged = true;
    }

    /// Calls a function with parameters, as [`ObjectManager::run`](crate::ObjectManager::run) does.
    /// Use it to queue changes while iterating. They are applied when the current pass ends.
    #[inline]
    pub fn run<P: SystemParamIn<R>, F: SystemFn<P>>(&mut self, system: F) -> F::Output {
        let (checked, issuer) = (const { check_parameters::<R, P>() }, self.issuer());
        call_system(checked, (self.others.reborrow(), self.writer.reborrow()), issuer, system)
    }

    access_methods!();
    tracking_methods!();
    command_methods!();
}

impl<R> fmt::Debug for Context<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut context = f.debug_struct("Context");
        context.field("handle", &self.handle).field("sender", &self.sender).finish_non_exhaustive()
    }
}
