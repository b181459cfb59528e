//! However an object comes to be, it is placed as a bundle of its types would be.

use partwise::{HandleMap, ObjectBuilder};

use super::*;

type Objects = ObjectManager<Roomy>;

/// One object of each set, in the first slots.
fn with_originals() -> (Objects, Vec<Handle>) {
    let mut objects = Objects::new();
    let originals = create_in_turn(&mut objects, SETS);
    (objects, originals)
}

/// `make` is given a set, and an object of that set. Every third object comes from `create` instead, so
/// that the two must share their regions.
#[track_caller]
fn assert_placed_like_bundles(mut make: impl FnMut(&mut Objects, usize, Handle) -> Handle) {
    let [(mut objects, originals), (mut expected, _)] = [(); 2].map(|()| with_originals());
    for at in 0..1_200 {
        let set = at % SETS;
        let handle = match at % 3 {
            0 => create(&mut objects, set).unwrap(),
            _ => make(&mut objects, set, originals[set]),
        };
        assert_eq!(handle.index(), create(&mut expected, set).unwrap().index(), "object {at}");
    }
}

/// Evaluates `$body` with a bundle of the set, spelt otherwise than in [`create`].
macro_rules! with_bundle {
    ($set:expr, |$bundle:ident| $body:expr) => {
        with_bundle!($set, $bundle, $body;
            0 (Place {},), 1 (Speed {}, Place {}), 2 ((Hull {}, Place {}), (), Speed {}), _ ((), ()))
    };
    ($set:expr, $bundle:ident, $body:expr; $($case:tt $value:expr),*) => {
        match $set {
            $($case => {
                let $bundle = $value;
                $body
            })*
        }
    };
}

#[test]
fn a_bundle_in_any_order_or_nesting() {
    assert_placed_like_bundles(|objects, set, _| {
        with_bundle!(set, |bundle| objects.create(bundle).ok().unwrap())
    });
}

#[test]
fn a_child() {
    assert_placed_like_bundles(|objects, set, parent| {
        with_bundle!(set, |bundle| objects.create_child(parent, bundle).ok().unwrap())
    });
}

#[test]
fn a_batch() {
    assert_placed_like_bundles(|objects, set, _| {
        let mut made = None;
        with_bundle!(set, |bundle| {
            let make = |bundle, handle| {
                made = Some(handle);
                bundle
            };
            objects.create_many([bundle], make).unwrap();
        });
        made.unwrap()
    });
}

#[test]
fn a_command() {
    assert_placed_like_bundles(|objects, set, _| {
        objects.run(|mut commands: Commands<Roomy>| {
            with_bundle!(set, |bundle| commands.create(bundle).ok().unwrap())
        })
    });
}

#[test]
fn a_copy_whether_queued_or_not() {
    assert_placed_like_bundles(|objects, _, original| objects.duplicate(original).unwrap());
    assert_placed_like_bundles(|objects, _, original| {
        objects.run(|mut commands: Commands<Roomy>| commands.duplicate(original).unwrap())
    });
}

#[test]
fn a_builders_components() {
    assert_placed_like_bundles(|objects, set, _| {
        let mut builder = ObjectBuilder::<Roomy>::new();
        let adders: [fn(&mut ObjectBuilder<Roomy>); 3] =
            [|it| _ = it.add(Place {}), |it| _ = it.add(Speed {}), |it| _ = it.add(Hull {})];
        adders[..(set + 1) % SETS].iter().for_each(|add| add(&mut builder));
        objects.build(&mut builder).unwrap()
    });
}

#[test]
fn a_transfer() {
    let mut source = Objects::new();
    assert_placed_like_bundles(|objects, set, _| {
        let traveller = create(&mut source, set).unwrap();
        source.transfer(traveller, objects, &mut HandleMap::new()).unwrap()
    });
}

#[cfg(feature = "serde")]
#[test]
fn a_piece() {
    let (source, originals) = with_originals();
    assert_placed_like_bundles(|objects, set, _| {
        let bytes = postcard::to_allocvec(&source.extract(&[originals[set]])).unwrap();
        let mut map = HandleMap::new();
        objects.apply(&mut postcard::Deserializer::from_bytes(&bytes), &mut map).unwrap();
        map.get(originals[set]).unwrap()
    });
}

#[cfg(feature = "templates")]
#[test]
fn a_template_whether_queued_or_completed_by_a_bundle() {
    let text = "
        T0: { components: { Place: {} } }
        T1: { implements: T0, components: { Speed: {} } }
        T2: { implements: T1, components: { Hull: {} } }
        T3: {}";
    let templates = Templates::<Roomy>::parse([("sets.yaml", text)]).unwrap();
    let all = [0, 1, 2, 3].map(|set| templates.get(&format!("T{set}")).unwrap());
    assert_placed_like_bundles(|objects, set, _| objects.spawn(&all[set]).unwrap());
    assert_placed_like_bundles(|objects, set, _| {
        objects.run(|mut commands: Commands<Roomy>| commands.spawn(&all[set]).unwrap())
    });
    assert_placed_like_bundles(|objects, set, _| {
        let part = &all[if set == 3 { 3 } else { 0 }];
        with_bundle!(set, |bundle| objects.spawn_with(part, bundle).ok().unwrap())
    });
}

#[test]
fn each_member_of_a_copied_subtree() {
    let [(mut objects, originals), (mut expected, _)] = [(); 2].map(|()| with_originals());
    originals[1..].iter().for_each(|&child| objects.set_parent(child, originals[0]).unwrap());
    for _ in 0..300 {
        let root = objects.duplicate(originals[0]).unwrap();
        let slots = [root].into_iter().chain(objects.tree().children(root)).map(Handle::index);
        assert!(slots.eq(create_in_turn(&mut expected, SETS).into_iter().map(Handle::index)));
    }
}
