//! From serde to an update, whose values wait outside the manager.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use super::lists::{disallow, object};
use super::values::Values;
use crate::handles::BirthMark;
use crate::kernel::Handle;
use crate::kernel::table::{ComponentInfo, DeserializeVisitor, Registry};
use crate::save::columns::{self, Entries, Progress};
use crate::save::failure::{Failure, Section};
use crate::save::format::{Document, Handles, PieceField, PiecePoolField, Places, Stamp};
use crate::save::numbers::Numbers;
use crate::save::provenance;
use crate::save::record::{self, Field, Fields};
use crate::world::{Audit, Column, PoolUpdate, Update};

pub(super) type Owned<R> = Update<Box<dyn Column<R>>>;

/// The update, and the game's version that wrote it.
pub(super) fn read<'de, R: Registry, D: Deserializer<'de>>(
    input: D,
) -> Result<(Owned<R>, u32), Failure<D::Error>> {
    #[cfg(feature = "templates")]
    let _loading = crate::save::binary::Loading::start();
    let table = &R::__LAYOUT.table;
    let progress = Progress::new(Document::Piece, table, input.is_human_readable());
    let (format, marks, update) = (Document::Piece.format(), Numbers::default(), Update::default());
    let mut reader = Reader { progress, format, version: 0, marks, update };
    let parsed = record::read(input, &mut reader).and_then(|()| {
        let marked = reader.mark_births();
        reader.progress.check(marked)
    });
    let Reader { progress, version, mut update, .. } = reader;
    if let Err(error) = parsed {
        // Dropped by hand: a drop that panics in a return leaks the error.
        drop(update);
        return Err(progress.explain(error));
    }
    // Where a tool has sorted the keys, `whole` came after the pools.
    update.pools.retain(|pool| !(update.is_whole && table.components[pool.id].transient));
    Ok((update, version))
}

struct Reader<R> {
    progress: Progress,
    format: u32,
    version: u32,
    marks: Numbers,
    update: Owned<R>,
}

impl<R> Reader<R> {
    fn mark_births(&mut self) -> Result<(), String> {
        let (places, marks) = (&mut self.update.objects, &self.marks);
        if ![0, places.len() as u64].contains(&marks.len()) {
            inconsistent!("piece": "its {} objects don't each have a mark", places.len());
        }
        places
            .iter_mut()
            .zip(marks.iter())
            .for_each(|(place, mark)| place.birth = Some(BirthMark(mark as u32)));
        Ok(())
    }
}

impl<R: Registry> Fields for Reader<R> {
    type Field = PieceField;

    fn field<'de, D: Deserializer<'de>>(
        &mut self,
        field: PieceField,
        input: D,
    ) -> Result<(), D::Error> {
        match field {
            PieceField::Format => self.format = self.progress.format(input)?,
            PieceField::Version => self.version = self.progress.version(input)?,
            PieceField::Whole => self.update.is_whole = bool::deserialize(input)?,
            PieceField::Objects => {
                let places = Places::deserialize(input)?.unpack(R::OBJECTS);
                (self.update.destroyed, self.update.objects) = self.progress.check(places)?;
            }
            PieceField::Origin => {
                self.update.origin = Some(provenance::whole(Deserialize::deserialize(input)?));
            }
            PieceField::Marks => self.marks = Deserialize::deserialize(input)?,
            PieceField::Outside => {
                let marks = Vec::<(Handle, u32)>::deserialize(input)?;
                self.update
                    .outside
                    .extend(marks.into_iter().map(|(it, mark)| (it, BirthMark(mark))));
            }
            PieceField::Stamp => self.update.stamp = Some(Stamp::deserialize(input)?.unpack()),
            PieceField::Pools => columns::read(input, Section::Components, self)?,
        }
        Ok(())
    }

    fn format(&self) -> u32 {
        self.format
    }

    fn has(&self, field: PieceField) -> bool {
        field.key().since <= self.format && field.is_in(self.update.is_whole)
    }
}

impl<R: Registry> Entries for Reader<R> {
    fn progress(&mut self) -> &mut Progress {
        &mut self.progress
    }

    /// Only a delta has such types.
    fn takes_transient(&self) -> bool {
        !self.update.is_whole
    }

    fn entry<'de, D: Deserializer<'de>>(&mut self, id: usize, input: D) -> Result<(), D::Error> {
        let (removed, owners, disallowed) = Default::default();
        let (progress, info) = (&mut self.progress, &R::FACTORIES[id].info);
        let mut pool = Pool { progress, info, removed, owners, disallowed, values: None };
        record::read(input, &mut pool)?;
        let unpacked = pool.unpack();
        self.update.pools.push(pool.progress.check(unpacked)?);
        Ok(())
    }
}

struct Pool<'a, R> {
    progress: &'a mut Progress,
    info: &'static ComponentInfo,
    removed: Handles,
    owners: Handles,
    disallowed: Numbers,
    values: Option<Counted<R>>,
}

type Counted<R> = (usize, Box<dyn Column<R>>);

impl<R: Registry> Pool<'_, R> {
    fn unpack(&mut self) -> Result<PoolUpdate<Box<dyn Column<R>>>, String> {
        let ComponentInfo { id, names, capacity, .. } = *self.info;
        let what = format_args!("of `{}`", names.name);
        let removed = self.removed.unpack((what, R::OBJECTS), object)?;
        let mut owners = self.owners.unpack((what, capacity), |it| Some((object(it)?, true)))?;
        let (len, values) = self.values.take().expect("the record has every field");
        if owners.len() != len {
            inconsistent!("piece": "the owners {what} number {}, but its values {len}", owners.len());
        }
        disallow(&mut owners, &self.disallowed, |owner| &mut owner.1)?;
        Ok(PoolUpdate { id, removed, owners, values })
    }
}

impl<R: Registry> Fields for Pool<'_, R> {
    type Field = PiecePoolField;

    fn field<'de, D: Deserializer<'de>>(
        &mut self,
        field: PiecePoolField,
        input: D,
    ) -> Result<(), D::Error> {
        match field {
            PiecePoolField::Removed => self.removed = Deserialize::deserialize(input)?,
            PiecePoolField::Owners => self.owners = Deserialize::deserialize(input)?,
            PiecePoolField::Disallowed => self.disallowed = Deserialize::deserialize(input)?,
            PiecePoolField::Values => {
                let (progress, info) = (&mut *self.progress, self.info);
                let read =
                    R::__deserialize(info.id, Reading::<R, D>(progress, info, input, PhantomData));
                let read = read.ok_or_else(|| info.lacks("Deserialize").to_string());
                self.values = Some(progress.check(read)??);
            }
        }
        Ok(())
    }
}

struct Reading<'a, 'de, R, D>(
    &'a mut Progress,
    &'static ComponentInfo,
    D,
    PhantomData<(R, &'de ())>,
);

impl<'de, R: Registry, D: Deserializer<'de>> DeserializeVisitor for Reading<'_, 'de, R, D> {
    type Output = Result<Counted<R>, D::Error>;

    fn visit<T: DeserializeOwned + 'static>(self) -> Self::Output {
        let Self(progress, info, input, _) = self;
        let mut values = Values::<T>::new::<R>(info);
        progress.values(info.id, &mut values, input)?;
        // An older program may have written a handle that can't be mapped.
        if let Some(audit) = Audit::of::<R>(info.id) {
            let checked = values.all.iter().try_for_each(|value| audit.check(value));
            progress.check(checked.map_err(|error| error.to_string()))?;
        }
        Ok((values.all.len(), Box::new(values)))
    }
}
