//! Destroying objects of every make-up.

use partwise::prelude::*;
use partwise_tests::ledger;

use super::*;

in_each_registry! {
    each_destroy_takes_one_object_out_of_its_pools_and_groups,
    destroy_many_leaves_what_a_loop_leaves,
    a_subtree_goes_with_its_root,
    a_drop_that_panics_still_takes_the_whole_object,
}

fn each_destroy_takes_one_object_out_of_its_pools_and_groups<R: Wide>() {
    let mut objects = ObjectManager::<R>::new();
    let mut expected = populate(&mut objects);
    while !expected.is_empty() {
        let gone = expected.remove(1_000 % expected.len());
        assert!(objects.destroy(gone.handle));
        assert_eq!(numbers(&objects, gone.handle), [None; PARTS]);
        assert_holds(&mut objects, &expected);
        assert_no_other_values(&expected);
    }
    let expected = populate(&mut objects);
    assert_holds(&mut objects, &expected);
}

fn destroy_many_leaves_what_a_loop_leaves<R: Wide>() {
    let [mut batched, mut looped] = [(); 2].map(|()| ObjectManager::<R>::with_id(0));
    populate(&mut looped);
    let mut expected = populate(&mut batched);
    for step in [3, 2, 1] {
        let gone = expected.extract_if(.., |it| it.number % step == 0);
        let handles = Vec::from_iter(gone.map(|it| it.handle));
        assert_eq!(batched.destroy_many(&handles.repeat(2)), handles.len());
        handles.iter().for_each(|&handle| assert!(looped.destroy(handle)));
        assert_holds(&mut batched, &expected);
        assert_eq!(pools(&batched), pools(&looped));
    }
    assert_no_other_values(&[]);
}

fn a_subtree_goes_with_its_root<R: Wide>() {
    let mut objects = ObjectManager::<R>::new();
    let mut expected = populate(&mut objects);
    let subtree = Vec::from_iter(expected.extract_if(.., |it| it.number % 3 == 1));
    for (at, child) in subtree.iter().enumerate().skip(1) {
        objects.set_parent(child.handle, subtree[at / 2].handle).unwrap();
    }
    objects.destroy(subtree[0].handle);
    assert_holds(&mut objects, &expected);
    assert_no_other_values(&expected);
}

fn a_drop_that_panics_still_takes_the_whole_object<R: Wide>() {
    let mut objects = ObjectManager::<R>::new();
    let expected = populate(&mut objects);
    for drops in 0..PARTS {
        let handle = create(&mut objects, 999, ALL);
        assert!(ledger::with_fuse(Some(drops), || objects.destroy(handle)).is_none());
        assert_holds(&mut objects, &expected);
        assert_no_other_values(&expected);
    }
}
