//! Objects are copied, transferred and streamed at random among three managers, of which two share an
//! id, while those roll back and reload. Each object has a tag of its own, and each handle stands
//! beside the tag that it means.

use std::collections::{HashMap, HashSet};

use partwise::prelude::*;
use partwise::{HandleMap, MapHandles};
use partwise_tests::model::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{Crown, OwnedBy};
use crate::sending::{apply, bytes};

/// Modulo 3, it is the number of the manager that gave it out.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Tag(usize);

#[derive(Clone, Debug, MapHandles, Serialize, Deserialize)]
struct Sight {
    handle: Handle,
    means: Tag,
    /// The handle before the last step.
    #[map_handles(skip)]
    before: Handle,
    /// Whether the mark of what it means is known. A dead object has none, and a save has none.
    is_marked: bool,
}

#[derive(Component, Clone, Serialize, Deserialize)]
struct Sights(Vec<Sight>);

register_components! { struct Game { objects: 12, components: [Tag, Sights, OwnedBy, Crown] } }

type Objects = ObjectManager<Game>;
type Tags = HashMap<Handle, Tag>;

/// A map, and the tag of the object that it has made for each tag.
#[derive(Clone, Default)]
struct Route(HandleMap, HashMap<Tag, Tag>);

struct Realm {
    objects: Objects,
    snapshot: Objects,
    save: Vec<u8>,
    has_rolled_back: bool,
    has_loaded: bool,
    /// Two for each source.
    routes: [Route; 6],
    old_routes: [Route; 6],
}

/// The handle that each tag was given to, and the original of each that arrived from elsewhere.
#[derive(Default)]
struct Births(HashMap<Tag, Handle>, HashMap<Tag, Tag>);

impl Births {
    fn tag(&mut self, manager: usize, handle: Handle) -> Tag {
        let tag = Tag(3 * self.0.len() + manager);
        self.0.insert(tag, handle);
        tag
    }

    /// Whether its manager has issued its handle twice. Only their marks tell the two apart.
    fn is_ambiguous(&self, tag: Tag) -> bool {
        self.0
            .iter()
            .any(|(other, it)| *other != tag && other.0 % 3 == tag.0 % 3 && *it == self.0[&tag])
    }
}

fn tags(objects: &Objects) -> Tags {
    objects.query::<(Handle, &Tag)>().iter().map(|(handle, &tag)| (handle, tag)).collect()
}

fn sights(objects: &mut Objects, owner: Handle) -> &mut [Sight] {
    objects.get_mut::<Sights>(owner).map_or(&mut [], |it| &mut it.0)
}

/// For after a load, here or in the source that a map follows.
fn forget_marks(objects: &mut Objects) {
    let all = objects.all_mut::<Sights>().iter_mut().flat_map(|it| &mut it.0);
    all.for_each(|sight| sight.is_marked = false);
}

/// Checks the handles of objects that were just carried or mended. Those that name something must
/// name the counterpart, which they then mean. `is_due` says which must name it if it is alive.
fn check_carried(
    objects: &mut Objects,
    owners: impl IntoIterator<Item = Handle>,
    (births, made): (&Births, &HashMap<Tag, Tag>),
    is_due: impl Fn(&Sight) -> bool,
) {
    let tags = tags(objects);
    for owner in owners {
        let all = sights(objects, owner);
        let certain = || all.iter().filter(|it| !births.is_ambiguous(it.means));
        for (a, b) in certain().flat_map(|a| certain().map(move |b| (a, b))) {
            assert!(a.handle != b.handle || a.before == b.before || tags.contains_key(&a.handle));
        }
        for sight in all {
            let (named, counterpart) = (tags.get(&sight.handle), made.get(&sight.means));
            let is_there = counterpart.is_some_and(|it| tags.values().any(|tag| tag == it));
            if is_there && is_due(sight) {
                assert_eq!(named, counterpart, "{sight:?}");
            } else if sight.is_marked || !births.is_ambiguous(sight.means) {
                assert!([None, counterpart, Some(&sight.means)].contains(&named), "{sight:?}");
            }
            (sight.means, sight.before) = (*named.unwrap_or(&sight.means), sight.handle);
            sight.is_marked |= named.is_some();
        }
    }
}

