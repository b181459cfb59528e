//! Memory is taken once, and all of it is given back.

use partwise_tests::allocations::{Usage, measure};

use crate::game::*;

#[component]
#[derive(Clone)]
#[repr(align(4096))]
struct Page([u8; 4096]);

#[component]
#[derive(Clone)]
struct Text(String);

register_components! { struct Least { objects: 1, components: [Frozen] } }
register_components! { struct Aligned { objects: 1_000, components: [Health, Page = 3, Frozen = 1] } }
register_components! {
    struct Owning { objects: 50, components: [Text], resources: [Vec<u8>], cues: [String => []] }
}

fn check_memory<R: Registry>() {
    let (objects, usage) = measure(ObjectManager::<R>::new);
    assert!(usage.allocated <= R::MEMORY, "{usage:?} is above {}", R::MEMORY);
    assert!(R::MEMORY <= usage.allocated * 2, "{usage:?} is far below {}", R::MEMORY);
    assert_eq!(usage.freed + measure(|| drop(objects)).1.freed, usage.allocated);
}

#[test]
fn new_allocates_at_most_memory_and_dropping_frees_it() {
    check_memory::<Game>();
    check_memory::<Least>();
    check_memory::<Aligned>();
    check_memory::<Owning>();
}

#[test]
fn a_small_pool_costs_about_a_bit_for_each_object() {
    const OBJECTS: usize = 1_000_000;
    register_components! { struct Bare { objects: OBJECTS, components: [Frozen = 1] } }
    register_components! { struct Royal { objects: OBJECTS, components: [Frozen = 1, Crown] } }
    let [bare, royal] = [
        measure(ObjectManager::<Bare>::new).1.allocated,
        measure(ObjectManager::<Royal>::new).1.allocated,
    ];
    assert!(bare <= 48 * OBJECTS, "{bare}");
    assert!(royal - bare <= OBJECTS / 8, "{royal} against {bare}");
}

/// Large blocks may bypass the allocator, but never `MEMORY`.
#[test]
fn an_object_with_no_components_takes_at_most_48_bytes() {
    register_components! { struct Bare { objects: 1_000_000, components: [Frozen = 1] } }
    assert!(std::hint::black_box(Bare::MEMORY) <= 48_000_000, "{}", Bare::MEMORY);
}

#[test]
fn nothing_allocates_after_new() {
    let mut objects = Objects::new();
    let ((), usage) = measure(|| {
        let handles: [_; 90] = std::array::from_fn(|at| {
            objects.create((Position(at as i32 % 7), Health(-(at as i32)))).unwrap()
        });
        for pair in handles.chunks(2) {
            objects.add(pair[0], Velocity(1)).unwrap();
            objects.add_all(pair[1], (Frozen, Health(0))).unwrap();
            objects.set_parent(pair[1], pair[0]).unwrap();
        }
        let [first, second, ..] = handles;
        objects.add(first, Crown(0)).unwrap();
        objects.duplicate(first).unwrap();
        objects.create_child(first, Crown(0)).unwrap_err();
        objects.set_allowed(first, false).unwrap();
        objects.set_component_allowed::<Health>(handles[9], false).unwrap();
        objects.sort_by::<Health>(|a, b| a.0.cmp(&b.0));
        objects.query_mut::<(&mut Position, &Velocity)>().slices().for_each(|run| run.0[0].0 += 1);
        objects
            .query_mut::<(&mut Position, &Health)>()
            .without::<Frozen>()
            .for_each(|(it, _)| it.0 += 1);
        objects.query_mut::<&mut Health>().for_each_pair(std::mem::swap);
        objects.run(|all: Query<Game, Handle>, tree: Tree<Game>, _: Commands<Game>| {
            assert!(
                all.iter().any(|it| tree.descendants(it).chain(tree.ancestors(it)).count() > 0)
            );
        });
        assert_eq!(objects.parts_in_children::<Health>(first).count(), 2);
        assert_eq!(objects.components(second).count() + objects.all_parts::<Crown>().count(), 5);
        let factory = Game::factory("Position").unwrap();
        factory.add_default(&mut objects, second).unwrap();
        factory.remove(&mut objects, second).unwrap();
        objects.remove::<Crown>(first).unwrap();
        objects.remove_all::<Velocity>().unwrap();
        objects.detach_children(first);
        objects.destroy(handles[2]);
        objects.prefault();
        objects.clear();
    });
    assert_eq!(usage, Usage::default());
}

#[test]
fn the_queue_stops_allocating_once_it_has_seen_its_busiest_frame() {
    let mut objects = Objects::new();
    let mut frame = |births| {
        objects.run(|old: Query<Game, Handle>, mut commands: Commands<Game>| {
            old.for_each(|handle| assert!(commands.destroy(handle)));
            for _ in 0..births {
                let handle = commands.create((Position(0), Health(0))).unwrap();
                commands.add(handle, Velocity(0)).unwrap();
            }
        });
    };
    assert!(measure(|| [40, 40].map(&mut frame)).1.allocations > 0);
    assert_eq!(measure(|| (0..200).for_each(|at| frame(at % 41))).1, Usage::default());
}

#[test]
fn clone_from_reuses_the_memory() {
    let ((large, _), (small, _)) = (with_healths([1; 90]), with_healths([2]));
    let mut objects = Objects::new();
    let ((), usage) =
        measure(|| [&large, &small, &large].iter().for_each(|it| objects.clone_from(it)));
    assert_eq!((usage, objects.len()), (Usage::default(), 90));
}

#[test]
fn dropping_or_replacing_a_manager_frees_what_its_values_and_its_queue_own() {
    let ((), usage) = measure(|| {
        let mut objects = ObjectManager::<Owning>::new();
        objects.resource_mut::<Vec<u8>>().push(1);
        objects.run(|mut commands: Commands<Owning>| {
            let handle = commands.create(Text("old".into())).unwrap();
            commands.add(handle, Text("new".into())).unwrap();
            commands.publish(String::from("news"));
        });
        objects = objects.clone();
        assert_eq!(objects.all::<Text>()[0].0, "new");
    });
    assert_eq!(usage.freed, usage.allocated);
}

#[test]
fn a_manager_of_hundreds_of_megabytes_is_made_on_a_small_stack() {
    register_components! { struct Huge { objects: 1_000_000, components: [Health, Page = 100_000] } }
    const _: () = assert!(Huge::MEMORY > 400 << 20);

    let work = || {
        let mut objects = ObjectManager::<Huge>::new();
        let handle = objects.create(Health(1)).unwrap();
        objects.add(handle, Page([7; 4096])).ok();
        objects.clone().get::<Page>(handle).map(|page| page.0[4095])
    };
    let thread = std::thread::Builder::new().stack_size(512 << 10).spawn(work).unwrap();
    assert_eq!(thread.join().unwrap(), Some(7));
}

#[test]
fn a_registry_may_have_the_most_objects_that_a_handle_can_count() {
    register_components! { struct Vast { objects: 16_777_215, components: [Crown] } }
    let mut objects = ObjectManager::<Vast>::new();
    let king = objects.create(Crown(1)).unwrap();
    let last = Handle::from_bits(king.to_bits() + 16_777_214).unwrap();
    assert_eq!(
        [king, last, Handle::DANGLING].map(|it| objects.has::<Crown>(it)),
        [true, false, false]
    );
}
