//! Saving under one set of groups, and loading under the same or another.

use partwise::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::*;

register_components! {
    struct Ungrouped {
        objects: 256,
        components: [
            P35, P34, P33, P32, P31, P30, P29, P28, P27, P26, P25, P24, P23, P22, P21, P20, P19, P18,
            P17, P16, P15, P14, P13, P12, P11, P10, P9, P8, P7, P6, P5, P4, P3, P2, P1, P0,
        ],
    }
}

impl Wide for Ungrouped {
    fn groups(_: &mut ObjectManager<Self>) -> Vec<Group> {
        Vec::new()
    }
}

/// A manager with holes among its slots and its pools out of order, and its save.
fn played<R: Wide>() -> (ObjectManager<R>, Vec<Expected>, Vec<u8>)
where
    ObjectManager<R>: Serialize,
{
    let mut objects = ObjectManager::new();
    let mut expected = populate(&mut objects);
    expected.extend(populate(&mut objects));
    for gone in expected.extract_if(..masks().count(), |it| it.number % 3 == 0) {
        objects.destroy(gone.handle);
    }
    objects.sort_by::<P20>(|a, b| b.number.cmp(&a.number));
    let save = postcard::to_allocvec(&objects).unwrap();
    (objects, expected, save)
}

fn round_trip<R: Wide>()
where
    ObjectManager<R>: Serialize + DeserializeOwned,
{
    let (mut saved, expected, save) = played::<R>();
    let mut loaded: ObjectManager<R> = postcard::from_bytes(&save).unwrap();
    assert_holds(&mut loaded, &expected);
    assert_eq!(postcard::to_allocvec(&loaded).unwrap(), save);
    for objects in [&mut saved, &mut loaded] {
        expected.iter().step_by(5).for_each(|it| assert!(objects.destroy(it.handle)));
        populate(objects);
    }
    assert_eq!(pools(&loaded), pools(&saved));
    drop((saved, loaded));
    assert_no_other_values(&[]);
}

fn regroup<From: Wide, To: Wide>()
where
    ObjectManager<From>: Serialize,
    ObjectManager<To>: DeserializeOwned,
{
    let (_, mut expected, save) = played::<From>();
    let mut loaded: ObjectManager<To> = postcard::from_bytes(&save).unwrap();
    assert_holds(&mut loaded, &expected);
    for gone in expected.extract_if(.., |it| it.number % 5 < 2) {
        loaded.destroy(gone.handle);
    }
    expected.extend(populate(&mut loaded));
    assert_holds(&mut loaded, &expected);
}

#[test]
fn a_loaded_manager_goes_on_in_the_order_of_the_saved_one() {
    round_trip::<FewGrouped>();
    round_trip::<Straddling>();
    round_trip::<ManyChains>();
    round_trip::<Ungrouped>();
}

#[test]
fn a_save_without_groups_loads_into_chains() {
    regroup::<Ungrouped, FewGrouped>();
    regroup::<Ungrouped, Straddling>();
    regroup::<Ungrouped, ManyChains>();
}

#[test]
fn a_save_with_chains_loads_without_them() {
    regroup::<Straddling, Ungrouped>();
    regroup::<ManyChains, Ungrouped>();
}

#[test]
fn a_save_loads_under_chains_that_are_longer_shorter_or_cut_across_its_own() {
    regroup::<ManyChains, Straddling>();
    regroup::<Straddling, ManyChains>();
    regroup::<Straddling, FewGrouped>();
    regroup::<FewGrouped, Straddling>();
}
