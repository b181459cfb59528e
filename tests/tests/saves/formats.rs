//! The formats that saves are tested in.

use bincode::Options;
use partwise::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Json,
    Ron,
    Postcard,
    /// With structs as lists.
    MessagePack,
    /// With structs as maps.
    NamedMessagePack,
    Cbor,
    Bincode,
}

pub const EVERY_FORMAT: [Format; 7] = {
    use Format::*;
    [Json, Ron, Postcard, MessagePack, NamedMessagePack, Cbor, Bincode]
};
pub const SELF_DESCRIBING: [Format; 4] =
    [Format::Json, Format::Ron, Format::NamedMessagePack, Format::Cbor];

impl Format {
    pub fn save(self, objects: &impl Serialize) -> Vec<u8> {
        self.try_save(objects).unwrap()
    }

    pub fn try_save(self, objects: &impl Serialize) -> Result<Vec<u8>, String> {
        let save = || -> Result<_, Box<dyn std::error::Error>> {
            Ok(match self {
                Self::Json => serde_json::to_vec(objects)?,
                Self::Ron => ron::to_string(objects)?.into_bytes(),
                Self::Postcard => postcard::to_allocvec(objects)?,
                Self::MessagePack => rmp_serde::to_vec(objects)?,
                Self::NamedMessagePack => rmp_serde::to_vec_named(objects)?,
                Self::Cbor => {
                    let mut bytes = Vec::new();
                    ciborium::into_writer(objects, &mut bytes)?;
                    bytes
                }
                Self::Bincode => bincode::options().serialize(objects)?,
            })
        };
        save().map_err(|error| error.to_string())
    }

    pub fn load<R: Registry>(self, bytes: &[u8]) -> Result<ObjectManager<R>, String>
    where
        ObjectManager<R>: DeserializeOwned,
    {
        match self {
            Self::Json => serde_json::from_slice(bytes).map_err(|error| error.to_string()),
            Self::Ron => ron::de::from_bytes(bytes).map_err(|error| error.to_string()),
            Self::Postcard => ObjectManager::load(&mut postcard::Deserializer::from_bytes(bytes))
                .map_err(|error| error.to_string()),
            Self::MessagePack | Self::NamedMessagePack => {
                ObjectManager::load(&mut rmp_serde::Deserializer::from_read_ref(bytes))
                    .map_err(|error| error.to_string())
            }
            Self::Cbor => ciborium::from_reader(bytes).map_err(|error| error.to_string()),
            Self::Bincode => ObjectManager::load(&mut bincode::Deserializer::from_slice(
                bytes,
                bincode::options(),
            ))
            .map_err(|error| error.to_string()),
        }
    }

    /// Saves a manager, and loads it under the registry `R`.
    pub fn carry<R: Registry>(self, objects: &impl Serialize) -> Result<ObjectManager<R>, String>
    where
        ObjectManager<R>: DeserializeOwned,
    {
        self.load(&self.save(objects))
    }
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T, String>, cause: &str) {
    match result {
        Ok(_) => panic!("it loaded, but should have been refused with: {cause}"),
        Err(error) => assert!(error.contains(cause), "`{error}` doesn't say `{cause}`"),
    }
}
