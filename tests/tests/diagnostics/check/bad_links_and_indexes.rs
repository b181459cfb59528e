use partwise::prelude::*;

// error: `Pair` has 2 `Handle` fields, but a link has exactly one | #[component(target)]
#[component(link)]
struct Pair(Handle, Handle);

// error: `Choice` can't be a link, as it is not a struct
#[component(link)]
enum Choice {
    One(Handle),
}

#[component(link)]
// error: `Option<partwise::Handle>` is not `Handle`
struct Maybe(Option<Handle>);

struct Lock;

#[component(link)]
// error: a link can't hold `Lock`
struct Door(Handle, Lock);

// error: write it as `link` or `link(cascade)`
#[component(link(recursive))]
struct Owner(Handle);

// error: a link can't be indexed too
#[component(link, indexed)]
struct Both(Handle);

// error: `Height` can't be indexed, as it lacks `Hash` or `Eq`
#[component(indexed)]
struct Height(f32);

fn main() {}
