//! A map from small numbers whose copies share memory, so that an heir pays only for what it changes.

use alloc::sync::Arc;

use foldhash::HashMap;

/// Cloning takes constant time, and every other call a step for each bit that tells keys apart.
#[derive(Clone)]
pub(super) struct Trie<V>(Option<Arc<Node<V>>>);

#[derive(Clone)]
enum Node<V> {
    Leaf(usize, V),
    /// By the next bit of the key, from the lowest.
    Fork([Trie<V>; 2]),
}

/// The sums of nodes, by address. The tries must outlive it, unchanged.
pub(super) type Sums = HashMap<usize, usize>;

impl<V> Default for Trie<V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<V: Clone> Trie<V> {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(super) fn get(&self, key: usize) -> Option<&V> {
        let (mut trie, mut rest) = (self, key);
        loop {
            match trie.0.as_deref()? {
                Node::Leaf(own, value) => return (*own == key).then_some(value),
                Node::Fork(sides) => (trie, rest) = (&sides[rest & 1], rest >> 1),
            }
        }
    }

    /// `None` removes the key.
    pub(super) fn set(&mut self, key: usize, value: Option<V>) {
        self.set_from(0, key, value);
    }

    fn set_from(&mut self, bit: u32, key: usize, value: Option<V>) {
        match self.0.as_deref() {
            Some(Node::Leaf(own, _)) if *own != key => {
                self.0 = Some(Arc::new(Node::Fork(self.sides(bit))))
            }
            Some(Node::Fork(_)) => {}
            _ => return self.0 = value.map(|value| Arc::new(Node::Leaf(key, value))),
        }
        if let Some(Node::Fork(sides)) = self.0.as_mut().map(Arc::make_mut) {
            sides[key >> bit & 1].set_from(bit + 1, key, value);
        }
    }

    fn sides(&self, bit: u32) -> [Self; 2] {
        match self.0.as_deref() {
            Some(Node::Fork(sides)) => sides.clone(),
            Some(Node::Leaf(key, _)) if key >> bit & 1 == 1 => [Self(None), self.clone()],
            _ => [self.clone(), Self(None)],
        }
    }

    /// The keys of both. It passes over what they share.
    pub(super) fn union(&self, other: &Self, both: fn(&V, &V) -> V) -> Self {
        self.union_from(0, other, both)
    }

    fn union_from(&self, bit: u32, other: &Self, both: fn(&V, &V) -> V) -> Self {
        let (Some(ours), Some(theirs)) = (&self.0, &other.0) else {
            return Self(self.0.clone().or_else(|| other.0.clone()));
        };
        let node = match (&**ours, &**theirs) {
            _ if Arc::ptr_eq(ours, theirs) => return self.clone(),
            (Node::Leaf(key, a), Node::Leaf(same, b)) if key == same => {
                Node::Leaf(*key, both(a, b))
            }
            _ => {
                let (ours, theirs) = (self.sides(bit), other.sides(bit));
                Node::Fork([0, 1].map(|side| ours[side].union_from(bit + 1, &theirs[side], both)))
            }
        };
        Self(Some(Arc::new(node)))
    }

    /// Visits the entries that aren't part of any of the `sums`.
    pub(super) fn for_each<'a>(&'a self, sums: &Sums, visit: &mut impl FnMut(usize, &'a V)) {
        match self.0.as_ref().filter(|node| !sums.contains_key(&address(node))).map(|it| &**it) {
            Some(Node::Leaf(key, value)) => visit(*key, value),
            Some(Node::Fork(sides)) => sides.iter().for_each(|side| side.for_each(sums, visit)),
            None => {}
        }
    }

    /// Visits the values whose size isn't 0, once [`sum`](Self::sum) has added those up.
    pub(super) fn for_each_counted(&self, sums: &Sums, visit: &mut impl FnMut(&V)) {
        match self.0.as_ref().filter(|node| sums[&address(node)] != 0).map(|it| &**it) {
            Some(Node::Leaf(_, value)) => visit(value),
            Some(Node::Fork(sides)) => sides.iter().for_each(|it| it.for_each_counted(sums, visit)),
            None => {}
        }
    }

    /// Adds up the values' sizes, and notes the sum of each node for the tries that share it.
    pub(super) fn sum(&self, sums: &mut Sums, size: &impl Fn(&V) -> usize) -> usize {
        let Some(node) = &self.0 else { return 0 };
        if let Some(&sum) = sums.get(&address(node)) {
            return sum;
        }
        let sum = match &**node {
            Node::Leaf(_, value) => size(value),
            Node::Fork([low, high]) => low.sum(sums, size).saturating_add(high.sum(sums, size)),
        };
        sums.insert(address(node), sum);
        sum
    }
}

fn address<V>(node: &Arc<Node<V>>) -> usize {
    Arc::as_ptr(node).addr()
}
