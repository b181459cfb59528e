//! Whole registries written by hand from the hidden API, each with one lie in it.

use std::marker::PhantomData;

use partwise::__private::{
    Abilities, Cloner, Cue, Debugger, Defaulter, Entry, Layout, List, Meets, Options, Pair, Probe,
    Route, Shared, Threads, Walk,
};
#[cfg(feature = "serde")]
use partwise::__private::{DeserializeVisitor, SerializeVisitor};
use partwise::Factory;

use crate::game::*;

/// The registry that `F` describes.
pub struct Forged<F>(PhantomData<F>);

/// The tables of a registry of `Text` and `Number`. They are true unless overridden.
pub trait Forgery: Sized + 'static {
    const ENTRIES: &'static [Entry<Forged<Self>>] =
        &[entry::<Self, Text>("Text", &[]), entry::<Self, Number>("Number", &[])];
    const GROUPS: &'static [&'static [usize]] = &[];
    const FACTORIES: &'static [Factory<Forged<Self>>] = &list::<Self>(4).factories::<2>();
    const CUES: &'static [Cue<Forged<Self>>] = &[];
    const PAIRS: &'static [Pair] = &[];
    const DEFAULTS: Abilities<Defaulter> = &[];
    const CLONES: Abilities<Cloner> = &[];
    const DEBUGS: Abilities<Debugger> = &[];
    const WALKS: &'static [Option<Walk>] = &[];
    #[cfg_attr(not(feature = "templates"), expect(dead_code))]
    const SHARED: Abilities<Shared> = &[];

    /// Passes every type off as a number.
    #[cfg(feature = "serde")]
    fn deserialize<V: DeserializeVisitor>(_id: usize, visitor: V) -> V::Output {
        visitor.visit::<u64>()
    }
}

const fn entry<F: Forgery, T: 'static>(
    name: &'static str,
    requires: &'static [usize],
) -> Entry<Forged<F>> {
    Entry::new::<T>(name, name, Options::NONE, None, None, requires)
}

const fn list<F: Forgery>(objects: usize) -> List<Forged<F>> {
    let default_capacity = usize::MAX;
    List { objects, default_capacity, entries: F::ENTRIES, groups: F::GROUPS, retired: &[] }
}

impl<F: Forgery> Registry for Forged<F> {
    const OBJECTS: usize = usize::MAX;
    const MEMORY: usize = 0;
    const __LAYOUT: &'static Layout<Self> =
        &Layout::new(list::<F>(4), F::FACTORIES, &[], F::CUES).watched(&[], F::PAIRS);
    type __Types = ();
    type __Threads = Threads<false, false>;
    const __DEFAULTS: Abilities<Defaulter> = F::DEFAULTS;
    const __CLONES: Abilities<Cloner> = F::CLONES;
    const __DEBUGS: Abilities<Debugger> = F::DEBUGS;
    const __WALKS: &'static [Option<Walk>] = F::WALKS;
    #[cfg(feature = "templates")]
    const __SHARED: Abilities<Shared> = F::SHARED;

    /// Passes every type off as a number.
    #[cfg(feature = "serde")]
    fn __serialize<V: SerializeVisitor>(_: usize, visitor: V) -> Option<V::Output> {
        Some(visitor.visit::<u64>())
    }

    #[cfg(feature = "serde")]
    fn __deserialize<V: DeserializeVisitor>(id: usize, visitor: V) -> Option<V::Output> {
        Some(F::deserialize(id, visitor))
    }
}

impl<F: Forgery> Has<Text> for Forged<F> {
    const __ID: usize = 0;
}

impl<F: Forgery> Has<Number> for Forged<F> {
    const __ID: usize = 1;
}

/// Claims that it can be cloned, saved and loaded.
impl<F, Need> Meets<Need> for Forged<F> {}

impl<F: Forgery> Behaviour<Forged<F>> for Text {}

pub struct Plain;
impl Forgery for Plain {}

fn assert_never_made<F: Forgery>(words: &str) {
    assert_panics(words, ObjectManager::<Forged<F>>::new);
}

#[test]
fn false_sizes_in_the_public_constants_are_not_believed() {
    let mut objects = ObjectManager::<Forged<Plain>>::new();
    let handles: Vec<_> = std::iter::from_fn(|| objects.create(pair(7)).ok()).collect();
    assert_eq!(handles.len(), 4);
    let beyond = Handle::from_bits(handles[3].to_bits() + 1).unwrap();
    assert_eq!(objects.get::<Text>(beyond), None);
    assert_eq!(objects.query::<&Text>().get(beyond), None);
}

