//! The rows of the shared scene, for any [`World`].

use std::time::{Duration, Instant};

use serde::Serialize;

use crate::orders::{Lookups, Picks, sample};
use crate::{Changing, Checksum, Entry, Form, Saving, Work, World};

/// Creates `count` full objects.
pub fn fill<W: World>(world: &mut W, count: usize) -> Vec<W::Id> {
    let mut ids = Vec::with_capacity(count);
    world.create(0..count as u32, &mut ids, W::CREATE[0]);
    ids
}

/// A new world of `count` full objects.
pub fn filled<W: World>(count: usize) -> (W, Vec<W::Id>) {
    let mut world = W::new(count);
    let ids = fill(&mut world, count);
    (world, ids)
}

fn bare<W: Changing>(count: usize) -> (W, Vec<W::Id>) {
    let mut world = W::new(count);
    let ids = (0..count as u32).map(|number| world.create_bare(number)).collect();
    (world, ids)
}

/// A full world in which a random half were given a spin, in random order.
fn half_spinning<W: Changing>(count: usize) -> (W, Vec<W::Id>) {
    let (mut world, ids) = filled::<W>(count);
    world.add_spin(&sample(&ids, count / 2), W::ADD[0]);
    (world, ids)
}

/// A world that was full until a random nine tenths were destroyed.
fn thinned<W: World>(count: usize) -> (W, Vec<W::Id>) {
    let (mut world, ids) = filled::<W>(count);
    let mut doomed = sample(&ids, count);
    let survivors = doomed.split_off(count - count / 10);
    world.destroy(&doomed, W::CREATE[0]);
    (world, survivors)
}

/// A digest of the number of objects and of all that the given ones have.
pub fn survey<W: World>(world: &mut W, ids: &[W::Id]) -> u64 {
    let mut checksum = Checksum(world.count() as u64);
    ids.iter().for_each(|&id| checksum.add_parts(&world.parts(id)));
    checksum.0
}

fn survey_all<W: World>((world, ids): &mut (W, Vec<W::Id>)) -> u64 {
    survey(world, ids)
}

/// `W`'s entry in a row whose objects keep their shape.
pub fn fixed_entry<W: World>(work: Work, size: usize) -> Option<Entry> {
    let full = move || filled::<W>(size);
    let looping = |run| Entry::new(W::LIBRARY, full, run, survey_all);
    let entry = match work {
        Work::Create => creating::<W>(size),
        Work::Churn => churning::<W>(size),
        Work::Get => looking_up(full, W::get).forms(W::LOOK_UP),
        Work::GetPerCall => looking_up(full, W::get_per_call).forms(W::PER_CALL),
        Work::ForOne => looping(|(world, _), form| world.drift(form)).forms(W::LOOP),
        Work::ForTwo => looping(|(world, _), form| world.advance(form)).forms(W::LOOP),
        Work::ForThinned => {
            let set_up = move || thinned::<W>(size);
            Entry::new(W::LIBRARY, set_up, |(world, _), form| world.advance(form), survey_all)
                .forms(W::LOOP)
        }
        _ => return None,
    };
    Some(entry.variant(W::VARIANT))
}

/// `W`'s entry in a row that adds components.
pub fn changing_entry<W: Changing>(work: Work, size: usize) -> Option<Entry> {
    let rare = move |owners_only| {
        move || {
            let (mut world, ids) = bare::<W>(size);
            let owners = sample(&ids, 100);
            (0..).zip(&owners).for_each(|(number, &id)| world.add_rare(id, number));
            (world, if owners_only { owners } else { ids })
        }
    };
    let entry = match work {
        Work::AddRemove => toggling_at_random(size, Toggle::<W>::AT_ONCE),
        Work::Has => looking_up(move || half_spinning::<W>(size), W::has_spin).forms(W::LOOK_UP),
        Work::Join => joining::<W>(size),
        Work::RareGet => looking_up(rare(true), W::get_rare).forms(W::LOOK_UP),
        Work::RareHas => looking_up(rare(true), W::has_rare).forms(W::LOOK_UP),
        Work::RareGetAny => looking_up(rare(false), W::get_rare).forms(W::LOOK_UP),
        Work::RareHasAny => looking_up(rare(false), W::has_rare).forms(W::LOOK_UP),
        _ => return None,
    };
    Some(entry.variant(W::VARIANT))
}

fn joining<W: Changing>(size: usize) -> Entry {
    let set_up = move || half_spinning::<W>(size);
    Entry::new(W::LIBRARY, set_up, |(world, _), form| world.join(form), survey_all).forms(W::JOIN)
}

fn creating<W: World>(size: usize) -> Entry {
    Entry::prepared(
        W::LIBRARY,
        move || (W::new(size), Vec::with_capacity(size / 10), size as u32 / 10),
        |(world, ids, _)| {
            world.clear();
            ids.clear();
        },
        |(world, ids, count), form| world.create(0..*count, ids, form),
        |(world, ids, _)| survey(world, ids),
    )
    .forms(W::CREATE)
}

/// A full world, and the tenth of it that the next pass works on.
pub(crate) struct Picked<W: World> {
    pub(crate) world: W,
    ids: Vec<W::Id>,
    picks: Picks,
    pub(crate) picked: Vec<W::Id>,
}

impl<W: World> Picked<W> {
    fn new(size: usize) -> Self {
        let (world, ids) = filled::<W>(size);
        Self { world, ids, picks: Picks::new(size / 10, size, 2), picked: Vec::new() }
    }

