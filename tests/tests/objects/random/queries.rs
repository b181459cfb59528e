//! Every way to walk a query, against what its terms mean on the mirror.

use partwise::prelude::*;
use partwise::{IncludingStopped, QueryData, RegisteredIn};
use partwise_tests::model::Mirror;
use partwise_tests::model::parts::*;

/// What one item shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    handle: Option<Handle>,
    values: [Option<u16>; KIND_COUNT],
}

/// Something that a query yields.
trait Item: Sized {
    /// Writes what it shows, and then adds `step` to what it borrows mutably.
    fn visit(self, row: &mut Row, step: u16);

    fn step(self, step: u16) -> Row {
        let mut row = Row::default();
        self.visit(&mut row, step);
        row
    }

    fn row(self) -> Row {
        self.step(0)
    }
}

impl Item for Handle {
    fn visit(self, row: &mut Row, _: u16) {
        row.handle = Some(self);
    }
}

impl<T: Part> Item for &T {
    fn visit(self, row: &mut Row, _: u16) {
        row.values[T::KIND] = Some(self.value());
    }
}

impl<T: Part> Item for &mut T {
    fn visit(self, row: &mut Row, step: u16) {
        let value = *row.values[T::KIND].insert(self.value());
        self.payload_mut().set(value.wrapping_add(step));
    }
}

impl<I: Item> Item for Option<I> {
    fn visit(self, row: &mut Row, step: u16) {
        self.into_iter().for_each(|item| item.visit(row, step));
    }
}

/// One object of the mirror, as a query sees it.
struct Candidate<'a> {
    mirror: &'a Mirror,
    handle: Handle,
    sees_stopped: bool,
    row: Row,
    written: Vec<usize>,
}

impl Candidate<'_> {
    fn visible(&self, kind: usize) -> Option<u16> {
        let part = self.mirror.part(self.handle, kind)?;
        (self.sees_stopped || part.allowed).then_some(part.value)
    }
}

/// What a part of a query's data or filter means.
trait Term {
    const SEES_STOPPED: bool = false;

    fn admits(_: &mut Candidate) -> bool {
        true
    }
}

impl Term for () {}

impl Term for IncludingStopped {
    const SEES_STOPPED: bool = true;
}

impl Term for Handle {
    fn admits(candidate: &mut Candidate) -> bool {
        candidate.row.handle = Some(candidate.handle);
        true
    }
}

impl<T: Part> Term for &T {
    fn admits(candidate: &mut Candidate) -> bool {
        candidate.row.values[T::KIND] = candidate.visible(T::KIND);
        candidate.row.values[T::KIND].is_some()
    }
}

impl<T: Part> Term for &mut T {
    fn admits(candidate: &mut Candidate) -> bool {
        let is_there = <&T>::admits(candidate);
        candidate.written.extend(is_there.then_some(T::KIND));
        is_there
    }
}

impl<T: Term> Term for Option<T> {
    fn admits(candidate: &mut Candidate) -> bool {
        T::admits(candidate);
        true
    }
}

impl<T: Part> Term for With<T> {
    fn admits(candidate: &mut Candidate) -> bool {
        candidate.visible(T::KIND).is_some()
    }
}

impl<T: Part> Term for Without<T> {
    fn admits(candidate: &mut Candidate) -> bool {
        candidate.mirror.part(candidate.handle, T::KIND).is_none()
    }
}

macro_rules! tuples {
    ($(($($Part:ident $at:tt)*))*) => {$(
        impl<$($Part: Item),*> Item for ($($Part,)*) {
            fn visit(self, row: &mut Row, step: u16) {
                $(self.$at.visit(row, step);)*
            }
        }

        impl<$($Part: Term),*> Term for ($($Part,)*) {
            const SEES_STOPPED: bool = false $(|| $Part::SEES_STOPPED)*;

            fn admits(candidate: &mut Candidate) -> bool {
                true $(&& $Part::admits(candidate))*
            }
        }
    )*};
}
tuples! { (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3) }

/// Each object that a query should visit, with its row and the kinds that it borrows mutably.
struct Expected(Vec<(Handle, Row, Vec<usize>)>);

impl Expected {
    fn new(mirror: &Mirror, sees_stopped: bool, admits: fn(&mut Candidate) -> bool) -> Self {
        let handles = mirror.objects.keys().filter(|&&it| sees_stopped || mirror.runs(it));
        let admitted = handles.filter_map(|&handle| {
            let (row, written) = Default::default();
            let mut it = Candidate { mirror, handle, sees_stopped, row, written };
            admits(&mut it).then_some((handle, it.row, it.written))
        });
        Self(admitted.collect())
    }

    fn row(&self, handle: Handle) -> Option<Row> {
        self.0.binary_search_by_key(&handle, |entry| entry.0).ok().map(|at| self.0[at].1)
    }

    fn rows(&self) -> Vec<Row> {
        sorted(self.0.iter().map(|entry| entry.1).collect())
    }

    fn step(&self, mirror: &mut Mirror) {
        for (handle, _, written) in &self.0 {
            for &kind in written {
                let part = mirror.object(*handle).parts[kind].as_mut().unwrap();
                part.value = KINDS[kind].stored(part.value.wrapping_add(1));
            }
        }
    }
}

fn sorted<T: Ord>(mut list: Vec<T>) -> Vec<T> {
    list.sort();
    list
}

