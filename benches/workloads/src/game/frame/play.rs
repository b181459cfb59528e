//! The course of the frame, for any [`Store`].

use crate::game::{Game, Lists, Seed, Store, Variant, warmed_up};
use crate::orders::Picks;
use crate::{Entry, Form, shuffled};

const UNIT: usize = 0;
const PROP: usize = 1;
const BULLET: usize = 2;

/// `size` is a multiple of 10,000, so that every share is whole.
pub fn entry<S: Store>(size: usize, game: fn(Variant) -> Game<S>) -> Entry {
    let set_up = move || Play::new(game(Variant::Frame), size);
    let checksum = |play: &mut Play<S>| play.game.checksum(&mut play.lists);
    Entry::prepared(S::LIBRARY, set_up, Play::plan, Play::run, checksum)
}

struct Play<S: Store> {
    game: Game<S>,
    /// Its targets are the units.
    lists: Lists<S::Id>,
    props: Vec<S::Id>,
    size: usize,
    frame: usize,
    /// The places of the units and of the props that this frame replaces, and their handles.
    replaced: [Picks; 2],
    doomed: [Vec<S::Id>; 2],
    lit_places: Picks,
    lit: Vec<S::Id>,
    seeds: Vec<Seed>,
    /// The handles of this frame's new objects, by kind.
    born: [Vec<S::Id>; 3],
}

impl<S: Store> Play<S> {
    fn new(mut game: Game<S>, size: usize) -> Self {
        let kinds = game.kinds.iter().enumerate();
        let census =
            Vec::from_iter(kinds.flat_map(|(number, kind)| vec![number; size * kind.share / 1000]));
        let mut ids: [Vec<_>; 3] = Default::default();
        for place in shuffled(size, 5) {
            let kind = census[place];
            (game.kinds[kind].create)(&mut game.store, &[Seed::new(0, place)], &mut ids[kind]);
        }
        let [units, props, _] = ids;
        let play = Self {
            game,
            size,
            frame: 0,
            replaced: [
                Picks::new(size * 8 / 10_000, units.len(), 7),
                Picks::new(size * 2 / 10_000, props.len(), 6),
            ],
            doomed: Default::default(),
            lit_places: Picks::new(units.len() / 100, units.len(), 8),
            lit: Vec::new(),
            seeds: Vec::new(),
            born: Default::default(),
            lists: Lists { targets: units, ..Lists::new() },
            props,
        };
        let run_timers = |it: &mut Self| it.game.run_timers(&mut it.lists, S::FORMS[0]);
        warmed_up(play, Self::plan, run_timers, Self::apply_events)
    }

    /// The untimed part: files the last frame's new handles, and draws the next frame's events,
    /// which a game's collisions would supply.
    fn plan(&mut self) {
        self.game.store.tidy();
        self.lists.start_frame();
        self.frame += 1;
        for (kind, ids) in [(UNIT, &mut self.lists.targets), (PROP, &mut self.props)] {
            let places = self.replaced[kind].current();
            places.iter().zip(&self.born[kind]).for_each(|(&place, &id)| ids[place] = id);
            self.doomed[kind].clear();
            self.doomed[kind].extend(self.replaced[kind].draw().iter().map(|&place| ids[place]));
        }
        self.born.iter_mut().for_each(Vec::clear);
        self.lit.clear();
        self.lit.extend(self.lit_places.draw().iter().map(|&place| self.lists.targets[place]));
    }

    fn run(&mut self, form: Form) {
        self.game.run_updates(&mut self.lists, form);
        self.game.run_timers(&mut self.lists, form);
        self.apply_events();
        self.game.run_drawing(&mut self.lists, form);
    }

    fn apply_events(&mut self) {
        let Game { store, statuses, kinds, .. } = &mut self.game;
        (statuses[0].remove)(store, &self.lists.cured[0]);
        (statuses[0].add_standard)(store, &self.lit);
        let [units, props] = &self.doomed;
        for (kind, doomed) in [(PROP, props), (BULLET, &self.lists.spent), (UNIT, units)] {
            store.destroy(doomed);
            self.seeds.clear();
            let numbers = (kind * self.size..).take(doomed.len());
            self.seeds.extend(numbers.map(|number| Seed::new(self.frame, number)));
            (kinds[kind].create)(store, &self.seeds, &mut self.born[kind]);
        }
    }
}
