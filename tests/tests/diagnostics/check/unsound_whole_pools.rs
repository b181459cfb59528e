use std::cell::Cell;
use std::rc::Rc;

use partwise::All;
use partwise::prelude::*;

#[component]
struct Health(u32);

register_components! { struct Game { objects: 100, components: [Health] } }

fn across_a_change(objects: &mut ObjectManager<Game>) -> usize {
    let all = objects.all::<Health>();
    // error: cannot borrow `*objects` as mutable
    objects.clear();
    all.len()
}

fn twice(all: &mut All<Health>) {
    let first = all.first_mut().unwrap();
    // error: cannot borrow `*all` as mutable more than once
    all[0].0 += 1;
    first.0 += 1;
}

fn beside_a_run(objects: &mut ObjectManager<Game>) {
    let run = objects.query_mut::<&mut Health>().slices().next().unwrap();
    // error: cannot borrow `*objects` as immutable
    objects.all::<Health>();
    run[0].0 += 1;
}

fn by_swapping_pools(a: &mut All<Health>, b: &mut All<Health>) {
    // error: cannot be known at compilation time
    std::mem::swap(a, b);
}

fn by_shortening_a_lifetime<'a, 'short>(all: &'a mut All<&'static str>) -> &'a mut All<&'short str> {
    // error: lifetime may not live long enough
    all
}

fn send(_: impl Send) {}

fn across_threads(local: &mut All<Rc<u8>>, unshared: &All<Cell<u8>>) {
    // error: `Rc<u8>` cannot be sent
    send(local.iter_mut());
    // error: `Cell<u8>` cannot be shared
    send(unshared);
}

fn main() {}
