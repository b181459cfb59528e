//! Watchers and links.

use partwise::prelude::*;
use workloads::library::{BASELINE, PARTWISE};
use workloads::tracking::{Linking, Watching, linking_entry, watching_entry};
use workloads::{Entry, Form, Work};

#[component]
struct Position(f32, f32);
#[component]
struct Velocity(f32, f32);
#[component(link)]
struct Target(Handle);
struct Renderer;

register_components! {
    struct Watched {
        objects: 100_000,
        components: [Position, Velocity],
        watchers: [Renderer => [Position]],
    }
}

register_components! {
    struct Unwatched {
        objects: 100_000,
        components: [Position, Velocity],
    }
}

register_components! { struct Linked { objects: 100_000, components: [Position, Target] } }

pub fn entries(work: Work, size: usize) -> Vec<Entry> {
    let mut entries = Vec::from_iter(watching_entry::<Bodies<Watched>>(PARTWISE, work, size));
    match work {
        Work::Links => entries.push(linking_entry::<Related>(PARTWISE, size)),
        Work::TakeFew | Work::TakeNone => {}
        _ => entries.extend(watching_entry::<Bodies<Unwatched>>(BASELINE, work, size)),
    }
    entries
}

trait Scene: Has<Position> + Has<Velocity> {
    fn take(objects: &mut ObjectManager<Self>) -> u64;
}

impl Scene for Watched {
    #[inline(never)]
    fn take(objects: &mut ObjectManager<Self>) -> u64 {
        objects.run(
            |changes: partwise::Changes<Self, Renderer, Position>, all: Query<Self, &Position>| {
                changes.filter_map(|change| all.get(change.handle())).map(|it| it.0 as u64).sum()
            },
        )
    }
}

/// It has no changes to take.
impl Scene for Unwatched {
    fn take(_: &mut ObjectManager<Self>) -> u64 {
        0
    }
}

struct Bodies<R>(ObjectManager<R>);

impl<R: Scene> Watching for Bodies<R> {
    type Id = Handle;

    fn new(size: usize) -> (Self, Vec<Handle>) {
        let mut objects = ObjectManager::new();
        let body = |number, _| (Position(number as f32, 0.0), Velocity(0.0, 1.0));
        objects.create_many(0..size, body).expect("there is room");
        R::take(&mut objects);
        let ids = objects.handles().collect();
        (Self(objects), ids)
    }

    #[inline(never)]
    fn nudge(&mut self, ids: &[Handle]) {
        for &id in ids {
            self.0.get_mut::<Position>(id).expect("it has one").1 += 1.0;
        }
    }

    #[inline(never)]
    fn advance(&mut self, form: Form) {
        let step = |(position, velocity): (&mut Position, &Velocity)| {
            *position = Position(position.0 + velocity.0, position.1 + velocity.1);
        };
        let moving = self.0.query_mut::<(&mut Position, &Velocity)>();
        if form == Form::For {
            for item in moving {
                step(item);
            }
        } else {
            moving.for_each(step);
        }
    }

    fn take(&mut self) -> u64 {
        R::take(&mut self.0)
    }

    fn height(&mut self) -> u64 {
        self.0.all::<Position>().iter().map(|position| position.1 as u64).sum()
    }
}

#[derive(Default)]
struct Related(ObjectManager<Linked>);

impl Linking for Related {
    type Id = Handle;

    fn create(&mut self) -> Handle {
        self.0.create(Position(0.0, 0.0)).expect("there is room")
    }

    #[inline(never)]
    fn link(&mut self, pairs: &[(Handle, Handle)], _: Form) {
        for &(source, target) in pairs {
            self.0.add(source, Target(target)).expect("both are alive");
        }
    }

    #[inline(never)]
    fn retarget(&mut self, pairs: &[(Handle, Handle)], _: Form) {
        for &(source, target) in pairs {
            self.0.modify(source, |link: &mut Target| link.0 = target).expect("both are alive");
        }
    }

    fn each_source(&self, target: Handle, visit: impl FnMut(Handle)) {
        self.0.linked_to::<Target>(target).for_each(visit);
    }

    #[inline(never)]
    fn destroy(&mut self, targets: &[Handle]) {
        self.0.destroy_many(targets);
    }

    fn links(&mut self) -> usize {
        self.0.count::<Target>()
    }
}
