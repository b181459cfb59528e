//! partwise in the game's frame.

use partwise::prelude::*;
use workloads::frame::rules::{self, Birth, FIRE, Quad};
use workloads::frame::{Game, State, entry};
use workloads::{Entry, Form, library, walk};

use crate::no_registry;

workloads::frame_components!(Handle, #[derive(Component)]);

/// A registry that lists the frame's components.
trait Frame:
    Has<Position>
    + Has<Sprite>
    + Has<Velocity>
    + Has<Health>
    + Has<Target>
    + Has<Lifetime>
    + Has<Burning>
{
}

macro_rules! frame {
    ($name:ident, $objects:literal) => {
        register_components! {
            struct $name {
                objects: $objects,
                components: [Position, Sprite, Velocity, Health, Target, Lifetime, Burning],
            }
        }
        impl Frame for $name {}
    };
}
frame!(TenThousand, 10_000);
frame!(HundredThousand, 100_000);
frame!(Million, 1_000_000);

pub fn sized(size: usize) -> Entry {
    match size {
        10_000 => entry::<Partwise<TenThousand>>(size),
        100_000 => entry::<Partwise<HundredThousand>>(size),
        1_000_000 => entry::<Partwise<Million>>(size),
        _ => no_registry(size),
    }
}

struct Partwise<R: Registry>(ObjectManager<R>);

impl<R: Frame> Partwise<R> {
    fn create<B: partwise::Bundle<R>>(
        &mut self,
        births: &[Birth],
        ids: &mut Vec<Handle>,
        bundle: impl Fn(&Birth) -> B,
    ) {
        let make = |birth, id| {
            ids.push(id);
            bundle(birth)
        };
        self.0.create_many(births, make).expect("there is room");
    }
}

impl<R: Frame> Game for Partwise<R> {
    type Id = Handle;
    const LIBRARY: &str = library::PARTWISE;
    const FORMS: &[Form] = &[Form::For, Form::ForEach];

    fn new() -> Self {
        Self(ObjectManager::new())
    }

    #[inline(never)]
    fn steer(&mut self, units: &[Handle], form: Form) {
        type Chasers<'w, R> =
            Query<'w, R, (&'static Position, &'static mut Velocity, &'static mut Target)>;
        self.0.run(|chasers: Chasers<R>, positions: Query<R, &Position>| {
            let position_of = |id| positions.get(id).map(|found| found.0);
            walk!(form, chasers, |(position, velocity, target)| {
                rules::steer(&position.0, &mut velocity.0, &mut target.0, units, position_of)
            });
        });
    }

    #[inline(never)]
    fn advance(&mut self, form: Form) {
        let query = self.0.query_mut::<(&mut Position, &Velocity)>();
        walk!(form, query, |(position, velocity)| rules::advance(&mut position.0, &velocity.0));
    }

    #[inline(never)]
    fn heal(&mut self, form: Form) {
        let query = self.0.query_mut::<&mut Health>().without::<Burning>();
        walk!(form, query, |health| rules::heal(&mut health.0));
    }

    #[inline(never)]
    fn burn(&mut self, cooled: &mut Vec<Handle>, form: Form) {
        let query = self.0.query_mut::<(Handle, &mut Health, &mut Burning)>();
        walk!(form, query, |(id, health, fire)| rules::burn(
            id,
            &mut health.0,
            &mut fire.0,
            cooled
        ));
    }

    #[inline(never)]
    fn age(&mut self, spent: &mut Vec<(Handle, u32)>, form: Form) {
        let query = self.0.query_mut::<(Handle, &mut Sprite, &mut Lifetime)>();
        walk!(form, query, |(id, sprite, fuse)| rules::age(id, &mut sprite.0, &mut fuse.0, spent));
    }

    #[inline(never)]
    fn draw(&mut self, quads: &mut Vec<Quad>, form: Form) {
        let query = self.0.query::<(&Position, &Sprite)>();
        walk!(form, query, |(position, sprite)| rules::draw(&position.0, &sprite.0, quads));
    }

    #[inline(never)]
    fn draw_bars(&mut self, quads: &mut Vec<Quad>, form: Form) {
        let query = self.0.query::<(&Position, &Health)>();
        walk!(form, query, |(position, health)| rules::draw_bar(&position.0, &health.0, quads));
    }

    #[inline(never)]
    fn ignite(&mut self, ids: &[Handle]) {
        for &id in ids {
            let _ = self.0.add(id, Burning(FIRE));
        }
    }

    #[inline(never)]
    fn extinguish(&mut self, ids: &[Handle]) {
        for &id in ids {
            let _ = self.0.remove::<Burning>(id);
        }
    }

    #[inline(never)]
    fn destroy(&mut self, ids: &[Handle]) {
        self.0.destroy_many(ids);
    }

    #[inline(never)]
    fn create_props(&mut self, births: &[Birth], ids: &mut Vec<Handle>) {
        self.create(births, ids, prop);
    }

    #[inline(never)]
    fn create_bullets(&mut self, births: &[Birth], ids: &mut Vec<Handle>) {
        self.create(births, ids, bullet);
    }

    #[inline(never)]
    fn create_units(&mut self, births: &[Birth], ids: &mut Vec<Handle>) {
        self.create(births, ids, unit);
    }

    fn state(&self, id: Handle) -> State<Handle> {
        State {
            position: self.0.get::<Position>(id).map(|part| part.0),
            sprite: self.0.get::<Sprite>(id).map(|part| part.0),
            velocity: self.0.get::<Velocity>(id).map(|part| part.0),
            health: self.0.get::<Health>(id).map(|part| part.0),
            target: self.0.get::<Target>(id).map(|part| part.0),
            lifetime: self.0.get::<Lifetime>(id).map(|part| part.0),
            burning: self.0.get::<Burning>(id).map(|part| part.0),
        }
    }
}