impl Realm {
    fn new(objects: Objects) -> Self {
        let (snapshot, save) = (objects.clone(), postcard::to_allocvec(&objects).unwrap());
        let (routes, old_routes) = Default::default();
        Self {
            objects,
            snapshot,
            save,
            has_rolled_back: false,
            has_loaded: false,
            routes,
            old_routes,
        }
    }

    fn state(&self) -> (Vec<u8>, String) {
        let maps = self.routes.each_ref().map(|route| &route.0);
        (postcard::to_allocvec(&self.objects).unwrap(), format!("{maps:?}"))
    }

    fn duplicate(&mut self, (number, births): (usize, &mut Births), root: Handle) {
        let (before, old_tags) = (self.state(), tags(&self.objects));
        let Ok(copy) = self.objects.duplicate(root) else {
            return assert_eq!(self.state(), before);
        };
        let copies =
            Vec::from_iter([copy].into_iter().chain(self.objects.tree().descendants(copy)));
        let retag = |&copy: &Handle| {
            let new = births.tag(number, copy);
            (std::mem::replace(self.objects.get_mut::<Tag>(copy).unwrap(), new), new)
        };
        let made = copies.iter().map(retag).collect();
        let is_due = |it: &Sight| old_tags.contains_key(&it.before);
        check_carried(&mut self.objects, copies, (births, &made), is_due);
    }

    /// Takes a subtree from another realm, by a transfer or as a piece.
    fn receive(
        &mut self,
        (number, births): (usize, &mut Births),
        (source, root): (&mut Self, Handle),
        (route, is_transfer): (usize, bool),
    ) {
        let (before, old_tags) = ((self.state(), source.state()), tags(&self.objects));
        let source_tags = tags(&source.objects);
        let total = self.objects.len() + source.objects.len();
        let Route(map, made) = &mut self.routes[route];
        let knew = HashSet::<_>::from_iter(
            map.iter().filter_map(|it| Some((it.0, *old_tags.get(&it.1)?))),
        );
        let is_done = match is_transfer {
            true => source.objects.transfer(root, &mut self.objects, map).is_ok(),
            false => apply(&mut self.objects, &bytes(source.objects.extract(&[root])), map).is_ok(),
        };
        if !is_done {
            return assert_eq!((self.state(), source.state()), before);
        }
        assert!(!is_transfer || self.objects.len() + source.objects.len() == total);

        let mut arrivals = Vec::from_iter(tags(&self.objects));
        arrivals.retain(|(_, tag)| tag.0 % 3 != number);
        arrivals.sort_by_key(|it| it.0);
        for &(handle, original) in &arrivals {
            let is_known =
                made.get(&original).is_some_and(|&it| knew.contains(&(births.0[&original], it)));
            let tag = match old_tags.get(&handle) {
                Some(&tag) if source.has_loaded && births.is_ambiguous(original) => tag,
                // Nor does a save tell two copies of one original that had one handle apart.
                Some(&tag) if self.has_loaded && births.1.get(&tag) == Some(&original) => tag,
                Some(tag) => {
                    *made.get(&original).filter(|&it| it == tag).expect("it is the right one")
                }
                None => {
                    let is_in_doubt = source.has_loaded && source.has_rolled_back;
                    assert!(is_transfer || !is_known || is_in_doubt, "it is updated in place");
                    births.tag(number, handle)
                }
            };
            made.insert(original, tag);
            births.1.insert(tag, original);
            for sight in sights(&mut self.objects, handle) {
                sight.is_marked = source_tags.contains_key(&sight.before) && !source.has_loaded;
            }
            *self.objects.get_mut::<Tag>(handle).unwrap() = tag;
        }
        let has_rewound = source.has_loaded || source.has_rolled_back;
        let is_due = |it: &Sight| {
            let is_known =
                || (it.is_marked || !has_rewound) && knew.contains(&(it.before, made[&it.means]));
            it.before == births.0[&it.means]
                && (arrivals.iter().any(|new| new.1 == it.means) || is_known())
        };
        check_carried(&mut self.objects, arrivals.iter().map(|it| it.0), (births, made), is_due);
    }
}

