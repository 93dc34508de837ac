//! The graph of the blocks that play can reach, with an edge for each pick of a high card.
//!
//! A block is identified by the multiset of high cards that have been picked. It is *live* if their
//! sum is at most [`compute_max_picked_sum`]. Any other block holds only terminal pools, and so no
//! loss, and is left out of the graph.
//!
//! The live blocks have a spanning tree, in which a *branch* adds a pick that is no larger than any
//! earlier pick. The blocks at one depth form a layer. Neighbours in a layer differ in their smallest
//! pick and share most of their children, so many reads of child blocks hit the cache.

use std::ops::Range;

use caniwin::Ending;

use crate::block_layout::split_cards;
use crate::terminal::{HighCards, Plane, TerminalMask, TerminalTables, compute_max_picked_sum};

/// A game's cards and ending, with the graph of their live blocks.
pub struct Deck {
    /// The cards that select a pool within a block, ascending.
    pub(crate) low_cards: Vec<i32>,
    /// The distinct numbers on the high cards, ascending.
    high_numbers: Vec<HighNumber>,
    /// A summary of all the high cards.
    high_cards: HighCards,
    terminal_tables: TerminalTables,
    /// The layers, indexed by the number of high cards picked.
    pub(crate) layers: Vec<LayerGraph>,
}

/// The location of a pool in a [`Deck`].
#[derive(Clone, Copy, Debug)]
pub struct PoolAddress {
    pub(crate) layer_index: usize,
    pub(crate) block_index: usize,
    /// Bit i is set if the pool holds the i-th low card.
    pub(crate) low_mask: usize,
}

/// A number that appears on high cards.
struct HighNumber {
    number: i32,
    copy_count: u16,
}

/// The live blocks of one layer, and their edges to the next layer.
pub(crate) struct LayerGraph {
    nodes: Vec<BlockNode>,
    /// The children of all nodes, as indices in the next layer. Each node's children are ordered by
    /// ascending pick.
    edges: Vec<u32>,
}

/// A live block. Picks are stored as indices into [`Deck::high_numbers`].
#[derive(Default)]
struct BlockNode {
    /// The sum of the picked high cards.
    picked_sum: i32,
    /// One more than the index of the largest number with a free copy; 0 if no high card is free.
    free_number_end: u16,
    /// The index of the smallest picked number. In the root, the index of the largest number.
    smallest_pick: u16,
    /// How many copies of `smallest_pick` are picked.
    smallest_pick_count: u16,
    /// The index of this node's parent in the spanning tree, in the previous layer.
    parent_index: u32,
    /// The indices of this node's branches in the next layer. The i-th branch picks the i-th number.
    branches: Range<u32>,
    /// The range of this node's children in [`LayerGraph::edges`].
    edge_range: Range<usize>,
}

/// Returns the bytes that a graph with `block_count` nodes and `edge_count` edges occupies.
pub fn compute_graph_bytes(block_count: u64, edge_count: u64) -> u64 {
    block_count * size_of::<BlockNode>() as u64 + edge_count * size_of::<u32>() as u64
}

impl Deck {
    /// Builds the deck of the ascending `cards`, for games with at most `remaining` left to reach.
    ///
    /// Its time and memory are proportional to its [`Size`](crate::Size), so check the size first.
    pub fn new(cards: &[i32], ending: Ending, remaining: i32) -> Self {
        let (low_cards, high_cards) = split_cards(cards);
        let high_numbers: Vec<HighNumber> = high_cards
            .chunk_by(i32::eq)
            .map(|copies| HighNumber { number: copies[0], copy_count: copies.len() as u16 })
            .collect();
        let max_picked_sum = compute_max_picked_sum(cards.iter().rev().copied(), ending, remaining);

        Self {
            low_cards: low_cards.to_vec(),
            high_cards: HighCards {
                count: high_cards.len() as u32,
                sum: high_cards.iter().sum(),
                largest: high_cards.last().copied().unwrap_or(0),
            },
            terminal_tables: TerminalTables::new(low_cards, ending),
            layers: build_layers(&high_numbers, max_picked_sum),
            high_numbers,
        }
    }

    /// Returns the address of the pool that remains after the ascending `picks`.
    ///
    /// Returns `None` if the deck lacks one of the cards, or if the pool's block is not live, in which
    /// case the pool is won in every plane.
    pub fn place(&self, picks: &[i32]) -> Option<PoolAddress> {
        let all_low_cards = (1 << self.low_cards.len()) - 1;
        let mut address = PoolAddress { layer_index: 0, block_index: 0, low_mask: all_low_cards };
        for &pick in picks.iter().rev() {
            if let Some(card_index) = self.find_free_low_card(address.low_mask, pick) {
                address.low_mask ^= 1 << card_index;
                continue;
            }
            let number_index =
                self.high_numbers.binary_search_by_key(&pick, |high| high.number).ok()?;
            let node = &self.layers[address.layer_index].nodes[address.block_index];
            address.block_index = node.get_branch(number_index)? as usize;
            address.layer_index += 1;
        }
        Some(address)
    }

