//! rapier, as a mirror of the manager. Sizes, places and speeds are components, so they roll back
//! and are sent. rapier's world stays outside, and an external watcher keeps its bodies in step.

use std::collections::HashMap;

use glam::Vec2;
use partwise::prelude::*;
use partwise::{Change, Changes, IncludingStopped, Mut};
use rapier2d::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Engine, Transform};

/// Makes an object a solid disc. It never spins, and any parent of it must lie at the origin.
#[component(requires(Transform, Velocity = default))]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// In metres.
    pub radius: f32,
    /// How quickly it slows down. A body without drag is fixed in place.
    pub drag: Option<f32>,
}

/// In metres a second.
#[component]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Velocity(pub Vec2);

/// rapier's world, with a body for each [`Body`].
#[derive(Default)]
pub struct Physics {
    world: PhysicsWorld,
    /// Each object's body, and what that was built from.
    bodies: HashMap<Handle, (RigidBodyHandle, Body)>,
    built: usize,
}

impl Physics {
    /// How many bodies rapier holds.
    pub fn body_count(&self) -> usize {
        self.world.bodies.len()
    }

    /// How many bodies have ever been built.
    pub fn built(&self) -> usize {
        self.built
    }

    /// The first object that is hit on going `way` from `start`.
    pub fn first_hit(&self, start: Vec2, way: Vec2) -> Option<Handle> {
        let (hit, _) = self.world.cast_ray(&Ray::new(start, way), 1.0, true, QueryFilter::new())?;
        Handle::from_bits(self.world.colliders[hit].user_data as u64)
    }

    fn build(&mut self, object: Handle, body: Body) {
        let rigid = match body.drag {
            Some(drag) => RigidBodyBuilder::dynamic().linear_damping(drag).lock_rotations(),
            None => RigidBodyBuilder::fixed(),
        };
        let collider = ColliderBuilder::ball(body.radius).user_data(object.to_bits().into());
        let (rigid, _) = self.world.insert(rigid, collider);
        self.bodies.insert(object, (rigid, body));
        self.built += 1;
    }

    fn remove(&mut self, object: Handle) {
        if let Some((rigid, _)) = self.bodies.remove(&object) {
            self.world.remove_body(rigid);
        }
    }
}

/// Builds and removes rapier's bodies as the components come and go.
pub(crate) fn mirror<R: Engine>(
    changes: Changes<R, Physics, Body>,
    bodies: Query<R, &Body, IncludingStopped>,
    mut physics: ResMut<Physics>,
) {
    for change in changes {
        let body = |object| *bodies.get(object).expect("only a removed body is absent");
        match change {
            Change::Added(object) => physics.build(object, body(object)),
            Change::Removed(object) => physics.remove(object),
            // A rollback reports every survivor as changed, so see whether this one really has.
            Change::Changed(object) if physics.bodies[&object].1 == body(object) => {}
            Change::Changed(object) => {
                physics.remove(object);
                physics.build(object, body(object));
            }
        }
    }
}

type Moving = (Handle, Mut<'static, Transform>, Mut<'static, Velocity>);

/// Gives rapier each body's place and speed, steps it, and takes them back.
pub(crate) fn simulate<R: Engine>(
    mut movers: Query<R, Moving, (With<Body>, IncludingStopped)>,
    mut physics: ResMut<Physics>,
    Dt(dt): Dt,
) {
    let Physics { world, bodies, .. } = &mut *physics;
    for (object, transform, velocity) in &movers {
        let rigid = &mut world.bodies[bodies[&object].0];
        rigid.set_translation(transform.position, true);
        rigid.set_linvel(velocity.0, true);
    }
    (world.gravity, world.integration_parameters.dt) = (Vec2::ZERO, dt);
    world.step();
    // A body at rest isn't written, so it costs no propagation and no bytes.
    for (object, mut transform, mut velocity) in &mut movers {
        let rigid = &world.bodies[bodies[&object].0];
        transform.set_if_changed(Transform { position: rigid.translation(), ..*transform });
        velocity.set_if_changed(Velocity(rigid.linvel()));
    }
}
