//! The course of the frame, for any [`Game`].

use super::Game;
use super::rules::{Birth, Quad};
use crate::orders::Picks;
use crate::{Checksum, Entry, Form, shuffled};

/// The untimed frames that shuffle the storage as play does.
const WARM_UP: usize = 300;

/// `G`'s entry in the frame. `size` is a multiple of 10,000, so that every share is whole.
pub fn entry<G: Game>(size: usize) -> Entry {
    let set_up = move || {
        let mut play = Play::<G>::new(size);
        for _ in 0..WARM_UP {
            play.plan();
            play.run(G::FORMS[0]);
        }
        play
    };
    Entry::prepared(G::LIBRARY, set_up, Play::plan, Play::run, Play::checksum).forms(G::FORMS)
}

/// The objects of one kind.
struct Kind<G: Game> {
    create: fn(&mut G, &[Birth], &mut Vec<G::Id>),
    /// The handle at each place.
    ids: Vec<G::Id>,
    /// The objects that this frame destroys, their replacements, and the handles of those.
    doomed: Vec<G::Id>,
    births: Vec<Birth>,
    born: Vec<G::Id>,
}

impl<G: Game> Kind<G> {
    fn new(create: fn(&mut G, &[Birth], &mut Vec<G::Id>)) -> Self {
        Self { create, ids: Vec::new(), doomed: Vec::new(), births: Vec::new(), born: Vec::new() }
    }

    fn grow(&mut self, game: &mut G) {
        (self.create)(game, &[Birth { place: self.ids.len() as u32, frame: 0 }], &mut self.ids);
    }

    fn doom(&mut self, id: G::Id, place: u32, frame: u32) {
        self.doomed.push(id);
        self.births.push(Birth { place, frame });
    }

    fn doom_at_random(&mut self, picks: &mut Picks, frame: u32) {
        picks.draw().iter().for_each(|&place| self.doom(self.ids[place], place as u32, frame));
    }

    fn replace(&mut self, game: &mut G) {
        game.destroy(&self.doomed);
        (self.create)(game, &self.births, &mut self.born);
    }

    /// Files the handles of the last frame's replacements.
    fn settle(&mut self) {
        self.doomed.clear();
        for (birth, id) in self.births.drain(..).zip(self.born.drain(..)) {
            self.ids[birth.place as usize] = id;
        }
    }
}

struct Play<G: Game> {
    game: G,
    frame: u32,
    props: Kind<G>,
    bullets: Kind<G>,
    units: Kind<G>,
    broken_props: Picks,
    fallen_units: Picks,
    lit_units: Picks,
    lit: Vec<G::Id>,
    cooled: Vec<G::Id>,
    spent: Vec<(G::Id, u32)>,
    quads: Vec<Quad>,
}

impl<G: Game> Play<G> {
    fn new(size: usize) -> Self {
        let mut game = G::new();
        let [mut props, mut bullets, mut units] =
            [G::create_props, G::create_bullets, G::create_units].map(Kind::new);
        for number in shuffled(size, 5) {
            match number % 10 {
                0..5 => props.grow(&mut game),
                5..7 => bullets.grow(&mut game),
                _ => units.grow(&mut game),
            }
        }
        Self {
            game,
            frame: 0,
            broken_props: Picks::new(size * 2 / 10_000, props.ids.len(), 6),
            fallen_units: Picks::new(size * 8 / 10_000, units.ids.len(), 7),
            lit_units: Picks::new(units.ids.len() / 100, units.ids.len(), 8),
            props,
            bullets,
            units,
            lit: Vec::new(),
            cooled: Vec::new(),
            spent: Vec::new(),
            quads: Vec::new(),
        }
    }

    fn settle(&mut self) {
        [&mut self.props, &mut self.bullets, &mut self.units].into_iter().for_each(Kind::settle);
    }

    /// The untimed part: draws the next frame's events, which a game's collisions would supply.
    fn plan(&mut self) {
        self.settle();
        self.game.tidy();
        self.frame += 1;
        self.props.doom_at_random(&mut self.broken_props, self.frame);
        self.units.doom_at_random(&mut self.fallen_units, self.frame);
        self.lit.clear();
        self.lit.extend(self.lit_units.draw().iter().map(|&place| self.units.ids[place]));
        self.cooled.clear();
        self.quads.clear();
    }

    fn run(&mut self, form: Form) {
        let game = &mut self.game;
        game.steer(&self.units.ids, form);
        game.advance(form);
        game.heal(form);
        game.burn(&mut self.cooled, form);
        game.age(&mut self.spent, form);

        game.extinguish(&self.cooled);
        game.ignite(&self.lit);
        self.spent.drain(..).for_each(|(id, place)| self.bullets.doom(id, place, self.frame));
        self.props.replace(game);
        self.bullets.replace(game);
        self.units.replace(game);

        game.draw(&mut self.quads, form);
        game.draw_bars(&mut self.quads, form);
    }

    /// Every object by its place, and the last frame's picture in any order. An object that should
    /// be gone would show in the picture.
    fn checksum(&mut self) -> u64 {
        self.settle();
        let ids = self.props.ids.iter().chain(&self.bullets.ids).chain(&self.units.ids);
        let objects = ids.map(|&id| self.game.state(id).digest());
        let picture = self.quads.iter().map(|Quad { at: [x, y], look }| {
            let words = [x.to_bits(), y.to_bits(), look.image, look.opacity.to_bits()];
            Checksum::of(words.map(u64::from))
        });
        Checksum::of(objects.chain([picture.fold(0, u64::wrapping_add)]))
    }
}
