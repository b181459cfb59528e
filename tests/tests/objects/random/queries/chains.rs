//! The queries that chains of groups can speed up, and those that only look as if they could.

use super::*;

shapes! {
    // Each group.
    (Handle, &mut Position, &Velocity);
    (&mut Health, &Velocity, &mut Position);
    ((Handle, &Tag), &mut Velocity, &Health, &Position);
    ((&mut Rare, &Tag), (&Position, &Velocity), &mut Health);
    (Handle, &mut Skin, &Mesh);
    (&Bone, &mut Mesh, &mut Skin);
    (Handle, (&mut Yin, &Yang), (&mut Mesh, &Skin, &Bone));
    // Within a group, so that objects outside it match too.
    (Handle, &mut Velocity);
    (Handle, &mut Position, &Health);
    (&mut Velocity, &mut Health);
    (Handle, &mut Health, &Tag);
    (Handle, &mut Rare, &Position) => including_stopped;
    (&mut Mesh, &Bone);
    (Handle, &mut Yin, &mut Skin);
    // Across the chains, or out of them.
    (Handle, &mut Position, &mut Mesh);
    ((&Position, &mut Velocity, &Health), (&Mesh, &mut Skin));
    (Handle, &mut Health, &mut Odd);
    (&mut Odd, (&Mesh, &mut Skin), &Rare);
    // Other members as options and filters.
    (&mut Position, &Velocity, Option<&mut Health>, Option<&mut Rare>);
    (Handle, &mut Health, Option<&mut Position>, Option<&Velocity>);
    (&mut Skin, Option<&mut Yin>, Option<&Bone>, Option<&mut Health>) => including_stopped;
    (Handle, &mut Position, &Velocity) => without<Health>;
    (Handle, &mut Velocity) => with<Health>, without<Rare>;
    (Handle, &mut Position) => with<Tag>, without<Velocity>;
    (Handle, &mut Health) => without<Position>;
    (Handle, &mut Mesh) => with<Yang>, with<Velocity>, without<Bone>;
    Handle => with<Skin>, with<Mesh>;
    (Handle, Option<&mut Velocity>, Option<&mut Yin>) => without<Tag>;
}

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
        pub fn check_orders<R: Roster>(objects: &mut ObjectManager<R>, mirror: &Mirror) {$({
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
}
