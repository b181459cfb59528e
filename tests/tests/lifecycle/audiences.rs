//! Cues that spread through the tree, and resources that hear cues.

use partwise::prelude::*;
use partwise::{Inbox, register_module};
use partwise_tests::allocations::measure;
use partwise_tests::panics::message_of;

enum Call {
    Plain,
    /// Each `Ear` that hears it destroys its object.
    Deadly,
    /// An `Ear` passes it down from its object, as a plain one.
    Down,
    Up,
    /// The `Diary` publishes a plain one.
    Echo,
    /// The `Diary` asks for itself.
    Vain(fn(&mut Context<Game>)),
}

#[component]
struct Ear(u32);

/// The `Ear`s that heard a plain or deadly call.
#[derive(Default)]
struct Heard(Vec<u32>);

/// The addressee and the sender of each call.
#[derive(Default)]
struct Diary(Vec<(Handle, Option<Handle>)>);

impl Listener<Game, Call> for Ear {
    fn on_cue(&mut self, cx: &mut Context<Game>, call: &Call) {
        match call {
            Call::Down => cx.send_down(cx.handle(), Call::Plain),
            Call::Up => cx.send_up(cx.handle(), Call::Plain),
            _ => cx.resource_mut::<Heard>().0.push(self.0),
        }
        if matches!(call, Call::Deadly) {
            cx.destroy(cx.handle());
        }
    }
}

impl Listener<Game, Call> for Diary {
    fn on_cue(&mut self, cx: &mut Context<Game>, call: &Call) {
        self.0.push((cx.handle(), cx.sender()));
        match call {
            Call::Echo => cx.publish(Call::Plain),
            Call::Vain(ask) => ask(cx),
            _ => {}
        }
    }
}

register_components! {
    struct Game {
        objects: 50_000,
        components: [Ear],
        resources: [Heard, Diary],
        cues: [Call => [Diary, Ear]],
    }
}

/// 0 has the children 1 and 3, and 1 has 2. 4 stands apart.
fn family() -> (ObjectManager<Game>, [Handle; 5]) {
    let mut objects = ObjectManager::new();
    let all = [4, 3, 2, 1, 0].map(|number| objects.create(Ear(number)).unwrap());
    let [apart, second, grandchild, first, root] = all;
    for (child, parent) in [(first, root), (grandchild, first), (second, root)] {
        objects.set_parent(child, parent).unwrap();
    }
    (objects, [root, first, grandchild, second, apart])
}

fn heard(objects: &mut ObjectManager<Game>) -> Vec<u32> {
    std::mem::take(&mut objects.resource_mut::<Heard>().0)
}

#[test]
fn a_cue_goes_down_parents_first_and_up_to_the_root() {
    let (mut objects, all) = family();
    objects.send_down(all[0], Call::Plain);
    assert_eq!(heard(&mut objects), [0, 1, 2, 3]);
    objects.send_down(all[1], Call::Plain);
    assert_eq!(heard(&mut objects), [1, 2]);
    objects.send_up(all[2], Call::Plain);
    assert_eq!(heard(&mut objects), [2, 1, 0]);
}

#[test]
fn a_cue_passes_over_what_is_stopped() {
    let (mut objects, all) = family();
    objects.set_allowed(all[1], false).unwrap();
    objects.send_down(all[0], Call::Plain);
    objects.send_up(all[2], Call::Plain);
    assert_eq!(heard(&mut objects), [0, 3, 0]);
    assert_eq!(objects.resource::<Diary>().0, [(all[0], None), (all[2], None)]);
}

#[test]
fn nothing_hears_a_cue_for_a_dead_object_whose_slot_is_in_use_again() {
    let (mut objects, all) = family();
    objects.destroy(all[4]);
    let heir = objects.create_child(all[0], Ear(5)).unwrap();
    objects.create_child(heir, Ear(6)).unwrap();
    for dead in [all[4], Handle::DANGLING] {
        objects.send(dead, Call::Plain);
        objects.send_down(dead, Call::Plain);
        objects.send_up(dead, Call::Plain);
    }
    assert_eq!((heard(&mut objects).len(), objects.resource::<Diary>().0.len()), (0, 0));
}

#[test]
fn what_listeners_queue_waits_for_the_end_of_the_walk() {
    let (mut objects, all) = family();
    objects.send_down(all[0], Call::Deadly);
    assert_eq!((heard(&mut objects), objects.len()), (vec![0, 1, 2, 3], 1));
}

#[test]
fn a_queued_cue_follows_the_tree_as_it_stands_at_its_turn() {
    let (mut objects, all) = family();
    objects.run(|mut commands: Commands<Game>| {
        let child = commands.create_child(all[4], Ear(5)).unwrap();
        commands.send_down(all[4], Call::Plain);
        commands.set_parent(all[4], all[0]);
        commands.send_up(child, Call::Plain);
    });
    assert_eq!(heard(&mut objects), [4, 5, 5, 4, 0]);
}

#[test]
fn a_resource_hears_each_cue_once_with_its_addressee_and_sender() {
    let (mut objects, all) = family();
    objects.send(all[1], Call::Down);
    objects.send(all[1], Call::Up);
    assert_eq!(heard(&mut objects), [1, 2, 1, 0]);
    let pair = [(all[1], None), (all[1], Some(all[1]))];
    assert_eq!(objects.resource::<Diary>().0, [pair, pair].concat());
}