fn walk<R, Q, F>(
    objects: &mut ObjectManager<R>,
    mirror: &mut Mirror,
    query: fn(&mut ObjectManager<R>) -> Query<'_, R, Q, F>,
) where
    R: Registry,
    Q: Term + QueryData + RegisteredIn<R>,
    F: Term + RegisteredIn<R>,
    for<'a> Q::Item<'a>: Item + Send,
    for<'a> Q::SharedItem<'a>: Item,
{
    let expect = |mirror: &Mirror| Expected::new(mirror, F::SEES_STOPPED, <(Q, F)>::admits);
    let (expected, name) = (expect(mirror), std::any::type_name::<(Q, F)>());
    let rows = expected.rows();

    let mut seen = Vec::new();
    for item in &query(objects) {
        seen.push(item.row());
    }
    assert_eq!(sorted(seen), rows, "`for` over {name}");

    // `for_each` takes over from `next` at a place that varies.
    let mut items = query(objects).into_iter();
    let mut seen = Vec::new();
    for _ in 0..mirror.issued.len() % (rows.len() + 2) {
        let ((least, most), left) = (items.size_hint(), rows.len().saturating_sub(seen.len()));
        assert!(least <= left && most.is_none_or(|most| left <= most), "`size_hint` of {name}");
        seen.extend(items.next().map(Item::row));
    }
    items.for_each(|item| seen.push(item.row()));
    assert_eq!(sorted(seen), rows, "`next` and then `for_each` over {name}");

    let mut lookup = query(objects);
    let former = mirror.issued.iter().step_by(1 + mirror.issued.len() / 16);
    for &handle in mirror.objects.keys().chain(former).chain([&mirror.foreign]) {
        assert_eq!(lookup.get(handle).map(Item::row), expected.row(handle), "`get` of {name}");
        assert_eq!(lookup.get_mut(handle).map(Item::row), expected.row(handle), "{name}");
    }
    assert_eq!(lookup.is_empty(), rows.is_empty(), "`is_empty` of {name}");
    let single = lookup.single().map(Item::row);
    assert_eq!(single, rows.first().copied().filter(|_| rows.len() == 1), "`single` of {name}");

    if rows.len() <= 66 {
        let mut seen = Vec::new();
        query(objects).for_each_pair(|a, b| seen.push(sorted(vec![a.row(), b.row()])));
        let pairs = (0..rows.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let pairs = pairs.map(|(a, b)| vec![rows[a], rows[b]]).collect();
        assert!(sorted(seen) == sorted(pairs), "the pairs of {name}");
    }

    let mut seen = Vec::new();
    query(objects).for_each(|item| seen.push(item.step(1)));
    assert_eq!(sorted(seen), rows, "`for_each` over {name}");
    expected.step(mirror);

    #[cfg(feature = "rayon")]
    {
        let (seen, expected) = (std::sync::Mutex::new(Vec::new()), expect(mirror));
        query(objects).par_for_each(|item| seen.lock().unwrap().push(item.step(1)));
        assert_eq!(sorted(seen.into_inner().unwrap()), expected.rows(), "in parallel over {name}");
        expected.step(mirror);
    }
}

macro_rules! shapes {
    ($($Data:ty $(=> $($filter:ident $(<$Type:ty>)?),*)?;)*) => {
        pub const SHAPES: usize = [$(stringify!($Data)),*].len();

        /// Walks one shape of query in every way. It changes the values, in the mirror too.
        pub fn check<R: Roster>(objects: &mut ObjectManager<R>, mirror: &mut Mirror, shape: usize) {
            let shapes: [fn(&mut ObjectManager<R>, &mut Mirror); SHAPES] = [$(|objects, mirror| {
                walk(objects, mirror, |it| it.query_mut::<$Data>() $($(.$filter $(::<$Type>)? ())*)?);
            }),*];
            shapes[shape](objects, mirror);
        }
    };
}

shapes! {
    // Joins.
    (&mut Health, &Position);
    (Handle, &Health, &mut Odd);
    (&Position, &mut Odd, &mut Health);
    (Handle, &mut Odd, &mut Health, &Rare);
    (Handle, (&Position, &mut Velocity), &mut Health);
    (&mut Health, Option<&Skin>, &mut Odd) => including_stopped, with<Position>;
    // One pool.
    &mut Health;
    (Handle, &mut Rare);
    (Handle, &Tag);
    (Handle, &mut Position) => including_stopped;
    // Joins that some registries group.
    (&mut Position, &Velocity);
    (Handle, &Bone, &mut Skin, &mut Mesh);
    (&mut Mesh, &Skin);
    (&mut Position, &Velocity, Option<&mut Odd>) => without<Rare>;
    (Handle, &mut Position) => with<Velocity>;
    ((&Velocity, &mut Position), (&Mesh, &mut Skin, &Bone));
    ((&mut Rare, &Tag), (&Position, &Velocity), &mut Health);
    (Handle, (&mut Yin, &Yang), &mut Skin);
    // One required type, which may be packed, beside options.
    (&mut Yin, Option<&mut Odd>, Option<&Position>, Option<&mut Rare>);
    (&mut Skin, Option<&mut Yin>, Option<&Bone>, Option<&mut Health>) => including_stopped;
    // Filters alone narrow it.
    (Handle, &mut Rare) => without<Position>;
    Handle => with<Skin>, with<Mesh>;
    (Handle, &mut Odd) => with<Tag>, without<Mesh>;
    // Nothing required.
    Handle;
    Handle => without<Position>, including_stopped;
    Handle => with<Rare>;
    (Handle, Option<&mut Health>, Option<&Bone>);
    Option<&mut Mesh>;
}

pub mod orders;
