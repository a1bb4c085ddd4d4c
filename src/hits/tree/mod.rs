//! A tree of boxes, which finds the bodies that are near each other.
//!
//! The tree is a list of the bodies, with a box around every eight of them, a box around every eight of
//! those boxes, and so on. It gives the same bodies in any order of that list, but it is quick only if
//! neighbours in the list are neighbours in space. So the order is kept from tick to tick, and is
//! sorted again once it has wasted about as much time as a sort takes.

mod node;
mod sort;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

pub(super) use node::Region;
use node::{LANES, Lanes, Node};
use sort::sort;

/// Enough for the most bodies that a tick may have, and for those that it adds.
const MOST_LEVELS: usize = 9;
/// A sort takes about as long as this many tests of a node, for each body.
const TESTS_PER_SORTED_BODY: usize = 8;
/// In a well-sorted tree, finding one body's neighbours takes fewer tests than this.
const TESTS_PER_QUERY: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    /// Each body's region, by its index. Set them all, and then call [`fit`](Self::fit).
    pub(super) regions: Vec<Region>,
    /// The bodies in the tree's order, and each body's place in that order.
    order: Vec<u32>,
    places: Vec<u32>,
    /// Level 0 holds the bodies' own regions. Level `top` has one node.
    levels: [Vec<Node>; MOST_LEVELS],
    top: usize,
    /// How many tests it took to find all of the pairs, straight after the last sort.
    tests_when_sorted: usize,
    is_newly_sorted: bool,
    /// How many tests since then a sorted tree would not have needed.
    wasted_tests: usize,
    sort_keys: Vec<u64>,
}

impl Tree {
    /// Works out every node from the bodies' regions.
    pub(super) fn fit(&mut self) {
        let bodies = self.regions.len();
        if bodies < self.order.len() {
            self.order.retain(|&body| (body as usize) < bodies);
        }
        self.order.extend(self.order.len() as u32..bodies as u32);
        self.places.resize(bodies, 0);
        // Room for a sort is made now, so that a tick with no new bodies never allocates.
        self.sort_keys.reserve(bodies.saturating_sub(self.sort_keys.len()));

        // A node that has stretched across the world will be tested against every other.
        let stretched = self.fill_nodes();
        self.waste(stretched.saturating_mul(bodies / LANES));
    }

    /// Counts tests that a sorted tree would not need, and sorts the tree once there are enough.
    fn waste(&mut self, tests: usize) {
        self.wasted_tests = self.wasted_tests.saturating_add(tests);
        if self.wasted_tests > TESTS_PER_SORTED_BODY * self.regions.len() {
            sort(&self.regions, &mut self.sort_keys, &mut self.order);
            (self.is_newly_sorted, self.wasted_tests) = (true, 0);
            self.fill_nodes();
        }
    }

    /// Returns how many nodes have suddenly grown, as they do when the game reorders its bodies.
    fn fill_nodes(&mut self) -> usize {
        let leaves = &mut self.levels[0];
        leaves.resize(self.order.len().div_ceil(LANES).max(1), Node::EMPTY);
        leaves.iter_mut().rev().take(1).for_each(|last| *last = Node::EMPTY);
        for (place, &body) in self.order.iter().enumerate() {
            self.places[body as usize] = place as u32;
            leaves[place / LANES].set(place % LANES, &self.regions[body as usize]);
        }

        let mut stretched = 0;
        self.top = 0;
        while self.levels[self.top].len() > 1 {
            self.top += 1;
            let (below, above) = self.levels.split_at_mut(self.top);
            let (children, parents) = (&below[self.top - 1], &mut above[0]);
            parents.resize(children.len().div_ceil(LANES), Node::EMPTY);
            for child in 0..parents.len() * LANES {
                let (parent, lane) = (&mut parents[child / LANES], child % LANES);
                let whole = children.get(child).map_or(Region::EMPTY, Node::whole);
                stretched += usize::from(whole.girth() > 2.0 * parent.get(lane).girth());
                parent.set(lane, &whole);
            }
        }
        stretched
    }

