//! A game whose rules reach across two modules.

use partwise::prelude::*;
use partwise::{Error, Rejected, register_module};

macro_rules! components {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Component)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        $item
    )*};
}

components! {
    #[component(requires(Global = default))]
    pub struct Transform(pub u8);
    #[component(transient, requires(Cell = default))]
    pub struct Global(pub u8);
    #[component(transient, indexed)]
    pub struct Cell(pub u8);
    /// A second way to the same defaults.
    #[component(requires(Global = default))]
    pub struct Camera;
    #[component(excludes(Dead))]
    pub struct Alive;
    pub struct Dead;
    /// What it brings excludes something, and requires something else.
    #[component(requires(Breath = default))]
    pub struct Lungs;
    #[component(requires(Alive), excludes(Stone))]
    pub struct Breath;
    pub struct Stone;
    pub struct Crown(pub u8);
    #[component(requires(Egg = default))]
    pub struct Hen;
    #[component(requires(Hen = default))]
    pub struct Egg;
}

/// The hooks that ran.
#[derive(Clone, Default)]
pub struct Log(pub Vec<&'static str>);

impl Behaviour<Game> for Global {
    fn assemble(&mut self, cx: &mut Context<Game>) {
        cx.resource_mut::<Log>().0.push("assemble");
    }

    fn disassemble(&mut self, cx: &mut Context<Game>) {
        cx.resource_mut::<Log>().0.push("disassemble");
    }
}

register_module! { pub trait Space { components: [Transform, Global = 3, Cell, Camera, Dead] } }
register_module! { pub trait Life { components: [Alive, Lungs, Breath, Stone, Hen, Egg] } }

register_components! {
    pub struct Game {
        objects: 12,
        include: [Space, Life],
        components: [Crown = 2],
        resources: [#[transient] Log],
    }
}

pub type Objects = ObjectManager<Game>;

pub fn types(objects: &Objects, object: Handle) -> Vec<&'static str> {
    objects.components(object).map(partwise::Factory::name).collect()
}

pub fn hooks(objects: &mut Objects) -> Vec<&'static str> {
    std::mem::take(&mut objects.resource_mut::<Log>().0)
}

/// The kind of a refusal and the types that it names, as in "Excludes Dead Alive".
#[track_caller]
pub fn refusal<T>(result: Result<T, impl Into<Error>>) -> String {
    match result.map(drop).map_err(Into::into) {
        Err(Error::Excludes { component, excluded, .. }) => {
            format!("Excludes {component} {excluded}")
        }
        Err(Error::Requires { component, required, .. }) => {
            format!("Requires {component} {required}")
        }
        Err(Error::RequiredBy { component, .. }) => format!("RequiredBy {component}"),
        Err(Error::PoolFull { component, .. }) => format!("PoolFull {component}"),
        other => panic!("it gave {other:?}"),
    }
}

pub fn handed_back<T, B>(result: Result<T, Rejected<B>>) -> B {
    result.map(drop).expect_err("it is refused").value
}
