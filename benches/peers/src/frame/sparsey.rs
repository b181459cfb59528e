//! sparsey in the game's frame, with nested groups. It walks a group only for a query that names
//! all its members, so the queries include those that they don't read.

use sparsey::{Entity, World};
use workloads::frame::rules::{self, Birth, FIRE, Quad};
use workloads::frame::{Game, State};
use workloads::{Form, library};

workloads::frame_components!(Entity);

const GROUPED: &str = "the query is a group";

pub struct Sparsey(World);

impl Game for Sparsey {
    type Id = Entity;
    const LIBRARY: &str = library::SPARSEY;
    const FORMS: &[Form] = &[Form::Slices, Form::ForEach];

    fn new() -> Self {
        let mut builder = World::builder();
        builder.add_group::<(Position, Sprite)>();
        builder.add_group::<(Position, Sprite, Velocity)>();
        builder.add_group::<(Position, Sprite, Velocity, Health, Target)>();
        Self(builder.register::<Lifetime>().register::<Burning>().build())
    }

    fn tidy(&mut self) {
        self.0.maintain();
    }

    fn steer(&mut self, units: &[Entity], form: Form) {
        let positions = self.0.borrow::<Position>();
        let position_of = |id| positions.get(id).map(|found| found.0);
        let step = |position: &Position, velocity: &mut Velocity, target: &mut Target| {
            rules::steer(&position.0, &mut velocity.0, &mut target.0, units, position_of);
        };
        let query = self.0.query_all::<(&Position, &mut Velocity, &mut Target)>();
        let mut query = query.include::<(&Sprite, &Health)>();
        if form == Form::ForEach {
            return query.for_each(|(a, b, c)| step(a, b, c));
        }
        let (a, b, c) = query.slice().expect(GROUPED);
        a.iter().zip(b).zip(c).for_each(|((a, b), c)| step(a, b, c));
    }

    fn advance(&mut self, form: Form) {
        let step = |(at, by): (&mut Position, &Velocity)| rules::advance(&mut at.0, &by.0);
        let mut query = self.0.query_all::<(&mut Position, &Velocity)>().include::<&Sprite>();
        if form == Form::ForEach {
            return query.for_each(step);
        }
        let (positions, velocities) = query.slice().expect(GROUPED);
        positions.iter_mut().zip(velocities).for_each(step);
    }

    fn heal(&mut self, form: Form) {
        if form == Form::ForEach {
            let mut query = self.0.query_all::<&mut Health>().exclude::<&Burning>();
            return query.for_each(|health| rules::heal(&mut health.0));
        }
        let fires = self.0.borrow::<Burning>();
        let query = self.0.query_all::<(Entity, &mut Health)>();
        let mut query = query.include::<(&Position, &Sprite, &Velocity, &Target)>();
        let (ids, healths) = query.slice().expect(GROUPED);
        let cool = ids.iter().zip(healths).filter(|&(&id, _)| !fires.contains(id));
        cool.for_each(|(_, health)| rules::heal(&mut health.0));
    }

    fn burn(&mut self, cooled: &mut Vec<Entity>, _: Form) {
        self.0.for_each::<(Entity, &mut Health, &mut Burning)>(|(id, health, fire)| {
            rules::burn(id, &mut health.0, &mut fire.0, cooled);
        });
    }

    fn age(&mut self, spent: &mut Vec<(Entity, u32)>, _: Form) {
        self.0.for_each::<(Entity, &mut Sprite, &mut Lifetime)>(|(id, sprite, fuse)| {
            rules::age(id, &mut sprite.0, &mut fuse.0, spent);
        });
    }

    fn draw(&mut self, quads: &mut Vec<Quad>, form: Form) {
        let step = |(at, sprite): (&Position, &Sprite)| rules::draw(&at.0, &sprite.0, quads);
        let mut query = self.0.query_all::<(&Position, &Sprite)>();
        if form == Form::ForEach {
            return query.for_each(step);
        }
        let (positions, sprites) = query.slice().expect(GROUPED);
        positions.iter().zip(sprites).for_each(step);
    }

    fn draw_bars(&mut self, quads: &mut Vec<Quad>, form: Form) {
        let step = |(at, health): (&Position, &Health)| rules::draw_bar(&at.0, &health.0, quads);
        let query = self.0.query_all::<(&Position, &Health)>();
        let mut query = query.include::<(&Sprite, &Velocity, &Target)>();
        if form == Form::ForEach {
            return query.for_each(step);
        }
        let (positions, healths) = query.slice().expect(GROUPED);
        positions.iter().zip(healths).for_each(step);
    }

    fn ignite(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.0.insert(id, (Burning(FIRE),));
        }
    }

    fn extinguish(&mut self, ids: &[Entity]) {
        ids.iter().for_each(|&id| self.0.delete::<(Burning,)>(id));
    }

    fn destroy(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.0.destroy(id);
        }
    }

    fn create_props(&mut self, births: &[Birth], ids: &mut Vec<Entity>) {
        ids.extend_from_slice(self.0.extend(births.iter().map(prop)));
    }

    fn create_bullets(&mut self, births: &[Birth], ids: &mut Vec<Entity>) {
        ids.extend_from_slice(self.0.extend(births.iter().map(bullet)));
    }

    fn create_units(&mut self, births: &[Birth], ids: &mut Vec<Entity>) {
        ids.extend_from_slice(self.0.extend(births.iter().map(unit)));
    }

    fn state(&self, id: Entity) -> State<Entity> {
        State {
            position: self.0.borrow::<Position>().get(id).map(|part| part.0),
            sprite: self.0.borrow::<Sprite>().get(id).map(|part| part.0),
            velocity: self.0.borrow::<Velocity>().get(id).map(|part| part.0),
            health: self.0.borrow::<Health>().get(id).map(|part| part.0),
            target: self.0.borrow::<Target>().get(id).map(|part| part.0),
            lifetime: self.0.borrow::<Lifetime>().get(id).map(|part| part.0),
            burning: self.0.borrow::<Burning>().get(id).map(|part| part.0),
        }
    }
}
