//! Long lists, in a crate that sets no `recursion_limit`.
#![allow(dead_code, reason = "most of the types are only listed")]

use partwise::prelude::*;

include!(concat!(env!("OUT_DIR"), "/sizes.rs"));

fn only_the_last_is_affected<R: Has<Last> + Has<Part0>, Last: Component>(size: usize, last: Last) {
    let mut objects = ObjectManager::<R>::new();
    let bystander = objects.create(Part0(1)).unwrap();
    let owner = objects.create(last).unwrap();
    let filled = |objects: &ObjectManager<R>| -> Vec<_> {
        R::FACTORIES.iter().filter(|factory| factory.len(objects) > 0).map(|f| f.id()).collect()
    };

    assert_eq!(R::FACTORIES.len(), size);
    assert_eq!(filled(&objects), [0, size - 1]);
    assert_eq!(objects.components(owner).map(|f| f.id()).collect::<Vec<_>>(), [size - 1]);
    assert!(objects.has::<Last>(owner) && !objects.has::<Last>(bystander));
    objects.destroy(owner);
    assert_eq!(filled(&objects), [0]);
}

#[test]
fn using_the_last_of_many_types_affects_no_other() {
    only_the_last_is_affected::<Of33, _>(33, Part32(7));
    only_the_last_is_affected::<Of65, _>(65, Part64(7));
    only_the_last_is_affected::<Of129, _>(129, Part128(7));
    only_the_last_is_affected::<Of257, _>(257, Part256(7));
    only_the_last_is_affected::<Of1024, _>(1024, Part1023(7));
}

#[test]
fn a_manager_of_1024_types_clones_and_crosses_threads() {
    let mut objects = ObjectManager::<Of1024>::new();
    let owner = objects.create(Part1023(7)).unwrap();
    Of1024::factory("Part700").unwrap().add_default(&mut objects, owner).unwrap();
    let copy = objects.clone();
    let read = move || (copy.get::<Part1023>(owner).unwrap().0, copy.has::<Part700>(owner));
    assert_eq!(std::thread::spawn(read).join().unwrap(), (7, true));
}
