//! The rows of the comparison and their targets.

use workloads::game::Variant;
use workloads::library::*;
use workloads::{CARRIED, Form, LOOKUPS, Work, scenes};

/// What partwise is measured against.
#[derive(Clone, Copy)]
pub struct Rival {
    /// The rival in words.
    pub name: &'static str,
    /// The libraries, of which the fastest counts.
    pub libraries: &'static [&'static str],
    /// The form that counts, if not their fastest.
    pub form: Option<Form>,
}

const fn rival(name: &'static str, libraries: &'static [&'static str]) -> Rival {
    Rival { name, libraries, form: None }
}

/// The peers whose objects can gain and lose components.
pub const PEERS: Rival =
    rival("fastest peer", &[HECS, BEVY_TABLE, BEVY_SPARSE, SHIPYARD, SPARSEY, SPECS]);
/// hecs alone.
pub const ONLY_HECS: Rival = rival(HECS, &[HECS]);
const HECS_FOR: Rival = Rival { form: Some(Form::For), ..rival("hecs's `for`", &[HECS]) };
const SPARSE_PEERS: Rival = rival("fastest sparse set", &[BEVY_SPARSE, SHIPYARD, SPARSEY]);
const ONLY_GECS: Rival = rival(GECS, &[GECS]);
const SLICES: Rival = rival("plain slices", &[VECS]);

const fn bevy(name: &'static str) -> Rival {
    rival(name, &[BEVY_TABLE])
}

/// The row's own baseline, under a description.
pub const fn baseline(name: &'static str) -> Rival {
    rival(name, &[BASELINE])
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

    /// Adds a game's target at each of its sizes, and shows the ratio of its `for` loops too.
    fn at_each_size(mut self, at_most: &[Option<f64>]) -> Self {
        assert_eq!(self.sizes.len(), at_most.len(), "{} needs a target for each size", self.name);
        for (&size, &at_most) in self.sizes.iter().zip(at_most) {
            let fastest = Target { size, rival: PEERS, at_most, form: None };
            self.targets
                .extend([fastest, Target { at_most: None, form: Some(Form::For), ..fastest }]);
        }
        self
    }

    /// Adds a target at 100,000 objects for one of partwise's forms.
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
    let sets = [game, core, changes, lookups, behaviours, systems, tracking, data, pieces];
    sets.iter().flat_map(|set| set()).collect()
}

fn game() -> Vec<Row> {
    const GAMES: &[usize] = &[10_000, USUAL, 1_000_000];
    let row = set("game");
    let varied = |name, title, variant, at_most| {
        row(name, title, Work::Game(variant), &[USUAL]).at_each_size(&[at_most])
    };
    vec![
        row("varied", "A varied game", Work::Game(Variant::Bundles), GAMES).at_each_size(&[
            Some(0.75),
            Some(0.72),
            Some(0.55),
        ]),
        varied(
            "varied-filled",
            "The game, each object filled piece by piece",
            Variant::Filled,
            Some(0.95),
        ),
        varied("varied-commands", "The game, spawning through commands", Variant::Commands, None),
        varied("varied-templates", "The game, spawning templates", Variant::Templates, None),
        varied("varied-thinned", "The game after nine tenths have died", Variant::Thinned, None)
            .per(|size| size / 10),
        row("shapes", "A small world of 150 shapes", Work::Game(Variant::Shapes), &[1_000])
            .at_each_size(&[Some(1.0)]),
        row("frame", "A frame whose joins nest", Work::Game(Variant::Frame), GAMES)
            .at_each_size(&[Some(0.85), Some(0.80), Some(0.60)]),
    ]
}

/// The rows of the main job.
pub fn core() -> Vec<Row> {
    let row = set("core");
    let tenth = |name, title, work| row(name, title, work, SIZES).per(|size| size / 10);
    let lookup = |name, title, work| row(name, title, work, SIZES).per(|_| LOOKUPS);
    vec![
        tenth("create", "Create a tenth", Work::Create)
            .in_form(Form::Batch, PEERS, None)
            .in_form(Form::Single, PEERS, None)
            .against(ONLY_GECS, None),
        tenth("churn", "Destroy a random tenth, create again", Work::Churn)
            .in_form(Form::Single, PEERS, 0.95)
            .in_form(Form::Single, ONLY_GECS, None)
            .in_form(Form::Batch, PEERS, None),
        tenth("add-remove", "Add, then remove, on a random tenth", Work::AddRemove)
            .against(PEERS, 0.95),
        lookup("get", "`get`, in random order", Work::Get).against(PEERS, 0.75),
        lookup("has", "`has`, in random order, half present", Work::Has).against(PEERS, 0.95),
        row("for-one", "Loop over one type", Work::ForOne, SIZES)
            .in_form(Form::ForEach, SLICES, None)
            .in_form(Form::For, HECS_FOR, None),
        row("for-two", "Loop over two types that every object has", Work::ForTwo, SIZES)
            .in_form(Form::ForEach, SLICES, 1.10)
            .in_form(Form::For, HECS_FOR, 1.00),
        tenth("for-thinned", "That loop after nine tenths have died", Work::ForThinned)
            .in_form(Form::ForEach, PEERS, None)
            .in_form(Form::For, HECS_FOR, None),
        row("join", "Join with a random half", Work::Join, SIZES)
            .per(|size| size / 2)
            .against(SPARSE_PEERS, 0.50)
            .against(ONLY_HECS, None),
    ]
}

fn changes() -> Vec<Row> {
    let row = set("changes");
    let tenth = |name, title, work| {
        row(name, title, work, &[USUAL]).per(|size| size / 10).against(PEERS, None)
    };
    vec![
        tenth("queued-churn", "Destroy and create through commands", Work::QueuedChurn),
        tenth("queued-add-remove", "Add, then remove, through commands", Work::QueuedAddRemove),
    ]
}

fn lookups() -> Vec<Row> {
    let row = set("lookups");
    let rare = |name, title, work| {
        row(name, title, work, &[1_000_000]).per(|_| LOOKUPS).against(PEERS, None)
    };
    vec![
        row("per-call", "One `get` per call, no view prepared", Work::GetPerCall, SIZES)
            .per(|_| LOOKUPS)
            .against(PEERS, None)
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

fn behaviours() -> Vec<Row> {
    let row = set("behaviours");
    vec![
        row("update-self", "`update` that touches only `self`", Work::UpdateSelf, &[USUAL])
            .against(baseline("a query loop"), 1.5),
        row("update-sibling", "`update` that writes a sibling", Work::UpdateSibling, &[USUAL])
            .against(baseline("boxed objects and hecs"), None),
        row("send", "`send` to one listener", Work::Send, &[1_000])
            .against(bevy("bevy observers"), 0.25),
        row("publish", "`publish` to all listeners", Work::Publish, &[1_000])
            .against(bevy("a bevy observer each"), None)
            .against(baseline("one bevy observer's loop"), None),
        row("tree", "Build and destroy a tree", Work::Tree, &[10_000]).against(bevy("bevy"), None),
        row("stopped", "A loop with 1% stopped", Work::Stopped, &[USUAL])
            .against(baseline("none stopped"), None),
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
            .against(bevy("bevy, one thread"), 0.60),
        small("schedule-conditions", "Each with a set and a condition", Work::ConditionalSystems)
            .against(bevy("bevy, one thread"), None),
        small("schedule-parallel", "The same, all `parallel()`", Work::ParallelSystems)
            .against(threads, None),
        row(
            "schedule-scattered",
            "50 small systems in batches of 8",
            Work::ScatteredSystems,
            &[80],
        )
        .per(|_| scenes::SYSTEMS)
        .against(threads, None),
        row("schedule-heavy", "Eight heavy, disjoint systems", Work::HeavySystems, &[8_000])
            .against(baseline("the serial schedule"), None)
            .against(threads, None),
        row("parallel", "`par_for_each` on heavy work", Work::Parallel, &[10_000])
            .against(baseline("`for_each`"), None),
        row("schedule-order", "Add and order systems", Work::OrderSystems, &[10_000])
            .against(baseline("ten schedules of a tenth"), None),
        row("machines", "Tick enum state machines", Work::Machines, &[USUAL])
            .against(baseline("a `match` loop"), None),
    ]
}

fn tracking() -> Vec<Row> {
    let row = set("tracking");
    let write = |name, title, form, at_most| {
        row(name, title, Work::WriteWatched(form), &[USUAL])
            .against(baseline("unwatched"), at_most)
            .against(bevy("bevy, detecting"), None)
    };
    vec![
        row("take-few", "Take the changes, 1% changed", Work::TakeFew, &[USUAL])
            .per(|_| 1)
            .against(bevy("bevy's `Changed`"), 0.30),
        row("take-none", "Take the changes, none changed", Work::TakeNone, &[USUAL])
            .per(|_| 1)
            .against(bevy("bevy's `Changed`"), None),
        write("watched-for", "Write every watched value", Form::For, None),
        write("watched-for-each", "Write every watched value", Form::ForEach, Some(1.25)),
        row("watched-get", "`get_mut` of a watched type", Work::GetMutWatched, &[USUAL])
            .per(|_| LOOKUPS)
            .against(baseline("unwatched"), None),
        row("links", "Link, retarget, list, destroy the target", Work::Links, &[USUAL])
            .against(bevy("bevy's relationships"), 0.25),
        row("index", "Move an indexed value, look one up", Work::Index, &[USUAL])
            .against(baseline("a `HashMap` kept by hand"), None),
    ]
}

fn data() -> Vec<Row> {
    let row = set("data");
    let file = |name, title, work, at_most| {
        let row = row(name, title, work, &[1_000, USUAL]);
        let target = |&size| Target {
            size,
            rival: baseline("postcard"),
            at_most: Some(at_most),
            form: None,
        };
        Row { targets: row.sizes.iter().map(target).collect(), ..row }
    };
    let load = |name, title, work, at_most: Option<f64>| {
        row(name, title, work, &[1_000]).against(baseline("parsing alone"), at_most)
    };
    vec![
        row("spawn", "`spawn` a template of four components", Work::Spawn, &[10_000])
            .against(baseline("`create`"), 3.0),
        row("clone-from", "`clone_from` with 10,000 in use", Work::CloneFrom, &[10_000, 1_000_000])
            .per(|_| 10_000)
            .against(baseline("copying the bytes"), 1.5),
        row("save-load", "Save and load with postcard", Work::RoundTrip, &[USUAL])
            .against(ONLY_HECS, 1.25),
        row("save", "Save alone", Work::Save, &[USUAL]).against(ONLY_HECS, None),
        row("load", "Load alone", Work::Load, &[USUAL]).against(ONLY_HECS, None),
        file("file-write", "`file::to_bytes`", Work::WriteFile, 5.0),
        file("file-read", "`file::from_bytes`", Work::ReadFile, 8.0),
        load("templates-yaml", "Load YAML templates", Work::LoadYaml, None),
        load("templates-toml", "Load TOML templates", Work::LoadToml, None),
        load("templates-json", "Load JSON templates", Work::LoadJson, Some(3.0)),
        row("templates-tenfold", "Load ten times the files", Work::TenfoldFiles, &[10_000])
            .against(baseline("ten loads of a tenth"), None),
        row("mods", "`load_all` of 1,000 mods", Work::TenfoldMods, &[1_000])
            .against(baseline("ten loads of a tenth"), 1.5),
        row("refresh", "`refresh` where 6 objects in 100 change", Work::Refresh, &[USUAL])
            .per(|size| size * 6 / 100)
            .against(baseline("the same `edit`s"), 1.0),
        row("refresh-nothing", "`refresh` where no file changes", Work::RefreshNothing, &[USUAL])
            .against(baseline("a loop over the objects"), 1.0),
        row(
            "refresh-unused",
            "`refresh` where only an unused template changes",
            Work::RefreshUnused,
            &[USUAL],
        )
        .against(baseline("a loop over the objects"), None),
        row("matching", "`matching` two types without a third", Work::Matching, &[USUAL])
            .against(baseline("the typed query"), 2.0),
    ]
}

fn pieces() -> Vec<Row> {
    let row = set("pieces");
    let carry =
        |name, title, work| row(name, title, work, &[1, 10, 1_000, 10_000]).per(|_| CARRIED);
    vec![
        row("extract-apply", "`extract` and `apply` 1,000 objects", Work::ExtractApply, &[USUAL])
            .per(|_| 1_000)
            .against(baseline("saving and loading just those"), None),
        carry("duplicate", "`duplicate` subtrees of this size", Work::Duplicate)
            .against(baseline("`create_child`"), None),
        carry("spawn-tree", "`spawn` subtrees of this size", Work::SpawnTree)
            .against(baseline("`create_child`"), None),
        carry("transfer", "`transfer` subtrees of this size", Work::Transfer)
            .against(baseline("`duplicate`"), 2.1),
        row("build", "`build` objects of three components", Work::Build, &[CARRIED])
            .against(rival("hecs's `EntityBuilder`", &[HECS]), 1.0),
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
