//! Queries that follow the order of one of their pools.

use super::*;

/// What a query should yield, in the order of these owners.
fn rows_in_order<R, Q, F>(_: &Query<'_, R, Q, F>, mirror: &Mirror, owners: &[Handle]) -> Vec<Row>
where
    R: Registry,
    Q: Term + QueryData + RegisteredIn<R>,
    F: Term + RegisteredIn<R>,
{
    let expected = Expected::new(mirror, F::SEES_STOPPED, <(Q, F)>::admits);
    owners.iter().filter_map(|&owner| expected.row(owner)).collect()
}

macro_rules! orders {
    ($($Leader:ident: $Data:ty $(=> $($filter:ident $(<$Type:ty>)?),*)?;)*) => {
        /// Walks queries in the order of one of their types.
        pub fn check<R: Roster>(objects: &mut ObjectManager<R>, mirror: &Mirror) {$({
            let name = stringify!($Data in the order of $Leader);
            let owners = Vec::from_iter(objects.owners::<$Leader>());
            let query: fn(&mut ObjectManager<R>) -> Query<'_, R, $Data, _> =
                |it| it.query_mut::<$Data>() $($(.$filter $(::<$Type>)? ())*)?;
            let rows = rows_in_order(&query(objects), mirror, &owners);

            let mut seen = Vec::new();
            for item in query(objects).in_order_of::<$Leader>() {
                seen.push(item.row());
            }
            assert_eq!(seen, rows, "`for` over {name}");

            let mut seen = Vec::new();
            query(objects).in_order_of::<$Leader>().for_each(|item| seen.push(item.row()));
            assert_eq!(seen, rows, "`for_each` over {name}");
        })*}
    };
}

orders! {
    Health: (Handle, &mut Health);
    Velocity: (Handle, &mut Position, &Velocity);
    // The same join, led by the larger pool and by the smaller.
    Position: (Handle, &Position, &mut Rare);
    Rare: (Handle, &Position, &mut Rare);
    Health: (Handle, &Position, &mut Health, Option<&Tag>) => including_stopped;
    Tag: (Handle, &Tag, &mut Health) => without<Rare>;
    Skin: (Handle, &mut Skin, (&Position, &Velocity));
    Odd: (Handle, &mut Odd, (&Mesh, &Skin));
    Mesh: (Handle, &mut Odd, &Mesh) => with<Bone>;
    Position: (Handle, &mut Yin) => with<Position>;
    Yin: (Handle, &mut Position, Option<&mut Yin>) => with<Yin>;
}
