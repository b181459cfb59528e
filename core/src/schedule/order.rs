//! Sorting systems under constraints, or saying why that can't be done.
//!
//! Each system is a vertex of a graph. A set has two in each phase, a start and an end, with its
//! members between them, so a constraint is one edge in a phase however large its sets are.

use alloc::collections::BinaryHeap;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::cmp::Reverse;
use core::iter;

use super::Phase;
use super::scheduled::Entry;
use super::sets::{Node, Sets};
use crate::error::Error;

/// A system in the order.
#[derive(Clone, Copy)]
pub(super) struct Sorted {
    /// Its place among the entries that were given.
    pub(super) place: usize,
    /// The position in the order of the latest system that it must wait for.
    pub(super) waits_for: Option<usize>,
}

/// Sorts by phase, and then takes again and again the earliest added system that waits for no other.
pub(super) fn sort(entries: &[&Entry], sets: &Sets) -> Result<Vec<Sorted>, Error> {
    let problem = Problem::new(entries, sets);
    let sorted = problem.check_phases().and_then(|()| problem.sort());
    sorted.map_err(|message| Error::Order { message: message.into() })
}

/// Here a *side* of a constraint is a number: a system's place, or a set's number after all those.
struct Problem<'a> {
    entries: &'a [&'a Entry],
    sets: &'a Sets,
    constraints: Vec<[usize; 2]>,
}

impl<'a> Problem<'a> {
    fn new(entries: &'a [&'a Entry], sets: &'a Sets) -> Self {
        let mut places: Vec<_> = entries.iter().map(|entry| entry.id.number()).zip(0..).collect();
        places.sort_unstable();
        let side = |node| match node {
            Node::Set(set) => Some(entries.len() + set),
            Node::System(id) => {
                places.binary_search_by_key(&id.number(), |it| it.0).ok().map(|at| places[at].1)
            }
        };
        let constraints = sets.constraints.iter().filter_map(|&[a, b]| Some([side(a)?, side(b)?]));
        Self { entries, sets, constraints: constraints.collect() }
    }

    fn name(&self, side: usize) -> String {
        match self.entries.get(side) {
            Some(entry) => format!("`{}`", entry.name),
            None => format!("`{:?}`", self.sets.name(side - self.entries.len())),
        }
    }

    /// Finds two sides that share no phase and aren't in the order of their phases, with only empty
    /// sets between them.
    fn check_phases(&self) -> Result<(), String> {
        let sides = self.entries.len() + self.sets.len();
        // A bit for each phase in which a side has a system.
        let mut phases = vec![0_u8; sides];
        for (place, entry) in self.entries.iter().enumerate() {
            for side in entry.sets.iter().map(|set| self.entries.len() + set).chain([place]) {
                phases[side] |= 1 << entry.phase as u8;
            }
        }
        let mut graph = Graph::new(sides);
        self.constraints.iter().for_each(|&[first, second]| graph.connect(first, second));

        // Sides in the same phases give the same answer, so one of them passes through each empty set.
        let (mut passed, mut stack) = (vec![0_u16; sides], Vec::new());
        for first in (0..sides).filter(|&side| phases[side] != 0) {
            let own = phases[first];
            stack.extend(graph.successors(first));
            while let Some(second) = stack.pop() {
                let other = phases[second];
                if other == 0 && passed[second] & 1 << own == 0 {
                    passed[second] |= 1 << own;
                    stack.extend(graph.successors(second));
                }
                if other != 0 && own & other == 0 && own.ilog2() > other.trailing_zeros() {
                    let late = Phase::ALL[own.ilog2() as usize];
                    let early = Phase::ALL[other.trailing_zeros() as usize];
                    let (first, second) = (self.name(first), self.name(second));
                    return Err(format!(
                        "{first} can't run before {second}: {first} runs in the phase `{late:?}`, \
                         and {second} in the earlier phase `{early:?}`"
                    ));
                }
            }
        }
        Ok(())
    }

    /// The vertices at which a side starts and ends in a phase, unless it is a system of another.
    fn span(&self, side: usize, phase: Phase) -> Option<[usize; 2]> {
        if let Some(entry) = self.entries.get(side) {
            return (entry.phase == phase).then_some([side; 2]);
        }
        let set = side - self.entries.len();
        let start = self.entries.len() + 2 * (set * Phase::ALL.len() + phase as usize);
        Some([start, start + 1])
    }

    /// The side that a vertex belongs to.
    fn side(&self, vertex: usize) -> usize {
        match vertex.checked_sub(self.entries.len()) {
            Some(beyond) => self.entries.len() + beyond / (2 * Phase::ALL.len()),
            None => vertex,
        }
    }

    fn graph(&self) -> Graph {
        let systems = self.entries.len();
        let mut graph = Graph::new(systems + 2 * Phase::ALL.len() * self.sets.len());
        for start in (systems..graph.len()).step_by(2) {
            graph.connect(start, start + 1);
        }
        for (place, entry) in self.entries.iter().enumerate() {
            let spans = entry.sets.iter().filter_map(|set| self.span(systems + set, entry.phase));
            for [start, end] in spans {
                graph.connect(start, place);
                graph.connect(place, end);
            }
        }
        for &[first, second] in &self.constraints {
            for phase in Phase::ALL {
                if let (Some([_, end]), Some([start, _])) =
                    (self.span(first, phase), self.span(second, phase))
                {
                    graph.connect(end, start);
                }
            }
        }
        graph
    }

    fn sort(&self) -> Result<Vec<Sorted>, String> {
        let graph = self.graph();
        let mut blockers = vec![0_usize; graph.len()];
        graph.edges.iter().for_each(|edge| blockers[edge.to] += 1);
        // A set's vertices have no precedence, and so go as soon as they can.
        let keyed = |vertex| {
            Reverse((self.entries.get(vertex).map(|entry: &&Entry| entry.precedence()), vertex))
        };
        let mut ready: BinaryHeap<_> =
            (0..graph.len()).filter(|&vertex| blockers[vertex] == 0).map(keyed).collect();
        let mut waits_for = vec![None; graph.len()];
        let mut order = Vec::with_capacity(self.entries.len());
        while let Some(Reverse((_, vertex))) = ready.pop() {
            let mut latest = waits_for[vertex];
            if vertex < self.entries.len() {
                order.push(Sorted { place: vertex, waits_for: latest });
                latest = Some(order.len() - 1);
            }
            for next in graph.successors(vertex) {
                waits_for[next] = waits_for[next].max(latest);
                blockers[next] -= 1;
                if blockers[next] == 0 {
                    ready.push(keyed(next));
                }
            }
        }
        match graph.cycle_among(|vertex| blockers[vertex] > 0) {
            Some(cycle) => Err(self.describe(&cycle)),
            None => Ok(order),
        }
    }

    fn describe(&self, cycle: &[usize]) -> String {
        let beyond = |vertex: usize| vertex.checked_sub(self.entries.len());
        let is_start = |vertex| beyond(vertex).is_some_and(|it| it.is_multiple_of(2));
        let is_end = |vertex| beyond(vertex).is_some() && !is_start(vertex);
        let edges = cycle.iter().zip(cycle.iter().cycle().skip(1));
        let steps = edges.filter_map(|(&from, &to)| {
            let verb = match (is_start(from), is_end(to)) {
                (true, true) => return None,
                (true, false) => "contains",
                (false, true) => "is in",
                (false, false) => "is before",
            };
            Some(format!("{verb} {}", self.name(self.side(to))))
        });
        let (first, steps) = (self.name(self.side(cycle[0])), steps.collect::<Vec<_>>());
        format!("the schedule's order has a cycle: {first} {}", steps.join(", which "))
    }
}

