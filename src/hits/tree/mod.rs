//! A tree of boxes, which finds the bodies that are near each other.
//!
//! The tree is a list of the bodies, with a box around every eight of them, a box around every eight of
//! those boxes, and so on. It gives the same bodies in any order of that list, but it is quick only if
//! neighbours in the list are neighbours in space. So the order is kept from tick to tick, and is
//! sorted again once it has wasted about as much time as a sort takes.

mod node;
mod sort;

use alloc::vec::Vec;

pub(super) use node::Region;
use node::{LANES, Lanes, Node, lane_pairs};
use sort::sort;

/// Enough for the most bodies that a tick may have, and for those that it adds.
const MOST_LEVELS: usize = 9;
/// A sort takes about as long as this many tests of a node, for each body.
const TESTS_PER_SORTED_BODY: usize = 8;
/// In a well-sorted tree, finding one body's neighbours takes fewer tests than this.
const TESTS_PER_QUERY: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    /// Each body's region, by its index.
    regions: Vec<Region>,
    /// The bodies in the tree's order, and each body's place in that order.
    order: Vec<u32>,
    places: Vec<u32>,
    /// Level 0 holds the bodies' own regions. Level `top` has one node.
    levels: [Vec<Node>; MOST_LEVELS],
    top: usize,
    /// How many tests it took to find all of the pairs, straight after the last sort.
    tests_when_sorted: Option<usize>,
    /// How many tests since then a sorted tree would not have needed.
    wasted_tests: usize,
    keys: Vec<u64>,
}

impl Tree {
    #[inline]
    pub(super) fn region(&self, body: usize) -> &Region {
        &self.regions[body]
    }

    /// Starts a tick. Next [`load`](Self::load) every body, and then [`fit`](Self::fit) the tree.
    pub(super) fn resize(&mut self, bodies: usize) {
        if bodies < self.order.len() {
            self.order.retain(|&body| (body as usize) < bodies);
        }
        self.order.extend(self.order.len() as u32..bodies as u32);
        self.places.resize(bodies, 0);
        self.regions.resize(bodies, Region::EMPTY);
    }

    #[inline]
    pub(super) fn load(&mut self, body: usize, region: Region) {
        // A body starts each tick where it ended the last. If it doesn't, it is new, or the game has
        // reordered its bodies. Its node may now stretch across the world, and meet every other node.
        if !self.regions[body].touches(&region) && region != Region::EMPTY {
            self.wasted_tests = self.wasted_tests.saturating_add(self.regions.len() / LANES);
        }
        self.regions[body] = region;
    }

    /// Works out every node from the bodies' regions, after a sort if one is due.
    pub(super) fn fit(&mut self) {
        if self.is_sort_due() {
            sort(&self.regions, &mut self.keys, &mut self.order);
            (self.tests_when_sorted, self.wasted_tests) = (None, 0);
        }
        // Room for a sort is made now, so that a tick with no new bodies never allocates.
        self.keys.reserve(self.order.len().saturating_sub(self.keys.len()));
        self.make_nodes();
        for (place, &body) in self.order.iter().enumerate() {
            self.places[body as usize] = place as u32;
            self.levels[0][place / LANES].set(place % LANES, &self.regions[body as usize]);
        }
        for level in 0..self.top {
            for child in 0..self.levels[level].len() {
                let whole = self.levels[level][child].whole();
                self.levels[level + 1][child / LANES].set(child % LANES, &whole);
            }
        }
    }

    fn is_sort_due(&self) -> bool {
        self.wasted_tests > TESTS_PER_SORTED_BODY * self.regions.len()
    }

    /// Gives each level as many nodes as it needs. The last of each is emptied, as it may not be full.
    fn make_nodes(&mut self) {
        let mut children = self.order.len().max(1);
        for (level, nodes) in self.levels.iter_mut().enumerate() {
            children = children.div_ceil(LANES);
            nodes.truncate(children - 1);
            nodes.resize(children, Node::EMPTY);
            if children == 1 {
                self.top = level;
                break;
            }
        }
    }

