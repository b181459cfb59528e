use partwise::prelude::*;

#[component(packed)]
struct Health(u32);

register_components! {
    struct Game { objects: 100, components: [Health] }
}

fn from_a_dropped_manager() -> u32 {
    let objects = ObjectManager::<Game>::new();
    let item = objects.query::<&Health>().single().unwrap();
    // error: cannot move out of `objects`
    drop(objects);
    item.0
}

fn beside_another_item(mut query: Query<Game, &mut Health>, handle: Handle) {
    let first = query.iter().next().unwrap();
    // error: cannot borrow `query` as mutable
    query.get_mut(handle).unwrap().0 += 1;
    assert_eq!(first.0, 0);
}

fn from_a_pair(query: Query<Game, &mut Health>) {
    let mut kept = Vec::new();
    // error: escapes
    query.for_each_pair(|first, _| kept.push(first));
}

fn from_a_comparison(objects: &mut ObjectManager<Game>) {
    let mut kept = Vec::new();
    objects.sort_by::<Health>(|a, b| {
        // error: escapes
        kept.push(a);
        a.0.cmp(&b.0)
    });
}

fn from_a_system(objects: &mut ObjectManager<Game>) {
    let mut kept = None;
    // error: escapes
    objects.run(|commands: Commands<Game>| kept = Some(commands));
}

fn as_a_result(objects: &mut ObjectManager<Game>) {
    // error: lifetime may not live long enough
    objects.run(|query: Query<Game, &Health>| query.single());
}

fn by_asking_for_static(objects: &mut ObjectManager<Game>) {
    fn keep(_: Query<'static, Game, &'static mut Health>) {}
    // error: is not a system
    objects.run(keep);
}

fn from_a_context(cx: &mut Context<Game>) {
    let item = cx.get::<Health>(cx.handle()).unwrap();
    // error: cannot borrow `*cx` as mutable
    cx.run(|_: Query<Game, &mut Health>| ());
    assert_eq!(item.0, 0);
}

fn by_swapping_contexts(outer: &mut Context<Game>, inner: &mut Context<Game>) {
    // error: lifetime may not live long enough
    // error: lifetime may not live long enough
    std::mem::swap(outer, inner);
}

fn main() {}
