//! What a library must offer to enter the game, and the game as it is built from that.

use super::{Digest, Seed, Value, Variant};
use crate::{Checksum, Form};

/// A library's objects.
pub trait Store: Sized + 'static {
    /// The library's handle.
    type Id: Copy;
    /// The name to file results under.
    const LIBRARY: &str;
    /// The forms of the systems.
    const FORMS: &[Form];

    /// A store with no objects.
    fn new(variant: Variant) -> Self;
    /// Does the library's chores between frames. Never timed.
    fn tidy(&mut self) {}
    /// Creates objects with no components, and appends their handles to `ids`.
    fn create_empty(&mut self, count: usize, ids: &mut Vec<Self::Id>);
    /// Destroys the objects.
    fn destroy(&mut self, ids: &[Self::Id]);
}

/// A store that can hold the component `T`.
pub trait Holds<T: Value>: Store {
    /// Makes the type known, in a library that asks for that.
    fn register(&mut self) {}
    /// Gives each object its value, in place of any that it has.
    fn add(&mut self, values: impl Iterator<Item = (Self::Id, T)>);
    /// Takes the component from each object that has it.
    fn remove(&mut self, ids: &[Self::Id]);
    /// One object's value. Never timed.
    fn read(&self, id: Self::Id) -> Option<T>;
}

/// Runs a rule on every object that a join finds. It keeps whatever the library prepares.
pub type System<S> = Box<dyn FnMut(&mut S, &mut Lists<<S as Store>::Id>, Form)>;

/// Creates an object of one kind for each seed, and appends their handles.
pub type Create<S> = Box<dyn FnMut(&mut S, &[Seed], &mut Vec<<S as Store>::Id>)>;

/// The calls on one type of component.
pub struct Part<S: Store> {
    register: fn(&mut S),
    pub(super) add: fn(&mut S, &[S::Id], &[Seed]),
    pub(super) add_standard: fn(&mut S, &[S::Id]),
    pub(super) remove: fn(&mut S, &[S::Id]),
    digest: fn(&S, S::Id) -> u64,
}

impl<S: Store> Part<S> {
    /// The calls on `T`.
    pub fn of<T: Value>() -> Self
    where
        S: Holds<T>,
    {
        Self {
            register: S::register,
            add: |store, ids, seeds| {
                store.add(ids.iter().zip(seeds).map(|(&id, &seed)| (id, T::from_seed(seed))));
            },
            add_standard: |store, ids| {
                store.add(ids.iter().map(|&id| (id, T::from_seed(Seed::STANDARD))));
            },
            remove: S::remove,
            digest: |store, id| store.read(id).map_or(0, |value| value.digest()),
        }
    }

    /// A new store that knows these types.
    pub fn store(parts: &[Self], variant: Variant) -> S {
        let mut store = S::new(variant);
        parts.iter().for_each(|part| (part.register)(&mut store));
        store
    }
}

/// What becomes of a kind's objects.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// They last, and are targets, wear gear and get statuses.
    Actor,
    /// They last, and keep their components.
    Scenery,
    /// They die when their lifetime ends.
    Transient,
}

/// A kind of object.
pub struct Kind<S: Store> {
    /// What becomes of its objects.
    pub role: Role,
    /// In thousandths of the room: how many there are, or how many a wave spawns in a frame.
    pub share: usize,
    /// The components whose first values follow from the object's seed.
    pub own: Vec<Part<S>>,
    /// The components whose first values are the same for all.
    pub standard: Vec<Part<S>>,
    /// Creates whole objects.
    pub create: Create<S>,
}

/// What the systems read and write besides components.
pub struct Lists<Id> {
    /// The objects that can be chosen as targets.
    pub targets: Vec<Id>,
    /// The objects whose lifetime has ended.
    pub spent: Vec<Id>,
    /// The objects whose status has ended, in the order of [`Game::statuses`].
    pub cured: [Vec<Id>; 3],
    /// What a renderer would upload.
    pub quads: Vec<[f32; 4]>,
    /// The sum of all shots so far.
    pub damage: u64,
    /// The result of [`Game::census`].
    pub everyone: Vec<Id>,
}

impl<Id> Lists<Id> {
    pub(super) fn new() -> Self {
        let [targets, spent, everyone] = Default::default();
        Self { targets, spent, cured: Default::default(), quads: Vec::new(), damage: 0, everyone }
    }

    pub(super) fn start_frame(&mut self) {
        self.spent.clear();
        self.cured.iter_mut().for_each(Vec::clear);
        self.quads.clear();
    }
}

/// A library's side of the game, as [`game_entry!`](crate::game_entry) builds it.
pub struct Game<S: Store> {
    /// The objects.
    pub store: S,
    /// Every type of component.
    pub parts: Vec<Part<S>>,
    /// The types that actors are given after they are created, and one in how many gets each.
    pub gear: Vec<(Part<S>, u32)>,
    /// The types that come and go.
    pub statuses: Vec<Part<S>>,
    /// The kinds of object, actors first.
    pub kinds: Vec<Kind<S>>,
    /// The systems that end lifetimes and statuses.
    pub timers: Vec<System<S>>,
    /// The systems that only change values.
    pub updates: Vec<System<S>>,
    /// The systems that fill [`Lists::quads`].
    pub drawing: Vec<System<S>>,
    /// Lists every object, for the checksum.
    pub census: System<S>,
}

impl<S: Store> Game<S> {
    pub(super) fn run_timers(&mut self, lists: &mut Lists<S::Id>, form: Form) {
        self.timers.iter_mut().for_each(|system| system(&mut self.store, lists, form));
    }

    pub(super) fn run_updates(&mut self, lists: &mut Lists<S::Id>, form: Form) {
        self.updates.iter_mut().for_each(|system| system(&mut self.store, lists, form));
    }

    pub(super) fn run_drawing(&mut self, lists: &mut Lists<S::Id>, form: Form) {
        self.drawing.iter_mut().for_each(|system| system(&mut self.store, lists, form));
    }

    pub(super) fn run_systems(&mut self, lists: &mut Lists<S::Id>, form: Form) {
        self.run_timers(lists, form);
        self.run_updates(lists, form);
        self.run_drawing(lists, form);
    }

    /// A digest of all that every object has and of the last frame's picture, both in any order.
    pub(super) fn checksum(&mut self, lists: &mut Lists<S::Id>) -> u64 {
        lists.everyone.clear();
        (self.census)(&mut self.store, lists, S::FORMS[0]);
        let object =
            |&id| Checksum::of(self.parts.iter().map(|part| (part.digest)(&self.store, id)));
        let objects = lists.everyone.iter().map(object).fold(0, u64::wrapping_add);
        let picture = lists.quads.iter().map(Digest::digest).fold(0, u64::wrapping_add);
        Checksum::of([objects, picture, lists.damage])
    }
}