    /// Adds a body that is nowhere yet, in the middle of a tick.
    pub(super) fn push(&mut self) {
        let mut place = self.order.len();
        self.resize(place + 1);
        self.places[place] = place as u32;
        if place == LANES * LANES.pow(self.top as u32) {
            return self.fit();
        }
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
            let (old, grown) = (node.get(lane), node.get(lane).with(&region));
            if grown == old {
                break;
            }
            node.set(lane, &grown);
        }
    }

    /// Lists every pair of bodies that may meet, in no set order. It gives up once it has over `most`.
    pub(super) fn find_pairs(&mut self, pairs: &mut Vec<[u32; 2]>, most: usize) {
        pairs.clear();
        let everywhere = self.levels[self.top][0].whole();
        let tests = self.pairs_between(self.top, [0, 0], &everywhere, pairs, most);
        let wasted = tests.saturating_sub(*self.tests_when_sorted.get_or_insert(tests));
        self.wasted_tests = self.wasted_tests.saturating_add(wasted);
    }

    /// Finds the pairs that have a body under each of two nodes, and returns how many tests it took.
    fn pairs_between(
        &self,
        level: usize,
        [first, second]: [usize; 2],
        around_second: &Region,
        pairs: &mut Vec<[u32; 2]>,
        most: usize,
    ) -> usize {
        if pairs.len() > most {
            return 0;
        }
        let (ours, theirs) = (&self.levels[level][first], &self.levels[level][second]);
        // All of the tests come before any choice that depends on them, so that they overlap in time.
        let (mut meetings, mut tests) = (0, 1);
        if first == second {
            // Within one node, each pair is taken once, and a body is not paired with itself.
            for lane in 0..LANES {
                meetings |= ours
                    .meeting(&ours.get(lane))
                    .starting_at(lane + usize::from(level == 0))
                    .paired_with(lane);
            }
            tests = LANES;
        } else {
            for lane in ours.meeting(around_second) {
                meetings |= theirs.meeting(&ours.get(lane)).paired_with(lane);
                tests += 1;
            }
        }
        for [lane, other] in lane_pairs(meetings) {
            let children = [first * LANES + lane, second * LANES + other];
            if level == 0 {
                pairs.push(children.map(|place| self.order[place]));
            } else {
                tests += self.pairs_between(level - 1, children, &theirs.get(other), pairs, most);
            }
        }
        tests
    }

    /// Lists the other bodies that one body may meet, in no set order.
    pub(super) fn find_neighbours(&mut self, body: usize, found: &mut Vec<usize>) {
        if self.is_sort_due() {
            self.fit();
        }
        let region = self.regions[body];
        let tests = self.descend(|node| node.meeting(&region), found);
        found.retain(|&other| other != body);
        self.wasted_tests += tests.saturating_sub(TESTS_PER_QUERY + found.len());
    }

    /// Lists the bodies that may touch a region, whatever their layers.
    pub(super) fn find_touching(&self, region: &Region, found: &mut Vec<usize>) {
        self.descend(|node| node.touching(region), found);
    }

    /// Lists the bodies that `select` leads to, level by level, and returns how many tests it took.
    #[inline]
    fn descend(&self, select: impl Fn(&Node) -> Lanes, found: &mut Vec<usize>) -> usize {
        found.clear();
        found.push(0);
        let mut tests = 0;
        for nodes in self.levels[..=self.top].iter().rev() {
            for next in tests..found.len() {
                let node = found[next];
                // An infinite region touches even the empty children that a last node is padded with.
                for lane in nodes.get(node).map_or(Lanes::NONE, &select) {
                    found.push(node * LANES + lane);
                }
                tests += 1;
            }
        }
        found.drain(..tests);
        found.retain_mut(|place| {
            self.order.get(*place).map(|&body| *place = body as usize).is_some()
        });
        tests
    }
}
