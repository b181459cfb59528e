//! The course of the game, for any [`Store`].

use crate::game::{Game, Lists, Role, Seed, Store, Variant, warmed_up};
use crate::orders::Picks;
use crate::{Entry, Form, shuffled};

/// The frames for which one kind's wave spawns, before the next kind's.
const WAVE: usize = 20;

pub fn entry<S: Store>(variant: Variant, size: usize, game: fn(Variant) -> Game<S>) -> Entry {
    let set_up = move || Play::new(game(variant), variant, size);
    let checksum = |play: &mut Play<S>| play.game.checksum(&mut play.lists);
    Entry::prepared(S::LIBRARY, set_up, Play::plan, Play::run, checksum)
}

/// Objects, and a seed for each.
struct Batch<Id> {
    ids: Vec<Id>,
    seeds: Vec<Seed>,
}

impl<Id> Batch<Id> {
    fn new() -> Self {
        Self { ids: Vec::new(), seeds: Vec::new() }
    }

    fn refill(&mut self, items: impl Iterator<Item = (Id, Seed)>) {
        self.ids.clear();
        self.seeds.clear();
        for (id, seed) in items {
            self.ids.push(id);
            self.seeds.push(seed);
        }
    }
}

/// The objects of one kind that a frame creates, and the places that the lasting ones take.
#[derive(Clone, Default)]
struct Births {
    seeds: Vec<Seed>,
    places: Vec<usize>,
}

struct Play<S: Store> {
    game: Game<S>,
    lists: Lists<S::Id>,
    variant: Variant,
    /// The room that the waves are shares of.
    scale: usize,
    frame: usize,
    /// The kind and the handle at each place. The actors come first.
    lasting: Vec<(usize, S::Id)>,
    replaced_places: Picks,
    changing_places: Picks,
    afflicted_places: Picks,
    /// This frame's events: deaths, births by kind, changes of gear, and new statuses.
    doomed: Vec<S::Id>,
    births: Vec<Births>,
    changing: Batch<S::Id>,
    afflicted: [Batch<S::Id>; 3],
    spawner: Spawner<S::Id>,
}

/// Creates objects and hands out gear, in buffers that it keeps.
struct Spawner<Id> {
    born: Vec<Id>,
    wearers: Batch<Id>,
}

impl<Id: Copy> Spawner<Id> {
    fn spawn<S: Store<Id = Id>>(
        &mut self,
        game: &mut Game<S>,
        variant: Variant,
        kind: usize,
        seeds: &[Seed],
    ) -> &[Id] {
        let (store, kind) = (&mut game.store, &mut game.kinds[kind]);
        self.born.clear();
        if variant == Variant::Filled {
            store.create_empty(seeds.len(), &mut self.born);
            kind.own.iter().for_each(|part| (part.add)(store, &self.born, seeds));
            kind.standard.iter().for_each(|part| (part.add_standard)(store, &self.born));
        } else {
            (kind.create)(store, seeds, &mut self.born);
        }
        if kind.role == Role::Actor {
            equip(game, &self.born, seeds, &mut self.wearers);
        }
        &self.born
    }
}

/// Gives each actor the gear that its seed stands for.
fn equip<S: Store>(game: &mut Game<S>, ids: &[S::Id], seeds: &[Seed], wearers: &mut Batch<S::Id>) {
    // The components' own dice have lower purposes.
    for (purpose, (gear, one_in)) in (128..).zip(&game.gear) {
        let actors = ids.iter().copied().zip(seeds.iter().copied());
        wearers.refill(actors.filter(|(_, seed)| seed.dice(purpose).whole(1, *one_in) == 1));
        (gear.add)(&mut game.store, &wearers.ids, &wearers.seeds);
    }
}

