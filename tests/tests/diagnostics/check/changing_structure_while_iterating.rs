use partwise::prelude::*;

#[component]
struct Health(u32);

register_components! {
    struct Game { objects: 100, components: [Health] }
}

fn reap(objects: &mut ObjectManager<Game>) {
    for (handle, health) in objects.query::<(Handle, &Health)>() {
        if health.0 == 0 {
            // error: cannot borrow `*objects` as mutable
            objects.destroy(handle);
        }
    }
}

fn main() {}
