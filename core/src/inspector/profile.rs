//! The schedule's systems, and the time that each took in the latest frames.

use std::collections::{HashMap, VecDeque};
use std::format;
use std::prelude::rust_2024::*;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::queue::Turn;
use crate::schedule::outline::{End, Line};

/// How many frames a history holds.
const FRAMES: usize = 120;
/// How long after its last question the page is taken to be closed.
const LINGER_TIME: Duration = Duration::from_secs(3);

/// Keeps the systems' times, for as long as the page asks for them.
#[derive(Default)]
pub(super) struct Profile {
    last_asked: Option<Instant>,
    /// The latest frame that is recorded.
    frame: u64,
    /// Microseconds by system, the latest last.
    histories: HashMap<usize, VecDeque<f32>>,
}

impl Profile {
    #[inline]
    pub(super) fn is_recording(&self) -> bool {
        self.last_asked.is_some()
    }

    /// Takes each system's time since the last poll, which is dropped if that let no frame run.
    pub(super) fn record(
        &mut self,
        frame: u64,
        times: &mut dyn Iterator<Item = (usize, Duration)>,
    ) {
        let has_run = std::mem::replace(&mut self.frame, frame) != frame;
        for (id, time) in times.filter(|_| has_run) {
            let history = self.histories.entry(id).or_default();
            if history.len() == FRAMES {
                history.pop_front();
            }
            history.push_back(time.as_nanos() as f32 / 1000.0);
        }
        self.last_asked.take_if(|asked| asked.elapsed() > LINGER_TIME);
    }
}

#[derive(Serialize)]
pub(super) struct Report {
    systems: Vec<System>,
    /// Why the schedule has no order.
    error: Option<String>,
    /// The most frames in a history.
    room: usize,
}

#[derive(Serialize)]
struct System {
    id: usize,
    phase: String,
    name: &'static str,
    sets: Vec<String>,
    conditional: bool,
    allowed: bool,
    batch: Option<usize>,
    /// If it is the last of its batch, why. Empty where no parallel system follows.
    batch_end: Option<String>,
    /// In the latest run of its phase.
    ran: bool,
    micros: VecDeque<f32>,
}

/// `None` if the game polls without its schedule.
pub(super) fn report(turn: &mut Turn) -> Option<Report> {
    let (lines, error) = match turn.game.schedule()? {
        Ok(lines) => (lines, None),
        Err(error) => (Vec::new(), Some(error.to_string())),
    };
    let Profile { last_asked, frame, histories } = &mut *turn.profile;
    (*last_asked, *frame) = (Some(Instant::now()), turn.clock.frame);
    let system = |line: Line| System {
        id: line.id,
        phase: format!("{:?}", line.phase),
        name: line.name,
        sets: line
            .sets
            .iter()
            .filter(|_| !line.is_behaviours)
            .map(|set| format!("{set:?}"))
            .collect(),
        conditional: line.is_conditional,
        allowed: line.is_allowed,
        batch: line.batch,
        batch_end: line.end.map(|end| match end {
            End::Neighbours => String::new(),
            end => end.to_string(),
        }),
        ran: line.has_run,
        micros: histories.remove(&line.id).unwrap_or_default(),
    };
    let systems: Vec<_> = lines.into_iter().map(system).collect();
    // Without those that were removed.
    *histories = systems.iter().map(|system| (system.id, system.micros.clone())).collect();
    turn.spend(systems.len() * FRAMES / 8);
    Some(Report { systems, error, room: FRAMES })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recording_ends_when_the_page_has_stopped_asking() {
        let long_ago = Instant::now() - 2 * LINGER_TIME;
        let mut profile = Profile { last_asked: Some(long_ago), ..Profile::default() };
        assert!(profile.is_recording());
        profile.record(1, &mut [(7, Duration::from_micros(2))].into_iter());
        assert!(!profile.is_recording());
        assert_eq!(profile.histories[&7], [2.0]);
    }
}
