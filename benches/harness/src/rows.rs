//! The rows of the comparison and their targets.

use workloads::library::*;
use workloads::{Form, Inside, LOOKUPS, Work, scenes};

/// What partwise is measured against.
#[derive(Clone, Copy)]
pub struct Rival {
    /// The rival in words.
    pub name: &'static str,
    /// The libraries, of which the fastest counts.
    pub libraries: &'static [&'static str],
}

/// The peers whose objects can gain and lose components.
pub const PEERS: Rival =
    Rival { name: "fastest peer", libraries: &[HECS, BEVY_TABLE, BEVY_SPARSE, SHIPYARD, SPARSEY] };
/// hecs alone.
pub const ONLY_HECS: Rival = Rival { name: HECS, libraries: &[HECS] };
const SPARSE_PEERS: Rival =
    Rival { name: "fastest sparse set", libraries: &[BEVY_SPARSE, SHIPYARD, SPARSEY] };
/// The peers that store objects as partwise does. bevy's fastest sparse set keeps some in tables.
const PURE_SPARSE_PEERS: Rival =
    Rival { name: "sparse sets alone", libraries: &[SHIPYARD, SPARSEY] };
const ONLY_GECS: Rival = Rival { name: GECS, libraries: &[GECS] };

const fn bevy(name: &'static str) -> Rival {
    Rival { name, libraries: &[BEVY_TABLE] }
}

/// The row's own baseline, under a description.
pub const fn baseline(name: &'static str) -> Rival {
    Rival { name, libraries: &[BASELINE] }
}

/// A ratio to report.
#[derive(Clone, Copy)]
pub struct Target {
    /// The size at which it applies.
    pub size: usize,
    /// The ratio's denominator.
    pub rival: Rival,
    /// The largest ratio that holds. A ratio without one is only shown.
    pub at_most: Option<f64>,
    /// The form of partwise that counts, if not its fastest.
    pub form: Option<Form>,
}

/// One workload, at one or more sizes.
#[derive(Clone)]
pub struct Row {
    /// The set that selects it on the command line.
    pub set: &'static str,
    /// Its own name there.
    pub name: &'static str,
    /// The work in words.
    pub title: &'static str,
    /// The workload.
    pub work: Work,
    /// The numbers of objects.
    pub sizes: &'static [usize],
    /// What a pass's time is divided by at a size.
    pub operations: fn(usize) -> usize,
    /// The ratios to report.
    pub targets: Vec<Target>,
}

impl Row {
    fn per(self, operations: fn(usize) -> usize) -> Self {
        Self { operations, ..self }
    }

    /// Adds a target at 100,000 objects, or else at every size of the row.
    fn against(mut self, rival: Rival, at_most: impl Into<Option<f64>>) -> Self {
        let sizes = if self.sizes.contains(&USUAL) { &[USUAL] } else { self.sizes };
        let at_most = at_most.into();
        self.targets.extend(sizes.iter().map(|&size| Target { size, rival, at_most, form: None }));
        self
    }

    /// Adds a target at one size.
    fn at_size(mut self, size: usize, rival: Rival, at_most: f64) -> Self {
        self.targets.push(Target { size, rival, at_most: Some(at_most), form: None });
        self
    }

    /// Adds a target at 100,000 objects for one of partwise's forms, without `prefault`.
    fn in_form(mut self, form: Form, rival: Rival, at_most: impl Into<Option<f64>>) -> Self {
        self.targets.push(Target { size: USUAL, rival, at_most: at_most.into(), form: Some(form) });
        self
    }
}

/// The size at which most targets are set.
pub const USUAL: usize = 100_000;
/// What "unchanged" allows for noise.
pub const UNCHANGED: f64 = 1.05;

const SIZES: &[usize] = &[1_000, USUAL, 1_000_000];

fn set(set: &'static str) -> impl Fn(&'static str, &'static str, Work, &'static [usize]) -> Row {
    move |name, title, work, sizes| Row {
        set,
        name,
        title,
        work,
        sizes,
        operations: |size| size,
        targets: Vec::new(),
    }
}

/// Every row.
pub fn all() -> Vec<Row> {
    let sets = [
        game, core, changes, lookups, members, community, behaviours, systems, tracking, data,
        pieces,
    ];
    sets.iter().flat_map(|set| set()).collect()
}

