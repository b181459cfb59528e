//! One random call on the manager. Each `&mut` that it is handed, it writes a new stamp to.

use partwise::prelude::*;
use partwise::{Mut, PartsMut};

use super::dice::{maybe_panic, pick, remember, roll, stamp};
use super::game::*;

pub fn change(objects: &mut Objects) {
    let (who, whom) = (pick(), pick());
    match roll(30) {
        0 => {}
        1 | 2 => _ = objects.create((A(stamp()), B(stamp()), tile())).map(remember),
        3 => _ = objects.create_child(who, (A(stamp()), Beat(stamp()))).map(remember),
        4 | 5 => _ = objects.create((Aim(stamp(), who), Owner(stamp(), whom))).map(remember),
        6 => {
            let (count, is_risky) = (roll(70), roll(3) == 1);
            _ = objects.create_many(0..count, |_, new| {
                remember(new);
                let target = if is_risky { pick() } else { new };
                if is_risky {
                    maybe_panic();
                }
                (A(stamp()), B(stamp()), Aim(stamp(), target))
            });
        }
        7 => _ = objects.add(who, A(stamp())),
        8 => _ = objects.add_all(who, (B(stamp()), Rare(stamp()))),
        9 => _ = objects.add(who, tile()),
        10 => _ = objects.add(who, Aim(stamp(), whom)),
        11 => _ = objects.add_all(who, (Owner(stamp(), whom), Beat(stamp()))),
        12 | 13 => _ = Game::FACTORIES[roll(7)].remove(objects, who),
        14 => _ = Game::factory("Aim").unwrap().add_default(objects, who).unwrap_err(),
        15 | 16 => _ = objects.destroy(who),
        17 => _ = objects.set_parent(who, whom),
        18 => _ = objects.detach(who),
        19 => _ = objects.set_allowed(who, roll(3) != 0),
        20 => _ = objects.duplicate(who).map(remember),
        21 | 22 => objects.sort_by::<B>(|a, b| (a.0 % 7).cmp(&(b.0 % 7))),
        23 => objects.update(0.5),
        24 => objects.send_down(who, Ping),
        25 if roll(8) == 1 => objects.clear(),
        25 => _ = (roll(4) == 1).then(|| objects.remove_all::<Aim>()),
        26 => _ = (objects.remove::<Tile>(who), objects.remove::<Owner>(whom)),
        _ => objects.run(command),
    }
}

pub fn queue(objects: &mut Objects) {
    objects.run(|mut commands: Commands<Game>| {
        // Links to an object that is still queued, and may never come to life.
        let (early, parent) = (pick(), pick());
        if let Ok(late) = commands.create_child(parent, A(stamp())) {
            remember(late);
            _ = commands.add_all(early, (Aim(stamp(), late), tile()));
            _ = commands.create(Owner(stamp(), late)).map(remember);
        }
        command(commands);
        maybe_panic();
    });
}

pub fn write(objects: &mut Objects) {
    let (who, whom, some) = (pick(), pick(), roll(100));
    let both = |(a, b): (&mut A, &mut B)| _ = (a.touch(), b.touch());
    match roll(22) {
        0 => {}
        1 => _ = objects.get_mut::<A>(who).map(A::touch),
        2 => _ = objects.fetch_mut::<(&mut A, &mut B)>(who).map(both),
        3 => objects.query_mut::<&mut A>().into_iter().take(some).for_each(A::touch),
        4 => objects.query_mut::<(&mut A, &mut B)>().for_each(|pair| {
            both(pair);
            if some == 1 {
                maybe_panic();
            }
        }),
        5 => objects.query_mut::<(&mut B, &Aim)>().for_each(|(b, _)| b.touch()),
        6 => {
            for (a, rare) in objects.query_mut::<(&mut A, Option<&mut Rare>)>().without::<Tile>() {
                a.touch();
                rare.map(Rare::touch);
            }
        }
        7 => objects.query_mut::<(&mut Beat, &A)>().for_each(|(beat, _)| beat.touch()),
        8 => objects.query_mut::<(Mut<A>, &Aim)>().for_each(|(mut a, _)| {
            if a.0 % 3 == 0 {
                a.touch();
            }
        }),
        9 => {
            for (mut b, beat) in objects.query_mut::<(Mut<B>, Option<Mut<Beat>>)>() {
                if let Some(mut beat) = beat.filter(|beat| beat.0 % 2 == 0) {
                    beat.touch();
                    b.touch();
                }
            }
        }
        10 => {
            _ = objects
                .query_mut::<&mut A>()
                .get_disjoint_mut([who, whom])
                .map(|it| it.map(A::touch))
        }
        11 => objects.query_mut::<&mut Rare>().for_each_pair(|a, b| _ = (a.touch(), b.touch())),
        12 => _ = objects.query_mut::<&mut Rare>().single().map(Rare::touch),
        13 => match some % 3 {
            0 => objects.all_mut::<A>().iter_mut().for_each(A::touch),
            1 => objects.all_mut::<B>().iter_mut().for_each(B::touch),
            _ => objects.slice_mut::<B>().iter_mut().for_each(B::touch),
        },
        14 => {
            for (a, b) in objects.query_mut::<(&mut A, &mut B)>().including_stopped().slices() {
                a.iter_mut().zip(b).for_each(both);
            }
        }
        15 => objects.parts_in_children_mut::<dyn Free>(who).for_each(|(_, part)| part.touch()),
        16 => objects.run(|mut parts: PartsMut<Game, dyn Free>| {
            parts.iter_mut().take(some).for_each(|(_, part)| part.touch());
        }),
        17 => _ = objects.modify(who, A::touch),
        18 => {
            _ = objects.modify(who, |old: &mut Tile| {
                *old = tile();
                maybe_panic();
            });
        }
        19 => {
            let before = objects.get::<Owner>(who).map(|owner| (owner.0, owner.1));
            let modified = objects.modify(who, |old: &mut Owner| {
                *old = Owner(stamp(), whom);
                maybe_panic();
            });
            assert_eq!(modified.is_ok(), before.is_some() && objects.contains(whom));
            let after = objects.get::<Owner>(who).map(|owner| (owner.0, owner.1));
            assert_eq!(after == before, modified.is_err());
        }
        20 => _ = objects.query_mut::<(&mut A, &mut B)>().iter().count(),
        _ => {
            #[cfg(feature = "rayon")]
            {
                let first = stamp();
                objects.query_mut::<&mut B>().par_for_each(|b| b.0 = first);
            }
        }
    }
}
