//! What every library in the comparison is given to do: the data, the seeded orders, the untimed
//! set-up and the checksums. It is written once, so that no library gets an easier job.

mod case;
mod data;
pub mod game;
pub mod library;
mod orders;
mod queued;
pub mod scenes;
pub mod schedules;
mod scripts;
pub mod tracking;
mod work;
mod world;

pub use case::{Case, Entry, Form};
pub use data::{Checksum, Matrix, Parts, Vector};
pub use orders::{LOOKUPS, shuffled};
pub use queued::queued_entry;
pub use scripts::{
    changing_entry, encode, fill, filled, fixed_entry, saving_entry, survey, time_each_create,
};
pub use work::{CARRIED, Work};
pub use world::{Changing, Queueing, Saving, World, in_fours, per_call};
