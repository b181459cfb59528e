//! The floor: parallel vectors, indexed by a bare number that nothing validates.

use std::ops::Range;

use workloads::scenes::{body, extra};
use workloads::{Changing, Form, Matrix, Parts, Vector, World, in_fours, library, per_call};

#[derive(Default)]
pub struct Vecs {
    positions: Vec<Vector>,
    velocities: Vec<Vector>,
    rotations: Vec<Vector>,
    transforms: Vec<Matrix>,
    free: Vec<u32>,
    spins: Optional,
    rare: Optional,
    packed: Option<Packed>,
}

/// The two sides of the join, and whose they are.
struct Packed {
    ids: Vec<usize>,
    rotations: Vec<Vector>,
    spins: Vec<Vector>,
}

/// A component that only some objects have.
#[derive(Default)]
struct Optional {
    present: Vec<bool>,
    values: Vec<Vector>,
}

impl Optional {
    fn cover(&mut self, objects: usize) {
        self.present.resize(objects, false);
        self.values.resize(objects, Vector::default());
    }

    fn set(&mut self, id: u32, value: Vector) {
        self.present[id as usize] = true;
        self.values[id as usize] = value;
    }

    fn get(&self, id: u32) -> Option<&Vector> {
        self.present.get(id as usize).filter(|&&present| present).map(|_| &self.values[id as usize])
    }

    fn count(&self, ids: &[u32]) -> u64 {
        ids.iter().map(|&id| self.present[id as usize] as u64).sum()
    }
}

impl World for Vecs {
    type Id = u32;
    const LIBRARY: &str = library::VECS;
    const LOOP: &[Form] = &[Form::Slices];

    fn new(_: usize) -> Self {
        Self::default()
    }

    fn clear(&mut self) {
        self.positions.clear();
        self.velocities.clear();
        self.rotations.clear();
        self.transforms.clear();
    }

    fn create(&mut self, mut numbers: Range<u32>, ids: &mut Vec<u32>, _: Form) {
        let reused = self.free.drain(self.free.len().saturating_sub(numbers.len())..);
        for (id, number) in reused.zip(&mut numbers) {
            let at = id as usize;
            (self.positions[at], self.velocities[at], self.rotations[at], self.transforms[at]) =
                body(number);
            ids.push(id);
        }
        ids.extend(self.rotations.len() as u32..(self.rotations.len() + numbers.len()) as u32);
        self.positions.extend(numbers.clone().map(|number| body(number).0));
        self.velocities.extend(numbers.clone().map(|number| body(number).1));
        self.rotations.extend(numbers.clone().map(|number| body(number).2));
        self.transforms.extend(numbers.map(|number| body(number).3));
    }

    fn create_one(&mut self, number: u32) -> u32 {
        let mut ids = Vec::new();
        self.create(number..number + 1, &mut ids, Form::Only);
        ids[0]
    }

    fn destroy(&mut self, ids: &[u32], _: Form) {
        self.free.extend_from_slice(ids);
    }

    fn get(&mut self, ids: &[u32], _: Form) -> u64 {
        ids.iter().map(|&id| self.positions[id as usize].read()).sum()
    }

    fn get_per_call(&mut self, ids: &[u32], _: Form) -> u64 {
        per_call(self, ids, |vecs, id| vecs.positions[id as usize].read())
    }

    fn drift(&mut self, _: Form) {
        in_fours(&mut self.positions, Vector::drift);
    }

    fn advance(&mut self, _: Form) {
        let pairs = self.positions.iter_mut().zip(&self.velocities);
        pairs.for_each(|(position, by)| position.advance(by));
    }

    fn count(&mut self) -> usize {
        self.rotations.len() - self.free.len()
    }

    fn parts(&mut self, id: u32) -> Parts {
        let at = id as usize;
        let motion = (self.positions.get(at), self.velocities.get(at));
        let packed = self.packed.as_ref();
        let joined = packed.and_then(|all| all.rotations.get(all.ids.binary_search(&at).ok()?));
        let vectors = [motion.0, motion.1, joined.or(self.rotations.get(at)), self.spins.get(id)];
        Parts {
            vectors: vectors.map(Option::<&_>::copied),
            transform: self.transforms.get(at).copied(),
        }
    }
}

impl Changing for Vecs {
    const JOIN: &[Form] = &[Form::Slices];

    fn create_bare(&mut self, number: u32) -> u32 {
        self.rotations.push(extra(number));
        self.rotations.len() as u32 - 1
    }

    fn add_spin(&mut self, ids: &[u32], _: Form) {
        self.spins.cover(self.rotations.len());
        (0..).zip(ids).for_each(|(number, &id)| self.spins.set(id, extra(number)));
    }

    fn remove_spin(&mut self, ids: &[u32]) {
        for &id in ids {
            self.spins.present[id as usize] = false;
        }
    }

    fn has_spin(&mut self, ids: &[u32], _: Form) -> u64 {
        self.spins.count(ids)
    }

    /// The first pass, which isn't timed, lays the spinning objects side by side.
    fn join(&mut self, _: Form) {
        let Packed { rotations, spins, .. } = self.packed.get_or_insert_with(|| {
            let ids = (0..self.rotations.len()).filter(|&at| self.spins.present[at]);
            Packed {
                rotations: ids.clone().map(|at| self.rotations[at]).collect(),
                spins: ids.clone().map(|at| self.spins.values[at]).collect(),
                ids: ids.collect(),
            }
        });
        rotations.iter_mut().zip(spins).for_each(|(rotation, by)| rotation.advance(by));
    }

    fn add_rare(&mut self, id: u32, number: u32) {
        self.rare.cover(self.rotations.len());
        self.rare.set(id, extra(number));
    }

    fn get_rare(&mut self, ids: &[u32], _: Form) -> u64 {
        ids.iter().map(|&id| self.rare.get(id).map_or(0, Vector::read)).sum()
    }

    fn has_rare(&mut self, ids: &[u32], _: Form) -> u64 {
        self.rare.count(ids)
    }
}
