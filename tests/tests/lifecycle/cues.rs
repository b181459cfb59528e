//! Who hears a cue, and from whom.

use partwise_tests::ledger::{Token, alive};

use crate::stage::*;

#[test]
fn a_cue_goes_along_its_route_as_written_and_then_in_pool_order() {
    let (mut objects, [y, x]) = cast(["y", "x"]);
    objects.add_all(y, (Early("e"), Late("l"), Twin("t"))).unwrap();
    objects.sort_by::<Actor>(|a, b| a.0.cmp(b.0));
    log();
    objects.publish(Shout("all"));
    assert_eq!(log(), "all t, all l, all e, all x, all y");
    objects.send(x, Shout("one"));
    objects.send(y, Shout("one"));
    assert_eq!(log(), "one x, one t, one l, one e, one y");
}

#[test]
fn only_running_listeners_hear_and_none_outlives_its_object() {
    let (mut objects, [a, b, c, d]) = cast(["a", "b", "c", "d"]);
    objects.set_allowed(a, false).unwrap();
    objects.set_component_allowed::<Actor>(b, false).unwrap();
    objects.set_parent(c, d).unwrap();
    objects.destroy(c);
    objects.create_child(d, Actor("child")).unwrap();
    log();
    for target in [a, b, c, d, Handle::DANGLING] {
        objects.send(target, Shout("one"));
    }
    objects.publish(Shout("all"));
    assert_eq!(log(), "one d, all d, all child");
}

#[test]
fn a_cue_with_no_listener_vanishes() {
    let mut objects = Objects::new();
    objects.publish(Shout("early"));
    objects.publish(Whisper);
    objects.create(Actor("a")).unwrap();
    objects.update(0.0);
    assert_eq!(log(), "assemble a, resume a, update a");
}

#[test]
fn each_cue_is_heard_once_however_many_fixed_steps_a_frame_has() {
    let (mut objects, _) = cast(["a", "b"]);
    on("update a", |cx| cx.publish(Shout("hear")));
    for steps in [0, 3, 0, 0, 3] {
        (0..steps).for_each(|_| objects.fixed_update(0.0));
        objects.update(0.0);
        let log = log();
        assert_eq!(["hear a", "hear b"].map(|line| log.matches(line).count()), [1, 1]);
    }
}

#[test]
fn the_sender_is_the_object_whose_hook_issued_the_cue() {
    let (mut objects, [a, b]) = cast(["a", "b"]);
    on("outside a", move |cx| {
        assert_eq!(cx.sender(), None);
        cx.send(b, Shout("direct"));
    });
    on("direct b", move |cx| {
        assert_eq!((cx.sender(), cx.handle()), (Some(a), b));
        cx.run(|mut commands: Commands<Play>| commands.send(a, Shout("reply")));
        cx.set_allowed(b, false);
    });
    on("reply a", move |cx| assert_eq!(cx.sender(), Some(b)));
    on("suspend b", |cx| assert_eq!(cx.sender(), None));
    objects.run(|mut commands: Commands<Play>| commands.send(a, Shout("outside")));
    assert_eq!(log(), "outside a, direct b, reply a, suspend b");
}

#[test]
fn a_sender_that_destroys_itself_next_can_still_be_read_and_still_hears() {
    let (mut objects, [a, _]) = cast(["a", "b"]);
    on("update a", |cx| {
        cx.publish(Shout("down"));
        cx.destroy(cx.handle());
    });
    on("down b", move |cx| {
        assert_eq!((cx.get(cx.sender().unwrap()), cx.is_doomed(a)), (Some(&Actor("a")), true));
    });
    objects.update(0.0);
    assert_eq!(log(), "update a, update b, down a, down b, suspend a, disassemble a");
}

#[test]
fn a_cue_outlives_its_sender() {
    let (mut objects, [a, _]) = cast(["a", "b"]);
    on("disassemble a", |cx| cx.publish(Shout("farewell")));
    on("farewell b", move |cx| assert_eq!((cx.sender(), cx.contains(a)), (Some(a), false)));
    objects.destroy(a);
    assert_eq!(log(), "suspend a, disassemble a, farewell b");
}

#[test]
fn a_queued_cue_of_any_layout_stays_intact_while_its_listener_queues_more() {
    #[repr(align(512))]
    struct Parcel(u32, Token);
    #[component]
    struct Courier(u32);

    impl Listener<Post, Parcel> for Courier {
        fn on_cue(&mut self, cx: &mut Context<Post>, parcel: &Parcel) {
            for _ in 0..parcel.0 {
                cx.publish(0_u8);
                cx.publish(Parcel(parcel.0 - 1, Token::default()));
            }
            assert!(std::hint::black_box(std::ptr::from_ref(parcel)).is_aligned());
            self.0 += u32::from(parcel.1.is_alive());
        }
    }

    register_components! {
        struct Post { objects: 1, components: [Courier], cues: [u8 => [], Parcel => [Courier]] }
    }
    let mut objects = ObjectManager::<Post>::new();
    objects.create(Courier(0)).unwrap();
    objects.publish(Parcel(4, Token::default()));
    assert_eq!((objects.all::<Courier>()[0].0, alive()), (1 + 4 + 12 + 24 + 24, 0));
}
