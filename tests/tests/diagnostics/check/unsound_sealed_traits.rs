use partwise::prelude::*;
use partwise::{QueryFilter, ReadOnlyQueryData, SystemParam};

#[component]
struct Health(u32);

// error: `&mut Health: | ReadOnly`
impl ReadOnlyQueryData for &mut Health {}

// error: `&mut Health: | Filter`
impl QueryFilter for &mut Health {}

// error: `Health: | Param`
impl SystemParam for Health {
    type Item<'w> = Self;
}

fn main() {}
