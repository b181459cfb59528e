//! A registry's list with capacities that fit the peaks, and the memory that it would take.

use std::format;
use std::prelude::rust_2024::*;

use serde::Serialize;

use super::queue::{Queue, Turn};
use super::refusal::Refusal;
use crate::kernel::Handle;
use crate::kernel::table::{AnyTable, ComponentInfo};

#[derive(Serialize)]
pub(super) struct Suggestion {
    /// Keys of `register_components!`.
    list: String,
    bytes: usize,
    suggested_bytes: usize,
    /// The pools that are direct now, and that the list makes packed.
    newly_packed: Vec<&'static str>,
}

/// `headroom` is in percent of each peak.
pub(super) async fn suggest(queue: &Queue, headroom: u16) -> Result<Suggestion, Refusal> {
    let read = |turn: &mut Turn| {
        let table = turn.game.table();
        turn.spend(table.components.len());
        let game = &*turn.game;
        let peaks: Vec<_> =
            (0..table.components.len()).map(|id| game.pool_usage(id).peak).collect();
        Ok((table, game.memory(), game.usage().peak, peaks))
    };
    let (table, memory, peak, peaks) = queue.once(read).await?;

    let objects = fit(peak, table.objects, headroom).min(Handle::MAX_OBJECTS);
    let mut list = format!(
        "// In place of `objects`, `default_capacity` and `components`:\n\
         objects: {}, // {}\ncomponents: [\n",
        literal(objects),
        remark(peak, table.objects),
    );
    let mut infos = table.components.to_vec();
    let mut newly_packed = Vec::new();
    for (info, peak) in infos.iter_mut().zip(peaks) {
        let mut remark = remark(peak, info.capacity);
        let was_direct = info.is_direct_among(table.objects);
        info.capacity = fit(peak, info.capacity, headroom).min(objects);
        if was_direct && !info.is_direct_among(objects) {
            remark += &format!("; turns packed, {} keeps it direct", literal(objects.div_ceil(2)));
            newly_packed.push(info.names.name);
        }
        list += &entry(info, &remark);
    }
    list += "],";
    let suggested = AnyTable { objects, components: &infos, ..*table };
    Ok(Suggestion { list, bytes: memory(table), suggested_bytes: memory(&suggested), newly_packed })
}

/// The peak with its headroom, rounded up to two digits. A peak of 0 says only that the scene which
/// needs the pool wasn't played, so that capacity stays.
fn fit(peak: usize, capacity: usize, headroom: u16) -> usize {
    if peak == 0 {
        return capacity;
    }
    let needed = (peak as u64 * (100 + u64::from(headroom))).div_ceil(100);
    let rounded = needed.next_multiple_of(10_u64.pow(needed.ilog10().saturating_sub(1)));
    rounded.try_into().unwrap_or(usize::MAX)
}

fn remark(peak: usize, capacity: usize) -> String {
    match peak {
        0 => "never used".into(),
        _ if peak == capacity => format!("was full at {}, so it may need more", literal(peak)),
        _ => format!("peak {} of {}", literal(peak), literal(capacity)),
    }
}

/// One line of `components`, with the attributes that the list gives the type.
fn entry(info: &ComponentInfo, remark: &str) -> String {
    let (spelling, options) = info.listed;
    let mut attributes: Vec<_> = options.name.iter().map(|it| format!("name = {it:?}")).collect();
    attributes.extend(options.aliases.iter().map(|alias| format!("alias = {alias:?}")));
    attributes.extend(options.transient.then(|| "transient".into()));
    attributes.extend(options.packed.then(|| "packed".into()));
    attributes.extend(options.keys.map(|_| "indexed".into()));
    let attributes: String = attributes.iter().map(|it| format!("#[{it}] ")).collect();

    // The macro spells an included type like `units::Health (in Combat)`. That path is the module's.
    let included = spelling.strip_suffix(')').and_then(|it| it.rsplit_once(" (in "));
    let (path, origin) = included.map_or((spelling, String::new()), |(path, module)| {
        let outer = path.split('<').next().unwrap_or(path);
        (&path[outer.rfind("::").map_or(0, |at| at + 2)..], format!("; listed by {module}"))
    });
    format!("    {attributes}{path} = {}, // {remark}{origin}\n", literal(info.capacity))
}

/// Like `10_000`.
fn literal(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{}_{:03}", literal(thousands), number % 1000),
    }
}
