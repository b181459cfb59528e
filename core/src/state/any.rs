//! An open set of states.

use alloc::boxed::Box;
use core::any::{Any, type_name};
use core::fmt;

use super::State;
use crate::api::Context;

/// Any state of the registry `R`, so that each can be a type of its own, in any module or crate.
///
/// It is a box: making one allocates, unless the state has no fields. It can't be cloned or saved,
/// so a game that saves lists the machine as `#[transient]`.
///
/// ```
/// use partwise::prelude::*;
/// use partwise::{AnyState, State};
///
/// struct Egg;
/// struct Chick;
///
/// impl State<Game, AnyState<Game>> for Egg {
///     fn update(&mut self, _: &mut Context<Game>, _: f32) -> Option<AnyState<Game>> {
///         Some(AnyState::new(Chick))
///     }
/// }
/// impl State<Game, AnyState<Game>> for Chick {}
///
/// type Life = StateMachine<AnyState<Game>>;
/// register_components! { struct Game { objects: 100, components: [Life] } }
///
/// let mut objects = ObjectManager::<Game>::new();
/// let bird = objects.create(Life::new(AnyState::new(Egg)))?;
/// objects.update(1.0);
/// assert!(objects.get::<Life>(bird).unwrap().state().is::<Chick>());
/// # Ok::<(), partwise::Error>(())
/// ```
pub struct AnyState<R>(Box<dyn Boxed<R>>);

trait Boxed<R>: State<R, AnyState<R>> + Any + Send + Sync {
    fn name(&self) -> &'static str;
}

impl<R, S: State<R, AnyState<R>> + Any + Send + Sync> Boxed<R> for S {
    fn name(&self) -> &'static str {
        type_name::<S>()
    }
}

impl<R: 'static> AnyState<R> {
    /// Boxes a state.
    pub fn new(state: impl State<R, Self> + Send + Sync + 'static) -> Self {
        Self(Box::new(state))
    }

    /// Whether the state is an `S`.
    pub fn is<S: State<R, Self> + 'static>(&self) -> bool {
        self.downcast_ref::<S>().is_some()
    }

    /// The state, if it is an `S`.
    pub fn downcast_ref<S: State<R, Self> + 'static>(&self) -> Option<&S> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// Like [`downcast_ref`](Self::downcast_ref), but mutable.
    pub fn downcast_mut<S: State<R, Self> + 'static>(&mut self) -> Option<&mut S> {
        (&mut *self.0 as &mut dyn Any).downcast_mut()
    }
}

impl<R: 'static> State<R> for AnyState<R> {
    fn enter(&mut self, cx: &mut Context<'_, R>) {
        self.0.enter(cx);
    }

    fn exit(&mut self, cx: &mut Context<'_, R>) {
        self.0.exit(cx);
    }

    fn fixed_update(&mut self, cx: &mut Context<'_, R>, dt: f32) -> Option<Self> {
        self.0.fixed_update(cx, dt)
    }

    fn update(&mut self, cx: &mut Context<'_, R>, dt: f32) -> Option<Self> {
        self.0.update(cx, dt)
    }

    fn late_update(&mut self, cx: &mut Context<'_, R>, dt: f32) -> Option<Self> {
        self.0.late_update(cx, dt)
    }
}

/// Prints the name of the state's type.
impl<R: 'static> fmt::Debug for AnyState<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Boxed::name(&*self.0))
    }
}
