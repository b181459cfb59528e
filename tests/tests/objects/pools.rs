//! Whole pools: slices, groups and order.

use crate::game::*;

#[test]
fn all_holds_only_what_exists_in_the_order_of_its_owners() {
    let (mut objects, [first, second, third]) = with_healths([1, 2, 3]);
    objects.destroy(first);
    objects.all_mut::<Health>().iter_mut().for_each(|health| health.0 *= 10);
    assert_eq!(objects.owners::<Health>().len(), 2);
    let pairs = objects.owners::<Health>().zip(objects.all::<Health>().iter().map(|it| it.0));
    assert_eq!(sorted(pairs), [(second, 20), (third, 30)]);
}

/// Ships with these positions and their negations as velocities, and between them buoys.
fn harbour(ships: [i32; 3], buoys: [i32; 3]) -> Objects {
    let mut objects = Objects::new();
    for (ship, buoy) in ships.into_iter().zip(buoys) {
        objects.create(Position(buoy)).unwrap();
        objects.create((Position(ship), Velocity(-ship))).unwrap();
    }
    objects
}

#[test]
fn a_group_gives_matching_slices_of_its_complete_objects() {
    let mut objects = harbour([1, 2, 3], [7, 8, 9]);
    let ships = objects.query_mut::<(&mut Velocity, &mut Position)>().including_stopped();
    for (velocities, positions) in ships.slices() {
        assert_eq!(positions.len(), velocities.len());
        positions.iter_mut().zip(velocities).for_each(|(at, velocity)| at.0 += velocity.0);
    }
    assert_eq!(sorted(objects.all::<Position>().iter().map(|at| at.0)), [0, 0, 0, 7, 8, 9]);
}

#[test]
fn sorting_breaks_ties_by_slot_index() {
    let (mut objects, [a, b, c, d]) = with_healths([5, 1, 5, 1]);
    objects.sort_by::<Health>(|x, y| y.0.cmp(&x.0));
    assert_eq!(Vec::from_iter(objects.owners::<Health>()), [a, c, b, d]);
    objects.sort_by::<Health>(|_, _| std::cmp::Ordering::Equal);
    assert_eq!(Vec::from_iter(objects.query::<&Health>().into_iter().map(|it| it.0)), [5, 1, 5, 1]);
}

#[test]
fn a_comparison_that_is_no_order_loses_nothing() {
    let (mut objects, handles) = with_healths::<64>(std::array::from_fn(|at| at as i32));
    let mut state = 1_u32;
    // The standard sorts are allowed to panic on such a comparison, and so is this one.
    let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        objects.sort_by::<Health>(|_, _| {
            state = state.wrapping_mul(747_796_405).wrapping_add(1);
            (state >> 30).cmp(&1)
        });
    }));
    assert!((0..).zip(handles).all(|(at, handle)| objects.get(handle) == Some(&Health(at))));
}
