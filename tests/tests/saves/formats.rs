//! The formats that saves are tested in.

use partwise::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Json,
    Ron,
    Postcard,
}

pub const EVERY_FORMAT: [Format; 3] = [Format::Json, Format::Ron, Format::Postcard];
pub const SELF_DESCRIBING: [Format; 2] = [Format::Json, Format::Ron];

impl Format {
    pub fn save(self, objects: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Json => serde_json::to_vec(objects).unwrap(),
            Self::Ron => ron::to_string(objects).unwrap().into_bytes(),
            Self::Postcard => postcard::to_allocvec(objects).unwrap(),
        }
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
