//! A registry in which everything is watched, and whose hooks do as the dice say.

use std::hash::{Hash, Hasher};

use partwise::Object;
use partwise::prelude::*;
#[cfg(feature = "serde")]
use serde::{Deserialize, Serialize};

use super::dice::{maybe_panic, pick, remember, roll, stamp};

pub trait Stamped {
    fn stamp(&self) -> u32;
    fn touch(&mut self);
}

/// The interface of the types that may be borrowed mutably.
pub trait Free: Stamped {}

macro_rules! stamped {
    ($($(#[$option:meta])* $Name:ident($($Key:ty)?);)*) => {$(
        #[derive(Component, Clone, Debug, Default)]
        #[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
        $(#[$option])*
        pub struct $Name(pub u32 $(, pub $Key)?);

        impl Stamped for $Name {
            fn stamp(&self) -> u32 {
                self.0
            }

            fn touch(&mut self) {
                self.0 = stamp();
            }
        }
    )*};
}

stamped! {
    A();
    B();
    Rare();
    Beat();
    #[component(indexed)] Tile(u8);
}

#[derive(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[component(link)]
pub struct Aim(pub u32, pub Handle);

#[derive(Component, Clone, Debug)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[component(link(cascade))]
pub struct Owner(pub u32, pub Handle);

impl Free for A {}
impl Free for B {}
impl Free for Rare {}
impl Free for Beat {}

pub const TILES: u8 = 9;

impl PartialEq for Tile {
    fn eq(&self, other: &Self) -> bool {
        self.1 == other.1
    }
}

impl Eq for Tile {}

/// Different values share a hash.
impl Hash for Tile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u8(self.1 / 3);
    }
}

pub fn tile() -> Tile {
    Tile(stamp(), roll(TILES.into()) as u8)
}

pub struct First;
pub struct Second;
pub struct Outside;
pub struct Ping;

register_components! {
    pub struct Game {
        objects: 150,
        components: [A, #[packed] B = 90, Rare = 4, Beat = 20, Tile = 100, Aim = 80, Owner],
        groups: [(A, B), (A, B, Tile)],
        interfaces: [dyn Free],
        cues: [Ping => [Beat]],
        watchers: [
            First => [Object, A, B, Rare, Beat, Tile, Aim, Owner],
            Second => [Owner, Aim, Tile, Beat, Rare, B, A, Object],
            #[external] Outside => [Object, A, B, Rare, Beat, Tile, Aim, Owner],
        ],
    }
}

pub type Objects = ObjectManager<Game>;

/// Queues one change.
pub fn command(mut commands: Commands<Game>) {
    let (who, whom) = (pick(), pick());
    match roll(12) {
        0 => {}
        1 => _ = commands.create((A(stamp()), Aim(stamp(), who))).map(remember),
        2 => _ = commands.create_child(who, (Owner(stamp(), whom), tile())).map(remember),
        3 => _ = commands.add(who, Aim(stamp(), whom)),
        4 => _ = commands.add_all(who, (Owner(stamp(), whom), Beat(stamp()))),
        5 => _ = commands.add_all(who, (B(stamp()), tile())),
        6 => _ = commands.destroy(who),
        7 => commands.remove::<B>(who),
        8 => commands.set_parent(who, whom),
        9 => _ = commands.duplicate(who).map(remember),
        10 => {
            _ = commands.create_many(0..3, |_, new| {
                remember(new);
                (Owner(stamp(), pick()), Beat(stamp()))
            });
        }
        _ => commands.publish(Ping),
    }
}

impl Beat {
    fn act(&mut self, cx: &mut Context<Game>) {
        let (who, whom) = (pick(), pick());
        let holds = |it: Handle| cx.get::<Aim>(it).is_some_and(|aim| aim.1 == who);
        let scanned = cx.query::<(Handle, &Aim)>().including_stopped().into_iter();
        let count = scanned.filter(|&(it, _)| cx.contains(who) && holds(it)).count();
        assert!(cx.linked_to::<Aim>(who).all(holds) && cx.linked_to::<Aim>(who).count() == count);
        if roll(2) == 0 {
            cx.unchanged();
        } else {
            self.touch();
        }
        match roll(16) {
            1 => cx.run(command),
            2 => _ = cx.get_mut::<A>(who).map(A::touch),
            3 => _ = cx.modify(who, |aim: &mut Aim| *aim = Aim(stamp(), whom)),
            4 => _ = cx.modify(who, |old: &mut Tile| *old = tile()),
            5 => cx.query_mut::<&mut Beat>().for_each(Beat::touch),
            6 => maybe_panic(),
            _ => {}
        }
    }
}

impl Behaviour<Game> for Beat {
    fn assemble(&mut self, cx: &mut Context<Game>) {
        self.act(cx);
    }

    fn disassemble(&mut self, cx: &mut Context<Game>) {
        self.act(cx);
    }

    fn moved(&mut self, cx: &mut Context<Game>) {
        self.act(cx);
    }

    fn update(&mut self, cx: &mut Context<Game>, _: f32) {
        self.act(cx);
    }
}

impl Listener<Game, Ping> for Beat {
    fn on_cue(&mut self, cx: &mut Context<Game>, _: &Ping) {
        self.act(cx);
    }
}
