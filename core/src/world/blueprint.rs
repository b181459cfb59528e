//! A subtree of objects, ready to be cloned into a world. Templates resolve to these.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::kernel::Prototypes;
use crate::kernel::table::{ComponentInfo, Registry};

/// One object of a blueprint.
pub(crate) struct Node<R> {
    /// 0 for the root, 1 for its children, and so on.
    pub(crate) depth: usize,
    pub(crate) allowed: bool,
    /// With all that they require.
    pub(crate) components: Prototypes<R>,
}

/// Where the stand-ins in one value lead. Objects go by their positions among the nodes.
pub(crate) struct Route {
    pub(crate) node: usize,
    pub(crate) component: usize,
    pub(crate) targets: Box<[usize]>,
}

/// How many values of one type a blueprint has.
pub(super) struct Need {
    pub(super) info: &'static ComponentInfo,
    pub(super) count: usize,
    pub(super) on_root: bool,
}

/// The objects of a subtree, and the room that they take.
pub(crate) struct Blueprint<R> {
    pub(super) nodes: Box<[Node<R>]>,
    /// In list order.
    pub(super) needs: Box<[Need]>,
    pub(super) routes: Vec<Route>,
    pub(super) has_hooks: bool,
}

impl<R: Registry> Blueprint<R> {
    /// `nodes` lists one tree, parents first and each subtree whole.
    pub(crate) fn new(nodes: Box<[Node<R>]>, routes: Vec<Route>) -> Self {
        let descends = |pair: &[Node<R>]| (1..=pair[0].depth + 1).contains(&pair[1].depth);
        assert!(nodes[0].depth == 0 && nodes.windows(2).all(descends));

        let mut infos: Vec<_> = nodes.iter().flat_map(|node| node.components.infos()).collect();
        infos.sort_unstable_by_key(|info| info.id);
        let needs = infos.chunk_by(|a, b| a.id == b.id).map(|alike| Need {
            info: alike[0],
            count: alike.len(),
            on_root: nodes[0].components.has(alike[0].id),
        });
        let (needs, has_hooks) = (needs.collect(), infos.iter().any(|info| info.has_hooks()));
        Self { nodes, needs, routes, has_hooks }
    }

    pub(crate) fn root(&self) -> &Prototypes<R> {
        &self.nodes[0].components
    }

    pub(super) fn need(&self, id: usize) -> Option<&Need> {
        let at = self.needs.binary_search_by_key(&id, |need| need.info.id).ok()?;
        Some(&self.needs[at])
    }
}
