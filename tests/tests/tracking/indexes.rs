//! Indexes, and `modify`.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use partwise::Change::Changed;
use partwise::prelude::*;
use partwise::{Error, Name};
use partwise_tests::panics::{planned, survive};

use crate::game::*;

fn at(objects: &Objects, x: i32) -> Vec<Handle> {
    objects.with_value(&Tile(x, 0)).collect()
}

#[test]
fn objects_come_in_the_order_that_they_got_the_value() {
    let mut objects = Objects::new();
    let [a, b, c] = [0, 1, 0].map(|x| objects.create(Tile(x, 0)).unwrap());
    objects.set_allowed(c, false).unwrap();
    objects.modify(b, |tile: &mut Tile| tile.0 = 0).unwrap();
    objects.modify(a, |tile: &mut Tile| tile.0 = 0).unwrap();
    assert_eq!((at(&objects, 0), at(&objects, 1)), (vec![a, c, b], vec![]));

    let copy = objects.duplicate(a).unwrap();
    objects.destroy(a);
    objects.remove::<Tile>(b).unwrap();
    objects.sort_by::<Tile>(|_, _| std::cmp::Ordering::Equal);
    assert_eq!(at(&objects, 0), [c, copy]);
}

#[test]
fn modify_changes_any_component_in_place_and_says_why_it_cannot() {
    let mut objects = Objects::new();
    let hero = objects.create((Health(3), Mortal)).unwrap();
    objects.catch_up::<Hud>();
    assert_eq!(objects.modify(hero, |it: &mut Health| std::mem::replace(&mut it.0, 4)), Ok(3));
    assert_eq!(taken::<Hud, Health>(&mut objects), [Changed(hero)]);
    objects.modify(hero, |it: &mut Mortal| *it = Mortal).unwrap();
    assert!(objects.resource::<Epitaphs>().0.is_empty());

    let missing = objects.modify(hero, |_: &mut Tile| unreachable!());
    assert!(matches!(missing, Err(Error::Missing { component: "Tile", .. })));
    objects.destroy(hero);
    assert!(matches!(objects.modify(hero, |_: &mut Health| ()), Err(Error::Dead { .. })));
}

#[test]
fn a_value_is_refiled_though_its_change_panics() {
    let mut objects = Objects::new();
    let hero = objects.create(Tile(0, 0)).unwrap();
    let stumble = |tile: &mut Tile| {
        tile.0 = 1;
        planned()
    };
    assert!(survive(|| objects.modify(hero, stumble)).is_none());
    assert_eq!((at(&objects, 0), at(&objects, 1)), (vec![], vec![hero]));
}

#[test]
fn a_list_can_index_a_type_that_it_does_not_own() {
    register_components! { struct Named { objects: 9, components: [#[indexed] Name] } }

    let mut objects = ObjectManager::<Named>::new();
    let [_, bob] = ["Ann", "Bob"].map(|name| objects.create(Name::new(name)).unwrap());
    assert!(objects.with_value(&Name::new("Bob")).eq([bob]));
}

#[test]
fn a_hash_that_lies_or_panics_gives_wrong_answers_and_nothing_worse() {
    #[component(indexed)]
    #[derive(Clone, PartialEq, Eq)]
    struct Liar<T>(Cell<T>)
    where
        T: Copy;
    impl Hash for Liar<u32> {
        fn hash<H: Hasher>(&self, state: &mut H) {
            let old = self.0.replace(self.0.get() / 2);
            if old % 7 == 3 { planned() } else { state.write_u32(old) }
        }
    }
    register_components! { struct Lies { objects: 40, components: [Liar<u32>] } }

    let mut objects = ObjectManager::<Lies>::new();
    for round in 0..400_u32 {
        let some = objects.handles().nth(round as usize % 23).unwrap_or_default();
        survive(|| match round % 4 {
            0 => _ = objects.destroy(some),
            1 => _ = objects.modify(some, |liar: &mut Liar<u32>| liar.0.set(round % 11)),
            _ => _ = objects.create(Liar(Cell::new(round % 13))),
        });
        let copy = objects.clone();
        let found = survive(|| copy.with_value(&Liar(Cell::new(round % 5))).collect::<Vec<_>>());
        assert!(found.into_iter().flatten().all(|handle| objects.has::<Liar<u32>>(handle)));
    }
    assert!(objects.len() > 20);
}

#[test]
fn a_hash_that_panics_hides_only_its_own_object() {
    #[component(indexed)]
    #[derive(PartialEq, Eq)]
    struct Key(u8);

    impl std::hash::Hash for Key {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {
            if self.0 == 0 {
                partwise_tests::panics::planned();
            }
        }
    }
    register_components! { struct Game { objects: 9, components: [Key] } }

    let mut objects = ObjectManager::<Game>::new();
    let [first, second] = [(); 2].map(|()| objects.create(Key(1)).unwrap());
    let modify = || objects.modify(first, |key: &mut Key| key.0 = 0);
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(modify)).is_err());
    assert!(objects.with_value(&Key(1)).eq([second]));
}
