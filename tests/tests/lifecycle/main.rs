//! The tree, running, parts, behaviours and cues.

mod allocations;
mod audiences;
mod batches;
mod context;
mod cues;
mod depth;
mod failures;
mod hooks;
mod long_queues;
mod parts;
mod promised_room;
mod queue;
mod queued_changes;
mod runaways;
mod running;
mod stage;
mod tree;
mod updates;

#[global_allocator]
static ALLOCATOR: partwise_tests::allocations::Counting = partwise_tests::allocations::Counting;
