//! Random calls, hooks, panics, rollbacks and loads, with mirrors that only watchers feed.

mod dice;
mod game;
mod mirror;
mod session;
mod steps;

use partwise_tests::model::seeded;
use proptest::collection::vec;
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn mirrors_and_lookups_agree_with_the_manager(rolls in vec(any::<u8>(), 0..3_000)) {
        session::check(&rolls);
    }
}
