//! What a hook can see and do.

use crate::stage::*;

#[test]
fn the_lent_component_is_absent_and_others_of_its_type_are_there() {
    let (mut objects, [a, b, c]) = cast(["a", "b", "c"]);
    objects.add(b, Prop(1)).unwrap();
    on("look b", move |cx| {
        assert!(cx.get::<Actor>(b).is_none() && cx.get_mut::<Actor>(b).is_none());
        assert!(cx.fetch_mut::<&mut Actor>(b).is_none() && cx.query::<&Actor>().get(b).is_none());
        assert_eq!(cx.parts::<Actor>(b).count(), 0);
        assert_eq!(cx.query::<(&Prop, &Actor)>().including_stopped().iter().count(), 0);
        assert_eq!(cx.query::<(&Prop, Option<&Actor>)>().single(), Some((&Prop(1), None)));
        assert_eq!(cx.query::<Option<&Actor>>().iter().flatten().count(), 2);
        assert!(cx.all_parts::<Actor>().map(|(owner, _)| owner).eq([a, c]));
        assert!(cx.query_mut::<&mut Actor>().get_disjoint_mut([a, b]).is_none());
        cx.run(|others: Query<Play, &mut Actor>| others.for_each_pair(std::mem::swap));
        #[cfg(feature = "rayon")]
        cx.query_mut::<&mut Actor>().par_for_each(|other| assert_ne!(other.0, "b"));
    });
    objects.send(b, Shout("look"));
    assert_eq!(objects.all::<Actor>(), ["c", "b", "a"].map(Actor));
}

#[test]
fn has_count_and_filters_still_see_the_lent_component() {
    let (mut objects, [a]) = cast(["a"]);
    on("update a", move |cx| {
        assert!(cx.has::<Actor>(a) && cx.is_component_running::<Actor>(a));
        assert!(cx.count::<Actor>() == 1 && cx.query::<&Actor>().is_empty());
        assert_eq!(cx.query::<Handle>().with::<Actor>().single(), Some(a));
        assert_eq!(cx.query::<Handle>().without::<Actor>().single(), None);
    });
    objects.update(0.0);
    assert_eq!(log(), "update a");
}

/// Long enough to cross the words of bits and the stretches that a query is walked in.
#[test]
fn every_member_of_a_long_grouped_pool_sees_all_the_others() {
    #[component]
    struct Bird(usize);
    #[component]
    struct Wing;
    #[component]
    struct Tail;
    const FLOCK: usize = 200;

    impl Behaviour<Sky> for Bird {
        fn update(&mut self, cx: &mut Context<Sky>, _: f32) {
            let sums: [usize; 4] = [
                cx.query::<&Bird>().iter().map(|bird| bird.0).sum(),
                cx.query::<(&Wing, &Bird)>().iter().map(|(_, bird)| bird.0).sum(),
                cx.query::<(&Tail, &Bird)>().iter().map(|(_, bird)| bird.0).sum(),
                cx.query::<(&Wing, Option<&Bird>)>().iter().filter_map(|it| Some(it.1?.0)).sum(),
            ];
            assert_eq!(sums.map(|sum| sum + self.0), [(0..FLOCK).sum::<usize>(); 4]);
            *cx.resource_mut::<usize>() += 1;
        }
    }

    register_components! {
        struct Sky {
            objects: FLOCK,
            components: [Bird, Wing, Tail],
            groups: [(Bird, Wing)],
            resources: [usize],
        }
    }
    let mut objects = ObjectManager::<Sky>::new();
    (0..FLOCK).for_each(|at| assert!(objects.create((Bird(at), Wing, Tail)).is_ok()));
    objects.update(0.0);
    assert_eq!(*objects.resource::<usize>(), FLOCK);
}

#[test]
fn writes_to_components_and_resources_are_seen_at_once() {
    let (mut objects, [_, b]) = cast(["a", "b"]);
    on("update a", move |cx| {
        cx.get_mut::<Actor>(b).unwrap().0 = "renamed";
        cx.resource_mut::<Applause>().0 += 1;
    });
    on("update renamed", |cx| assert_eq!(cx.resource::<Applause>().0, 1));
    objects.update(0.0);
    assert_eq!(log(), "update a, update renamed");
}

#[test]
fn a_context_has_every_method_of_commands() {
    let (mut objects, [a, b, c]) = cast(["a", "b", "c"]);
    on("go a", move |cx| {
        let child = cx.create_child(a, Prop(1)).unwrap();
        cx.add(child, Twin("t")).unwrap();
        cx.add_all(b, (Late("l"), Prop(2))).unwrap();
        cx.set_allowed(b, false);
        cx.set_parent(c, b);
        cx.detach(c);
        cx.set_component_allowed::<Twin>(child, false);
        cx.remove::<Actor>(c);
    });
    objects.send(a, Shout("go"));
    assert_eq!(
        log(),
        "go a, assemble t, resume t, assemble l, resume l, suspend l, suspend b, \
         suspend c, resume c, suspend t, suspend c, disassemble c"
    );
}

#[test]
fn inside_a_hook_run_only_queues() {
    let (mut objects, _) = cast(["a"]);
    on("update a", |cx| {
        let new =
            cx.run(|Dt(dt): Dt, mut commands: Commands<Play>| commands.create(Prop(dt as i32)));
        assert!(!cx.contains(new.unwrap()));
    });
    objects.update(3.0);
    assert_eq!(objects.all::<Prop>(), [Prop(3)]);
}
