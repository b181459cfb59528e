//! Links, indexes, watchers and walks whose hand-written parts lie or panic.

use std::cell::Cell;

use partwise::__private::{Keys, Link, Options};
use partwise::{Change, Changes, HandleMap, HasWatcher, MapHandles, Object, Watches};
use partwise_tests::ledger::{self, Speck, Token};
use partwise_tests::panics::{planned, survive};

use crate::game::*;

thread_local!(static DICE: Cell<u64> = const { Cell::new(0) });

fn roll(sides: usize) -> usize {
    DICE.set(DICE.get().wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407));
    (DICE.get() >> 33) as usize % sides
}

/// The truth, a handle near it, one far out of range, or a panic.
fn tamper(handle: Handle) -> Handle {
    match roll(12) {
        0 => planned(),
        1 => Handle::from_bits(handle.to_bits() ^ 1).unwrap_or_default(),
        2 => Handle::from_bits(u64::MAX).unwrap_or_default(),
        _ => handle,
    }
}

#[derive(Clone)]
struct Fickle<const CASCADES: bool>(Handle, Token);

impl<const CASCADES: bool> Component for Fickle<CASCADES> {
    const __OPTIONS: Options = Options::NONE.keyed(&Keys::link::<Self>(CASCADES));
}

impl<const CASCADES: bool> Link for Fickle<CASCADES> {
    fn target(&self) -> Handle {
        assert!(self.1.is_alive());
        tamper(self.0)
    }

    fn undo(&self) -> impl FnOnce(&mut Self) + 'static {
        let old = self.clone();
        move |link| *link = Self(tamper(old.0), old.1)
    }
}

impl<const CASCADES: bool> MapHandles for Fickle<CASCADES> {
    fn map_handles(&mut self, map: &mut dyn FnMut(Handle) -> Handle) {
        // It may not show the handle, and may not keep the answer.
        self.0 = if roll(4) == 0 { self.0 } else { tamper(map(self.0)) };
    }
}

type Plain = Fickle<false>;
type Cascade = Fickle<true>;

/// It has no size, and all its values are one key.
#[component(indexed)]
#[derive(Clone, Default)]
#[repr(align(256))]
struct Mote(Speck);

impl PartialEq for Mote {
    fn eq(&self, other: &Self) -> bool {
        assert!([self, other].iter().all(|&it| std::ptr::from_ref(it).is_aligned()));
        tamper(Handle::DANGLING) == Handle::DANGLING
    }
}

impl Eq for Mote {}

impl std::hash::Hash for Mote {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

#[component]
#[derive(Clone)]
#[repr(align(256))]
struct Wide(Handle, Token);

struct Eye;
struct Gpu;

register_components! {
    struct Web {
        objects: 12,
        components: [Plain, Cascade = 5, Mote = 3, Wide = 4],
        groups: [(Plain, Wide)],
        watchers: [Eye => [Object, Plain, Mote, Wide], #[external] Gpu => [Cascade, Wide]],
    }
}

fn step(here: &mut ObjectManager<Web>, there: &mut ObjectManager<Web>, map: &mut HandleMap) {
    let [a, b] = [(); 2].map(|()| here.handles().nth(roll(here.len() + 1)).unwrap_or_default());
    let token = Token::default;
    match roll(16) {
        0 | 1 => _ = here.create((Mote::default(), Wide(a, token()))),
        2 => _ = here.create_child(a, Fickle::<false>(b, token())),
        3 => _ = here.create_many(0..3, |_, _| Fickle::<true>(a, token())),
        4 => _ = here.add_all(a, (Fickle::<false>(b, token()), Fickle::<true>(b, token()))),
        5 => _ = here.modify(a, |link: &mut Plain| link.0 = tamper(b)),
        6 => _ = here.modify(a, |link: &mut Cascade| link.0 = tamper(b)),
        7 => _ = here.destroy(a),
        8 => _ = here.duplicate(a),
        9 | 10 => _ = here.transfer_many(&[a, b], there, map),
        11 => here.remap(map),
        12 => here.clone_from(there),
        13 => here.run(|mut commands: Commands<Web>| {
            _ = commands.create(Fickle::<false>(a, token()));
            commands.destroy(b);
        }),
        14 => _ = here.with_value(&Mote::default()).chain(here.linked_to::<Plain>(a)).count(),
        _ => here.run(|one: Changes<Web, Eye, Wide>, other: Changes<Web, Gpu, Wide>| {
            one.zip(other).for_each(drop);
        }),
    }
}

/// How many counted values a manager has. Each must be alive, aligned and found through its owner.
fn census(objects: &ObjectManager<Web>) -> usize {
    let of_object = |it| {
        let wide = objects.get::<Wide>(it);
        assert!(wide.is_none_or(|wide| std::ptr::from_ref(wide).is_aligned()));
        let (plain, cascade) = (objects.get::<Plain>(it), objects.get::<Cascade>(it));
        let tokens = [plain.map(|it| &it.1), cascade.map(|it| &it.1), wide.map(|it| &it.1)];
        let tokens = tokens.into_iter().flatten().inspect(|token| assert!(token.is_alive()));
        tokens.count() + usize::from(objects.has::<Mote>(it))
    };
    let count = objects.handles().map(of_object).sum();
    let links = objects.count::<Plain>() + objects.count::<Cascade>();
    assert_eq!(count, links + objects.count::<Mote>() + objects.count::<Wide>());
    count
}

#[test]
fn links_keys_and_walks_that_lie_and_panic_leave_each_value_in_one_place() {
    for seed in 0..if cfg!(miri) { 2 } else { 300 } {
        DICE.set(seed);
        ledger::reset();
        let [mut here, mut there] = [1, 2].map(ObjectManager::<Web>::with_id);
        let mut map = HandleMap::new();
        for _ in 0..200 {
            let fuse = (roll(8) == 0).then(|| roll(4));
            ledger::with_fuse(fuse, || step(&mut here, &mut there, &mut map));
            assert_eq!(census(&here) + census(&there), ledger::alive(), "seed {seed}");
            if roll(4) == 0 {
                std::mem::swap(&mut here, &mut there);
            }
        }
        survive(|| drop((here, there)));
        assert_eq!(ledger::alive(), 0);
    }
}

#[test]
fn another_types_keys_are_refused() {
    struct Borrower;
    impl Component for Borrower {
        const __OPTIONS: Options = Options::NONE.keyed(&Keys::index::<String>());
    }
    register_components! { struct Crossed { objects: 1, components: [Borrower] } }

    assert_panics("inconsistent", ObjectManager::<Crossed>::new);
}

#[test]
fn a_false_watcher_takes_only_the_handles_of_the_one_that_it_passes_for() {
    struct Spy;
    impl HasWatcher<Spy> for Web {
        const __ID: usize = <Web as HasWatcher<Eye>>::__ID;
    }
    impl Watches<Spy, Text> for Web {
        const __SUBJECT: usize = <Web as Has<Wide>>::__ID;
    }

    let mut objects = ObjectManager::<Web>::new();
    let handle = objects.create(Wide(Handle::DANGLING, Token::default())).unwrap();
    assert!(objects.changes::<Spy, Text>().eq([Change::Added(handle)]));
    assert_eq!(objects.changes::<Eye, Wide>().count(), 0);
}
