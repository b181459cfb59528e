//! From a piece to serde.

use alloc::vec::Vec;
use core::mem::take;

use serde::ser::{Error as _, SerializeStruct};
use serde::{Serialize, Serializer};

use super::Piece;
use super::lists::disallowed;
use crate::error::Error;
use crate::handles::Table;
use crate::kernel::table::{Registry, SerializeVisitor};
use crate::kernel::{Handle, Store};
use crate::save::format::{Document, Handles, PieceField, PiecePoolField, Places, Stamp};
use crate::save::numbers::Numbers;
use crate::save::provenance;
use crate::save::record::{self, Field};
use crate::world::{Audit, Place, PoolUpdate};

impl<R: Registry> Piece<'_, R> {
    /// Says why serializing would fail. Some formats, such as postcard, throw that text away.
    ///
    /// # Errors
    /// `Dead` or `Foreign` for an object that was to be extracted, `Disconnected` or `Unticked` for a
    /// delta, or `Unreached`.
    pub fn check(&self) -> Result<(), Error> {
        self.search(&mut |_| ())
    }

    /// Checks the values, and shows `meet` the handles in them.
    fn search(&self, meet: &mut dyn FnMut(Handle)) -> Result<(), Error> {
        let update = self.update.as_ref().map_err(Error::clone)?;
        update.pools.iter().try_for_each(|pool| {
            let lacks = || self.store.info(pool.id).lacks("Serialize");
            let audit = Audit::of::<R>(pool.id).ok_or_else(lacks)?;
            pool.values.iter().try_for_each(|&at| audit.check_at(self.store, at, meet))
        })
    }

    /// The marks of those of these objects that are alive and not in the piece, each once.
    fn marks_outside(&self, places: &[Place], mut handles: Vec<Handle>) -> Vec<(Handle, u32)> {
        let inside = Table::from_iter(places.iter().map(|it| (it.handle, ())));
        handles.extend(places.iter().filter_map(|it| it.parent));
        handles.retain(|it| !inside.contains_key(it));
        handles.sort_unstable();
        handles.dedup();
        let mark = |it| Some((it, self.provenance.birth_mark(self.store, it)?.0));
        handles.into_iter().filter_map(mark).collect()
    }
}

/// Fails if [`check`](Self::check), the format or a value does.
impl<R: Registry> Serialize for Piece<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let update = self.update.as_ref().map_err(S::Error::custom)?;
        let mut met = Vec::new();
        self.search(&mut |handle| met.extend(update.is_whole.then_some(handle)))
            .map_err(S::Error::custom)?;
        let has = |field: PieceField| field.is_in(update.is_whole);
        record::write_some(serializer, has, |piece, field| {
            let name = field.key().name;
            match field {
                PieceField::Format => piece.serialize_field(name, &Document::Piece.format()),
                PieceField::Version => piece.serialize_field(name, &self.store.table.version),
                PieceField::Whole => piece.serialize_field(name, &update.is_whole),
                PieceField::Objects => piece.serialize_field(name, &Places::pack(update)),
                PieceField::Origin => {
                    piece.serialize_field(name, &provenance::halves(self.provenance.origin))
                }
                PieceField::Marks => {
                    let births =
                        update.objects.iter().filter_map(|place| Some(place.birth?.0 as usize));
                    piece.serialize_field(name, &Numbers::from_iter(births))
                }
                PieceField::Outside => piece
                    .serialize_field(name, &self.marks_outside(&update.objects, take(&mut met))),
                PieceField::Stamp => {
                    piece.serialize_field(name, &update.stamp.map(Stamp::pack).unwrap_or_default())
                }
                PieceField::Pools => piece.serialize_field(name, &Pools(self.store, &update.pools)),
            }
        })
    }
}

struct Pools<'a, R>(&'a Store<R>, &'a [PoolUpdate<Vec<usize>>]);

impl<R: Registry> Serialize for Pools<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(store, pools) = *self;
        serializer
            .collect_map(pools.iter().map(|it| (store.info(it.id).names.name, Pool(store, it))))
    }
}

struct Pool<'a, R>(&'a Store<R>, &'a PoolUpdate<Vec<usize>>);

impl<R: Registry> Serialize for Pool<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let PoolUpdate { removed, owners, .. } = self.1;
        record::write(serializer, |pool, field: PiecePoolField| {
            let name = field.key().name;
            match field {
                PiecePoolField::Removed => {
                    pool.serialize_field(name, &Handles::pack(removed, |&it| Some(it)))
                }
                PiecePoolField::Owners => {
                    pool.serialize_field(name, &Handles::pack(owners, |it| Some(it.0)))
                }
                PiecePoolField::Disallowed => {
                    pool.serialize_field(name, &disallowed(owners.iter().map(|it| it.1)))
                }
                PiecePoolField::Values => pool.serialize_field(name, &Values(self)),
            }
        })
    }
}

struct Values<'a, R>(&'a Pool<'a, R>);

impl<R: Registry> Serialize for Values<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        R::__serialize(self.0.1.id, Writing(self.0, serializer)).expect("it was checked")
    }
}

struct Writing<'a, R, S>(&'a Pool<'a, R>, S);

impl<R: Registry, S: Serializer> SerializeVisitor for Writing<'_, R, S> {
    type Output = Result<S::Ok, S::Error>;

    fn visit<T: Serialize + 'static>(self) -> Self::Output {
        let Self(&Pool(store, pool), serializer) = self;
        serializer.collect_seq(pool.values.iter().map(|&at| store.value_at::<T>(pool.id, at)))
    }
}
