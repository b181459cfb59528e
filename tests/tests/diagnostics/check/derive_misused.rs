use partwise::prelude::*;
use partwise::{Bundle, QueryData, SystemParam};

#[component]
struct Health;

#[derive(Bundle)]
struct Twins {
    first: Health,
    // error: holds `Health` twice
    second: Health,
}

#[derive(Bundle)]
// error: goes on a struct
enum Either {}

#[derive(Bundle)]
// error: `Borrowed` can't be a bundle
struct Borrowed<'a>(&'a Health);

#[derive(QueryData)]
// error: second lifetime
struct Pair<'a, 'b>(&'a Health, &'b Health);

#[derive(SystemParam)]
// error: write `'static` here
struct Healing<'w, R>(Query<'w, R, &'w mut Health>);

#[derive(Bundle)]
// error: the only option
#[bundle(name = Hp)]
struct Named(Health);

#[derive(partwise::MapHandles)]
// error: `#[derive(MapHandles)]` goes on a struct or an enum
union Unknown {
    object: Handle,
}

#[component]
// error: the only option of a field is `#[map_handles(skip)]`
struct Aim(#[map_handles(ignore)] Handle);

fn main() {}
