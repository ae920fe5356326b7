//! Trees held as a list of depths, and their level order.
//!
//! A binary tree's nodes are listed in order, and the shallowest of a stretch is its root. Any
//! other tree's are in preorder. Either way every list of depths is a tree, so removing nodes
//! cannot break one, and a search tree is just a sorted list.

use std::collections::VecDeque;

const NONE: u32 = u32::MAX;

/// The positions of the nodes in LeetCode's level order, with `None` for its `null`.
pub fn level_order(depths: &[u32], binary: bool) -> impl Iterator<Item = Option<usize>> {
    // A node's left and right child, or else its first child and its next sibling.
    let mut links = vec![[NONE; 2]; depths.len()];
    let mut open: Vec<u32> = Vec::new();
    for (node, &depth) in (0..).zip(depths) {
        let mut closed = NONE;
        while let Some(&top) = open.last() {
            let above = depths[top as usize];
            if above < depth || binary && above == depth || !binary && top == 0 {
                break;
            }
            closed = top;
            open.pop();
        }
        match (open.last(), binary) {
            (None, true) => links[node as usize][0] = closed,
            (Some(&parent), true) => {
                (links[node as usize][0], links[parent as usize][1]) = (closed, node)
            }
            (Some(&parent), false) if closed == NONE => links[parent as usize][0] = node,
            (Some(_), false) => links[closed as usize][1] = node,
            (None, false) => {}
        }
        open.push(node);
    }
    let mut order: Vec<u32> = open.first().copied().into_iter().collect();
    let mut next = 0;
    while let Some(&node) = order.get(next) {
        next += 1;
        match links.get(node as usize) {
            Some(children) if binary => order.extend(children),
            Some(&[first, _]) => {
                let sibling = |&child: &u32| Some(links.get(child as usize)?[1]);
                order.push(NONE);
                order.extend(
                    std::iter::successors(Some(first), sibling).filter(|&each| each != NONE),
                );
            }
            None => {}
        }
    }
    while order.pop_if(|node| *node == NONE).is_some() {}
    order.into_iter().map(|node| (node != NONE).then_some(node as usize))
}

/// From which slots of a level order hold a node, each node's number in that order and its depth.
pub fn from_level_order(slots: &[bool], binary: bool) -> Option<Vec<(u32, u32)>> {
    // Children are numbered in a row, so a node needs only its first child and how many it has.
    let mut children: Vec<(u32, u32)> = Vec::new();
    let mut has_left = Vec::new();
    let mut parents = VecDeque::new();
    let mut parent = None;
    for (slot, &is_node) in slots.iter().enumerate() {
        if if binary { slot % 2 == 1 } else { !is_node } {
            parent = parents.pop_front();
        }
        if is_node {
            let node = children.len();
            if slot > 0 {
                let parent: usize = parent?;
                let (first, count) = &mut children[parent];
                (*first, *count) = (node as u32 - *count, *count + 1);
                has_left[parent] |= binary && slot % 2 == 1;
            }
            children.push((0, 0));
            has_left.push(false);
            parents.push_back(node);
        }
    }
    let mut listed = Vec::with_capacity(children.len());
    let mut stack = Vec::from_iter((!children.is_empty()).then_some((0, 0, false)));
    while let Some((node, depth, is_due)) = stack.pop() {
        if is_due {
            listed.push((node, depth));
            continue;
        }
        let ((first, count), left) = (children[node as usize], u32::from(has_left[node as usize]));
        stack.extend((first + left..first + count).rev().map(|child| (child, depth + 1, false)));
        stack.push((node, depth, true));
        stack.extend((first..first + left).map(|child| (child, depth + 1, false)));
    }
    Some(listed)
}

/// The depths of a binary tree in which a subtree of `n` nodes has `left(n)` of them on its left.
pub fn binary_depths(nodes: usize, mut left: impl FnMut(usize) -> usize) -> Vec<i64> {
    let mut depths = vec![0; nodes];
    let mut stack = vec![(0..nodes, 0)];
    while let Some((span, depth)) = stack.pop() {
        if !span.is_empty() {
            let root = span.start + left(span.len());
            depths[root] = depth;
            stack.extend([(span.start..root, depth + 1), (root + 1..span.end, depth + 1)]);
        }
    }
    depths
}

pub fn complete_depths(nodes: usize) -> Vec<i64> {
    binary_depths(nodes, |nodes| {
        let half = (1usize << nodes.ilog2()) / 2;
        (nodes - half.max(1)).min((2 * half).saturating_sub(1))
    })
}
