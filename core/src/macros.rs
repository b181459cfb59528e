//! The macros, with their documentation.

/// Makes a struct or an enum a component: a type that objects can have.
///
/// The type may be a unit, a tuple, generic, over-aligned or not `Send`, but can't borrow. List it
/// in [`register_components!`](crate::register_components) to use it.
///
/// Options go in parentheses, as below. The manual [lists them all](crate::manual::registry#components).
///
/// ```
/// use partwise::prelude::*;
///
/// #[component]
/// struct Position { x: f32, y: f32 }
///
/// #[component(capacity = 2_000, requires(Position))]
/// struct Velocity { x: f32, y: f32 }
/// ```
pub use partwise_derive::component;

/// [`#[component]`](macro@crate::component), spelt as a derive.
///
/// ```
/// use partwise::prelude::*;
///
/// #[derive(Component, Clone)]
/// #[component(name = "Hp")]
/// struct Health(u32);
/// ```
pub use partwise_derive::Component;

/// Makes a struct a [`Bundle`](trait@crate::Bundle), whose fields are components or other bundles.
///
/// It has the same cost and checks as the tuple of its fields, so holding a type twice is a compile
/// error. `#[bundle(crate = path)]` says where partwise is.
///
/// ```
/// use partwise::Bundle;
/// use partwise::prelude::*;
///
/// #[component] struct Position(f32);
/// #[component] struct Health(u32);
/// # register_components! { struct Game { objects: 100, components: [Position, Health] } }
///
/// #[derive(Bundle)]
/// struct Monster { position: Position, health: Health }
///
/// let mut objects = ObjectManager::<Game>::new();
/// let orc = objects.create(Monster { position: Position(0.0), health: Health(7) })?;
/// assert_eq!(objects.get::<Health>(orc).unwrap().0, 7);
/// # Ok::<(), partwise::Error>(())
/// ```
pub use partwise_derive::Bundle;

/// Makes a struct [`QueryData`](trait@crate::QueryData), so that a query yields it.
///
/// Its fields are query data, with one lifetime, and their components are `Send` and `Sync`. It has
/// the same speed and the same compile-time checks as the tuple of its fields. If it holds a `&mut
/// T`, a query's `iter` and `get` yield an unnamed struct with the same fields, each borrowed
/// shared. `#[query_data(crate = path)]` says where partwise is.
///
/// ```
/// use partwise::QueryData;
/// use partwise::prelude::*;
///
/// #[component] struct Health(u32);
/// #[component] struct Armour(u32);
/// # register_components! { struct Game { objects: 100, components: [Health, Armour] } }
///
/// #[derive(QueryData)]
/// struct Victim<'w> { health: &'w mut Health, armour: Option<&'w Armour> }
///
/// let mut objects = ObjectManager::<Game>::new();
/// let knight = objects.create((Health(10), Armour(2)))?;
/// for victim in objects.query_mut::<Victim>() {
///     victim.health.0 -= 5 - victim.armour.map_or(0, |armour| armour.0);
/// }
/// assert_eq!(objects.get::<Health>(knight).unwrap().0, 7);
/// # Ok::<(), partwise::Error>(())
/// ```
pub use partwise_derive::QueryData;

/// Makes a struct a [`SystemParam`](trait@crate::SystemParam), whose fields are parameters.
///
/// The struct has one lifetime. In a `Query` field, write the references with `'static`. The struct
/// adds no cost. Fields that conflict, with each other or with the system's other parameters, are
/// an error in `cargo build`. `#[system_param(crate = path)]` says where partwise is.
///
/// ```
/// use partwise::SystemParam;
/// use partwise::prelude::*;
///
/// #[component] struct Health(u32);
/// # register_components! { struct Game { objects: 100, components: [Health] } }
///
/// #[derive(SystemParam)]
/// struct Reaper<'w, R> {
///     living: Query<'w, R, (Handle, &'static Health)>,
///     commands: Commands<'w, R>,
/// }
///
/// fn reap<R: Has<Health>>(mut reaper: Reaper<R>) {
///     for (handle, _) in reaper.living.iter().filter(|(_, health)| health.0 == 0) {
///         reaper.commands.destroy(handle);
///     }
/// }
///
/// let mut objects = ObjectManager::<Game>::new();
/// objects.create(Health(0))?;
/// objects.run(reap::<Game>);
/// assert!(objects.is_empty());
/// # Ok::<(), partwise::Error>(())
/// ```
pub use partwise_derive::SystemParam;

