//! Runs the steps that some bytes choose, and checks the lookups after each.

use partwise::prelude::*;
use partwise_tests::panics::survive;

use super::dice::{self, roll};
use super::game::*;
use super::mirror::Mirror;
use super::steps;

/// Every list of every lookup, after checking it against a scan.
fn lookups(objects: &Objects) -> Vec<Vec<Handle>> {
    fn agree(all: &mut Vec<Vec<Handle>>, found: Vec<Handle>, scan: impl Iterator<Item = Handle>) {
        let (mut sorted, mut scanned) = (found.clone(), Vec::from_iter(scan));
        sorted.sort();
        scanned.sort();
        assert_eq!(sorted, scanned);
        all.push(found);
    }
    let aims =
        Vec::from_iter(objects.owners::<Aim>().zip(objects.all::<Aim>().iter().map(|it| it.1)));
    let owned = objects.owners::<Owner>().zip(objects.all::<Owner>().iter().map(|it| it.1));
    let (owned, mut all) = (Vec::from_iter(owned), Vec::new());
    assert!(aims.iter().chain(&owned).all(|&(_, target)| objects.contains(target)));
    for target in objects.handles() {
        let source = |&(source, to): &(Handle, Handle)| (to == target).then_some(source);
        agree(&mut all, objects.linked_to::<Aim>(target).collect(), aims.iter().filter_map(source));
        agree(
            &mut all,
            objects.linked_to::<Owner>(target).collect(),
            owned.iter().filter_map(source),
        );
    }
    for tile in (0..TILES).map(|place| Tile(0, place)) {
        let scan = objects.owners::<Tile>().filter(|&it| objects.get(it) == Some(&tile));
        agree(&mut all, objects.with_value(&tile).collect(), scan);
    }
    all
}

pub fn check(rolls: &[u8]) {
    dice::load(rolls);
    let mut objects = Objects::with_id(1);
    objects.set_error_handler(|_| {});
    let (mut ordinary, mut outside) = ([Mirror::default(), Mirror::default()], Mirror::default());
    let mut snapshot = (objects.clone(), ordinary.clone());
    while !dice::is_spent() {
        match roll(32) {
            0..14 => _ = survive(|| steps::change(&mut objects)),
            14..16 => _ = survive(|| steps::queue(&mut objects)),
            16..24 => _ = survive(|| steps::write(&mut objects)),
            choice => {
                // The hooks that a panic left owed would otherwise run while a mirror looks.
                while survive(|| objects.run(|| ())).is_none() {}
                doubt(&mut ordinary, &mut outside);
                match choice {
                    24 | 25 => ordinary[0].follow::<First>(&mut objects, true),
                    26 => ordinary[1].follow::<Second>(&mut objects, roll(4) == 0),
                    27 | 28 => outside.follow::<Outside>(&mut objects, roll(2) == 0),
                    29 => {
                        snapshot.0.clone_from(&objects);
                        snapshot.1 = ordinary.clone();
                    }
                    30 => {
                        objects.clone_from(&snapshot.0);
                        assert_eq!(lookups(&objects), lookups(&snapshot.0));
                        (ordinary, outside.is_in_doubt) = (snapshot.1.clone(), true);
                    }
                    _ => {
                        #[cfg(feature = "serde")]
                        {
                            reload(&mut objects, &snapshot.0);
                            (ordinary, outside.is_in_doubt) = (snapshot.1.clone(), true);
                        }
                    }
                }
            }
        }
        doubt(&mut ordinary, &mut outside);
        lookups(&objects);
    }
    objects.run(|| ());
    ordinary[0].follow::<First>(&mut objects, true);
    ordinary[1].follow::<Second>(&mut objects, true);
    outside.follow::<Outside>(&mut objects, true);
}

/// A loop or a hook that panics counts as having written.
fn doubt(ordinary: &mut [Mirror; 2], outside: &mut Mirror) {
    if dice::take_panic() {
        ordinary.iter_mut().chain([outside]).for_each(|mirror| mirror.is_in_doubt = true);
    }
}

#[cfg(feature = "serde")]
fn reload(objects: &mut Objects, saved: &Objects) {
    let bytes = postcard::to_allocvec(saved).unwrap();
    objects.load_from(&mut postcard::Deserializer::from_bytes(&bytes)).unwrap();
    assert_eq!(postcard::to_allocvec(objects).unwrap(), bytes);
    assert_eq!(lookups(objects), lookups(saved));
}
