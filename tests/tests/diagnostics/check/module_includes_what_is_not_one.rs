use partwise::prelude::*;

#[component]
pub struct Health;

partwise::register_module! {
    pub trait Combat {
        // error: cannot find macro `Health`
        include: [Health],
    }
}

fn main() {}
