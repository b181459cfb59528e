//! Forgetting and swapping what the library lends. None of it relies on a destructor.

use std::mem::{forget, swap};

use crate::game::*;

#[test]
#[expect(
    clippy::forget_non_drop,
    reason = "this fails if one of them gains a destructor that matters"
)]
fn forgetting_queries_iterators_and_commands_loses_nothing() {
    let (mut objects, mut handles) = counting(3);
    let mut items = objects.query_mut::<(&mut Text, &mut Number)>().into_iter();
    items.next();
    forget(items);
    forget(objects.all_parts_mut::<Text>());
    objects.run(|all: Query<Game, &mut Text>, log: ResMut<Journal>, mut queue: Commands<Game>| {
        handles.push(queue.create(pair(3)).unwrap());
        forget((all, log, queue));
    });
    assert_intact(&mut objects, &handles);
}

#[test]
fn swapped_parameters_still_belong_to_their_own_managers() {
    type All<'w> = Query<'w, Game, &'static mut Text>;
    let ((mut left, mut lefts), (mut right, rights)) = (counting(1), counting(5));
    left.run(|texts: All, commands: Commands<Game>| {
        right.run(|other_texts: All, other_commands: Commands<Game>| {
            let (mut near, mut far) = ((texts, commands), (other_texts, other_commands));
            swap(&mut near.0, &mut far.0);
            assert_eq!((near.0.iter().count(), far.0.iter().count()), (5, 1));
            swap(&mut near.1, &mut far.1);
            lefts.push(far.1.create(pair(1)).unwrap());
            assert!(!near.1.destroy(lefts[0]));
        });
    });
    assert_intact(&mut left, &lefts);
    assert_intact(&mut right, &rights);
}

#[test]
fn managers_that_were_swapped_and_moved_keep_their_objects() {
    let ((mut left, lefts), (right, rights)) = (counting(2), counting(3));
    let mut boxed = Box::new(right);
    swap(&mut left, &mut boxed);
    assert_intact(&mut boxed, &lefts);
    drop(boxed);
    assert_intact(&mut left, &rights);
}

#[test]
fn items_may_all_be_kept_and_used_in_any_order() {
    let (mut objects, handles) = counting(130);
    objects.set_allowed(handles[64], false).unwrap();
    for _ in 0..2 {
        let mut items = Vec::from_iter(objects.query_mut::<(&mut Text, &mut Number)>());
        let (front, back) = items.split_at_mut(64);
        for (a, b) in front.iter_mut().zip(back.iter_mut().rev()) {
            swap(a.0, b.0);
            swap(a.1, b.1);
        }
        assert_eq!(items.len(), 129);
    }
    assert_intact(&mut objects, &handles);
}

#[test]
fn a_hook_may_swap_itself_with_its_neighbours_but_never_meets_itself() {
    #[component]
    struct Restless(String);
    impl Behaviour<Crowd> for Restless {
        fn update(&mut self, cx: &mut Context<Crowd>, _: f32) {
            let me = cx.handle();
            assert!(cx.get_mut::<Self>(me).is_none() && cx.fetch_mut::<&mut Self>(me).is_none());
            assert_eq!(cx.all_parts_mut::<Self>().count(), 2);
            cx.query_mut::<&mut Self>().including_stopped().for_each_pair(swap);
            cx.run(|others: Query<Crowd, Option<&mut Self>>| {
                others.into_iter().flatten().for_each(|other| swap(self, other));
            });
            self.0.push('!');
        }
    }
    register_components! { struct Crowd { objects: 3, components: [Restless] } }

    let mut objects = ObjectManager::<Crowd>::new();
    assert!(["a", "b", "c"].iter().all(|&name| objects.create(Restless(name.into())).is_ok()));
    objects.update(0.0);
    let mut letters: Vec<_> =
        objects.all::<Restless>().iter().flat_map(|it| it.0.bytes()).collect();
    letters.sort_unstable();
    assert_eq!(letters, b"!!!abc");
}

#[test]
fn a_queued_cue_stays_readable_while_its_listener_makes_the_queue_grow() {
    #[component]
    struct Echo(usize);
    impl Listener<Cave, Shout> for Echo {
        fn on_cue(&mut self, cx: &mut Context<Cave>, cue: &Shout) {
            if cue.0 == "first" {
                (0..1_000).for_each(|_| cx.publish(Shout("x".into())));
            }
            self.0 += cue.0.len();
        }
    }
    register_components! { struct Cave { objects: 1, components: [Echo], cues: [Shout => [Echo]] } }

    let mut objects = ObjectManager::<Cave>::new();
    objects.create(Echo(0)).unwrap();
    objects.run(|mut commands: Commands<Cave>| commands.publish(Shout("first".into())));
    assert_eq!(objects.all::<Echo>()[0].0, 1_005);
}
