//! A game in which every system's work depends on all that it can read, and on the order of that.

use std::thread;

use partwise::prelude::*;
use partwise::{Change, Changes, Error, Lookup, Mut, Object, Parts, PartsMut, Watches};
use serde::{Deserialize, Serialize};

pub trait Number: 'static {
    fn get(&self) -> u64;
    fn mix(&mut self, other: u64);
}

/// No two steps of this commute.
fn mix(one: u64, other: u64) -> u64 {
    (one.rotate_left(7) ^ other).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 3
}

macro_rules! numbers {
    ($($Name:ident)*) => {$(
        #[derive(Component, Clone, Default, Serialize, Deserialize)]
        pub struct $Name(u64);

        impl Number for $Name {
            fn get(&self) -> u64 {
                self.0
            }

            fn mix(&mut self, other: u64) {
                self.0 = mix(self.0, other);
            }
        }
    )*};
}
numbers!(A B C D E X Y Z);

/// Only `C` and `D` have it.
pub trait Pair: Number {}
impl Pair for C {}
impl Pair for D {}

#[derive(Component, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[component(indexed)]
pub struct Tile(u64);

#[derive(Component, Clone, Serialize, Deserialize)]
#[component(link)]
pub struct Target(Handle);

pub struct Hud;
pub struct Net;

pub struct Nudge(u64);

impl Behaviour<Game> for E {
    fn assemble(&mut self, cx: &mut Context<Game>) {
        cx.resource_mut::<Z>().mix(self.0);
    }

    fn update(&mut self, cx: &mut Context<Game>, _: f32) {
        self.mix(cx.resource::<X>().0);
    }
}

impl Listener<Game, Nudge> for B {
    fn on_cue(&mut self, _: &mut Context<Game>, nudge: &Nudge) {
        self.mix(nudge.0);
    }
}

register_components! {
    pub struct Game {
        objects: 80,
        components: [A, B, C, D, E, Tile, Target],
        groups: [(A, B)],
        resources: [X, Y, Z],
        interfaces: [dyn Pair],
        cues: [Nudge => [B]],
        watchers: [Hud => [A, C, D, Tile], Net => [Object, A, D, E]],
    }
}

pub fn start() -> ObjectManager<Game> {
    let mut objects = ObjectManager::with_id(0);
    let mut leader = objects.create(A(99)).unwrap();
    for number in 0..60 {
        let handle = objects.create(A(number)).unwrap();
        let has = |bit: u64| mix(number, 99) >> (20 + bit) & 3 != 0;
        has(0).then(|| objects.add(handle, B(number + 1)).unwrap());
        has(2).then(|| objects.add(handle, C(number + 2)).unwrap());
        has(4).then(|| objects.add(handle, D(number + 3)).unwrap());
        has(6).then(|| objects.add(handle, E(number + 4)).unwrap());
        has(8).then(|| objects.add(handle, Tile(number % 4)).unwrap());
        has(10).then(|| objects.add(handle, Target(leader)).unwrap());
        if number % 5 == 0 {
            leader = handle;
        }
    }
    objects
}

/// Gives the other threads a chance to get in between.
fn pause() {
    thread::yield_now();
}

pub fn stir<T: Number>(all: Query<Game, &mut T>)
where
    Game: Has<T>,
{
    pause();
    all.for_each(|it| it.mix(1));
}

pub fn stir_on_threads(all: Query<Game, &mut D>) {
    #[cfg(feature = "rayon")]
    all.par_for_each(|it| it.mix(2));
    #[cfg(not(feature = "rayon"))]
    all.for_each(|it| it.mix(2));
}

pub fn pour<From: Number, To: Number>(all: Query<Game, (Option<&From>, &mut To)>)
where
    Game: Has<From> + Has<To>,
{
    pause();
    all.for_each(|(from, to)| to.mix(from.map_or(3, From::get)));
}

pub fn gather<From: Number, To: Number>(all: Query<Game, &From, Without<E>>, mut to: ResMut<To>)
where
    Game: Has<From> + HasResource<To>,
{
    pause();
    all.for_each(|from| to.mix(from.get()));
}

