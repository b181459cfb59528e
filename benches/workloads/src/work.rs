//! The names of the workloads.

use crate::Form;

/// A workload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the harness's table of rows describes each")]
pub enum Work {
    Frame,
    UngroupedFrame,
    CreateGrouped,
    ChurnGrouped,
    Create,
    Churn,
    AddRemove,
    AddRemoveGrouped,
    QueuedChurn,
    QueuedAddRemove,
    GetMember(Inside),
    HasMember(Inside),
    Get,
    Has,
    ForOne,
    ForGroup,
    Join,
    AlignedJoin,
    GetPerCall,
    RareGet,
    RareHas,
    RareGetAny,
    RareHasAny,
    ForFew,
    Insert,
    Fragmented,
    AddRemoveInOrder,
    Heavy,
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
    Transfer,
    Remap,
    Save,
    Load,
    RoundTrip,
    LoadYaml,
    LoadToml,
    LoadJson,
    TenfoldFiles,
}

/// Which objects have the whole group of the type that is looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inside {
    /// Every object.
    All,
    /// A random half.
    Half,
    /// No object.
    None,
}
