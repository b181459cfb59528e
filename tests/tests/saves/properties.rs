//! What holds for every history, and for every damaged file.

use partwise_tests::model::seeded;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::formats::{EVERY_FORMAT, Format};
use crate::game::*;
use crate::history::{Step, play, steps};

/// Checks what the library promises of any manager, and that it survives more changes.
fn assert_consistent(mut objects: Objects, future: &[Step]) {
    let tree = objects.tree();
    let reached: usize = tree.roots().map(|root| 1 + tree.descendants(root).count()).sum();
    assert_eq!((reached, objects.handles().count()), (objects.len(), objects.len()));
    let runs = objects.query::<(&Position, &Velocity)>().including_stopped().slices();
    assert_eq!(runs.map(|run| run.0.len()).sum::<usize>(), objects.all::<Velocity>().len());
    assert_eq!(describe(&Format::Postcard.carry(&objects).unwrap()), describe(&objects));
    for step in future {
        step.apply(&mut objects);
    }
    let before = objects.len();
    let made = std::iter::from_fn(|| objects.create(()).ok()).count();
    assert_eq!(objects.handles().count(), before + made, "a slot was handed out twice");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_save_from_any_point_of_a_history_goes_on_exactly_like_the_original(
        past in steps(80),
        future in steps(40),
        format in select(&EVERY_FORMAT[..]),
    ) {
        let mut original = play(&past);
        let mut loaded = format.carry(&original).unwrap();
        prop_assert_eq!(describe(&loaded), describe(&original));
        prop_assert_eq!(format.save(&loaded), format.save(&original));
        for step in future {
            prop_assert_eq!(step.apply(&mut loaded), step.apply(&mut original));
        }
        prop_assert_eq!(describe(&loaded), describe(&original));
        prop_assert_eq!(format.save(&loaded), format.save(&original));
    }

    #[test]
    fn a_manager_that_was_rolled_back_saves_like_its_snapshot(
        past in steps(60),
        undone in steps(60),
    ) {
        let (snapshot, mut objects) = (play(&past), play(&undone));
        objects.clone_from(&snapshot);
        prop_assert_eq!(Format::Postcard.save(&objects), Format::Postcard.save(&snapshot));
    }

    #[test]
    fn an_altered_save_is_refused_or_consistent(
        past in steps(40),
        future in steps(20),
        format in select(&EVERY_FORMAT[..]),
        edits in prop::collection::vec((any::<Index>(), any::<u8>()), 12),
    ) {
        let whole = format.save(&play(&past));
        // In text, only another digit has much chance of getting past the parser.
        let is_binary = !matches!(format, Format::Json | Format::Ron);
        let places: Vec<_> =
            (0..whole.len()).filter(|&at| is_binary || whole[at].is_ascii_digit()).collect();
        for (place, byte) in edits {
            let mut bytes = whole.clone();
            bytes[*place.get(&places)] = if is_binary { byte } else { b"0123456789 -*"[byte as usize % 13] };
            if let Ok(objects) = format.load(&bytes) {
                assert_consistent(objects, &future);
            }
        }
    }
}

#[test]
fn a_save_with_any_one_bit_flipped_is_refused_or_consistent() {
    let whole = Format::Postcard.save(&scene());
    let mut refused = 0;
    for bit in 0..whole.len() * 8 {
        let mut bytes = whole.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        match Format::Postcard.load(&bytes) {
            Ok(objects) => assert_consistent(objects, &[]),
            Err(_) => refused += 1,
        }
    }
    assert!((1..whole.len() * 8).contains(&refused), "both outcomes come up");
}

#[test]
fn a_save_that_is_cut_off_anywhere_is_refused() {
    for format in EVERY_FORMAT {
        let whole = format.save(&scene());
        for len in 0..whole.len() {
            assert!(format.load::<Game>(&whole[..len]).is_err(), "{format:?} cut at {len}");
        }
    }
}
