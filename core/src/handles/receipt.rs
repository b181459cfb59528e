//! The numbers by which a replicator and a replica know how far the other has got.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One unbroken series of deltas. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Connection {
    /// The id of the replicator.
    pub(crate) replicator: u32,
    /// Counts that replicator's connections, from 1.
    pub(crate) serial: u64,
}

impl Connection {
    /// Whether it is known to have started earlier. Those of two replicators have no order.
    pub(crate) fn precedes(self, other: Self) -> bool {
        self.replicator == other.replicator && self.serial < other.serial
    }
}

/// Where a delta stands in its connection, whose ticks count from 1.
#[derive(Clone, Copy)]
pub(crate) struct Stamp {
    pub(crate) connection: Connection,
    pub(crate) tick: u64,
    /// It suits a replica that has reached this tick or a later one. With 0 it suits any.
    pub(crate) base: u64,
    /// Whether it places every object in sight, and so needn't list those that are gone.
    pub(crate) is_complete: bool,
}

/// Says which delta a replica has applied last.
///
/// A client gets it from [`HandleMap::receipt`](crate::HandleMap::receipt) and sends it through serde
/// to the server, for [`Replicator::acknowledge`](crate::Replicator::acknowledge). It may be lost,
/// repeated or late. In postcard it takes about ten bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Receipt {
    pub(crate) connection: Connection,
    pub(crate) tick: u64,
    /// The last connection of the replicator before, whose deltas the replica now takes for old ones.
    pub(crate) left: Option<Connection>,
}

impl Serialize for Receipt {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let numbers = |it: Connection| (it.replicator, it.serial);
        (numbers(self.connection), self.tick, self.left.map(numbers)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Receipt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let connection = |(replicator, serial)| Connection { replicator, serial };
        let (current, tick, left): (_, _, Option<_>) = Deserialize::deserialize(deserializer)?;
        Ok(Self { connection: connection(current), tick, left: left.map(connection) })
    }
}