fn game() -> Vec<Row> {
    let row = set("game");
    vec![
        row("frame", "A game's frame", Work::Frame, &[10_000, USUAL, 1_000_000])
            .at_size(10_000, PEERS, 0.80)
            .at_size(USUAL, PEERS, 0.85)
            .at_size(1_000_000, PEERS, 0.70),
        row("frame-ungrouped", "The frame with no groups declared", Work::UngroupedFrame, &[USUAL])
            .against(PEERS, 1.10),
    ]
}

/// The rows of the main job.
pub fn core() -> Vec<Row> {
    let row = set("core");
    let half_grouped = |name, title, work| {
        row(name, title, work, SIZES)
            .per(|size| size / 10)
            .against(PEERS, None)
            .in_form(Form::Single, PEERS, None)
            .against(PURE_SPARSE_PEERS, None)
            .against(ONLY_GECS, None)
    };
    vec![
        row("create", "Create a tenth", Work::CreateGrouped, SIZES)
            .per(|size| size / 10)
            .in_form(Form::Batch, PEERS, 0.60)
            .in_form(Form::Single, PEERS, 0.80)
            .against(ONLY_GECS, 1.3),
        row("churn", "Destroy a random tenth, create again", Work::ChurnGrouped, SIZES)
            .per(|size| size / 10)
            .in_form(Form::Single, PEERS, 0.60)
            .in_form(Form::Single, ONLY_GECS, 1.5)
            .in_form(Form::Batch, PEERS, None),
        half_grouped("create-half-grouped", "Create, two of four grouped", Work::Create),
        half_grouped("churn-half-grouped", "Destroy and create, two of four grouped", Work::Churn),
        row("add-remove", "Add, then remove, on a random tenth", Work::AddRemove, SIZES)
            .per(|size| size / 10)
            .against(PEERS, 0.60),
        row("get", "`get`, in random order", Work::Get, SIZES)
            .per(|_| LOOKUPS)
            .against(PEERS, 0.85),
        row("has", "`has`, in random order, half present", Work::Has, SIZES)
            .per(|_| LOOKUPS)
            .against(PEERS, 0.80),
        row("for-one", "`for` over one type", Work::ForOne, SIZES).against(PEERS, 1.05),
        row("for-group", "`for` over the group", Work::ForGroup, SIZES).against(PEERS, 1.05),
        row("join", "Undeclared join with a shuffled half", Work::Join, SIZES)
            .per(|size| size / 2)
            .against(SPARSE_PEERS, 0.80)
            .against(PURE_SPARSE_PEERS, None)
            .against(ONLY_HECS, None),
        row("aligned", "The join after `align`", Work::AlignedJoin, SIZES)
            .per(|size| size / 2)
            .against(SPARSE_PEERS, 0.30)
            .against(ONLY_HECS, 1.3),
    ]
}

fn changes() -> Vec<Row> {
    let row = set("changes");
    let tenth = |name, title, work, sizes| {
        row(name, title, work, sizes).per(|size| size / 10).against(PEERS, None)
    };
    vec![
        tenth(
            "add-remove-grouped",
            "Add, then remove, a group's member",
            Work::AddRemoveGrouped,
            SIZES,
        ),
        tenth("queued-churn", "Destroy and create through commands", Work::QueuedChurn, &[USUAL]),
        tenth(
            "queued-add-remove",
            "Add, then remove, through commands",
            Work::QueuedAddRemove,
            &[USUAL],
        ),
    ]
}

fn members() -> Vec<Row> {
    let row = set("members");
    let look_up =
        |name, title, work| row(name, title, work, &[USUAL]).per(|_| LOOKUPS).against(PEERS, 1.0);
    vec![
        look_up("get-inside", "`get` inside the group", Work::GetMember(Inside::All)),
        look_up("get-outside", "`get` outside the group", Work::GetMember(Inside::None)),
        look_up("get-mixed", "`get`, half inside the group", Work::GetMember(Inside::Half)),
        look_up("has-inside", "`has` inside the group", Work::HasMember(Inside::All)),
        look_up("has-outside", "`has` outside the group", Work::HasMember(Inside::None)),
        look_up("has-mixed", "`has`, half inside the group", Work::HasMember(Inside::Half)),
    ]
}

