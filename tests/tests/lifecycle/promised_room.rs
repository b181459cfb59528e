//! A queued change that was accepted has room when its turn comes, whatever runs before it.
//!
//! These managers have no error handler, so a change that fails late panics.

use partwise::prelude::*;

#[component(capacity = 1)]
#[derive(Debug, PartialEq)]
struct Throne(&'static str);
#[component]
#[derive(Debug)]
struct Robe;
#[component]
#[derive(Debug)]
struct Rival;
/// Its `assemble` tries to take the throne.
#[component]
#[derive(Debug)]
struct Upstart;

/// A way to try for the throne. It says whether it was accepted.
#[derive(Clone, Copy)]
struct Plot(fn(&mut Context<Court>) -> bool);

#[derive(Default)]
struct Accepted(Vec<bool>);

register_components! {
    struct Court {
        objects: 16,
        components: [Throne, Robe, Rival, Upstart],
        resources: [Accepted],
        cues: [Plot => [Rival]],
    }
}

const PLOTS: [Plot; 4] = [
    Plot(|cx| cx.add(cx.handle(), Throne("rival")).is_ok()),
    Plot(|cx| cx.add_all(cx.handle(), (Robe, Throne("rival"))).is_ok()),
    Plot(|cx| cx.create(Throne("rival")).is_ok()),
    Plot(|cx| cx.create_child(cx.handle(), Throne("rival")).is_ok()),
];

impl Listener<Court, Plot> for Rival {
    fn on_cue(&mut self, cx: &mut Context<Court>, plot: &Plot) {
        let is_accepted = plot.0(cx);
        cx.resource_mut::<Accepted>().0.push(is_accepted);
    }
}

impl Behaviour<Court> for Upstart {
    fn assemble(&mut self, cx: &mut Context<Court>) {
        _ = cx.add(cx.handle(), Throne("upstart"));
    }
}

/// Also gives the holder of the throne, and its rival.
fn court() -> (ObjectManager<Court>, Handle, Handle) {
    let mut objects = ObjectManager::with_id(0);
    let (holder, rival) = (objects.create(Throne("old")).unwrap(), objects.create(Rival).unwrap());
    (objects, holder, rival)
}

#[test]
fn a_listener_cannot_take_the_place_between_a_removal_and_an_accepted_add() {
    for (plot, as_bundle) in PLOTS.into_iter().flat_map(|plot| [(plot, false), (plot, true)]) {
        let (mut objects, holder, _) = court();
        objects.run(|mut commands: Commands<Court>| {
            commands.remove::<Throne>(holder);
            commands.publish(plot);
            if as_bundle {
                commands.add_all(holder, (Robe, Throne("new"))).unwrap();
            } else {
                commands.add(holder, Throne("new")).unwrap();
            }
        });
        assert_eq!(objects.resource::<Accepted>().0, [false]);
        assert_eq!(objects.get(holder), Some(&Throne("new")));
    }
}

#[test]
fn a_hook_cannot_take_it_either() {
    let (mut objects, holder, _) = court();
    objects.run(|mut commands: Commands<Court>| {
        commands.remove::<Throne>(holder);
        commands.create(Upstart).unwrap();
        commands.add(holder, Throne("new")).unwrap();
    });
    assert_eq!(objects.get(holder), Some(&Throne("new")));
}

#[test]
fn a_queued_object_keeps_its_place_in_the_same_way() {
    let (mut objects, holder, _) = court();
    objects.destroy(holder);
    let heir = objects.run(|mut commands: Commands<Court>| {
        let heir = commands.create(Throne("first")).unwrap();
        commands.remove::<Throne>(heir);
        commands.publish(PLOTS[0]);
        commands.add(heir, Throne("second")).unwrap();
        heir
    });
    assert_eq!(objects.get(heir), Some(&Throne("second")));
}

#[test]
fn the_place_is_free_once_no_add_waits_for_it() {
    for plot in PLOTS {
        let (mut objects, holder, _) = court();
        objects.run(|mut commands: Commands<Court>| {
            commands.remove::<Throne>(holder);
            commands.publish(plot);
            commands.add(holder, Throne("new")).unwrap();
            commands.remove::<Throne>(holder);
            commands.publish(plot);
        });
        assert_eq!(objects.resource::<Accepted>().0, [false, true]);
        assert_eq!(objects.all::<Throne>(), [Throne("rival")]);
    }
}

#[test]
fn no_five_commands_fail_late_or_leave_room_promised() {
    const CHOICES: usize = 7;
    for script in 0..CHOICES.pow(5) {
        let (mut objects, holder, rival) = court();
        objects.run(|mut commands: Commands<Court>| {
            for turn in 0..5 {
                match script / CHOICES.pow(turn) % CHOICES {
                    0 => commands.remove::<Throne>(holder),
                    1 => commands.remove::<Throne>(rival),
                    2 => _ = commands.add(holder, Throne("new")),
                    3 => _ = commands.add(rival, Throne("new")),
                    4 => commands.publish(PLOTS[0]),
                    5 => commands.publish(PLOTS[2]),
                    _ => _ = commands.destroy(holder),
                }
            }
        });
        objects.remove_all::<Throne>().unwrap();
        assert!(objects.create(Throne("last")).is_ok(), "script {script}");
    }
}
