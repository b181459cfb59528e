//! Rollback netcode with ggrs: `cargo run --features serde,rayon --example rollback`.
//!
//! In each frame, ggrs's sync test rewinds seven frames and plays them again. It fails if a frame's
//! checksum ever differs from the first time. Snapshots are made with `clone_from`, and a checksum
//! is the hash of a save. The systems run in parallel, or without `rayon` one by one, to the same end.

mod game;

use std::error::Error;
use std::hash::{DefaultHasher, Hasher};

use game::{Game, Input, PLAYERS};
use ggrs::{GgrsRequest, SessionBuilder};
use partwise::prelude::*;

const FRAMES: usize = 600;
const REWIND: usize = 7;
/// ggrs wants to be able to predict further than the test rewinds.
const WINDOW: usize = REWIND + 1;

struct Netcode;

impl ggrs::Config for Netcode {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// The snapshots stay in a ring of our own, so that their memory is reused.
    type State = ();
    type Address = ();
}

/// A game under way, and its latest frames.
struct Peer {
    schedule: Schedule<Game>,
    objects: ObjectManager<Game>,
    snapshots: [ObjectManager<Game>; WINDOW + 1],
    rewinds: usize,
}

impl Peer {
    fn obey(&mut self, request: GgrsRequest<Netcode>) -> Result<(), Box<dyn Error>> {
        let place = |frame: ggrs::Frame| frame as usize % (WINDOW + 1);
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                self.snapshots[place(frame)].clone_from(&self.objects);
                cell.save(frame, Some(()), Some(checksum(&self.objects)?.into()));
            }
            GgrsRequest::LoadGameState { frame, .. } => {
                self.objects.clone_from(&self.snapshots[place(frame)]);
                self.rewinds += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                let inputs = std::array::from_fn(|player| inputs[player].0);
                game::advance(&mut self.schedule, &mut self.objects, inputs);
            }
        }
        Ok(())
    }
}

/// Managers in the same state save to the same bytes. Peers that run different builds need a hash
/// with a fixed definition instead of std's.
fn checksum(objects: &ObjectManager<Game>) -> postcard::Result<u64> {
    let mut hasher = DefaultHasher::new();
    hasher.write(&postcard::to_allocvec(objects)?);
    Ok(hasher.finish())
}

/// What two players press in each frame.
fn script() -> impl Iterator<Item = [Input; PLAYERS]> {
    let mut random = fastrand::Rng::with_seed(7);
    let mut press = move || Input { steer: random.i8(-3..=3), fire: random.u8(..4) == 0 };
    (0..FRAMES).map(move |_| std::array::from_fn(|_| press()))
}

/// Plays the script under the sync test. `after_frame` lets a test interfere.
fn sync_test(mut after_frame: impl FnMut(&mut Peer)) -> Result<Peer, Box<dyn Error>> {
    let mut session = SessionBuilder::<Netcode>::new()
        .with_num_players(PLAYERS)?
        .with_max_prediction_window(WINDOW)
        .with_check_distance(REWIND)
        .start_synctest_session()?;
    let (schedule, objects) = (game::schedule(), game::start()?);
    let mut peer = Peer { schedule, objects, snapshots: Default::default(), rewinds: 0 };
    for inputs in script() {
        for (player, input) in inputs.into_iter().enumerate() {
            session.add_local_input(player, input)?;
        }
        for request in session.advance_frame()? {
            peer.obey(request)?;
        }
        after_frame(&mut peer);
    }
    Ok(peer)
}

fn main() -> Result<(), Box<dyn Error>> {
    let Peer { schedule, objects, rewinds, .. } = sync_test(|_| {})?;
    println!("{schedule:?}");
    println!("Played {FRAMES} frames and rewound {REWIND} frames {rewinds} times, with no desync.");
    println!("Scores: {:?}. Objects at the end: {}.", game::scores(&objects), objects.len());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_that_rewinds_every_frame_ends_like_one_that_never_does() {
        let rewound = sync_test(|_| {}).unwrap();
        let (mut schedule, mut straight) = (game::schedule(), game::start().unwrap());
        script().for_each(|inputs| game::advance(&mut schedule, &mut straight, inputs));
        assert_eq!(checksum(&rewound.objects), checksum(&straight));
        assert_eq!(rewound.rewinds, FRAMES - WINDOW);
        assert!(game::scores(&straight).iter().all(|&score| score > 0));
    }

    #[cfg(feature = "rayon")]
    #[test]
    fn the_sync_test_passes_and_ends_alike_on_one_two_and_eight_threads() {
        let plan = format!("{:?}", game::schedule());
        assert_eq!(["batch 1", "batch 2"].map(|batch| plan.matches(batch).count()), [3, 3]);
        let ends = [1, 2, 8].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| checksum(&sync_test(|_| {}).unwrap().objects).unwrap())
        });
        assert_eq!(ends, [ends[0]; 3]);
    }

    #[test]
    fn a_snapshot_that_differs_by_one_used_handle_is_caught_as_a_desync() {
        let result = sync_test(|peer| {
            if peer.rewinds == 20 {
                for snapshot in &mut peer.snapshots {
                    let handle = snapshot.create(()).unwrap();
                    snapshot.destroy(handle);
                }
            }
        });
        let error = result.err().expect("the sync test fails");
        assert!(matches!(error.downcast_ref(), Some(ggrs::GgrsError::MismatchedChecksum { .. })));
    }
}