fn lookups() -> Vec<Row> {
    let row = set("lookups");
    let rare = |name, title, work| {
        row(name, title, work, &[1_000_000]).per(|_| LOOKUPS).against(PEERS, 1.5)
    };
    vec![
        row("per-call", "One `get` per call, no view prepared", Work::GetPerCall, SIZES)
            .per(|_| LOOKUPS)
            .against(PEERS, 0.5)
            .against(ONLY_GECS, None),
        rare("rare-get", "`get` in a pool of 100, on its owners", Work::RareGet),
        rare("rare-has", "`has` in a pool of 100, on its owners", Work::RareHas),
        rare("rare-get-any", "`get` in a pool of 100, on any object", Work::RareGetAny),
        rare("rare-has-any", "`has` in a pool of 100, on any object", Work::RareHasAny),
        row("for-few", "`for` over a join of 20", Work::ForFew, &[1_000_000])
            .per(|_| 20)
            .against(baseline("the same among 1,000 objects"), None),
    ]
}

/// The first six follow the shapes and sizes of `ecs_bench_suite`, with the other rows' components.
/// Heavy compute is 100 matrix products an object, on all cores. Serializing is a round trip through
/// postcard, for the peers that come with a format.
fn community() -> Vec<Row> {
    let row = set("community");
    let level = |row: Row| row.against(PEERS, 1.0);
    let level_with_all = |row| level(row).against(ONLY_GECS, 1.0);
    vec![
        level_with_all(row("simple-insert", "Simple insert", Work::Insert, &[10_000])),
        level_with_all(row("simple-iteration", "Simple iteration", Work::ForGroup, &[10_000])),
        level_with_all(row("fragmented", "Fragmented iteration", Work::Fragmented, &[520])),
        level(row("simple-add-remove", "Add and remove", Work::AddRemoveInOrder, &[10_000])),
        level_with_all(row("heavy", "Heavy compute", Work::Heavy, &[1_000])),
        level(row("serialize", "Serialize", Work::RoundTrip, &[1_000])),
        row("parallel", "`par_for_each` on heavy work", Work::Parallel, &[10_000])
            .against(baseline("`for_each`"), 1.0 / 1.7),
    ]
}

fn behaviours() -> Vec<Row> {
    let row = set("behaviours");
    vec![
        row("update-self", "`update` that touches only `self`", Work::UpdateSelf, &[USUAL])
            .against(baseline("a query loop"), 1.5),
        row("update-sibling", "`update` that writes a sibling", Work::UpdateSibling, &[USUAL])
            .against(baseline("boxed objects and hecs"), 0.5),
        row("send", "`send` to one listener", Work::Send, &[1_000])
            .against(bevy("bevy observers"), 0.25),
        row("publish", "`publish` to all listeners", Work::Publish, &[1_000])
            .against(bevy("a bevy observer each"), 0.25)
            .against(baseline("one bevy observer's loop"), None),
        row("tree", "Build and destroy a tree", Work::Tree, &[10_000]).against(bevy("bevy"), 0.25),
        row("stopped", "The group with 1% stopped", Work::Stopped, &[USUAL])
            .against(baseline("none stopped"), 2.0),
    ]
}

fn systems() -> Vec<Row> {
    let row = set("systems");
    let small = |name, title, work| {
        row(name, title, work, &[scenes::PER_SYSTEM as usize]).per(|_| scenes::SYSTEMS)
    };
    let threads = bevy("bevy, all threads");
    vec![
        small("schedule", "A frame of 50 small systems", Work::Systems)
            .against(bevy("bevy, one thread"), 0.5),
        small("schedule-conditions", "Each with a set and a condition", Work::ConditionalSystems)
            .against(bevy("bevy, one thread"), 0.3),
        small("schedule-parallel", "The same, all `parallel()`", Work::ParallelSystems)
            .against(threads, 0.5),
        row(
            "schedule-scattered",
            "50 small systems in batches of 8",
            Work::ScatteredSystems,
            &[80],
        )
        .per(|_| scenes::SYSTEMS)
        .against(threads, None),
        row("schedule-heavy", "Eight heavy, disjoint systems", Work::HeavySystems, &[8_000])
            .against(baseline("the serial schedule"), 0.55)
            .against(threads, 1.0),
        row("schedule-order", "Add and order systems", Work::OrderSystems, &[10_000])
            .against(baseline("ten schedules of a tenth"), 1.5),
        row("machines", "Tick enum state machines", Work::Machines, &[USUAL])
            .against(baseline("a `match` loop"), 2.0),
    ]
}

