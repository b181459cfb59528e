//! shipyard in the game's frame.

use shipyard::{
    Component, Delete, EntitiesView, EntitiesViewMut, EntityId, Get, IntoIter, View, ViewMut, World,
};
use workloads::frame::rules::{self, Birth, FIRE, Quad};
use workloads::frame::{Game, State};
use workloads::{Form, library};

workloads::frame_components!(EntityId, #[derive(Component)]);

pub struct Shipyard(World);

impl Shipyard {
    fn view<T: Component + Send + Sync>(&self) -> View<'_, T> {
        self.0.borrow::<View<T>>().expect("nothing else borrows it")
    }

    fn view_mut<T: Component + Send + Sync>(&self) -> ViewMut<'_, T> {
        self.0.borrow::<ViewMut<T>>().expect("nothing else borrows it")
    }

    /// Objects are created through views, as the batch call never reuses a slot.
    fn creating(&self) -> (EntitiesViewMut<'_>, ViewMut<'_, Position>, ViewMut<'_, Sprite>) {
        let entities = self.0.borrow::<EntitiesViewMut>().expect("nothing else borrows it");
        (entities, self.view_mut(), self.view_mut())
    }
}

impl Game for Shipyard {
    type Id = EntityId;
    const LIBRARY: &str = library::SHIPYARD;
    const FORMS: &[Form] = &[Form::ForEach];

    fn new() -> Self {
        Self(World::new())
    }

    fn steer(&mut self, units: &[EntityId], _: Form) {
        let positions = self.view::<Position>();
        let position_of = |id| positions.get(id).ok().map(|found| found.0);
        let (mut velocities, mut targets) =
            (self.view_mut::<Velocity>(), self.view_mut::<Target>());
        (&positions, &mut velocities, &mut targets).iter().for_each(
            |(position, velocity, target)| {
                rules::steer(&position.0, &mut velocity.0, &mut target.0, units, position_of);
            },
        );
    }

    fn advance(&mut self, _: Form) {
        let (mut positions, velocities) = (self.view_mut::<Position>(), self.view::<Velocity>());
        let query = (&mut positions, &velocities).iter();
        query.for_each(|(position, velocity)| rules::advance(&mut position.0, &velocity.0));
    }

    fn heal(&mut self, _: Form) {
        let (mut healths, fires) = (self.view_mut::<Health>(), self.view::<Burning>());
        (&mut healths, !&fires).iter().for_each(|(health, _)| rules::heal(&mut health.0));
    }

    fn burn(&mut self, cooled: &mut Vec<EntityId>, _: Form) {
        let (mut healths, mut fires) = (self.view_mut::<Health>(), self.view_mut::<Burning>());
        let query = (&mut healths, &mut fires).iter().with_id();
        query.for_each(|(id, (health, fire))| rules::burn(id, &mut health.0, &mut fire.0, cooled));
    }

    fn age(&mut self, spent: &mut Vec<(EntityId, u32)>, _: Form) {
        let (mut sprites, mut fuses) = (self.view_mut::<Sprite>(), self.view_mut::<Lifetime>());
        let query = (&mut sprites, &mut fuses).iter().with_id();
        query.for_each(|(id, (sprite, fuse))| rules::age(id, &mut sprite.0, &mut fuse.0, spent));
    }

    fn draw(&mut self, quads: &mut Vec<Quad>, _: Form) {
        let (positions, sprites) = (self.view::<Position>(), self.view::<Sprite>());
        let query = (&positions, &sprites).iter();
        query.for_each(|(position, sprite)| rules::draw(&position.0, &sprite.0, quads));
    }

    fn draw_bars(&mut self, quads: &mut Vec<Quad>, _: Form) {
        let (positions, healths) = (self.view::<Position>(), self.view::<Health>());
        let query = (&positions, &healths).iter();
        query.for_each(|(position, health)| rules::draw_bar(&position.0, &health.0, quads));
    }

    fn ignite(&mut self, ids: &[EntityId]) {
        let entities = self.0.borrow::<EntitiesView>().expect("nothing else borrows it");
        let mut fires = self.view_mut::<Burning>();
        ids.iter().for_each(|&id| entities.add_component(id, &mut fires, Burning(FIRE)));
    }

    fn extinguish(&mut self, ids: &[EntityId]) {
        let mut fires = self.view_mut::<Burning>();
        for &id in ids {
            fires.delete(id);
        }
    }

    fn destroy(&mut self, ids: &[EntityId]) {
        for &id in ids {
            self.0.delete_entity(id);
        }
    }

    fn create_props(&mut self, births: &[Birth], ids: &mut Vec<EntityId>) {
        let (mut entities, mut a, mut b) = self.creating();
        ids.extend(births.iter().map(|birth| entities.add_entity((&mut a, &mut b), prop(birth))));
    }

    fn create_bullets(&mut self, births: &[Birth], ids: &mut Vec<EntityId>) {
        let (mut entities, mut a, mut b) = self.creating();
        let (mut c, mut d) = (self.view_mut::<Velocity>(), self.view_mut::<Lifetime>());
        let create = |birth| entities.add_entity((&mut a, &mut b, &mut c, &mut d), bullet(birth));
        ids.extend(births.iter().map(create));
    }

    fn create_units(&mut self, births: &[Birth], ids: &mut Vec<EntityId>) {
        let (mut entities, mut a, mut b) = self.creating();
        let (mut c, mut d) = (self.view_mut::<Velocity>(), self.view_mut::<Health>());
        let mut e = self.view_mut::<Target>();
        let create =
            |birth| entities.add_entity((&mut a, &mut b, &mut c, &mut d, &mut e), unit(birth));
        ids.extend(births.iter().map(create));
    }

    fn state(&self, id: EntityId) -> State<EntityId> {
        State {
            position: self.view::<Position>().get(id).ok().map(|part| part.0),
            sprite: self.view::<Sprite>().get(id).ok().map(|part| part.0),
            velocity: self.view::<Velocity>().get(id).ok().map(|part| part.0),
            health: self.view::<Health>().get(id).ok().map(|part| part.0),
            target: self.view::<Target>().get(id).ok().map(|part| part.0),
            lifetime: self.view::<Lifetime>().get(id).ok().map(|part| part.0),
            burning: self.view::<Burning>().get(id).ok().map(|part| part.0),
        }
    }
}
