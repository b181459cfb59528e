//! Queries whose types lie within a group.

use partwise::prelude::*;

use crate::game::*;

/// What a query visits. A `for` loop and `for_each` have code of their own, so both are tried.
macro_rules! visited {
    ($query:expr, $item:pat => $numbers:expr) => {{
        let (mut stepped, mut folded) = (Vec::new(), Vec::new());
        for $item in $query {
            stepped.push($numbers);
        }
        $query.for_each(|$item| folded.push($numbers));
        assert_eq!(stepped, folded);
        assert!(stepped.iter().all(|row| row.iter().all(|&n| n == row[0])), "{stepped:?}");
        Vec::from_iter(stepped.iter().map(|row| row[0]))
    }};
}

#[test]
fn a_query_of_a_whole_group_walks_its_slices() {
    let (mut objects, _) = scene();
    let props = visited!(objects.query::<(&Sprite, &Pos)>(), (a, b) => [a.0, b.0]);
    assert_eq!(props, numbers(objects.group_mut::<Props>().0));
    let movers = visited!(objects.query::<(&Pos, &Vel, &Sprite)>(), (a, b, c) => [a.0, b.0, c.0]);
    assert_eq!(movers, numbers(objects.group_mut::<Movers>().0));
}

#[test]
fn a_query_within_a_group_walks_the_slices_and_then_finds_the_rest() {
    let (mut objects, handles) = scene();
    let found = visited!(objects.query::<(&Pos, &Vel)>(), (a, b) => [a.0, b.0]);
    assert_eq!(found[..6], numbers(objects.group_mut::<Movers>().0));
    assert_eq!(sorted(found[6..].to_vec()), [0, 4, 8]);

    // One is in a smaller group, one in none, and one lacks a type.
    for n in [6, 4, 5] {
        objects.add(handles[n as usize], Target(n)).unwrap();
    }
    let found = visited!(objects.query::<(&Vel, &Pos, &Target)>(), (a, b, c) => [a.0, b.0, c.0]);
    assert_eq!(found[..3], numbers(objects.group_mut::<Units>().0));
    assert_eq!(sorted(found[3..].to_vec()), [4, 6]);
}

#[test]
fn a_query_writes_to_values_inside_and_outside_the_group() {
    let (mut objects, handles) = scene();
    objects.query_mut::<(&mut Pos, &Vel)>().for_each(|(pos, vel)| pos.0 += vel.0);
    let moved = handles.iter().map(|&handle| objects.get::<Pos>(handle).unwrap().0);
    assert_eq!(Vec::from_iter(moved), [0, 1, 4, 6, 8, 5, 12, 14, 16, 9, 20, 22]);
}

#[test]
fn filters_and_options_may_name_members_of_other_levels() {
    let (objects, _) = scene();
    let still = visited!(objects.query::<(&Pos, &Sprite)>().without::<Vel>(), (a, b) => [a.0, b.0]);
    assert_eq!(sorted(still), [1, 5, 9]);
    let unseen =
        visited!(objects.query::<(&Pos, &Vel)>().without::<Sprite>(), (a, b) => [a.0, b.0]);
    assert_eq!(sorted(unseen), [0, 4, 8]);
    assert_eq!(sorted(visited!(objects.query::<&Pos>().with::<Health>(), a => [a.0])), [3, 7, 11]);
    for (pos, vel) in objects.query::<(&Pos, Option<&Vel>)>() {
        assert_eq!(vel, (pos.0 % 4 != 1).then_some(&Vel(pos.0)));
    }
}

#[test]
fn a_query_skips_stopped_objects_at_every_level() {
    let (mut objects, handles) = scene();
    handles[4..8].iter().for_each(|&handle| objects.set_allowed(handle, false).unwrap());
    let running = visited!(objects.query::<(&Pos, &Vel)>(), (a, b) => [a.0, b.0]);
    assert_eq!(sorted(running), [0, 2, 3, 8, 10, 11]);
    let all = visited!(objects.query::<(&Pos, &Vel)>().including_stopped(), (a, b) => [a.0, b.0]);
    assert_eq!(all.len(), 9);
}