pub fn scatter<From: Number, To: Number>(from: Res<From>, all: Query<Game, &mut To, With<A>>)
where
    Game: HasResource<From> + Has<To>,
{
    pause();
    all.for_each(|to| to.mix(from.get()));
}

pub fn stir_pairs(mut all: PartsMut<Game, dyn Pair>) {
    all.iter_mut().for_each(|(_, part)| part.mix(4));
}

#[derive(partwise::SystemParam)]
pub struct Census<'w> {
    pairs: Parts<'w, Game, dyn Pair>,
    tree: Tree<'w, Game>,
    total: ResMut<'w, Y>,
}

pub fn count(Census { pairs, tree, mut total }: Census) {
    pairs.iter().for_each(|(it, part)| total.mix(part.get() + tree.children(it).count() as u64));
}

/// Writes, and so marks, only some of the values.
pub fn stir_some<T: Number>(all: Query<Game, Mut<T>>)
where
    Game: Has<T>,
{
    pause();
    all.into_iter().filter(|it| it.get() % 3 == 1).for_each(|mut it| it.mix(5));
}

/// Leaves some changes for later, so that saves have them.
pub fn notice<W, T, To: Number>(changes: Changes<Game, W, T>, mut to: ResMut<To>)
where
    Game: Watches<W, T> + HasResource<To>,
{
    pause();
    for change in changes.take(50) {
        let is_changed = matches!(change, Change::Changed(_));
        to.mix(2 * change.handle().index() as u64 + u64::from(is_changed));
    }
}

pub fn react(changes: Changes<Game, Hud, D>, mut all: Query<Game, &mut D>) {
    for change in changes.step_by(2) {
        all.get_mut(change.handle()).into_iter().for_each(|it| it.mix(6));
    }
}

pub fn meet(tiles: Lookup<Game, Tile>, all: Query<Game, &mut C>) {
    pause();
    all.for_each(|c| tiles.with_value(&Tile(c.0 % 4)).for_each(|it| c.mix(it.index() as u64)));
}

pub fn follow(targets: Lookup<Game, Target>, all: Query<Game, (Handle, &mut B)>) {
    pause();
    all.for_each(|(own, b)| targets.linked_to(own).for_each(|it| b.mix(it.index() as u64)));
}

/// Fails once the manager is full.
pub fn breed(all: Query<Game, (Handle, &B)>, mut commands: Commands<Game>) -> Result<(), Error> {
    for (parent, b) in all.iter().filter(|(_, b)| b.0.is_multiple_of(7)) {
        commands.create_child(parent, (A(b.0), B(1), C(2), E(b.0)))?;
    }
    Ok(())
}

pub fn upset(all: Query<Game, (Handle, &C)>, mut commands: Commands<Game>) {
    for (handle, c) in all {
        match c.0 % 24 {
            0 => _ = commands.destroy(handle),
            1 => commands.remove::<B>(handle),
            2 => _ = commands.add(handle, D(c.0)),
            3 => commands.send(handle, Nudge(c.0)),
            4 => commands.set_component_allowed::<A>(handle, false),
            5 => _ = commands.add(handle, Tile(c.0 / 24 % 4)),
            6 => _ = commands.add(handle, Target(handle)),
            _ => {}
        }
    }
}

pub fn complain(x: Res<X>) -> Result<(), u64> {
    if x.0.is_multiple_of(2) { Err(x.0) } else { Ok(()) }
}

pub fn is_mostly<T: Number>(value: Res<T>) -> bool
where
    Game: HasResource<T>,
{
    value.get() % 3 != 1
}

pub fn is_crowded(tiles: Lookup<Game, Tile>) -> bool {
    tiles.with_value(&Tile(0)).count() % 3 != 1
}

pub fn are_mostly<T: Number>(all: Query<Game, &T>) -> bool
where
    Game: Has<T>,
{
    all.iter().map(T::get).fold(0, mix) % 3 != 1
}