fn tracking() -> Vec<Row> {
    let row = set("tracking");
    let write = |name, title, form| {
        row(name, title, Work::WriteWatched(form), &[USUAL])
            .against(baseline("unwatched"), 1.25)
            .against(bevy("bevy, detecting"), 0.70)
    };
    vec![
        row("take-few", "Take the changes, 1% changed", Work::TakeFew, &[USUAL])
            .per(|_| 1)
            .against(bevy("bevy's `Changed`"), 0.25),
        row("take-none", "Take the changes, none changed", Work::TakeNone, &[USUAL])
            .per(|_| 1)
            .against(bevy("bevy's `Changed`"), 0.01),
        write("watched-for", "Write every watched value", Form::For),
        write("watched-for-each", "Write every watched value", Form::ForEach),
        row("watched-get", "`get_mut` of a watched type", Work::GetMutWatched, &[USUAL])
            .per(|_| LOOKUPS)
            .against(baseline("unwatched"), 1.4),
        row("links", "Link, retarget, list, destroy the target", Work::Links, &[USUAL])
            .against(bevy("bevy's relationships"), 0.25),
        row("index", "Move an indexed value, look one up", Work::Index, &[USUAL])
            .against(baseline("a `HashMap` kept by hand"), 0.80),
    ]
}

fn data() -> Vec<Row> {
    let row = set("data");
    let load = |name, title, work| {
        row(name, title, work, &[1_000]).against(baseline("parsing alone"), 2.0)
    };
    vec![
        row("spawn", "`spawn` a template of four components", Work::Spawn, &[10_000])
            .against(baseline("`create`"), 3.0),
        row("clone-from", "`clone_from` with 10,000 in use", Work::CloneFrom, &[10_000, 1_000_000])
            .per(|_| 10_000)
            .against(baseline("copying the bytes"), 2.0),
        row("save-load", "Save and load with postcard", Work::RoundTrip, &[USUAL])
            .against(ONLY_HECS, 1.0),
        row("save", "Save alone", Work::Save, &[USUAL]).against(ONLY_HECS, None),
        row("load", "Load alone", Work::Load, &[USUAL]).against(ONLY_HECS, None),
        load("templates-yaml", "Load YAML templates", Work::LoadYaml),
        load("templates-toml", "Load TOML templates", Work::LoadToml),
        load("templates-json", "Load JSON templates", Work::LoadJson),
        row("templates-tenfold", "Load ten times the files", Work::TenfoldFiles, &[10_000])
            .against(baseline("ten loads of a tenth"), 1.2),
    ]
}

fn pieces() -> Vec<Row> {
    let row = set("pieces");
    let carry = |name, title, work| row(name, title, work, &[USUAL]).per(|_| 1_000);
    vec![
        row("delta", "A delta when 1% changed", Work::DeltaFew, &[USUAL])
            .against(baseline("a save"), 0.03),
        row("delta-none", "A delta when nothing changed", Work::DeltaNone, &[1_000, USUAL])
            .per(|_| 1)
            .against(baseline("a save"), None),
        carry("extract-apply", "`extract` and `apply` 1,000 objects", Work::ExtractApply)
            .against(baseline("saving and loading just those"), 2.0),
        carry("transfer", "`transfer` subtrees of ten", Work::Transfer)
            .against(baseline("`duplicate`"), 2.0),
        carry("remap", "`duplicate_remapped` subtrees of ten", Work::Remap)
            .against(baseline("`duplicate`"), 1.3),
    ]
}

/// The rows that the words name; all of them for no words.
pub fn select(rows: Vec<Row>, words: &[String]) -> crate::Result<Vec<Row>> {
    let names = |word: &String, row: &Row| {
        *word == row.set || *word == row.name || word.ends_with('-') && row.name.starts_with(word)
    };
    if let Some(word) = words.iter().find(|word| !rows.iter().any(|row| names(word, row))) {
        return Err(format!("no row here is called `{word}`; `list` shows them").into());
    }
    let wanted = |row: &Row| words.is_empty() || words.iter().any(|word| names(word, row));
    Ok(rows.into_iter().filter(wanted).collect())
}