    /// Adds a body that is nowhere yet, in the middle of a tick.
    pub(super) fn push(&mut self) {
        let mut place = self.regions.len();
        self.regions.push(Region::EMPTY);
        if place == LANES * LANES.pow(self.top as u32) {
            return self.fit();
        }
        self.order.push(place as u32);
        self.places.push(place as u32);
        for nodes in &mut self.levels[..self.top] {
            place /= LANES;
            nodes.resize(place + 1, Node::EMPTY);
        }
    }

    /// Gives one body a new region, in the middle of a tick. The nodes above it only grow.
    pub(super) fn update(&mut self, body: usize, region: Region) {
        self.regions[body] = region;
        let mut place = self.places[body] as usize;
        self.levels[0][place / LANES].set(place % LANES, &region);
        for nodes in &mut self.levels[1..=self.top] {
            place /= LANES;
            let (node, lane) = (&mut nodes[place / LANES], place % LANES);
            node.set(lane, &node.get(lane).with(&region));
        }
    }

    /// Lists every pair of bodies that may meet, in no set order. It gives up once it has over `most`.
    pub(super) fn find_pairs(&mut self, pairs: &mut Vec<[u32; 2]>, most: usize) {
        pairs.clear();
        let tests = self.pairs_between(self.top, [0, 0], pairs, most);
        if core::mem::take(&mut self.is_newly_sorted) {
            self.tests_when_sorted = tests;
        }
        self.waste(tests.saturating_sub(self.tests_when_sorted));
    }

    /// Finds the pairs that have a body under each of two nodes, and returns how many tests it took.
    fn pairs_between(
        &self,
        level: usize,
        [first, second]: [usize; 2],
        pairs: &mut Vec<[u32; 2]>,
        most: usize,
    ) -> usize {
        let (ours, theirs) = (&self.levels[level][first], &self.levels[level][second]);
        let (meetings, mut tests) = if first == second {
            // A node has pairs within itself, but a body doesn't.
            (ours.meetings(Lanes::ALL, ours).once_each(level > 0), LANES)
        } else {
            let around_theirs = self.levels[level + 1][second / LANES].get(second % LANES);
            let lanes = ours.meeting(&around_theirs);
            (ours.meetings(lanes, theirs), LANES / 2)
        };
        for [lane, other] in meetings {
            let children = [first * LANES + lane, second * LANES + other];
            if level == 0 {
                pairs.push(children.map(|place| self.order[place]));
            } else if pairs.len() <= most {
                tests += self.pairs_between(level - 1, children, pairs, most);
            }
        }
        tests
    }

    /// Lists the bodies that may meet something in a region, in no set order.
    pub(super) fn find_meeting(&mut self, region: &Region, found: &mut Vec<usize>) {
        let tests = self.descend(|node| node.meeting(region), found);
        self.waste(tests.saturating_sub(TESTS_PER_QUERY + found.len()));
    }

    /// Lists the bodies that may touch a region, whatever their layers.
    pub(super) fn find_touching(&self, region: &Region, found: &mut Vec<usize>) {
        self.descend(|node| node.touching(region), found);
    }

    /// Lists the bodies that `select` leads to, level by level, and returns how many tests it took.
    #[inline]
    fn descend(&self, select: impl Fn(&Node) -> Lanes, found: &mut Vec<usize>) -> usize {
        // The list is also the queue of nodes to test, and those are taken off its front at the end.
        found.clear();
        found.push(0);
        let mut tests = 0;
        for nodes in self.levels[..=self.top].iter().rev() {
            let level = tests..found.len();
            tests = level.end;
            for next in level {
                let node = found[next];
                // An infinite region touches even the empty children that a last node is padded with.
                for lane in nodes.get(node).map_or(Lanes::NONE, &select) {
                    found.push(node * LANES + lane);
                }
            }
        }
        found.drain(..tests);
        found.retain(|&place| place < self.order.len());
        found.iter_mut().for_each(|place| *place = self.order[*place] as usize);
        tests
    }
}
