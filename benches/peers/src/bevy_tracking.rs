//! bevy_ecs's change detection and relationships.

use bevy_ecs::prelude::*;
use workloads::library::BEVY_TABLE;
use workloads::tracking::{Linking, Watching, linking_entry, watching_entry};
use workloads::{Entry, Form, Work};

pub fn entries(work: Work, size: usize) -> Vec<Entry> {
    let forms = &[Form::Single, Form::Batch];
    match work {
        Work::Links => vec![
            linking_entry::<table::Related>(BEVY_TABLE, size).variant("table").forms(forms),
            linking_entry::<sparse::Related>(BEVY_TABLE, size).variant("sparse").forms(forms),
        ],
        _ => Vec::from_iter(watching_entry::<Detecting>(BEVY_TABLE, work, size)),
    }
}

#[derive(Component)]
struct Position(f32, f32);

#[derive(Component)]
struct Velocity(f32, f32);

struct Detecting {
    world: World,
    changed: QueryState<&'static Position, Changed<Position>>,
    placed: QueryState<&'static mut Position>,
    moving: QueryState<(&'static mut Position, &'static Velocity)>,
}

impl Watching for Detecting {
    type Id = Entity;

    fn new(size: usize) -> (Self, Vec<Entity>) {
        let mut world = World::new();
        let bodies = (0..size).map(|number| (Position(number as f32, 0.0), Velocity(0.0, 1.0)));
        let ids = world.spawn_batch(bodies).collect();
        world.clear_trackers();
        let (changed, placed, moving) = (world.query_filtered(), world.query(), world.query());
        (Self { world, changed, placed, moving }, ids)
    }

    fn nudge(&mut self, ids: &[Entity]) {
        let mut placed = self.placed.query_mut(&mut self.world);
        for &id in ids {
            placed.get_mut(id).expect("it has one").1 += 1.0;
        }
    }

    fn advance(&mut self, form: Form) {
        let step = |(mut position, velocity): (Mut<Position>, &Velocity)| {
            *position = Position(position.0 + velocity.0, position.1 + velocity.1);
        };
        if form == Form::For {
            for item in self.moving.iter_mut(&mut self.world) {
                step(item);
            }
        } else {
            self.moving.iter_mut(&mut self.world).for_each(step);
        }
    }

    fn take(&mut self) -> u64 {
        let sum = self.changed.iter(&self.world).map(|position| position.0 as u64).sum();
        self.world.clear_trackers();
        sum
    }

    fn height(&mut self) -> u64 {
        self.placed.iter(&self.world).map(|position| position.1 as u64).sum()
    }
}

macro_rules! related {
    ($module:ident, $storage:literal) => {
        mod $module {
            use super::*;

            #[derive(Component)]
            #[component(storage = $storage)]
            #[relationship(relationship_target = Sources)]
            struct Target(Entity);

            #[derive(Component)]
            #[component(storage = $storage)]
            #[relationship_target(relationship = Target)]
            struct Sources(Vec<Entity>);

            #[derive(Default)]
            pub struct Related(World);

            impl Linking for Related {
                type Id = Entity;

                fn create(&mut self) -> Entity {
                    self.0.spawn(Position(0.0, 0.0)).id()
                }

                fn link(&mut self, pairs: &[(Entity, Entity)], form: Form) {
                    let links = pairs.iter().map(|&(source, target)| (source, Target(target)));
                    if form == Form::Batch {
                        self.0.insert_batch(links);
                    } else {
                        links.for_each(|(source, link)| _ = self.0.entity_mut(source).insert(link));
                    }
                    self.0.flush();
                }

                fn retarget(&mut self, pairs: &[(Entity, Entity)], form: Form) {
                    self.link(pairs, form);
                }

                fn each_source(&self, target: Entity, visit: impl FnMut(Entity)) {
                    if let Some(sources) = self.0.get::<Sources>(target) {
                        sources.iter().for_each(visit);
                    }
                }

                fn destroy(&mut self, targets: &[Entity]) {
                    targets.iter().for_each(|&target| _ = self.0.despawn(target));
                    self.0.clear_trackers();
                }

                fn links(&mut self) -> usize {
                    self.0.query::<&Target>().iter(&self.0).count()
                }
            }
        }
    };
}
related!(table, "Table");
related!(sparse, "SparseSet");