#[test]
fn entries_out_of_their_places_are_refused() {
    struct Swapped;
    impl Forgery for Swapped {
        const FACTORIES: &'static [Factory<Forged<Self>>] = &{
            let [first, second] = list::<Self>(4).factories();
            [second, first]
        };
    }
    assert_never_made::<Swapped>("inconsistent");
}

#[test]
fn pools_made_for_fewer_objects_are_refused() {
    struct Cramped;
    impl Forgery for Cramped {
        const FACTORIES: &'static [Factory<Forged<Self>>] = &list::<Self>(1).factories::<2>();
    }
    assert_never_made::<Cramped>("inconsistent");
}

#[test]
fn a_requirement_past_the_list_is_refused() {
    struct Needy;
    impl Forgery for Needy {
        const ENTRIES: &'static [Entry<Forged<Self>>] =
            &[entry::<Self, Text>("Text", &[2]), entry::<Self, Number>("Number", &[])];
    }
    assert_never_made::<Needy>("inconsistent");
}

/// `clone_from` reads the pairs between its values and their owners, where it must not panic.
#[test]
fn a_watcher_past_the_list_is_refused() {
    struct Unwatched;
    impl Forgery for Unwatched {
        const PAIRS: &'static [Pair] = &[Pair { subject: 0, watcher: 0 }];
    }
    assert_never_made::<Unwatched>("inconsistent");
}

#[test]
fn groups_that_overlap_repeat_or_reach_past_the_list_do_no_harm() {
    struct Groups<const CASE: usize>;
    impl<const CASE: usize> Forgery for Groups<CASE> {
        const GROUPS: &'static [&'static [usize]] = match CASE {
            0 => &[&[0], &[0, 1]],
            1 => &[&[0, 1, 0]],
            _ => &[&[0, usize::MAX]],
        };
    }
    fn check<F: Forgery>() {
        let mut objects = ObjectManager::<Forged<F>>::new();
        while objects.create(pair(7)).is_ok() {}
        let (text, number) = pair(7);
        assert!(objects.query::<(&Text, &Number)>().iter().eq([(&text, &number); 4]));
    }
    check::<Groups<0>>();
    check::<Groups<1>>();
    check::<Groups<2>>();
}

#[test]
fn hooks_on_a_second_listing_of_their_type_are_refused() {
    struct Twice;
    impl Forgery for Twice {
        const ENTRIES: &'static [Entry<Forged<Self>>] = &[
            entry::<Self, Text>("Text", &[]),
            Entry::new("Again", "", Options::NONE, None, Probe::<_, Text>::__HOOKS, &[]),
        ];
    }
    assert_never_made::<Twice>("misplaced");
}

#[test]
fn hooks_passed_off_as_a_listener_are_refused() {
    struct Deaf;
    impl Forgery for Deaf {
        const CUES: &'static [Cue<Forged<Self>>] =
            &[Cue::new::<Text>(&[Route::new(Probe::<Forged<Self>, Text>::__HOOKS.unwrap())])];
    }
    assert_never_made::<Deaf>("misplaced");
}

#[test]
fn another_types_default_clone_and_debug_are_never_called() {
    struct Crossed;
    impl Forgery for Crossed {
        const DEFAULTS: Abilities<Defaulter> = &[Probe::<(), u8>::__DEFAULT];
        const CLONES: Abilities<Cloner> = &[Probe::<(), Number>::__CLONE];
        const DEBUGS: Abilities<Debugger> = &[Probe::<(), Number>::__DEBUG];
    }
    let mut objects = ObjectManager::<Forged<Crossed>>::new();
    let (handle, factory) =
        (objects.create(pair(7).0).unwrap(), &<Crossed as Forgery>::FACTORIES[0]);
    assert_panics("disagree", || factory.add_default(&mut objects, handle));
    assert_panics("disagree", || objects.duplicate(handle));
    assert_panics("disagree", || objects.clone());
    assert_panics("disagree", || format!("{objects:?}"));
    assert_eq!((objects.len(), objects.all::<Text>().to_vec()), (1, vec![pair(7).0]));
}