    /// Files the handles that the last pass left in `picked`, which may be new.
    fn put_back(&mut self) {
        for (&index, &id) in self.picks.current().iter().zip(&self.picked) {
            self.ids[index] = id;
        }
    }

    fn pick(&mut self) {
        self.put_back();
        self.world.tidy();
        self.picked.clear();
        self.picked.extend(self.picks.draw().iter().map(|&index| self.ids[index]));
    }
}

/// A row in which `run` replaces the picked objects, and leaves the new handles in their place.
pub(crate) fn replacing<W: World>(size: usize, run: fn(&mut Picked<W>, Form)) -> Entry {
    let checksum = |state: &mut Picked<W>| {
        state.put_back();
        survey(&mut state.world, &state.ids)
    };
    Entry::prepared(W::LIBRARY, move || Picked::new(size), Picked::pick, run, checksum)
}

fn churning<W: World>(size: usize) -> Entry {
    replacing::<W>(size, |Picked { world, picked, .. }, form| {
        let count = picked.len() as u32;
        world.destroy(picked, form);
        picked.clear();
        world.create(0..count, picked, form);
    })
    .forms(W::CREATE)
}

/// A way to add spins and remove them again.
pub(crate) struct Toggle<W: World> {
    pub(crate) forms: &'static [Form],
    pub(crate) add: fn(&mut W, &[W::Id], Form),
    pub(crate) remove: fn(&mut W, &[W::Id]),
}

impl<W: Changing> Toggle<W> {
    const AT_ONCE: Self = Self { forms: W::ADD, add: W::add_spin, remove: W::remove_spin };

    fn run(&self, world: &mut W, ids: &[W::Id], form: Form) {
        (self.add)(world, ids, form);
        (self.remove)(world, ids);
    }

    /// A pass leaves no trace, so the checksum also looks at the middle of one, in every form.
    fn survey(&self, world: &mut W, ids: &[W::Id]) -> u64 {
        let before = survey(world, ids);
        let mut middles = self.forms.iter().map(|&form| {
            (self.add)(world, ids, form);
            let middle = survey(world, ids);
            (self.remove)(world, ids);
            middle
        });
        let middle = middles.next().expect("there is a form");
        assert!(middles.all(|other| other == middle), "{}'s ways of adding disagree", W::LIBRARY);
        Checksum::of([before, middle])
    }
}

impl<W: World> Clone for Toggle<W> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

pub(crate) fn toggling_at_random<W: Changing>(size: usize, toggle: Toggle<W>) -> Entry {
    let forms = toggle.forms;
    Entry::prepared(
        W::LIBRARY,
        move || (Picked::<W>::new(size), toggle.clone()),
        |(state, _)| state.pick(),
        |(state, toggle), form| toggle.run(&mut state.world, &state.picked, form),
        |(state, toggle)| toggle.survey(&mut state.world, &state.picked),
    )
    .forms(forms)
}

fn looking_up<W: World>(
    set_up: impl Fn() -> (W, Vec<W::Id>) + 'static,
    look_up: fn(&mut W, &[W::Id], Form) -> u64,
) -> Entry {
    Entry::new(
        W::LIBRARY,
        move || {
            let (world, ids) = set_up();
            (world, Lookups::new(&ids), look_up, Checksum::default())
        },
        |(world, lookups, look_up, sums), form| sums.add(look_up(world, lookups.draw(), form)),
        |(.., sums)| sums.0,
    )
}

/// Writes a value with postcard and returns the length.
pub fn encode(value: &impl Serialize, buffer: &mut [u8]) -> usize {
    postcard::to_slice(value, buffer).expect("the buffer is large enough").len()
}

struct Saved<W: World> {
    world: W,
    ids: Vec<W::Id>,
    buffer: Vec<u8>,
    length: usize,
    loaded: Option<W>,
}

impl<W: Saving> Saved<W> {
    fn new(size: usize) -> Self {
        let (world, ids) = filled::<W>(size);
        let buffer = vec![0; 4096 + size * 200];
        let mut saved = Self { world, ids, buffer, length: 0, loaded: None };
        saved.save();
        saved
    }

    fn save(&mut self) {
        self.length = self.world.save(&mut self.buffer);
    }

    fn load(&mut self) {
        self.loaded = Some(W::load(&self.buffer[..self.length]));
    }

    fn checksum(&mut self) -> u64 {
        let loaded = self.loaded.get_or_insert_with(|| W::load(&self.buffer[..self.length]));
        survey(loaded, &self.ids)
    }
}

/// `W`'s entry in a row that saves or loads.
pub fn saving_entry<W: Saving>(work: Work, size: usize) -> Option<Entry> {
    let run: fn(&mut Saved<W>, Form) = match work {
        Work::Save => |saved, _| saved.save(),
        Work::Load => |saved, _| saved.load(),
        Work::RoundTrip => |saved, _| {
            saved.save();
            saved.load();
        },
        _ => return None,
    };
    let set_up = move || Saved::new(size);
    Some(Entry::prepared(W::LIBRARY, set_up, |saved| saved.loaded = None, run, Saved::checksum))
}

/// Creates an object for each of `times`, and lowers each to what its call took, if that is less.
/// Returns the checksum.
pub fn time_each_create<W: World>(mut world: W, times: &mut [Duration]) -> u64 {
    let mut ids = Vec::with_capacity(times.len());
    for (number, time) in (0..).zip(times) {
        let start = Instant::now();
        let id = world.create_one(number);
        *time = start.elapsed().min(*time);
        ids.push(id);
    }
    survey(&mut world, &ids)
}
