//! A shoal of fish, which only the server simulates.

use partwise::Object;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};

#[component]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position(pub i32, pub i32);

/// A client gets its own handle of the fish that is followed.
#[component(link)]
#[derive(Serialize, Deserialize)]
pub struct Follows(pub Handle);

/// `Net` doesn't watch it, so it stays on the server.
#[component]
#[derive(Serialize, Deserialize)]
pub struct Lifetime(u32);

pub struct Net;

register_components! {
    pub struct Sea {
        objects: 2_000,
        components: [Position, Follows, Lifetime],
        watchers: [Net => [Object, Position, Follows]],
    }
}

pub type Objects = ObjectManager<Sea>;

/// A reef of a thousand rocks, which never change.
pub fn reef() -> Result<Objects, partwise::Error> {
    let mut objects = Objects::new();
    objects.create_many(0..1_000, |number, _| Position(number % 40, number / 40))?;
    Ok(objects)
}

/// A fish hatches behind the last one, all swim, and the old ones die.
pub fn tick(objects: &mut Objects, dice: &mut fastrand::Rng) -> Result<(), partwise::Error> {
    let leader = objects.owners::<Lifetime>().last();
    let fish = objects.create((Position(0, dice.i32(0..25)), Lifetime(dice.u32(5..30))))?;
    if let Some(leader) = leader {
        objects.add(fish, Follows(leader))?;
    }
    objects.run(swim);
    Ok(())
}

fn swim(mut fish: Query<Sea, (Handle, &mut Position, &mut Lifetime)>, mut commands: Commands<Sea>) {
    for (handle, position, lifetime) in &mut fish {
        position.0 += 1;
        lifetime.0 -= 1;
        if lifetime.0 == 0 {
            commands.destroy(handle);
        }
    }
}

/// The objects that a diver sees.
pub fn near(objects: &Objects, diver: Position) -> Vec<Handle> {
    let is_near = |at: &Position| at.0.abs_diff(diver.0).max(at.1.abs_diff(diver.1)) <= 6;
    let all = objects.query::<(Handle, &Position)>().into_iter();
    all.filter(|(_, at)| is_near(at)).map(|(handle, _)| handle).collect()
}

/// Where each of some objects is, and the one among them that it follows. Handles differ from manager
/// to manager.
pub fn picture(objects: &Objects, seen: &[Handle]) -> Vec<String> {
    let line = |&it: &Handle| {
        let leader = objects.get::<Follows>(it).filter(|link| seen.contains(&link.0));
        let at = |it| objects.get::<Position>(it);
        format!("{:?} {:?}", at(it), leader.map(|link| at(link.0)))
    };
    let mut lines = Vec::from_iter(seen.iter().map(line));
    lines.sort();
    lines
}
