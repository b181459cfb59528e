//! Random bundles of optional parts, against the rules as they are written.

use std::collections::BTreeSet;

use partwise::prelude::*;
use partwise_tests::model::seeded;
use proptest::prelude::*;

use crate::game::*;

type Types = BTreeSet<&'static str>;

const GIVEN: [&str; 8] =
    ["Transform", "Global", "Camera", "Alive", "Dead", "Lungs", "Stone", "Crown"];

fn bundle(bits: u8) -> impl partwise::Bundle<Game> {
    let has = |at: u8| bits >> at & 1 != 0;
    (
        (has(0).then_some(Transform(0)), has(1).then_some(Global(1)), has(2).then_some(Camera)),
        (has(3).then_some(Alive), has(4).then_some(Dead), has(5).then_some(Lungs)),
        (has(6).then_some(Stone), has(7).then_some(Crown(0))),
    )
}

/// The types of an object after it got the bundle, unless that is to be refused.
fn expected(mut types: Types, bits: u8, others: &[&Types]) -> Option<Types> {
    types.extend((0..8).filter(|at| bits >> at & 1 != 0).map(|at| GIVEN[at]));
    for (one, default) in
        [("Transform", "Global"), ("Camera", "Global"), ("Global", "Cell"), ("Lungs", "Breath")]
    {
        if types.contains(one) {
            types.insert(default);
        }
    }
    let has = |name| types.contains(name);
    let is_full =
        |name, most| has(name) && others.iter().filter(|it| it.contains(name)).count() == most;
    let is_refused = has("Alive") && has("Dead")
        || has("Breath") && (has("Stone") || !has("Alive"))
        || is_full("Global", 3)
        || is_full("Crown", 2);
    (!is_refused).then_some(types)
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_change_is_made_whole_if_the_rules_allow_it_and_else_not_at_all(
        steps in prop::collection::vec((0..6_usize, any::<(u8, u8)>(), any::<bool>()), 1..12),
    ) {
        let (mut objects, mut model) = (Objects::new(), Vec::<(Handle, Types)>::new());
        objects.set_error_handler(|_| ());
        for (at, (one, other), is_queued) in steps {
            let (bits, target) = (one & other, model.get(at).cloned());
            let others = model.iter().enumerate().filter(|it| it.0 != at).map(|it| &it.1.1);
            let before = target.clone().map(|it| it.1).unwrap_or_default();
            let after = expected(before, bits, &Vec::from_iter(others));
            let made = match (target, is_queued) {
                (None, false) => objects.create(bundle(bits)).ok(),
                (None, true) => objects.run(|mut it: Commands<Game>| it.create(bundle(bits)).ok()),
                (Some((object, _)), false) => objects.add_all(object, bundle(bits)).ok().and(None),
                (Some((object, _)), true) => {
                    objects.run(|mut it: Commands<Game>| it.add_all(object, bundle(bits)).ok().and(None))
                }
            };
            match (after, model.get_mut(at)) {
                (Some(after), Some(entry)) => entry.1 = after,
                (Some(after), None) => model.push((made.unwrap(), after)),
                (None, _) => {}
            }
            prop_assert_eq!(objects.len(), model.len());
            for (object, expected) in &model {
                prop_assert_eq!(&Types::from_iter(types(&objects, *object)), expected);
            }
        }
    }
}