#[test]
fn a_cue_from_a_resource_has_no_sender() {
    let (mut objects, all) = family();
    objects.send(all[0], Call::Echo);
    assert_eq!(objects.resource::<Diary>().0, [(all[0], None), (Handle::DANGLING, None)]);
}

#[test]
fn a_resource_reaches_everything_but_itself() {
    let (mut objects, _) = family();
    let asks: [fn(&mut Context<Game>); 4] = [
        |cx| _ = cx.resource::<Diary>(),
        |cx| _ = cx.resource_mut::<Diary>(),
        |cx| cx.run(|_: Res<Diary>| ()),
        |cx| cx.run(|_: ResMut<Diary>| ()),
    ];
    for ask in asks {
        let message = message_of(|| objects.publish(Call::Vain(ask)));
        assert!(message.contains("`Diary` was asked for in its own `on_cue`"), "{message}");
    }
    objects.publish(Call::Vain(|cx| {
        cx.run(|ears: Query<Game, &mut Ear>, mut heard: ResMut<Heard>| {
            heard.0.push(ears.into_iter().map(|ear| ear.0).sum());
        });
    }));
    assert_eq!(heard(&mut objects), [10, 4, 3, 2, 1, 0]);
}

#[test]
fn a_chain_of_any_depth_is_walked_with_no_allocation() {
    let mut objects = ObjectManager::<Game>::new();
    let root = objects.create(Ear(0)).unwrap();
    let leaf = (1..50_000).fold(root, |up, number| objects.create_child(up, Ear(number)).unwrap());
    objects.resource_mut::<Heard>().0.reserve(100_000);
    objects.resource_mut::<Diary>().0.reserve(2);
    let ((), usage) = measure(|| {
        objects.send_down(root, Call::Plain);
        objects.send_up(leaf, Call::Plain);
    });
    assert_eq!(usage.allocations, 0);
    assert!(heard(&mut objects).into_iter().eq((0..50_000).chain((0..50_000).rev())));
}

#[derive(Clone, Debug, PartialEq)]
struct Hit(u32);
struct Audio;

#[derive(Clone, Default)]
struct Played(Vec<u32>);

register_module! {
    trait Sounds { resources: [Inbox<Hit, Audio>, Played], cues: [Hit => [Inbox<Hit, Audio>]] }
}
register_module! { trait Scores { resources: [Inbox<Hit>], cues: [Hit => [Inbox<Hit>]] } }
register_components! {
    struct Arcade { objects: 1, include: [Sounds, Scores], cues: [Hit => [Inbox<Hit>]] }
}

fn play<R: Sounds>(schedule: &mut Schedule<R>) {
    schedule.add(
        Phase::Fixed,
        |mut hits: ResMut<Inbox<Hit, Audio>>, mut played: ResMut<Played>| {
            played.0.extend(hits.drain().map(|hit| hit.0));
        },
    );
}

#[test]
fn each_inbox_yields_each_cue_once_however_many_steps_run() {
    let (mut objects, mut schedule) = (ObjectManager::<Arcade>::new(), Schedule::new());
    play(&mut schedule);
    for (number, steps) in [(1, 0), (2, 3), (3, 0), (4, 1)] {
        objects.publish(Hit(number));
        (0..steps).for_each(|_| schedule.run_phase(Phase::Fixed, &mut objects, 0.1));
    }
    assert_eq!(objects.resource::<Played>().0, [1, 2, 3, 4]);
    assert!(objects.resource::<Inbox<Hit, Audio>>().is_empty());
    assert!(objects.resource_mut::<Inbox<Hit>>().drain().eq([1, 2, 3, 4].map(Hit)));
}

#[test]
fn an_inbox_is_rolled_back_and_keeps_its_memory() {
    let mut objects = ObjectManager::<Arcade>::new();
    objects.publish(Hit(1));
    let snapshot = objects.clone();
    let ((), usage) = measure(|| {
        assert_eq!(objects.resource_mut::<Inbox<Hit>>().drain().len(), 1);
        objects.publish(Hit(2));
        objects.clone_from(&snapshot);
    });
    assert_eq!(usage.allocations, 0);
    assert!(objects.resource_mut::<Inbox<Hit>>().drain().eq([Hit(1)]));
}

#[test]
fn a_type_that_is_a_component_and_a_resource_hears_as_a_component() {
    #[component]
    #[derive(Default)]
    struct Both(u32);
    impl Listener<Twice, Hit> for Both {
        fn on_cue(&mut self, _: &mut Context<Twice>, hit: &Hit) {
            self.0 += hit.0;
        }
    }
    register_components! {
        struct Twice { objects: 1, components: [Both], resources: [Both], cues: [Hit => [Both]] }
    }

    let mut objects = ObjectManager::<Twice>::new();
    objects.create(Both(0)).unwrap();
    objects.publish(Hit(3));
    assert_eq!((objects.all::<Both>()[0].0, objects.resource::<Both>().0), (3, 0));
}