impl<S: Store> Play<S> {
    /// Creates the lasting objects one at a time with their kinds mixed, and warms up.
    fn new(mut game: Game<S>, variant: Variant, size: usize) -> Self {
        let kinds = game.kinds.iter().enumerate().filter(|(_, kind)| kind.role != Role::Transient);
        let census = kinds.flat_map(|(number, kind)| vec![number; size * kind.share / 1000]);
        let census: Vec<_> = census.collect();
        let mut spawner = Spawner { born: Vec::new(), wearers: Batch::new() };
        let mut lasting = Vec::from_iter(shuffled(census.len(), 5).into_iter().map(|place| {
            let kind = census[place];
            (kind, spawner.spawn(&mut game, variant, kind, &[Seed::new(0, place)])[0])
        }));
        let scale = if variant == Variant::Thinned { size / 10 } else { size };
        let mut order = shuffled(lasting.len(), 6);
        let dead = order.split_off(lasting.len() / (size / scale));
        game.store.destroy(&Vec::from_iter(dead.into_iter().map(|place| lasting[place].1)));
        lasting = order.into_iter().map(|place| lasting[place]).collect();
        lasting.sort_by_key(|&(kind, _)| kind);

        let actors = lasting.iter().filter(|&&(kind, _)| game.kinds[kind].role == Role::Actor);
        let lists = Lists { targets: actors.map(|&(_, id)| id).collect(), ..Lists::new() };
        let (all, actors) = (lasting.len(), lists.targets.len());
        let play = Self {
            births: vec![Births::default(); game.kinds.len()],
            game,
            lists,
            variant,
            scale,
            frame: 0,
            lasting,
            replaced_places: Picks::new(all.div_ceil(1000), all, 7),
            changing_places: Picks::new(actors.div_ceil(500), actors, 8),
            afflicted_places: Picks::new(actors.div_ceil(200), actors, 9),
            doomed: Vec::new(),
            changing: Batch::new(),
            afflicted: [(); 3].map(|()| Batch::new()),
            spawner,
        };
        let run_timers = |it: &mut Self| it.game.run_timers(&mut it.lists, S::FORMS[0]);
        warmed_up(play, Self::plan, run_timers, Self::apply_events)
    }

    /// The untimed part: draws the next frame's events, which a game's collisions would supply.
    fn plan(&mut self) {
        self.game.store.tidy();
        self.lists.start_frame();
        self.frame += 1;
        let (frame, lasting) = (self.frame, &self.lasting);
        let seeded = |&place: &usize| (lasting[place].1, Seed::new(frame, place));
        self.changing.refill(self.changing_places.draw().iter().map(seeded));
        for batch in &mut self.afflicted {
            batch.refill(self.afflicted_places.draw().iter().map(seeded));
        }

        self.doomed.clear();
        for births in &mut self.births {
            births.seeds.clear();
            births.places.clear();
        }
        for &place in self.replaced_places.draw() {
            let (kind, id) = lasting[place];
            self.doomed.push(id);
            self.births[kind].seeds.push(Seed::new(frame, place));
            self.births[kind].places.push(place);
        }
        let waves =
            self.game.kinds.iter().enumerate().filter(|(_, kind)| kind.role == Role::Transient);
        let (number, kind) = waves.cycle().nth(frame / WAVE).expect("some kinds come in waves");
        let spawned = lasting.len()..lasting.len() + self.scale * kind.share / 1000;
        self.births[number].seeds.extend(spawned.map(|number| Seed::new(frame, number)));
    }

    fn run(&mut self, form: Form) {
        self.game.run_systems(&mut self.lists, form);
        self.apply_events();
    }

    fn apply_events(&mut self) {
        let game = &mut self.game;
        for ((status, cured), new) in
            game.statuses.iter().zip(&self.lists.cured).zip(&self.afflicted)
        {
            (status.remove)(&mut game.store, cured);
            (status.add)(&mut game.store, &new.ids, &new.seeds);
        }
        game.gear.iter().for_each(|(gear, _)| (gear.remove)(&mut game.store, &self.changing.ids));
        equip(game, &self.changing.ids, &self.changing.seeds, &mut self.spawner.wearers);

        self.lists.spent.extend_from_slice(&self.doomed);
        game.store.destroy(&self.lists.spent);
        for (kind, births) in self.births.iter().enumerate() {
            if births.seeds.is_empty() {
                continue;
            }
            let born = self.spawner.spawn(game, self.variant, kind, &births.seeds);
            for (&place, &id) in births.places.iter().zip(born) {
                self.lasting[place].1 = id;
                if let Some(target) = self.lists.targets.get_mut(place) {
                    *target = id;
                }
            }
        }
    }
}
