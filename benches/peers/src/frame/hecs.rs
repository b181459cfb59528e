//! hecs in the game's frame.

use hecs::{ColumnBatchType, Component, Entity, World};
use workloads::frame::rules::{self, Birth, FIRE, Quad};
use workloads::frame::{Game, State};
use workloads::{Form, library, walk};

use crate::hecs::{FEWEST_IN_COLUMNS, advance_by};

workloads::frame_components!(Entity);

/// Creates a bundle for each birth, in columns if they are many.
macro_rules! create {
    ($world:expr, $births:ident, $ids:ident, $bundle:ident: $($Part:ident $at:tt),*) => {{
        if $births.len() < FEWEST_IN_COLUMNS {
            return $ids.extend($world.spawn_batch($births.iter().map($bundle)));
        }
        let mut columns = ColumnBatchType::new();
        columns.add_bundle::<($($Part,)*)>();
        let batch = columns.into_batch($births.len() as u32);
        let mut writers = ($(batch.writer::<$Part>().expect("the batch has this column"),)*);
        for bundle in $births.iter().map($bundle) {
            $(assert!(writers.$at.push(bundle.$at).is_ok());)*
        }
        drop(writers);
        $ids.extend($world.spawn_column_batch(batch.build().expect("the columns are full")));
    }};
}

pub struct Hecs(World);

impl Hecs {
    fn read_pairs<T: Component, U: Component>(&mut self, form: Form, mut step: impl FnMut(&T, &U)) {
        if form != Form::Slices {
            return walk!(form, self.0.query_mut::<(&T, &U)>().into_iter(), |(a, b)| step(a, b));
        }
        for table in self.0.archetypes() {
            if let (Some(a), Some(b)) = (table.get::<&T>(), table.get::<&U>()) {
                a.iter().zip(b.iter()).for_each(|(a, b)| step(a, b));
            }
        }
    }
}

impl Game for Hecs {
    type Id = Entity;
    const LIBRARY: &str = library::HECS;
    const FORMS: &[Form] = &[Form::ForEach, Form::For, Form::Slices];

    fn new() -> Self {
        Self(World::new())
    }

    fn steer(&mut self, units: &[Entity], form: Form) {
        let positions = self.0.view::<&Position>();
        let position_of = |id| positions.get(id).map(|found| found.0);
        let step = |position: &Position, velocity: &mut Velocity, target: &mut Target| {
            rules::steer(&position.0, &mut velocity.0, &mut target.0, units, position_of);
        };
        if form != Form::Slices {
            let mut query = self.0.query::<(&Position, &mut Velocity, &mut Target)>();
            return walk!(form, query.iter(), |(a, b, c)| step(a, b, c));
        }
        for table in self.0.archetypes() {
            let columns = (
                table.get::<&Position>(),
                table.get::<&mut Velocity>(),
                table.get::<&mut Target>(),
            );
            if let (Some(a), Some(mut b), Some(mut c)) = columns {
                a.iter().zip(b.iter_mut()).zip(c.iter_mut()).for_each(|((a, b), c)| step(a, b, c));
            }
        }
    }

    fn advance(&mut self, form: Form) {
        advance_by::<Position, Velocity>(&mut self.0, form, |position, velocity| {
            rules::advance(&mut position.0, &velocity.0);
        });
    }

    fn heal(&mut self, form: Form) {
        if form != Form::Slices {
            let query = self.0.query_mut::<&mut Health>().without::<&Burning>().into_iter();
            return walk!(form, query, |health| rules::heal(&mut health.0));
        }
        let tables = self.0.archetypes().filter(|table| !table.has::<Burning>());
        for mut column in tables.filter_map(|table| table.get::<&mut Health>()) {
            column.iter_mut().for_each(|health| rules::heal(&mut health.0));
        }
    }

    /// A table has no column of handles, so this and `age` go through a query in every form.
    fn burn(&mut self, cooled: &mut Vec<Entity>, form: Form) {
        let query = self.0.query_mut::<(Entity, &mut Health, &mut Burning)>().into_iter();
        walk!(form, query, |(id, health, fire)| rules::burn(
            id,
            &mut health.0,
            &mut fire.0,
            cooled
        ));
    }

    fn age(&mut self, spent: &mut Vec<(Entity, u32)>, form: Form) {
        let query = self.0.query_mut::<(Entity, &mut Sprite, &mut Lifetime)>().into_iter();
        walk!(form, query, |(id, sprite, fuse)| rules::age(id, &mut sprite.0, &mut fuse.0, spent));
    }

    fn draw(&mut self, quads: &mut Vec<Quad>, form: Form) {
        self.read_pairs(form, |position: &Position, sprite: &Sprite| {
            rules::draw(&position.0, &sprite.0, quads);
        });
    }

    fn draw_bars(&mut self, quads: &mut Vec<Quad>, form: Form) {
        self.read_pairs(form, |position: &Position, health: &Health| {
            rules::draw_bar(&position.0, &health.0, quads);
        });
    }

    fn ignite(&mut self, ids: &[Entity]) {
        for &id in ids {
            let _ = self.0.insert_one(id, Burning(FIRE));
        }
    }

    fn extinguish(&mut self, ids: &[Entity]) {
        for &id in ids {
            let _ = self.0.remove_one::<Burning>(id);
        }
    }

    fn destroy(&mut self, ids: &[Entity]) {
        for &id in ids {
            let _ = self.0.despawn(id);
        }
    }

    fn create_props(&mut self, births: &[Birth], ids: &mut Vec<Entity>) {
        create!(self.0, births, ids, prop: Position 0, Sprite 1);
    }

    fn create_bullets(&mut self, births: &[Birth], ids: &mut Vec<Entity>) {
        create!(self.0, births, ids, bullet: Position 0, Sprite 1, Velocity 2, Lifetime 3);
    }

    fn create_units(&mut self, births: &[Birth], ids: &mut Vec<Entity>) {
        create!(self.0, births, ids, unit: Position 0, Sprite 1, Velocity 2, Health 3, Target 4);
    }

    fn state(&self, id: Entity) -> State<Entity> {
        let object = self.0.entity(id).expect("the object is alive");
        State {
            position: object.get::<&Position>().map(|part| part.0),
            sprite: object.get::<&Sprite>().map(|part| part.0),
            velocity: object.get::<&Velocity>().map(|part| part.0),
            health: object.get::<&Health>().map(|part| part.0),
            target: object.get::<&Target>().map(|part| part.0),
            lifetime: object.get::<&Lifetime>().map(|part| part.0),
            burning: object.get::<&Burning>().map(|part| part.0),
        }
    }
}
