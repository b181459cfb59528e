//! From a save to values in their pools, and lists that `rebuild` then checks.

use core::marker::PhantomData;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

use super::columns::{self, Entries, Progress, Sink};
use super::failure::{Failure, Section};
use super::format::{Document, Ownership, PieceField, PoolField, SaveField};
use super::rebuild::Outline;
use super::record::{self, Field, Fields};
use crate::api::ObjectManager;
use crate::kernel::table::{DeserializeVisitor, Registry};
use crate::kernel::{Loader, Staging};

/// The manager, and the game's version that saved it. It may not meet `requires`.
pub(super) fn read<'de, R: Registry, D: Deserializer<'de>>(
    input: D,
) -> Result<(ObjectManager<R>, u32), Failure<D::Error>> {
    #[cfg(feature = "templates")]
    let _loading = super::binary::Loading::start();
    let mut manager = ObjectManager::<R>::with_any_id(0);
    let world = &mut manager.world;
    let refuse = |cause| Failure::new(Document::Save, cause);
    let (outline, filled) = {
        let mut reader = Reader {
            progress: Progress::new(Document::Save, world.store.table, input.is_human_readable()),
            loader: Loader::new(&mut world.store),
            outline: Outline { format: Document::Save.format(), ..Outline::default() },
        };
        let parsed = record::read(input, &mut reader);
        let Reader { progress, mut loader, outline } = reader;
        let filled = parsed
            .map_err(|error| progress.explain(error))
            .and_then(|()| outline.fill(&mut loader).map_err(refuse));
        // Dropped by hand, as is the manager: a drop that panics in a return leaks the error.
        drop(loader);
        (outline, filled)
    };
    if let Err(failure) = filled.and_then(|()| outline.connect(world).map_err(refuse)) {
        drop(manager);
        return Err(failure);
    }
    manager.keep_id();
    Ok((manager, outline.version))
}

struct Reader<'a, R> {
    progress: Progress,
    loader: Loader<'a, R>,
    outline: Outline,
}

impl<R: Registry> Fields for Reader<'_, R> {
    type Field = SaveField;

    fn field<'de, D: Deserializer<'de>>(
        &mut self,
        field: SaveField,
        input: D,
    ) -> Result<(), D::Error> {
        let outline = &mut self.outline;
        match field {
            SaveField::Format => outline.format = self.progress.format(input)?,
            SaveField::Version => outline.version = self.progress.version(input)?,
            SaveField::Manager => outline.manager = Deserialize::deserialize(input)?,
            SaveField::Objects => outline.objects = Deserialize::deserialize(input)?,
            SaveField::Pools => columns::read(input, Section::Components, self)?,
            SaveField::Resources => columns::read(input, Section::Resources, self)?,
            SaveField::Step => outline.step = Deserialize::deserialize(input)?,
            SaveField::Lookups => outline.lookups = Deserialize::deserialize(input)?,
            SaveField::Watchers => outline.watchers = Deserialize::deserialize(input)?,
            SaveField::Provenance => outline.provenance = Some(Deserialize::deserialize(input)?),
            SaveField::Placement => outline.regions = Deserialize::deserialize(input)?,
        }
        Ok(())
    }

    fn unknown<E: Error>(&mut self, key: &str) -> Result<(), E> {
        if key != PieceField::Whole.key().name {
            return Ok(());
        }
        self.progress.check(Err(
            "this is a piece and not a save; read it with `apply`, or as a `ParsedPiece`".into(),
        ))
    }

    fn format(&self) -> u32 {
        self.outline.format
    }
}

impl<R: Registry> Entries for Reader<'_, R> {
    fn progress(&mut self) -> &mut Progress {
        &mut self.progress
    }

    fn entry<'de, D: Deserializer<'de>>(
        &mut self,
        position: usize,
        input: D,
    ) -> Result<(), D::Error> {
        if position >= R::FACTORIES.len() {
            return self.data(position, input);
        }
        let mut pool = Pool { reader: self, id: position, ownership: Ownership::default() };
        record::read(input, &mut pool)?;
        pool.reader.outline.pools.push((position, pool.ownership));
        Ok(())
    }
}

impl<R: Registry> Reader<'_, R> {
    /// Reads the values of a pool, or a resource, by its position in the registry.
    fn data<'de, D: Deserializer<'de>>(
        &mut self,
        position: usize,
        input: D,
    ) -> Result<(), D::Error> {
        let read = R::__deserialize(position, Reading(self, position, input, PhantomData));
        self.progress
            .check(read.ok_or_else(|| "a type that isn't transient lacks `Deserialize`".into()))?
    }
}

struct Pool<'a, 'b, R> {
    reader: &'a mut Reader<'b, R>,
    id: usize,
    ownership: Ownership,
}

impl<R: Registry> Fields for Pool<'_, '_, R> {
    type Field = PoolField;

    fn field<'de, D: Deserializer<'de>>(
        &mut self,
        field: PoolField,
        input: D,
    ) -> Result<(), D::Error> {
        match field {
            PoolField::Owners => self.ownership.owners = Deserialize::deserialize(input)?,
            PoolField::Disallowed => self.ownership.disallowed = Deserialize::deserialize(input)?,
            PoolField::Lifecycle => self.ownership.lifecycle = Deserialize::deserialize(input)?,
            PoolField::Values => self.reader.data(self.id, input)?,
        }
        Ok(())
    }
}

struct Reading<'a, 'b, 'de, R, D>(&'a mut Reader<'b, R>, usize, D, PhantomData<&'de ()>);

impl<'de, R: Registry, D: Deserializer<'de>> DeserializeVisitor for Reading<'_, '_, 'de, R, D> {
    type Output = Result<(), D::Error>;

    fn visit<T: DeserializeOwned + 'static>(self) -> Self::Output {
        let Self(Reader { progress, loader, .. }, position, input, _) = self;
        progress.values(position, loader.staging::<T>(position), input)
    }

    fn visit_resource<T: DeserializeOwned + 'static>(self) -> Self::Output {
        let Self(Reader { loader, .. }, position, input, _) = self;
        loader.set_resource(position - R::FACTORIES.len(), T::deserialize(input)?);
        Ok(())
    }
}

impl<T> Sink<T> for Staging<'_, T> {
    #[inline]
    fn push(&mut self, value: T) -> bool {
        Staging::push(self, value)
    }
}
