//! The names of the workloads.

use crate::Form;
use crate::game::Variant;

/// How many objects a pass copies, spawns, transfers or builds.
pub const CARRIED: usize = 10_000;

/// A workload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the harness's table of rows describes each")]
pub enum Work {
    Game(Variant),
    Create,
    Churn,
    AddRemove,
    QueuedChurn,
    QueuedAddRemove,
    Get,
    Has,
    ForOne,
    ForTwo,
    ForThinned,
    Join,
    GetPerCall,
    RareGet,
    RareHas,
    RareGetAny,
    RareHasAny,
    ForFew,
    Parallel,
    UpdateSelf,
    UpdateSibling,
    Send,
    Publish,
    Tree,
    Stopped,
    Systems,
    ConditionalSystems,
    ParallelSystems,
    ScatteredSystems,
    HeavySystems,
    OrderSystems,
    Machines,
    TakeFew,
    TakeNone,
    WriteWatched(Form),
    GetMutWatched,
    Links,
    Index,
    Spawn,
    CloneFrom,
    DeltaFew,
    DeltaNone,
    ExtractApply,
    Duplicate,
    SpawnTree,
    Transfer,
    Build,
    Save,
    Load,
    RoundTrip,
    WriteFile,
    ReadFile,
    LoadYaml,
    LoadToml,
    LoadJson,
    TenfoldFiles,
}