/// Implements [`MapHandles`](trait@crate::MapHandles) for a struct or an enum.
///
/// It looks for handles in the fields as [`#[component]`](macro@crate::component) does, except in
/// those marked `#[map_handles(skip)]`. If a field holds a value of a type parameter, that
/// parameter must be `MapHandles` too. `#[map_handles(crate = path)]` says where partwise is.
///
/// ```
/// use partwise::MapHandles;
/// use partwise::prelude::*;
///
/// #[derive(Clone, MapHandles)]
/// enum Order { Wait, Guard(Handle) }
///
/// #[component]
/// #[derive(Clone)]
/// struct Orders(Vec<Order>);
/// # register_components! { struct Game { objects: 100, components: [Orders] } }
///
/// let mut objects = ObjectManager::<Game>::new();
/// let king = objects.create(())?;
/// objects.create_child(king, Orders(vec![Order::Wait, Order::Guard(king)]))?;
///
/// let rival = objects.duplicate(king)?;
/// let guard = objects.parts_in_children::<Orders>(rival).next().unwrap().1;
/// assert!(matches!(guard.0[1], Order::Guard(whom) if whom == rival));
/// # Ok::<(), partwise::Error>(())
/// ```
pub use partwise_derive::MapHandles;

/// Declares a registry: the one list of a game's types, from which its pools are laid out.
///
/// It defines a unit struct that implements [`Registry`](crate::Registry), and
/// [`Has<T>`](crate::Has) for each component. A mistake in the list is a compile error.
///
/// It needs the keys `objects` and either `components` or `include`. The manual lists
/// [every key, and the attributes that entries take](crate::manual::registry#the-registry).
///
/// ```
/// use partwise::prelude::*;
///
/// #[component]
/// struct Position(f32, f32);
/// #[component]
/// struct Velocity(f32, f32);
/// #[component]
/// struct Health(u32);
/// #[derive(Default)]
/// struct Score(u32);
///
/// register_components! {
///     /// Docs and visibility pass through.
///     pub struct Game {
///         objects: 10_000,
///         components: [Position, Velocity, #[name = "Hp"] Health = 500],
///         resources: [Score],
///         memory: 8 << 20,
///     }
/// }
///
/// assert_eq!(Game::factory("Hp").unwrap().capacity(), 500);
/// ```
#[macro_export]
macro_rules! register_components {
    ($($registry:tt)*) => { $crate::__private::with_features! { struct $($registry)* } };
}

/// Declares a module: a library's part of a registry.
///
/// It defines a trait. A registry or another module lists that in `include`, and gets all the
/// module's entries. As a bound, it gives [`Has<T>`](crate::Has) for each component, and likewise
/// for each resource, interface, cue, route, watcher and include. One path or import works both in
/// `include` and as a bound.
///
/// It takes the keys of [`register_components!`] that are lists, and needs none of them. Paths,
/// numbers and `#[cfg]`s are resolved where the module is declared. A listed type must be as
/// visible as the module.
///
/// The manual says [how lists merge](crate::manual::libraries#how-lists-merge) when several name one
/// type.
///
/// ```
/// mod combat {
///     use partwise::prelude::*;
///
///     #[component]
///     pub struct Health(pub u32);
///     #[component]
///     pub struct Poison(pub u32);
///
///     partwise::register_module! {
///         /// Docs and visibility pass through.
///         pub trait Combat { components: [Health, Poison = 50] }
///     }
///
///     pub fn sicken<R: Combat>(objects: &mut ObjectManager<R>) {
///         for (health, poison) in objects.query_mut::<(&mut Health, &Poison)>() {
///             health.0 -= poison.0;
///         }
///     }
/// }
///
/// partwise::register_components! {
///     struct Game { objects: 1_000, include: [combat::Combat], components: [combat::Poison = 10] }
/// }
///
/// combat::sicken(&mut partwise::ObjectManager::<Game>::new());
/// assert_eq!(Game::factory("Poison").unwrap().capacity(), 10);
/// ```
#[macro_export]
macro_rules! register_module {
    ($($module:tt)*) => { $crate::__private::with_features! { trait $($module)* } };
}
