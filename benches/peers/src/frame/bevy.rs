//! bevy_ecs in the game's frame. Writes bypass change detection, which the others don't do either.

use bevy_ecs::prelude::{Component, DetectChangesMut, Entity, Query, QueryState, Without, World};
use bevy_ecs::system::SystemState;
use workloads::frame::rules::{self, Birth, FIRE, Fire, Quad};
use workloads::frame::{Game, State};
use workloads::{Form, library};

use crate::bevy::Wrapped;

workloads::frame_components!(Entity, #[derive(Component)]);

const IN_TABLES: &str = "they are in tables";

type Status<const SPARSE: bool> = Wrapped<Fire, 0, SPARSE>;
type Chaser = (&'static Position, &'static mut Velocity, &'static mut Target);
type Steering = (Query<'static, 'static, Chaser>, Query<'static, 'static, &'static Position>);

/// `SPARSE` keeps the status in a sparse set. The systems that name it then have no slices.
pub struct Bevy<const SPARSE: bool> {
    world: World,
    steering: SystemState<Steering>,
    moving: QueryState<(&'static mut Position, &'static Velocity)>,
    healing: QueryState<&'static mut Health, Without<Status<SPARSE>>>,
    burning: QueryState<(Entity, &'static mut Health, &'static mut Status<SPARSE>)>,
    ageing: QueryState<(Entity, &'static mut Sprite, &'static mut Lifetime)>,
    sprites: QueryState<(&'static Position, &'static Sprite)>,
    bars: QueryState<(&'static Position, &'static Health)>,
}

fn read_pairs<T: Component, U: Component>(
    query: Query<(&T, &U)>,
    form: Form,
    mut step: impl FnMut(&T, &U),
) {
    if form == Form::ForEach {
        return query.iter().for_each(|(a, b)| step(a, b));
    }
    for (a, b) in query.contiguous_iter().expect(IN_TABLES) {
        a.iter().zip(b).for_each(|(a, b)| step(a, b));
    }
}

impl<const SPARSE: bool> Game for Bevy<SPARSE> {
    type Id = Entity;
    const LIBRARY: &str = if SPARSE { library::BEVY_SPARSE } else { library::BEVY_TABLE };
    const FORMS: &[Form] = &[Form::ForEach, Form::Slices];

    fn new() -> Self {
        let mut world = World::new();
        Self {
            steering: SystemState::new(&mut world),
            moving: world.query(),
            healing: world.query_filtered(),
            burning: world.query(),
            ageing: world.query(),
            sprites: world.query(),
            bars: world.query(),
            world,
        }
    }

    fn tidy(&mut self) {
        self.world.clear_trackers();
    }

    fn steer(&mut self, units: &[Entity], form: Form) {
        let (mut chasers, positions) =
            self.steering.get_mut(&mut self.world).expect("queries are always valid");
        let position_of = |id| positions.get(id).ok().map(|found| found.0);
        let step = |position: &Position, velocity: &mut Velocity, target: &mut Target| {
            rules::steer(&position.0, &mut velocity.0, &mut target.0, units, position_of);
        };
        if form == Form::ForEach {
            return chasers.iter_mut().for_each(|(a, mut b, mut c)| {
                step(a, b.bypass_change_detection(), c.bypass_change_detection());
            });
        }
        for (a, mut b, mut c) in chasers.contiguous_iter_mut().expect(IN_TABLES) {
            let rows = a.iter().zip(b.bypass_change_detection()).zip(c.bypass_change_detection());
            rows.for_each(|((a, b), c)| step(a, b, c));
        }
    }

    fn advance(&mut self, form: Form) {
        let step = |at: &mut Position, by: &Velocity| rules::advance(&mut at.0, &by.0);
        let mut query = self.moving.query_mut(&mut self.world);
        if form == Form::ForEach {
            return query.iter_mut().for_each(|(mut a, b)| step(a.bypass_change_detection(), b));
        }
        for (mut a, b) in query.contiguous_iter_mut().expect(IN_TABLES) {
            a.bypass_change_detection().iter_mut().zip(b).for_each(|(a, b)| step(a, b));
        }
    }

    fn heal(&mut self, form: Form) {
        let step = |health: &mut Health| rules::heal(&mut health.0);
        let mut query = self.healing.query_mut(&mut self.world);
        if SPARSE || form == Form::ForEach {
            return query.iter_mut().for_each(|mut health| step(health.bypass_change_detection()));
        }
        for mut healths in query.contiguous_iter_mut().expect(IN_TABLES) {
            healths.bypass_change_detection().iter_mut().for_each(step);
        }
    }

    fn burn(&mut self, cooled: &mut Vec<Entity>, form: Form) {
        let mut step = |id, health: &mut Health, fire: &mut Status<SPARSE>| {
            rules::burn(id, &mut health.0, &mut fire.0, cooled);
        };
        let mut query = self.burning.query_mut(&mut self.world);
        if SPARSE || form == Form::ForEach {
            return query.iter_mut().for_each(|(id, mut a, mut b)| {
                step(id, a.bypass_change_detection(), b.bypass_change_detection());
            });
        }
        for (ids, mut a, mut b) in query.contiguous_iter_mut().expect(IN_TABLES) {
            let rows = ids.iter().zip(a.bypass_change_detection()).zip(b.bypass_change_detection());
            rows.for_each(|((&id, a), b)| step(id, a, b));
        }
    }

    fn age(&mut self, spent: &mut Vec<(Entity, u32)>, form: Form) {
        let mut step = |id, sprite: &mut Sprite, fuse: &mut Lifetime| {
            rules::age(id, &mut sprite.0, &mut fuse.0, spent);
        };
        let mut query = self.ageing.query_mut(&mut self.world);
        if form == Form::ForEach {
            return query.iter_mut().for_each(|(id, mut a, mut b)| {
                step(id, a.bypass_change_detection(), b.bypass_change_detection());
            });
        }
        for (ids, mut a, mut b) in query.contiguous_iter_mut().expect(IN_TABLES) {
            let rows = ids.iter().zip(a.bypass_change_detection()).zip(b.bypass_change_detection());
            rows.for_each(|((&id, a), b)| step(id, a, b));
        }
    }

    fn draw(&mut self, quads: &mut Vec<Quad>, form: Form) {
        let query = self.sprites.query(&self.world);
        read_pairs(query, form, |position, sprite| rules::draw(&position.0, &sprite.0, quads));
    }

    fn draw_bars(&mut self, quads: &mut Vec<Quad>, form: Form) {
        let query = self.bars.query(&self.world);
        read_pairs(query, form, |position, health| rules::draw_bar(&position.0, &health.0, quads));
    }

    fn ignite(&mut self, ids: &[Entity]) {
        self.world.insert_batch::<_, Status<SPARSE>>(ids.iter().map(|&id| (id, Wrapped(FIRE))));
    }

    fn extinguish(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.entity_mut(id).remove::<Status<SPARSE>>();
        }
    }

    fn destroy(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.despawn(id);
        }
    }

    fn create_props(&mut self, births: &[Birth], ids: &mut Vec<Entity>) {
        ids.extend(self.world.spawn_batch(births.iter().map(prop)));
    }

    fn create_bullets(&mut self, births: &[Birth], ids: &mut Vec<Entity>) {
        ids.extend(self.world.spawn_batch(births.iter().map(bullet)));
    }

    fn create_units(&mut self, births: &[Birth], ids: &mut Vec<Entity>) {
        ids.extend(self.world.spawn_batch(births.iter().map(unit)));
    }

    fn state(&self, id: Entity) -> State<Entity> {
        let object = self.world.entity(id);
        State {
            position: object.get::<Position>().map(|part| part.0),
            sprite: object.get::<Sprite>().map(|part| part.0),
            velocity: object.get::<Velocity>().map(|part| part.0),
            health: object.get::<Health>().map(|part| part.0),
            target: object.get::<Target>().map(|part| part.0),
            lifetime: object.get::<Lifetime>().map(|part| part.0),
            burning: object.get::<Status<SPARSE>>().map(|part| part.0),
        }
    }
}
