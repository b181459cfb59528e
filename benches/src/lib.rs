//! partwise's side of the comparison. Each timed loop is a function that is never inlined, so
//! that a profiler can name it.

mod behaviours;
mod busy;
#[cfg(feature = "data")]
mod carried;
#[cfg(feature = "data")]
mod carrying;
#[cfg(feature = "data")]
pub mod files;
mod game;
mod index;
#[cfg(feature = "data")]
mod mods;
#[cfg(feature = "data")]
mod pieces;
mod queries;
mod queued;
#[cfg(feature = "data")]
mod saves;
mod scene;
mod schedules;
pub mod slowest;
mod systems;
#[cfg(feature = "data")]
mod templates;
mod tracking;

use workloads::{Entry, Work, library};

use crate::scene::{HundredThousand, Million, Thousand};

/// Every library's entries in one row at one size.
pub fn entries(work: Work, size: usize) -> Vec<Entry> {
    let mut entries = own_entries(work, size);
    #[cfg(feature = "data")]
    entries.extend(data_entries(work, size));
    entries.extend(peers::entries(work, size));
    entries
}

fn own_entries(work: Work, size: usize) -> Vec<Entry> {
    match work {
        Work::Game(variant) => vec![game::entry(variant, size)],
        Work::QueuedChurn | Work::QueuedAddRemove => queued::entries(work, size),
        Work::ForFew => queries::few_among_many(),
        Work::Parallel => queries::parallel(size),
        Work::Stopped => queries::stopped(size),
        Work::UpdateSelf => behaviours::timers(size),
        Work::UpdateSibling => vec![behaviours::walkers(size)],
        Work::Send => vec![behaviours::sending(size)],
        Work::Publish => vec![behaviours::publishing(size)],
        Work::Tree => vec![behaviours::tree(size)],
        Work::Systems => vec![systems::schedule(size)],
        Work::ConditionalSystems => vec![schedules::conditional(size, false)],
        Work::ParallelSystems => vec![schedules::conditional(size, true)],
        Work::ScatteredSystems => vec![schedules::scattered(size)],
        Work::HeavySystems => schedules::heavy(size),
        Work::OrderSystems => schedules::ordering(size),
        Work::Machines => systems::machines(size),
        Work::TakeFew
        | Work::TakeNone
        | Work::WriteWatched(_)
        | Work::GetMutWatched
        | Work::Links => tracking::entries(work, size),
        Work::Index => index::entries(size),
        // These are in `data_entries`, at a size that the rows below lack.
        Work::Spawn | Work::CloneFrom | Work::TenfoldFiles => Vec::new(),
        Work::Duplicate | Work::SpawnTree | Work::Transfer | Work::Build => Vec::new(),
        Work::TenfoldMods
        | Work::Refresh
        | Work::RefreshNothing
        | Work::RefreshUnused
        | Work::Matching => Vec::new(),
        _ => match size {
            1_000 => scene::entries::<Thousand>(work, size),
            100_000 => scene::entries::<HundredThousand>(work, size),
            1_000_000 => scene::entries::<Million>(work, size),
            _ => no_registry(size),
        },
    }
}

fn no_registry(size: usize) -> ! {
    panic!("no registry has room for exactly {size} objects")
}

#[cfg(feature = "data")]
fn data_entries(work: Work, size: usize) -> Vec<Entry> {
    match work {
        Work::CloneFrom => saves::rolling_back(size),
        Work::Save | Work::Load | Work::RoundTrip => saves::entries(work, size),
        Work::ExtractApply => pieces::entries(size),
        Work::Duplicate | Work::SpawnTree | Work::Transfer | Work::Build => {
            carrying::entries(work, size)
        }
        Work::Spawn => templates::spawning(size),
        Work::WriteFile | Work::ReadFile => files::entries(work, size),
        Work::LoadYaml => templates::loading(templates::Format::Yaml, size),
        Work::LoadToml => templates::loading(templates::Format::Toml, size),
        Work::LoadJson => templates::loading(templates::Format::Json, size),
        Work::TenfoldFiles => templates::tenfold(size),
        Work::TenfoldMods => mods::tenfold(size),
        Work::Refresh => mods::refreshing(size),
        Work::RefreshNothing => mods::refreshing_nothing(size, false),
        Work::RefreshUnused => mods::refreshing_nothing(size, true),
        Work::Matching => mods::matching(size),
        _ => Vec::new(),
    }
}

/// A core row in a manager that has other business too, and as the baseline in one that hasn't.
pub fn busy_entries(work: Work, size: usize) -> Vec<Entry> {
    let plain = own_entries(work, size);
    let mut entries = scene::entries::<busy::Busy>(work, size);
    entries.extend(plain.into_iter().map(|entry| entry.filed_under(library::BASELINE)));
    entries
}
