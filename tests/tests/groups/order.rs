//! Sorting the pools of a chain, and walking a join in one pool's order.

use partwise::prelude::*;
use partwise_tests::panics::{planned, survive};

use crate::game::*;

#[track_caller]
fn assert_values_are_with_their_objects(objects: &mut ObjectManager<Game>, handles: &[Handle]) {
    let (mut unsorted, originals) = scene();
    assert_eq!(levels(objects), levels(&mut unsorted));
    type All<'a> = (&'a Pos, Option<&'a Sprite>, Option<&'a Vel>, Option<&'a Health>);
    for (&handle, original) in handles.iter().zip(originals) {
        assert_eq!(objects.fetch::<All>(handle), unsorted.fetch::<All>(original));
    }
}

#[test]
fn sorting_a_member_sorts_each_stretch_and_the_other_members_follow() {
    let (mut objects, handles) = scene();
    objects.sort_by::<Pos>(|a, b| b.cmp(a));
    assert_eq!(numbers(objects.all::<Pos>()), [11, 7, 3, 10, 6, 2, 9, 5, 1, 8, 4, 0]);
    assert_eq!(numbers(objects.all::<Sprite>()), [11, 7, 3, 10, 6, 2, 9, 5, 1]);
    assert_eq!(numbers(objects.all::<Vel>())[..6], [11, 7, 3, 10, 6, 2]);
    assert_eq!(numbers(objects.all::<Target>()), [11, 7, 3]);
    assert_values_are_with_their_objects(&mut objects, &handles);
}

#[test]
fn sorting_an_inner_member_leaves_the_stretches_that_lack_it_alone() {
    let (mut objects, handles) = scene();
    objects.sort_by(Pos::cmp);
    objects.sort_by::<Vel>(|a, b| b.cmp(a));
    assert_eq!(numbers(objects.all::<Vel>()), [11, 7, 3, 10, 6, 2, 8, 4, 0]);
    assert_eq!(numbers(objects.all::<Pos>()), [11, 7, 3, 10, 6, 2, 1, 5, 9, 0, 4, 8]);
    assert_values_are_with_their_objects(&mut objects, &handles);
}

#[test]
fn ties_are_sorted_by_slot_within_each_stretch() {
    let (mut objects, _) = scene();
    objects.sort_by::<Pos>(|a, b| b.cmp(a));
    objects.sort_by::<Pos>(|_, _| std::cmp::Ordering::Equal);
    assert_eq!(numbers(objects.all::<Pos>()), [3, 7, 11, 2, 6, 10, 1, 5, 9, 0, 4, 8]);
}

#[test]
fn a_comparison_that_panics_leaves_the_chain_whole() {
    for calls in 0..8_u32 {
        let ((mut objects, handles), mut left) = (scene(), calls);
        let compare = |a: &Pos, b: &Pos| {
            left = left.checked_sub(1).unwrap_or_else(|| planned());
            b.cmp(a)
        };
        assert!(survive(|| objects.sort_by(compare)).is_none());
        assert_values_are_with_their_objects(&mut objects, &handles);
    }
}

#[test]
fn a_join_within_a_group_follows_the_member_that_it_names() {
    let (mut objects, _) = scene();
    objects.sort_by(Pos::cmp);
    objects.sort_by::<Vel>(|a, b| b.cmp(a));
    let join = || objects.query::<(&Pos, &Vel)>();
    let by_pos = Vec::from_iter(join().in_order_of::<Pos>().iter().map(|(pos, _)| pos.0));
    assert_eq!(by_pos, [11, 7, 3, 10, 6, 2, 0, 4, 8]);
    let by_vel = Vec::from_iter(join().in_order_of::<Vel>().iter().map(|(pos, _)| pos.0));
    assert_eq!(by_vel, [11, 7, 3, 10, 6, 2, 8, 4, 0]);
}

#[test]
fn a_join_follows_a_longer_pool_outside_the_chain() {
    let (mut objects, handles) = scene();
    (0..).zip(handles).for_each(|(n, handle)| _ = objects.add(handle, Depth(n)).unwrap());
    objects.sort_by::<Depth>(|a, b| b.cmp(a));
    let mut drawn = Vec::new();
    let props = objects.query::<(&Pos, &Sprite)>().with::<Depth>();
    props.in_order_of::<Depth>().for_each(|(_, sprite)| drawn.push(sprite.0));
    assert_eq!(drawn, [11, 10, 9, 7, 6, 5, 3, 2, 1]);
}

#[test]
fn a_join_follows_a_member_although_another_pool_is_shorter() {
    let (mut objects, handles) = scene();
    for n in 0..4 {
        objects.add(handles[n as usize], Depth(n)).unwrap();
    }
    let join = objects.query_mut::<(&mut Depth, &Pos)>().in_order_of::<Pos>();
    assert_eq!(Vec::from_iter(join.into_iter().map(|(depth, _)| depth.0)), [3, 2, 1, 0]);
}
