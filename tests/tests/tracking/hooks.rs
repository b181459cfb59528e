//! Hooks as writers and as readers of changes, and `moved`.

use partwise::Change::{Added, Changed};
use partwise::prelude::*;
use partwise::{Change, Changes};
use partwise_tests::panics::{planned, survive};

/// What its `update` does.
#[component]
enum Clock {
    Ticks,
    Rests,
    Delegates,
    Panics,
    LooksFirst,
}

#[component]
struct Ring(&'static str);

#[derive(Default)]
struct Notes {
    changes: Vec<Change>,
    moves: Vec<&'static str>,
}

struct Eye;
struct Heard;
struct Unheard;

register_components! {
    struct Game {
        objects: 100_000,
        components: [Clock, Ring],
        resources: [Notes],
        cues: [Heard => [Clock], Unheard => [Clock]],
        watchers: [Eye => [Clock]],
    }
}

impl Behaviour<Game> for Clock {
    fn update(&mut self, cx: &mut Context<Game>, dt: f32) {
        match self {
            Self::Ticks => {}
            Self::Rests => cx.unchanged(),
            Self::Delegates => self.late_update(cx, dt),
            Self::Panics => planned(),
            Self::LooksFirst => {
                cx.resource_mut::<Notes>().changes = cx.changes::<Eye, Self>().collect();
            }
        }
    }
}

impl Listener<Game, Heard> for Clock {
    fn on_cue(&mut self, cx: &mut Context<Game>, _: &Heard) {
        self.on_cue(cx, &Unheard);
    }
}

impl Listener<Game, Unheard> for Clock {}

impl Behaviour<Game> for Ring {
    fn moved(&mut self, cx: &mut Context<Game>) {
        cx.resource_mut::<Notes>().moves.push(self.0);
    }
}

type Objects = ObjectManager<Game>;

fn taken(objects: &mut Objects) -> Vec<Change> {
    objects.changes::<Eye, Clock>().collect()
}

fn moves(objects: &mut Objects) -> Vec<&'static str> {
    std::mem::take(&mut objects.resource_mut::<Notes>().moves)
}

#[test]
fn only_a_hook_that_the_type_implements_changes_it() {
    let mut objects = Objects::new();
    let clocks = [Clock::Ticks, Clock::Rests, Clock::Delegates, Clock::Panics];
    let [ticks, rests, delegates, panics] = clocks.map(|clock| objects.create(clock).unwrap());
    objects.catch_up::<Eye>();

    objects.fixed_update(1.0);
    objects.publish(Unheard);
    objects.set_allowed(rests, false).unwrap();
    objects.set_allowed(rests, true).unwrap();
    objects.set_parent(rests, ticks).unwrap();
    assert_eq!(taken(&mut objects), []);

    assert!(survive(|| objects.update(1.0)).is_none());
    assert_eq!(taken(&mut objects), [ticks, delegates, panics].map(Changed));
    objects.send(rests, Heard);
    assert_eq!(taken(&mut objects), [Changed(rests)]);
}

#[test]
fn a_hook_a_system_and_the_manager_get_one_answer_once() {
    let mut objects = Objects::new();
    let clock = objects.create(Clock::LooksFirst).unwrap();
    objects.update(1.0);
    assert_eq!(objects.resource::<Notes>().changes, [Added(clock)]);
    // What the hook did after it had looked is still to be seen.
    let in_system: Vec<_> = objects.run(|changes: Changes<Game, Eye, Clock>| changes.collect());
    assert_eq!(in_system, [Changed(clock)]);
    assert_eq!(taken(&mut objects), []);
}

#[test]
fn moved_reaches_what_runs_before_and_after_in_a_subtree_with_another_parent() {
    let mut objects = Objects::new();
    let [hero, friend, sleeper] = ["hero"; 3].map(|name| objects.create(Ring(name)).unwrap());
    objects.set_allowed(sleeper, false).unwrap();
    let bag = objects.create_child(hero, Ring("bag")).unwrap();
    let [_, off] = ["ring", "off"].map(|name| objects.create_child(bag, Ring(name)).unwrap());
    objects.set_component_allowed::<Ring>(off, false).unwrap();
    assert!(moves(&mut objects).is_empty());

    objects.set_parent(bag, friend).unwrap();
    assert_eq!(moves(&mut objects), ["bag", "ring"]);
    objects.run(|mut commands: Commands<Game>| commands.detach_children(friend));
    assert_eq!(moves(&mut objects), ["bag", "ring"]);

    for parent in [sleeper, hero, hero] {
        objects.set_parent(bag, parent).unwrap();
        assert!(moves(&mut objects).is_empty());
    }
}

#[test]
fn a_rings_bonus_goes_with_it_to_a_friend() {
    #[component]
    struct Strength(u32);
    /// Holds its wearer.
    #[component]
    struct Band(Handle);
    impl Behaviour<Party> for Band {
        fn resume(&mut self, cx: &mut Context<Party>) {
            if let Some((wearer, it)) = cx.parts_in_parents_mut::<Strength>(cx.handle()).next() {
                (self.0, it.0) = (wearer, it.0 + 5);
            }
        }

        fn suspend(&mut self, cx: &mut Context<Party>) {
            if let Some(it) = cx.get_mut::<Strength>(std::mem::take(&mut self.0)) {
                it.0 -= 5;
            }
        }

        fn moved(&mut self, cx: &mut Context<Party>) {
            self.suspend(cx);
            self.resume(cx);
        }
    }
    register_components! { struct Party { objects: 3, components: [Strength, Band] } }

    let mut objects = ObjectManager::<Party>::new();
    let [hero, friend] = [10, 1].map(|it| objects.create(Strength(it)).unwrap());
    let strengths = |objects: &ObjectManager<Party>| {
        [hero, friend].map(|it| objects.get::<Strength>(it).unwrap().0)
    };
    let ring = objects.create_child(hero, Band(Handle::DANGLING)).unwrap();
    assert_eq!(strengths(&objects), [15, 1]);
    objects.set_parent(ring, friend).unwrap();
    assert_eq!(strengths(&objects), [10, 6]);
    objects.run(|mut commands: Commands<Party>| commands.set_parent(ring, hero));
    assert_eq!(strengths(&objects), [15, 1]);
    objects.destroy(ring);
    assert_eq!(strengths(&objects), [10, 1]);
}

/// Each move takes the whole chain along, so a walk for each would take billions of steps.
#[test]
fn a_move_does_not_walk_a_subtree_in_which_nothing_hears_it() {
    let mut objects = Objects::new();
    objects.create(Ring("elsewhere")).unwrap();
    let mut top = objects.create(Clock::Ticks).unwrap();
    while let Ok(above) = objects.create(Clock::Ticks) {
        objects.set_parent(std::mem::replace(&mut top, above), above).unwrap();
    }
    assert_eq!(objects.tree().descendants(top).count(), Game::OBJECTS - 2);
    assert!(moves(&mut objects).is_empty());
}