/// A directed graph, whose edges from each vertex are a linked list.
struct Graph {
    latest_edges: Vec<Option<usize>>,
    edges: Vec<Edge>,
}

struct Edge {
    to: usize,
    /// The edge that was added from the same vertex before this one.
    previous: Option<usize>,
}

impl Graph {
    fn new(vertices: usize) -> Self {
        Self { latest_edges: vec![None; vertices], edges: Vec::new() }
    }

    fn len(&self) -> usize {
        self.latest_edges.len()
    }

    fn connect(&mut self, from: usize, to: usize) {
        let previous = self.latest_edges[from].replace(self.edges.len());
        self.edges.push(Edge { to, previous });
    }

    fn successors(&self, vertex: usize) -> impl Iterator<Item = usize> {
        iter::successors(self.latest_edges[vertex], |&edge| self.edges[edge].previous)
            .map(|edge| self.edges[edge].to)
    }

    /// A cycle, from its lowest vertex, if any are stuck. Each that is has an edge from another.
    fn cycle_among(&self, is_stuck: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        let stuck = || (0..self.len()).filter(|&vertex| is_stuck(vertex));
        let anywhere = stuck().next()?;
        let mut before = vec![0; self.len()];
        stuck().for_each(|from| self.successors(from).for_each(|to| before[to] = from));

        // A walk backward that is as long as the graph has got into a cycle.
        let inside = (0..self.len()).fold(anywhere, |vertex, _| before[vertex]);
        let back = |&vertex: &usize| Some(before[vertex]).filter(|&it| it != inside);
        let mut cycle: Vec<_> = iter::successors(Some(inside), back).collect();
        cycle.reverse();
        let lowest = (0..cycle.len()).min_by_key(|&at| cycle[at])?;
        cycle.rotate_left(lowest);
        Some(cycle)
    }
}
