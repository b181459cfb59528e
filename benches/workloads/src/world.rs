//! What a library must offer to enter the rows of the shared scene. Each method is a whole loop,
//! so that a library can prepare its views once and use its batch calls.

use std::ops::Range;

use crate::{Form, Parts};

/// Objects with a position, a velocity, a rotation and a transform.
pub trait World: Sized + 'static {
    /// The library's handle.
    type Id: Copy;
    /// The name to file results under.
    const LIBRARY: &str;
    /// The configuration, where a library enters in several.
    const VARIANT: &str = "";
    /// The forms of `create`.
    const CREATE: &[Form] = &[Form::Only];
    /// The forms of `get`, and of the lookups of [`Changing`].
    const LOOK_UP: &[Form] = &[Form::Only];
    /// The forms of `get_per_call`.
    const PER_CALL: &[Form] = &[Form::Only];
    /// The forms of `drift` and `advance`.
    const LOOP: &[Form];

    /// An empty world. One whose batch call reserves room ignores `capacity`.
    fn new(capacity: usize) -> Self;
    /// Destroys every object and keeps the memory. Never timed.
    fn clear(&mut self);
    /// Does the library's chores between frames. Never timed.
    fn tidy(&mut self) {}
    /// Creates the numbered objects and appends their handles to `ids`.
    fn create(&mut self, numbers: Range<u32>, ids: &mut Vec<Self::Id>, form: Form);
    /// Creates one object.
    fn create_one(&mut self, number: u32) -> Self::Id;
    /// Destroys the objects, by the call that goes with this form of `create` if there is a choice.
    fn destroy(&mut self, ids: &[Self::Id], form: Form);
    /// Sums what it reads from each object's position.
    fn get(&mut self, ids: &[Self::Id], form: Form) -> u64;
    /// The same, with nothing carried from one lookup to the next.
    fn get_per_call(&mut self, ids: &[Self::Id], form: Form) -> u64;
    /// Drifts every position.
    fn drift(&mut self, form: Form);
    /// Advances every position by its velocity.
    fn advance(&mut self, form: Form);
    /// How many objects have a rotation. Never timed.
    fn count(&mut self) -> usize;
    /// What one object has. Never timed.
    fn parts(&mut self, id: Self::Id) -> Parts;
}

/// A world whose objects can gain and lose components.
pub trait Changing: World {
    /// The forms of `add_spin`.
    const ADD: &[Form] = &[Form::Only];
    /// The forms of `join`.
    const JOIN: &[Form];

    /// Creates an object with only a rotation. Never timed.
    fn create_bare(&mut self, number: u32) -> Self::Id;
    /// Gives each object the spin that is numbered as its place in `ids`.
    fn add_spin(&mut self, ids: &[Self::Id], form: Form);
    /// Takes each object's spin away.
    fn remove_spin(&mut self, ids: &[Self::Id]);
    /// Counts the objects that have a spin.
    fn has_spin(&mut self, ids: &[Self::Id], form: Form) -> u64;
    /// Advances the rotation of every object that has a spin.
    fn join(&mut self, form: Form);
    /// Gives an object the rare component. Never timed.
    fn add_rare(&mut self, id: Self::Id, number: u32);
    /// Sums what it reads from the rare components that it finds.
    fn get_rare(&mut self, ids: &[Self::Id], form: Form) -> u64;
    /// Counts the objects that have the rare component.
    fn has_rare(&mut self, ids: &[Self::Id], form: Form) -> u64;
}

/// A world with a queue of commands. Each method queues its changes and then applies them.
pub trait Queueing: Changing {
    /// The forms of `queue_add_spin`.
    const QUEUE_ADD: &[Form] = &[Form::Only];

    /// As [`World::create`]. The handles must be known before the queue is applied.
    fn queue_create(&mut self, numbers: Range<u32>, ids: &mut Vec<Self::Id>);
    /// As [`World::destroy`].
    fn queue_destroy(&mut self, ids: &[Self::Id]);
    /// As [`Changing::add_spin`].
    fn queue_add_spin(&mut self, ids: &[Self::Id], form: Form);
    /// As [`Changing::remove_spin`].
    fn queue_remove_spin(&mut self, ids: &[Self::Id]);
}

/// A world that goes through postcard, handles included.
pub trait Saving: World {
    /// Writes the world into `buffer` and returns the length.
    fn save(&self, buffer: &mut [u8]) -> usize;
    /// Makes a new world of what `save` wrote.
    fn load(bytes: &[u8]) -> Self;
}

/// Sums `lookup` over the handles, through a call that the optimizer can't see into.
#[inline]
pub fn per_call<S, Id: Copy>(world: &mut S, ids: &[Id], lookup: fn(&mut S, Id) -> u64) -> u64 {
    let lookup = std::hint::black_box(lookup);
    let mut sum = 0;
    for &id in ids {
        sum += lookup(world, id);
    }
    sum
}

/// Steps each value of a slice, four at a time. Four values of three floats fill three vector
/// registers, which the compiler finds in partwise's loop but not in a slice's `iter_mut`.
#[inline]
pub fn in_fours<T>(values: &mut [T], step: impl Fn(&mut T)) {
    let (fours, rest) = values.as_chunks_mut::<4>();
    for four in fours {
        four.iter_mut().for_each(&step);
    }
    rest.iter_mut().for_each(&step);
}

/// Steps each item of a query, with a `for` loop if that is the form, and else with `for_each`.
/// It is a macro so that a library's own `for_each` is called, whichever trait or type has it.
#[macro_export]
macro_rules! walk {
    ($form:expr, $query:expr, |$item:pat_param| $step:expr) => {
        if $form == $crate::Form::For {
            for $item in $query {
                $step;
            }
        } else {
            $query.for_each(|$item| $step);
        }
    };
}
