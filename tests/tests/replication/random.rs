//! Anything may happen on the server, to the clients and on the channel between them.

use partwise_tests::model::seeded;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::game::{Net, Outer};
use crate::network::{Network, Step};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn each_replica_always_equals_a_view_of_its_client(steps in vec(any::<Step>(), 0..400), receipt in vec(0..3_u8, 0..8)) {
        Network::<Net>::run(steps, &receipt);
    }

    #[test]
    fn so_it_does_with_an_external_watcher(steps in vec(any::<Step>(), 0..300)) {
        Network::<Outer>::run(steps, &[]);
    }
}
