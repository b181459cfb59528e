//! The registry that these tests and the fuzzer share.

use partwise::prelude::*;
use partwise::{MapHandles, Object};
#[cfg(feature = "serde")]
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub struct Health(pub u32);

#[derive(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[component(requires(Health))]
pub struct Armour(pub String);

#[derive(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub struct Aim {
    pub at: Vec<Handle>,
}

#[derive(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[component(link)]
pub struct Target(pub Handle);

#[derive(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[component(link(cascade))]
pub struct OwnedBy(pub Handle);

#[derive(Component, Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[component(indexed)]
pub struct Tile(pub u8);

#[derive(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[component(capacity = 2)]
pub struct Crown;

/// It is neither `Clone` nor `Serialize`.
#[component(transient)]
pub struct Sound(pub Box<Handle>);

/// Writes its hooks to the [`Diary`].
#[derive(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub struct Writer(pub u32);

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub struct Diary(pub Vec<String>);

#[derive(Clone, Default, MapHandles)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub struct Camera(pub Handle);

impl Writer {
    /// Also says whether all that its object aims at is alive.
    fn write(&self, cx: &mut Context<Game>, hook: &str) {
        let aim = cx.get::<Aim>(cx.handle());
        let is_lost = aim.is_some_and(|aim| !aim.at.iter().all(|&it| cx.contains(it)));
        let line = format!("{hook} {}{}", self.0, if is_lost { " lost" } else { "" });
        cx.resource_mut::<Diary>().0.push(line);
    }
}

impl Behaviour<Game> for Writer {
    fn assemble(&mut self, cx: &mut Context<Game>) {
        self.write(cx, "assemble");
    }

    fn disassemble(&mut self, cx: &mut Context<Game>) {
        self.write(cx, "disassemble");
    }
}

pub struct Net;

register_components! {
    pub struct Game {
        objects: 40,
        components: [Health, Armour, Aim, Target, OwnedBy, Tile, Crown, Sound, Writer],
        groups: [(Health, Aim)],
        resources: [Diary, Camera],
        watchers: [Net => [Object, Health, Armour, Aim, Target, OwnedBy, Tile, Crown, Writer]],
    }
}

pub type Objects = ObjectManager<Game>;

pub fn diary(objects: &mut Objects) -> Vec<String> {
    std::mem::take(&mut objects.resource_mut::<Diary>().0)
}

pub fn children(objects: &Objects, parent: Handle) -> Vec<Handle> {
    objects.tree().children(parent).collect()
}

/// A tank with a turret and a barrel that is switched off, and an enemy outside it.
pub fn tank(objects: &mut Objects) -> [Handle; 4] {
    let enemy = objects.create(Health(1)).unwrap();
    let tank = objects.create((Health(9), Armour("steel".into()), Tile(3), Target(enemy))).unwrap();
    let turret = objects.create_child(tank, (Writer(2), Target(tank))).unwrap();
    let barrel = objects.create_child(turret, OwnedBy(turret)).unwrap();
    objects.set_allowed(barrel, false).unwrap();
    objects.add(turret, Aim { at: vec![barrel] }).unwrap();
    objects.add_all(tank, (Aim { at: vec![turret, enemy] }, Writer(1))).unwrap();
    objects.set_component_allowed::<Health>(tank, false).unwrap();
    diary(objects);
    [tank, turret, barrel, enemy]
}

/// Checks a copy of [`tank`], whose handle to the enemy has become `enemy`.
pub fn check_tank(objects: &Objects, tank: Handle, enemy: Handle) {
    let [turret] = children(objects, tank)[..] else { panic!("it has one turret") };
    let [barrel] = children(objects, turret)[..] else { panic!("it has one barrel") };
    assert_eq!(objects.get::<Aim>(tank).unwrap().at, [turret, enemy]);
    assert_eq!(objects.get::<Aim>(turret).unwrap().at, [barrel]);
    assert_eq!(objects.get::<Armour>(tank).unwrap().0, "steel");
    assert!(objects.linked_to::<Target>(tank).eq([turret]));
    assert!(objects.linked_to::<OwnedBy>(turret).eq([barrel]));
    assert_eq!(objects.get::<Target>(tank), objects.contains(enemy).then_some(&Target(enemy)));
    assert!(objects.with_value(&Tile(3)).any(|it| it == tank));
    assert!(objects.tree().is_allowed(turret) && !objects.tree().is_allowed(barrel));
    assert!(!objects.is_component_allowed::<Health>(tank));
}