    /// Returns the index of the first low card that equals `number` and is set in `low_mask`.
    fn find_free_low_card(&self, low_mask: usize, number: i32) -> Option<usize> {
        let first_index = self.low_cards.partition_point(|&card| card < number);
        (first_index..self.low_cards.len())
            .take_while(|&index| self.low_cards[index] == number)
            .find(|index| low_mask >> index & 1 == 1)
    }

    /// Returns the terminal pools of one block in `plane`.
    pub(crate) fn get_terminal_mask(
        &self,
        layer_index: usize,
        block_index: usize,
        plane: Plane,
    ) -> TerminalMask<'_> {
        let node = &self.layers[layer_index].nodes[block_index];
        let largest_free_number = self.high_numbers[..node.free_number_end.into()].last();
        let free_cards = HighCards {
            count: self.high_cards.count - layer_index as u32,
            sum: self.high_cards.sum - node.picked_sum,
            largest: largest_free_number.map_or(0, |high| high.number),
        };
        self.terminal_tables.get_block_mask(free_cards, plane)
    }
}

impl LayerGraph {
    pub fn block_count(&self) -> usize {
        self.nodes.len()
    }

    /// Returns the indices, in the next layer, of the live blocks that one more pick leads to.
    pub fn get_children(&self, block_index: usize) -> &[u32] {
        &self.edges[self.nodes[block_index].edge_range.clone()]
    }
}

impl BlockNode {
    /// Returns the index, in the next layer, of the branch that picks the number at `number_index`.
    fn get_branch(&self, number_index: usize) -> Option<u32> {
        self.branches.clone().nth(number_index)
    }
}

fn build_layers(high_numbers: &[HighNumber], max_picked_sum: i32) -> Vec<LayerGraph> {
    let number_count = high_numbers.len() as u16;
    let root = BlockNode {
        free_number_end: number_count,
        smallest_pick: number_count.saturating_sub(1),
        ..BlockNode::default()
    };
    let mut layers = Vec::new();
    let mut nodes = vec![root];
    while !nodes.is_empty() {
        let next_nodes = build_branches(&mut nodes, high_numbers, max_picked_sum);
        let edges = build_edges(&mut nodes, layers.last());
        layers.push(LayerGraph { nodes, edges });
        nodes = next_nodes;
    }
    layers
}

/// Sets `branches` in each of `nodes`, and returns the nodes of the next layer.
fn build_branches(
    nodes: &mut [BlockNode],
    high_numbers: &[HighNumber],
    max_picked_sum: i32,
) -> Vec<BlockNode> {
    let mut next_nodes = Vec::new();
    for (parent_index, parent) in (0..).zip(nodes) {
        let first_branch = next_nodes.len() as u32;
        for (pick, high) in (0..=parent.smallest_pick).zip(high_numbers) {
            let pick_count =
                if pick == parent.smallest_pick { parent.smallest_pick_count + 1 } else { 1 };
            let picked_sum = parent.picked_sum + high.number;
            if pick_count > high.copy_count || picked_sum > max_picked_sum {
                break;
            }
            let exhausts_largest_number =
                pick_count == high.copy_count && pick + 1 == parent.free_number_end;
            let free_number_end =
                if exhausts_largest_number { pick } else { parent.free_number_end };
            next_nodes.push(BlockNode {
                picked_sum,
                free_number_end,
                smallest_pick: pick,
                smallest_pick_count: pick_count,
                parent_index,
                ..BlockNode::default()
            });
        }
        parent.branches = first_branch..next_nodes.len() as u32;
    }
    next_nodes.shrink_to_fit();
    next_nodes
}

/// Sets `edge_range` in each of `nodes`, and returns the edges of the layer.
///
/// A pick that is no larger than the node's smallest pick leads to one of its branches. For a larger
/// pick, swap the order of the two picks: the larger leads from the node's parent to a later sibling,
/// and the node's smallest pick then leads to a branch of that sibling.
fn build_edges(nodes: &mut [BlockNode], previous_layer: Option<&LayerGraph>) -> Vec<u32> {
    let mut edges = Vec::new();
    for block_index in 0..nodes.len() {
        let node = &nodes[block_index];
        let first_edge = edges.len();
        edges.extend(node.branches.clone());
        if let Some(previous_layer) = previous_layer {
            let siblings = previous_layer.get_children(node.parent_index as usize);
            let children = siblings
                .iter()
                .map(|&sibling| sibling as usize)
                .filter(|&sibling| sibling > block_index)
                .map_while(|sibling| nodes[sibling].get_branch(node.smallest_pick.into()));
            edges.extend(children);
        }
        nodes[block_index].edge_range = first_edge..edges.len();
    }
    edges.shrink_to_fit();
    edges
}
