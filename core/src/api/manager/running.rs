//! Running the user's code: systems, updates and cues.

use super::ObjectManager;
use crate::api::parameters::call_system;
use crate::api::{SystemFn, SystemParamIn, check_parameters};
use crate::kernel::Handle;
use crate::kernel::table::{HasCue, Registry};
use crate::world::{Down, NoFurther, Spread, Tick, Up, Writer};

/// # Systems, updates and cues
///
/// Any changes that are queued during these calls are applied before they return. If one fails, the
/// error goes to the [error handler](Self::set_error_handler), which panics by default.
impl<R: Registry> ObjectManager<R> {
    /// Calls a function with up to 12 parameters, and returns its result.
    ///
    /// Each parameter is a [`SystemParam`](trait@crate::SystemParam), such as a
    /// [`Query`](crate::Query), [`Res`](crate::Res) or [`Commands`](crate::Commands), which it may
    /// take only once. If one parameter writes a type that another uses, that is an error in `cargo
    /// build`, unless they are queries and one requires a component that the other excludes.
    /// Nothing is checked at run time.
    ///
    /// ```
    /// use partwise::prelude::*;
    ///
    /// #[component]
    /// struct Gold(u32);
    /// #[component]
    /// struct King;
    ///
    /// register_components! { struct Game { objects: 100, components: [Gold, King] } }
    ///
    /// fn tax(king: Query<Game, &mut Gold, With<King>>, rest: Query<Game, &mut Gold, Without<King>>) {
    ///     if let Some(treasury) = king.single() {
    ///         rest.for_each(|purse| treasury.0 += std::mem::take(&mut purse.0));
    ///     }
    /// }
    ///
    /// let mut objects = ObjectManager::<Game>::new();
    /// let king = objects.create((King, Gold(0)))?;
    /// objects.create(Gold(5))?;
    /// objects.run(tax);
    /// assert_eq!(objects.get::<Gold>(king).unwrap().0, 5);
    /// # Ok::<(), partwise::Error>(())
    /// ```
    #[inline]
    pub fn run<P: SystemParamIn<R>, F: SystemFn<P>>(&mut self, system: F) -> F::Output {
        let checked = const { check_parameters::<R, P>() };
        self.world.run_pending_hooks();
        self.world
            .pass(|store, queue| call_system(checked, Writer::split(store, queue), None, system))
    }

    /// Sets the step that [`Dt`](crate::Dt) gives. Each phase does this too.
    ///
    /// # Panics
    /// If `dt` is negative or not finite.
    #[track_caller]
    pub fn set_dt(&mut self, dt: f32) {
        self.world.set_dt(dt);
    }

    /// Calls [`update`](crate::Behaviour::update) on every running behaviour whose object isn't
    /// queued to be destroyed. It goes type by type in priority order, and within a type in pool
    /// order. What one type queues is applied before the next.
    ///
    /// # Panics
    /// If `dt` is negative or not finite.
    #[track_caller]
    pub fn update(&mut self, dt: f32) {
        self.world.tick(Tick::Update, dt);
    }

    /// Like [`update`](Self::update), for [`fixed_update`](crate::Behaviour::fixed_update).
    ///
    /// # Panics
    /// If `dt` is negative or not finite.
    #[track_caller]
    pub fn fixed_update(&mut self, dt: f32) {
        self.world.tick(Tick::Fixed, dt);
    }

    /// Like [`update`](Self::update), for [`late_update`](crate::Behaviour::late_update).
    ///
    /// # Panics
    /// If `dt` is negative or not finite.
    #[track_caller]
    pub fn late_update(&mut self, dt: f32) {
        self.world.tick(Tick::Late, dt);
    }

    /// Gives a cue, a message, to every running [`Listener`](crate::Listener) for it. It goes type
    /// by type as the registry lists them under the cue, and within a type in pool order. A cue
    /// that nothing hears is dropped.
    ///
    /// ```
    #[doc = example_game!()]
    /// let ships = [objects.create(Health(3))?, objects.create(Health(5))?];
    /// objects.publish(Hit(2)); // `Health` listens for `Hit`.
    /// assert_eq!(ships.map(|ship| objects.get::<Health>(ship).unwrap().0), [1, 3]);
    /// # Ok::<(), partwise::Error>(())
    /// ```
    #[inline]
    pub fn publish<C: 'static>(&mut self, cue: C)
    where
        R: HasCue<C>,
    {
        self.deliver::<C, NoFurther>(None, cue);
    }

    /// Gives a cue to the running listeners on one object, and to the resources on its route. It
    /// costs one lookup for each type on the route. Nothing hears what is sent to a dead object.
    #[inline]
    pub fn send<C: 'static>(&mut self, handle: Handle, cue: C)
    where
        R: HasCue<C>,
    {
        self.deliver::<C, NoFurther>(Some(handle), cue);
    }

    /// Like [`send`](Self::send), and then to the running listeners on each descendant: depth first,
    /// parents before their children. Resources hear it once. It costs a `send` for each object, and
    /// what the listeners queue is applied after the last.
    pub fn send_down<C: 'static>(&mut self, handle: Handle, cue: C)
    where
        R: HasCue<C>,
    {
        self.deliver::<C, Down>(Some(handle), cue);
    }

    /// Like [`send_down`](Self::send_down), but to the object and then its ancestors, upward.
    pub fn send_up<C: 'static>(&mut self, handle: Handle, cue: C)
    where
        R: HasCue<C>,
    {
        self.deliver::<C, Up>(Some(handle), cue);
    }

    #[inline]
    fn deliver<C: 'static, S: Spread>(&mut self, target: Option<Handle>, cue: C)
    where
        R: HasCue<C>,
    {
        self.world.run_pending_hooks();
        self.world.outermost(|world| world.deliver::<C, S>(cue, target, None));
    }
}
