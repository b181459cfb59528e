//! A small world of many shapes, as a roguelike has. Each frame runs the game's systems and
//! replaces one object in 200. An object keeps its shape for life, whatever its timers say.

use fastrand::Rng;

use crate::game::{Game, Lists, Seed, Store, Variant};
use crate::orders::Picks;
use crate::{Entry, Form, shuffled};

const SHAPES: usize = 150;

pub fn entry<S: Store>(size: usize, game: fn(Variant) -> Game<S>) -> Entry {
    let set_up = move || Play::new(game(Variant::Shapes), size);
    let checksum = |play: &mut Play<S>| play.game.checksum(&mut play.lists);
    Entry::prepared(S::LIBRARY, set_up, Play::plan, Play::run, checksum)
}

/// Each object's types, as indexes below `types`. A shape has the first type, and each other with
/// a chance of a quarter. Every shape occurs, and the earlier ones are the more common.
fn shapes(objects: usize, types: usize) -> Vec<Vec<usize>> {
    let mut rng = Rng::with_seed(10);
    let mut shapes = Vec::new();
    while shapes.len() < SHAPES {
        let shape = Vec::from_iter((0..types).filter(|&index| index == 0 || rng.u8(..4) == 0));
        if !shapes.contains(&shape) {
            shapes.push(shape);
        }
    }
    while shapes.len() < objects {
        let skewed = rng.f32() * rng.f32() * rng.f32();
        shapes.push(shapes[(skewed * SHAPES as f32) as usize].clone());
    }
    shuffled(objects, 11).into_iter().map(|index| shapes[index].clone()).collect()
}

struct Play<S: Store> {
    game: Game<S>,
    /// Its targets are all the objects, in the order of `shapes`.
    lists: Lists<S::Id>,
    shapes: Vec<Vec<usize>>,
    frame: usize,
    replaced: Picks,
}

impl<S: Store> Play<S> {
    fn new(game: Game<S>, size: usize) -> Self {
        let (shapes, replaced) = (shapes(size, game.parts.len()), Picks::new(size / 200, size, 12));
        let mut play = Self { game, lists: Lists::new(), shapes, frame: 0, replaced };
        (0..size).for_each(|place| play.create(place));
        play
    }

    /// Appends an object of this place's shape to the targets.
    fn create(&mut self, place: usize) {
        let (store, ids) = (&mut self.game.store, &mut self.lists.targets);
        store.create_empty(1, ids);
        for &part in &self.shapes[place] {
            (self.game.parts[part].add)(
                store,
                &ids[ids.len() - 1..],
                &[Seed::new(self.frame, place)],
            );
        }
    }

    fn plan(&mut self) {
        self.game.store.tidy();
        self.lists.start_frame();
        self.frame += 1;
        self.replaced.draw();
    }

    fn run(&mut self, form: Form) {
        self.game.run_systems(&mut self.lists, form);
        for pick in 0..self.replaced.current().len() {
            let place = self.replaced.current()[pick];
            self.game.store.destroy(&[self.lists.targets[place]]);
            self.create(place);
            self.lists.targets.swap_remove(place);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn a_thousand_objects_have_150_shapes() {
        let objects = super::shapes(1_000, 25);
        assert_eq!((objects.len(), HashSet::<_>::from_iter(&objects).len()), (1_000, 150));
    }
}
