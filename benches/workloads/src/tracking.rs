//! The rows on watchers and links.

use crate::orders::{Lookups, Picks};
use crate::{Entry, Form, Work, shuffled};

/// A world whose objects each have a position of two numbers, and a velocity.
pub trait Watching: 'static {
    /// An object's name.
    type Id: Copy;

    /// The objects, all of whose changes were taken. Object `n` is at `(n, 0)`, and moves by `(0, 1)`.
    fn new(size: usize) -> (Self, Vec<Self::Id>)
    where
        Self: Sized;
    /// Moves each of these objects by 1 in `y`, through a lookup.
    fn nudge(&mut self, ids: &[Self::Id]);
    /// Moves every object by its velocity.
    fn advance(&mut self, form: Form);
    /// Takes the changes, and sums the `x` of the positions that changed.
    fn take(&mut self) -> u64;
    /// Sums every `y`.
    fn height(&mut self) -> u64;
}

/// `W`'s entry in a row on watchers.
pub fn watching_entry<W: Watching>(
    library: &'static str,
    work: Work,
    size: usize,
) -> Option<Entry> {
    let taking = |few| {
        let set_up = move || (W::new(size), Picks::new(few, size, 0), 0_u64);
        let take = |((world, _), _, sum): &mut ((W, _), _, u64), _| *sum += world.take();
        if few == 0 {
            return Entry::new(library, set_up, take, |(.., sum)| *sum);
        }
        let write = |((world, ids), picks, _): &mut ((W, Vec<W::Id>), Picks, _)| {
            world.nudge(&Vec::from_iter(picks.draw().iter().map(|&at| ids[at])));
        };
        Entry::prepared(library, set_up, write, take, |(.., sum)| *sum)
    };
    Some(match work {
        Work::TakeFew => taking(size / 100),
        Work::TakeNone => taking(0),
        Work::WriteWatched(form) => {
            let forms = if form == Form::For { &[Form::For] } else { &[Form::ForEach] };
            Entry::new(library, move || W::new(size).0, W::advance, W::height).forms(forms)
        }
        Work::GetMutWatched => Entry::new(
            library,
            move || {
                let (world, ids) = W::new(size);
                (world, Lookups::new(&ids))
            },
            |(world, ids), _| world.nudge(ids.draw()),
            |(world, _)| world.height(),
        ),
        _ => return None,
    })
}

/// A world in which objects can point at others.
pub trait Linking: Default + 'static {
    /// An object's name.
    type Id: Copy;

    /// An object with one small component.
    fn create(&mut self) -> Self::Id;
    /// Points each first object, which has no link, at the second.
    fn link(&mut self, pairs: &[(Self::Id, Self::Id)], form: Form);
    /// The same for objects that have one.
    fn retarget(&mut self, pairs: &[(Self::Id, Self::Id)], form: Form);
    /// Visits the objects that point at a target.
    fn each_source(&self, target: Self::Id, visit: impl FnMut(Self::Id));
    /// Destroys the targets, whose sources lose their links.
    fn destroy(&mut self, targets: &[Self::Id]);
    /// How many links there are.
    fn links(&mut self) -> usize;
}

struct Linked<W: Linking> {
    world: W,
    sources: Vec<W::Id>,
    targets: Vec<W::Id>,
    /// The first links and the second.
    pairs: [Vec<(W::Id, W::Id)>; 2],
    listed: u64,
}

/// Nine tenths of the objects link to the others at random, and then to others again. Each target
/// lists its sources, and is destroyed.
pub fn linking_entry<W: Linking>(library: &'static str, size: usize) -> Entry {
    let set_up = move || {
        let mut world = W::default();
        let sources = Vec::from_iter((0..size - size / 10).map(|_| world.create()));
        Linked { world, sources, targets: Vec::new(), pairs: [Vec::new(), Vec::new()], listed: 0 }
    };
    let prepare = |Linked { world, sources, targets, pairs, .. }: &mut Linked<W>| {
        *targets = Vec::from_iter((0..sources.len() / 9).map(|_| world.create()));
        *pairs = [1, 2].map(|seed| {
            let order = shuffled(sources.len(), seed).into_iter().zip(targets.iter().cycle());
            order.map(|(source, &target)| (sources[source], target)).collect()
        });
    };
    let run = |Linked { world, targets, pairs, listed, .. }: &mut Linked<W>, form| {
        world.link(&pairs[0], form);
        world.retarget(&pairs[1], form);
        for &target in &*targets {
            world.each_source(target, |source| {
                std::hint::black_box(source);
                *listed += 1;
            });
        }
        world.destroy(targets);
    };
    Entry::prepared(library, set_up, prepare, run, |it| it.listed + it.world.links() as u64)
}
