//! The macros, with their documentation.

/// Makes a struct or an enum a component: a type that objects can have.
///
/// The type may be a unit, a tuple, generic, over-aligned or not `Send`, but can't borrow. List it
/// in [`register_components!`](crate::register_components) to use it.
///
/// | Option | Meaning |
/// |---|---|
/// | `capacity = 500` | The most values that its pool holds, unless the registry's list gives one. It is capped at `objects`. |
/// | `name = "Hp"` | What saves, templates and `factory` call it, instead of the type's name. |
/// | `alias = "Life"` | An earlier name that is still understood. Repeat it for several. |
/// | `requires(A, B)` | An object can have this component only while it has those. |
/// | `transient` | Saves leave it out. |
/// | `packed` | Its values lie side by side, so that it has [`slice`](crate::ObjectManager::slice) and [`sort_by`](crate::ObjectManager::sort_by). Joins and lookups then go through an index. |
/// | `link` | Its one `Handle` field never dangles: the component is removed when that object is destroyed. [`linked_to`](crate::ObjectManager::linked_to) finds it. Its fields are `Clone`. |
/// | `link(cascade)` | The same, but its object is destroyed too. |
/// | `indexed` | [`with_value`](crate::ObjectManager::with_value) finds it. It is `Hash` and `Eq`. |
/// | `behaviour` | Listing it in a registry for which it lacks [`Behaviour`](crate::Behaviour) is a compile error. |
/// | `crate = path` | Where partwise is, if it is no direct dependency and its prelude isn't in scope. |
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
/// It costs what the tuple of its fields costs, and has that tuple's checks: a type that it holds
/// twice is a compile error. `#[bundle(crate = path)]` says where partwise is.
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
/// Its fields are query data, with one lifetime, and their components are `Send` and `Sync`. It
/// walks as the tuple of its fields does, and has that tuple's checks. If it holds a `&mut T`, a
/// query's `iter` and `get` yield an unnamed struct with the same fields, each borrowed shared.
/// `#[query_data(crate = path)]` says where partwise is.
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
/// It has one lifetime, and a `Query` in it names its data with `'static`. It costs what its fields
/// cost. Fields that conflict, with each other or with the system's other parameters, are an error
/// in `cargo build`. `#[system_param(crate = path)]` says where partwise is.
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
/// It walks the fields as [`#[component]`](macro@crate::component) does, but for those marked
/// `#[map_handles(skip)]`. The impl asks for the trait of each type parameter that a field holds a value
/// of. `#[map_handles(crate = path)]` says where partwise is.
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
/// | Key | Meaning |
/// |---|---|
/// | `objects` | The most objects in one manager, up to 16,777,215. Needed. |
/// | `include` | [Modules](crate::register_module), whose entries come before the registry's own. |
/// | `components` | The component types, each with an optional `= capacity`. Needed unless there is `include`. |
/// | `default_capacity` | The capacity of components that have none from the list or of their own. Without it, `objects`. |
/// | `groups` | Tuples of components that keep each value at its object's slot whatever their capacities, unless they are `packed`. Their joins need no index, and they take memory for every slot. Groups may overlap, and most games need none. |
/// | `resources` | Types of which each manager holds one value, made by `Default`, or [provided](crate::ObjectManager::provide) if it is `#[external]`. |
/// | `interfaces` | Trait objects by which components can be looked up. |
/// | `cues` | Each message type, with the components and resources that hear it, in order. |
/// | `watchers` | Any types that name a reader of [`Changes`](crate::Changes), each with the components that it watches, or [`Object`](crate::Object). |
/// | `retired` | Names of removed types, which loading a save skips. |
/// | `version` | A `u32` that saves and pieces carry, 0 unless given. A newer one is refused, and so is an older one that nothing migrates. |
/// | `migrate` | The path of a `fn(u32, &mut ObjectManager<Self>) -> Result<(), Box<dyn Error>>`. It is given each save or piece of an older `version`, and that number. |
/// | `memory` | The most bytes that [`MEMORY`](crate::Registry::MEMORY) may come to. |
///
/// Keys come in any order, and numbers and names are const expressions. Every entry of a list takes
/// `#[cfg]`, and `#[allow]`, which holds for the whole list. Components and resources also take
/// `#[name = ".."]`, `#[alias = ".."]` and `#[transient]`, and components `#[indexed]` and `#[packed]`.
/// Watchers take the first two, and `#[external]`.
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
/// for each resource, interface, cue, route, watcher and include. The same path or import serves for both.
///
/// It takes the keys of [`register_components!`] that are lists, and needs none of them. Paths,
/// numbers and `#[cfg]`s mean what they mean where the module is declared. A listed type must be as
/// visible as the module.
///
/// | When several lists name one type | |
/// |---|---|
/// | Its place | The first: includes come before a list's own entries, depth first. |
/// | Capacity | The includer's, or else the largest given. A module's is capped at `objects`. |
/// | Name | The includer's, or else the first given. |
/// | Aliases, `#[transient]`, `#[external]`, `#[indexed]`, listeners, watched types | Those of every list. |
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