#[test]
fn another_types_walk_is_never_called() {
    struct Crossed;
    impl Forgery for Crossed {
        const WALKS: &'static [Option<Walk>] = &[Probe::<(), Vec<Handle>>::__WALK];
    }
    let [mut here, mut there] = [(); 2].map(|()| ObjectManager::<Forged<Crossed>>::new());
    let (handle, mut map) = (here.create(pair(7).0).unwrap(), partwise::HandleMap::new());
    assert_panics("disagree", || here.remap(&map));
    assert_panics("disagree", || here.transfer(handle, &mut there, &mut map));
    let texts = [here, there].map(|it| it.all::<Text>().to_vec()).concat();
    assert_eq!(texts, [pair(7).0]);
}

#[test]
fn a_false_claim_of_clone_copies_nothing() {
    let [mut source, mut target] = [(); 2].map(|()| ObjectManager::<Forged<Plain>>::new());
    source.create(pair(1)).unwrap();
    target.create(pair(2)).unwrap();
    assert_panics("Clone", || target.clone_from(&source));
    assert_eq!((target.len(), target.count::<Text>(), source.count::<Text>()), (0, 0, 1));
}

#[test]
fn a_factory_from_outside_the_table_reaches_only_the_tables_own_types() {
    const ENTRIES: &[Entry<Forged<Plain>>] = &[const { entry::<Plain, [u64; 99]>("Big", &[]) }; 3];
    let [listed, _, unlisted] = List { entries: ENTRIES, ..list(1) }.factories();
    let mut objects = ObjectManager::<Forged<Plain>>::new();
    let handle = objects.create(pair(7)).unwrap();
    assert_panics("out of bounds", || unlisted.has(&objects, handle));
    assert_panics("out of bounds", || unlisted.remove(&mut objects, handle));
    listed.remove(&mut objects, handle).unwrap();
    assert_eq!(objects.fetch::<(Option<&Text>, &Number)>(handle), Some((None, &pair(7).1)));
}

/// Both values would go to the pool that `Has` names, where the second would undo the first one's bit.
#[cfg(feature = "templates")]
#[test]
fn a_template_cannot_put_two_listings_of_a_type_into_one_pool() {
    struct Twice;
    impl Forgery for Twice {
        const ENTRIES: &'static [Entry<Forged<Self>>] =
            &[entry::<Self, u64>("One", &[]), entry::<Self, u64>("Two", &[])];
        const CLONES: Abilities<Cloner> = &[Probe::<(), u64>::__CLONE; 2];
        const SHARED: Abilities<Shared> = &[Probe::<Forged<Self>, u64>::__SHARED; 2];
    }
    impl Has<u64> for Forged<Twice> {
        const __ID: usize = 0;
    }
    assert_panics("disagree", || {
        let files = [("a.yaml", "It: { components: { One: 1, Two: 2 } }")];
        let template = Templates::<Forged<Twice>>::parse(files).unwrap().get("It").unwrap();
        let mut objects = ObjectManager::<Forged<Twice>>::new();
        objects.spawn(&template).unwrap();
        assert_eq!(objects.all::<u64>().len(), objects.len(), "the pool is corrupt");
    });
}

/// No manager is made, which would refuse the table. The number would be cloned as a pointer.
#[cfg(feature = "templates")]
#[test]
fn templates_refuse_entries_out_of_their_places() {
    struct Swapped;
    impl Forgery for Swapped {
        const ENTRIES: &'static [Entry<Forged<Self>>] =
            &[entry::<Self, u64>("Plain", &[]), entry::<Self, Box<u64>>("Boxed", &[])];
        const FACTORIES: &'static [Factory<Forged<Self>>] = &{
            let [plain, boxed] = list::<Self>(4).factories();
            [boxed, plain]
        };
        const CLONES: Abilities<Cloner> =
            &[Probe::<(), Box<u64>>::__CLONE, Probe::<(), u64>::__CLONE];
        const SHARED: Abilities<Shared> = &[None, Probe::<Forged<Self>, u64>::__SHARED];

        fn deserialize<V: DeserializeVisitor>(id: usize, visitor: V) -> V::Output {
            if id == 0 { visitor.visit::<Box<u64>>() } else { visitor.visit::<u64>() }
        }
    }
    impl Has<u64> for Forged<Swapped> {
        const __ID: usize = 1;
    }
    assert_panics("disagree", || {
        let files = [("a.yaml", "It: { components: { Plain: 8, Boxed: 8 } }")];
        Templates::<Forged<Swapped>>::parse(files).unwrap().get("It").unwrap().data("Plain")
    });
}
