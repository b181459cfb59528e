//! Which objects each group of a chain holds, and where they lie in the pools.

use partwise::prelude::*;

use crate::game::*;

#[test]
fn each_group_holds_the_objects_that_have_all_its_members() {
    let [props, movers, units] = levels(&mut scene().0);
    assert_eq!(props, [1, 2, 3, 5, 6, 7, 9, 10, 11]);
    assert_eq!(movers, [2, 3, 6, 7, 10, 11]);
    assert_eq!(units, [3, 7, 11]);
}

#[test]
fn the_groups_of_an_empty_manager_are_empty() {
    assert!(levels(&mut ObjectManager::new()).iter().all(Vec::is_empty));
}

#[test]
fn a_pool_has_its_largest_group_first_and_its_ungrouped_values_last() {
    let (objects, handles) = scene();
    let stretches = |all: Vec<u32>| Vec::from_iter(all.chunks(3).map(|it| sorted(it.to_vec())));
    let pos = numbers(objects.all::<Pos>());
    assert!(objects.owners::<Pos>().eq(pos.iter().map(|&n| handles[n as usize])));
    assert_eq!(stretches(pos), [[3, 7, 11], [2, 6, 10], [1, 5, 9], [0, 4, 8]]);
    assert_eq!(stretches(numbers(objects.all::<Vel>())), [[3, 7, 11], [2, 6, 10], [0, 4, 8]]);
}

#[test]
fn a_groups_slices_come_in_the_order_asked_for_and_write_to_the_objects() {
    let (mut objects, handles) = scene();
    let (vels, positions, _) = objects.group_mut::<(Vel, Pos, Sprite)>();
    positions.iter_mut().zip(vels).for_each(|(pos, vel)| pos.0 += 100 * vel.0);
    let moved = handles.iter().map(|&handle| objects.get::<Pos>(handle).unwrap().0);
    assert_eq!(Vec::from_iter(moved), [0, 1, 202, 303, 4, 5, 606, 707, 8, 9, 1010, 1111]);
}

#[test]
fn an_object_climbs_the_chain_as_it_gains_members() {
    let (mut objects, handles) = scene();
    let sizes = |objects: &mut _| levels(objects).map(|level| level.len());
    objects.add(handles[1], Vel(1)).unwrap();
    assert_eq!(sizes(&mut objects), [9, 7, 3]);
    objects.add(handles[1], Health(1)).unwrap();
    assert_eq!(sizes(&mut objects), [9, 7, 3]);
    objects.add(handles[1], Target(1)).unwrap();
    assert_eq!(levels(&mut objects)[2], [1, 3, 7, 11]);
}

#[test]
fn one_member_takes_an_object_out_of_every_group_and_back() {
    let (mut objects, handles) = scene();
    let before = levels(&mut objects);
    assert_eq!(objects.remove::<Sprite>(handles[7]), Ok(Sprite(7)));
    assert!(levels(&mut objects).iter().all(|level| !level.contains(&7)));
    let rest = objects.fetch::<(&Pos, &Vel, &Health, &Target)>(handles[7]);
    assert_eq!(rest, Some((&Pos(7), &Vel(7), &Health(7), &Target(7))));
    objects.add(handles[7], Sprite(7)).unwrap();
    assert_eq!(levels(&mut objects), before);
}

#[test]
fn emptying_a_pool_empties_only_the_groups_that_have_it() {
    let (mut objects, _) = scene();
    assert_eq!(objects.remove_all::<Vel>(), Ok(9));
    assert_eq!(levels(&mut objects).map(|level| level.len()), [9, 0, 0]);
    assert_eq!(sorted(numbers(objects.all::<Health>())), [3, 7, 11]);
}

#[test]
fn groups_may_be_listed_in_any_order_and_more_than_once() {
    register_components! {
        struct Repeats {
            objects: 8,
            components: [Pos, Sprite, Vel],
            groups: [(Vel, Sprite, Pos), (Pos, Sprite), (Sprite, Pos), (Pos, Sprite), (Pos, Sprite, Vel)],
        }
    }
    let mut objects = ObjectManager::<Repeats>::new();
    objects.create(Pos(0)).unwrap();
    let prop = objects.create((Pos(1), Sprite(1))).unwrap();
    let mover = objects.create((Pos(2), Sprite(2), Vel(2))).unwrap();
    assert_eq!(numbers(objects.group_mut::<Props>().1), [2, 1]);
    assert_eq!(numbers(objects.group_mut::<Movers>().2), [2]);

    objects.destroy(mover);
    objects.add(prop, Vel(1)).unwrap();
    assert_eq!(numbers(objects.group_mut::<Props>().1), [1]);
    assert_eq!(numbers(objects.group_mut::<Movers>().2), [1]);
    assert_eq!(numbers(objects.all::<Pos>()), [1, 0]);
}
