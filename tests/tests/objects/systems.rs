//! `run` and its parameters.

use partwise::IncludingStopped;
use partwise_tests::panics::message_of;

use crate::game::*;

#[test]
fn run_returns_the_functions_result() {
    let (mut objects, _) = with_healths([1, 2]);
    assert_eq!(objects.run(|| 7), 7);
    assert_eq!(objects.run(|all: Query<Game, &Health>| all.iter().map(|it| it.0).sum::<i32>()), 3);
}

#[test]
#[allow(clippy::too_many_arguments)]
fn run_takes_twelve_parameters_of_every_kind() {
    type Count<'w, T> = Query<'w, Game, &'static T>;
    let (mut objects, [hero]) = with_healths([1]);
    objects.set_dt(0.5);
    objects.run(
        |a: Count<Position>,
         b: Count<Velocity>,
         c: Count<Frozen>,
         d: Count<Crown>,
         e: Count<Loot>,
         health: Count<Health>,
         again: Count<Health>,
         handles: Query<Game, Handle, (With<Health>, Without<Crown>, IncludingStopped)>,
         tree: Tree<Game>,
         Dt(dt): Dt,
         mut score: ResMut<Score>,
         mut commands: Commands<Game>| {
            let others = [a.iter().count(), b.iter().count(), c.iter().count(), d.iter().count()];
            assert_eq!((others, e.iter().count(), dt), ([0; 4], 0, 0.5));
            assert!(tree.roots().eq(handles));
            score.0 = health.get(hero).unwrap().0 + again.get(hero).unwrap().0;
            commands.destroy(hero);
        },
    );
    assert_eq!(objects.run(|a: Res<Score>, b: Res<Score>| a.0 + b.0), 4);
    assert!(objects.is_empty());
}

#[test]
fn two_queries_borrow_one_type_mutably_when_one_excludes_what_the_other_demands() {
    fn tax(
        king: Query<Game, (&mut Health, &Crown)>,
        rest: Query<Game, &mut Health, Without<Crown>>,
    ) {
        let (treasury, _) = king.including_stopped().single().unwrap();
        rest.for_each(|health| treasury.0 += std::mem::take(&mut health.0));
    }
    let (mut objects, [king, ..]) = with_healths([1, 2, 3]);
    objects.add(king, Crown(0)).unwrap();
    // A stopped crown must still keep the two apart.
    objects.set_component_allowed::<Crown>(king, false).unwrap();
    objects.run(tax);
    assert_eq!(objects.all::<Health>(), [6, 0, 0].map(Health));
}

#[test]
fn a_filter_borrows_no_values() {
    let (mut objects, [hero]) = with_healths([1]);
    objects.run(|mut all: Query<Game, &mut Health>, living: Query<Game, Handle, With<Health>>| {
        living.for_each(|handle| all.get_mut(handle).unwrap().0 += 1);
    });
    assert_eq!(objects.get(hero), Some(&Health(2)));
}

#[test]
fn dt_is_the_last_step_and_a_clear_panic_before_there_is_one() {
    let mut objects = Objects::new();
    assert!(message_of(|| objects.run(|_: Dt| ())).contains("set_dt"));
    objects.fixed_update(0.25);
    assert_eq!(objects.run(|Dt(dt): Dt| dt), 0.25);
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(message_of(|| objects.update(bad)).contains("finite and not negative"));
    }
}