fn step(
    realms: &mut [Realm; 3],
    births: &mut Births,
    are_twins: bool,
    [kind, at, a, b]: [usize; 4],
) {
    let (number, other) = (at % 3, (at + 1 + at / 3 % 2) % 3);
    let [realm, receiver] = realms.get_disjoint_mut([number, other]).unwrap();
    let (objects, which) = (&mut realm.objects, at / 6 % 2);
    let all = Vec::from_iter(objects.handles());
    let [a, b] = [a, b].map(|it| all.get(it % all.len().max(1)).copied());
    match (kind % 24, a.zip(b)) {
        (0..3, _) | (_, None) => {
            let Ok(new) = objects.create(Sights(Vec::new())) else { return };
            objects.add(new, births.tag(number, new)).unwrap();
        }
        (3..8, Some((a, b))) => {
            let sight =
                Sight { handle: b, means: *objects.get(b).unwrap(), before: b, is_marked: true };
            objects.get_mut::<Sights>(a).unwrap().0.push(sight);
        }
        (8, Some((a, b))) => _ = objects.set_parent(a, b),
        (9, Some((a, b))) => _ = objects.add(a, OwnedBy(b)),
        (10, Some((a, b))) => _ = (objects.add(b, Crown), objects.destroy(a)),
        (11, Some((a, _))) => realm.duplicate((number, births), a),
        (kind @ 12..18, Some((a, _))) => {
            receiver.receive((other, births), (realm, a), (2 * number + which, kind < 14));
        }
        // To the third, twins are one manager.
        (18..21, _) if are_twins && number == 2 => {}
        (18..21, _) => {
            let Route(map, made) = &realm.routes[2 * other + which];
            if receiver.has_loaded {
                forget_marks(objects);
            }
            objects.remap(map);
            check_carried(objects, all, (births, made), |_| false);
        }
        (21, _) if which == 0 => realm.save = postcard::to_allocvec(objects).unwrap(),
        (21, _) => (realm.snapshot, realm.old_routes) = (objects.clone(), realm.routes.clone()),
        (22, _) => {
            objects.clone_from(&realm.snapshot);
            realm.has_rolled_back = true;
            if which == 0 {
                realm.routes = realm.old_routes.clone();
            }
        }
        _ => {
            let save =
                if which == 0 { &realm.save } else { &postcard::to_allocvec(objects).unwrap() };
            objects.load_from(&mut postcard::Deserializer::from_bytes(save)).unwrap();
            realm.has_loaded = true;
            forget_marks(objects);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_handle_names_the_right_tag_or_nothing(are_twins: bool, steps in vec(proptest::array::uniform4(0..240_usize), 0..250)) {
        // Unless they are twins, the second is as if from another run.
        let mut second = serde_json::to_value(Objects::with_id(1)).unwrap();
        if !are_twins {
            second["provenance"]["origin"] = serde_json::json!([7, 9]);
        }
        let all = [Objects::with_id(1), serde_json::from_value(second).unwrap(), Objects::with_id(2)];
        let (mut realms, mut births) = (all.map(Realm::new), Births::default());
        for numbers in steps {
            step(&mut realms, &mut births, are_twins, numbers);
            for Realm { objects, .. } in &realms {
                for sight in objects.all::<Sights>().iter().flat_map(|it| &it.0) {
                    assert!(objects.get(sight.handle).is_none_or(|tag| sight.means == *tag), "{sight:?}");
                }
            }
        }
    }
}
