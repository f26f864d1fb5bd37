//! Decides which blocks each group describes, from its label, the names of its entries and its place
//! on the page. Where the page leaves it open, a group describes nothing rather than the wrong block.

use std::collections::{BTreeMap, BTreeSet};

use super::entry::Entry;
use super::label::{Blocks, Label, gist, key};
use super::outline::Group;
use crate::tree::{Place, ROOT, Tree};

#[derive(Default)]
pub struct Matches {
    /// For each group, its nodes.
    pub nodes: Vec<Vec<usize>>,
    /// Nodes that any of several groups could describe, with those groups.
    pub disputed: BTreeMap<usize, Vec<usize>>,
}

/// The property that a path means in a group about `node`. It may repeat the block's name, or start at the root.
pub fn resolve(tree: &Tree, node: usize, path: &[String]) -> Option<Place> {
    let repeated = || (path.len() > 1 && path[0] == tree.name(node)).then(|| tree.walk(node, &path[1..])).flatten();
    tree.walk(node, path).or_else(repeated).or_else(|| (path.len() > 1).then(|| tree.walk(ROOT, path)).flatten())
}

pub fn match_groups(groups: &[Group], tree: &Tree) -> Matches {
    let blocks = Blocks::new(tree);
    let labels: Vec<Label> = groups.iter().map(|group| blocks.read(group.label)).collect();
    let mut candidates: Vec<Vec<usize>> = Vec::new();
    let mut label_of = Vec::new();
    for index in 0..groups.len() {
        let outer = std::iter::successors(groups[index].parent, |group| groups[*group].parent);
        let mut mentioned: BTreeSet<usize> =
            outer.clone().flat_map(|group| &labels[group].mentioned).copied().collect();
        mentioned.extend(&labels[index].mentioned);
        // "The following arguments are supported" leaves it to the heading to say whose they are.
        let is_deferring = |parent: &usize| labels[index].is_generic && groups[*parent].entries().next().is_none();
        let labelled =
            groups[index].parent.filter(|_| groups[index].heading.is_none()).filter(is_deferring).unwrap_or(index);
        label_of.push(labelled);
        let around = groups[labelled].parent.map_or(vec![ROOT], |parent| candidates[parent].clone());
        let is_sequel = groups[index].heading.is_none() && index > 0 && groups[index - 1].entries().next().is_some();
        let previous = if is_sequel { candidates[index - 1].clone() } else { Vec::new() };
        let question = Question::new(tree, &groups[index], &labels[labelled]);
        let is_first = groups[..index].iter().all(|group| group.entries().next().is_none());
        candidates.push(question.answer(&mentioned, around, previous, is_first));
    }
    let referrers = referrers(groups, tree, &candidates);
    for (index, labelled) in label_of.into_iter().enumerate().filter(|_| !referrers.is_empty()) {
        let (question, title) = (Question::new(tree, &groups[index], &labels[labelled]), gist(groups[labelled].label));
        let referring = referrers
            .iter()
            .filter(|(node, text)| title.len() > 1 && text.contains(&title) && question.is_covering(*node));
        let nodes: BTreeSet<usize> =
            referring.map(|(node, _)| *node).chain(candidates[index].iter().copied()).collect();
        candidates[index] = Vec::from_iter(nodes);
    }
    settle(groups, tree, candidates)
}

/// The blocks that no label names, each with the gist of its own entry. That may point to a group that
/// many blocks share, as in "See Date Filter below".
fn referrers(groups: &[Group], tree: &Tree, candidates: &[Vec<usize>]) -> Vec<(usize, String)> {
    let with_entries = || groups.iter().zip(candidates).filter(|(group, _)| group.entries().next().is_some());
    let claimed: BTreeSet<usize> = with_entries().flat_map(|(_, nodes)| nodes).copied().collect();
    let mut referrers = Vec::new();
    for (group, nodes) in with_entries().filter(|(group, _)| !group.is_generated) {
        for entry in group.entries() {
            let blocks = nodes.iter().filter_map(|node| tree.slot(resolve(tree, *node, &entry.paths[0])?).child);
            referrers.extend(blocks.filter(|node| !claimed.contains(node)).map(|node| (node, gist(entry.written()))));
        }
    }
    referrers
}

struct Question<'a> {
    tree: &'a Tree<'a>,
    label: &'a Label,
    entries: Vec<&'a Entry<'a>>,
}

impl<'a> Question<'a> {
    fn new(tree: &'a Tree<'a>, group: &'a Group<'a>, label: &'a Label) -> Self {
        Self { tree, label, entries: group.entries().collect() }
    }

    /// How many of the entries name a property of the node.
    fn fit(&self, node: usize) -> usize {
        let fits =
            |path: &Vec<String>| (node == ROOT && path[..] == ["id"]) || resolve(self.tree, node, path).is_some();
        self.entries.iter().filter(|entry| entry.paths.iter().any(fits)).count()
    }

    /// Whether the entries and the node's properties are nearly the same set.
    fn is_covering(&self, node: usize) -> bool {
        let fit = self.fit(node);
        fit * 4 >= self.entries.len() * 3 && fit * 2 > self.tree.nodes[node].slots.len()
    }

    fn best_fit(&self, nodes: &[usize]) -> usize {
        nodes.iter().map(|node| self.fit(*node)).max().unwrap_or_default()
    }

    /// `around` is what the heading above describes, and `previous` what the group before does.
    fn answer(
        &self,
        mentioned: &BTreeSet<usize>,
        around: Vec<usize>,
        previous: Vec<usize>,
        is_first: bool,
    ) -> Vec<usize> {
        if let Some(node) = self.label.exact.filter(|node| self.entries.is_empty() || self.fit(*node) > 0) {
            return vec![node];
        }
        let named = self.named(mentioned);
        let is_meant = self.label.is_quoted || self.best_fit(&named) >= self.best_fit(&around);
        if !named.is_empty() && is_meant {
            return named;
        }
        if self.label.is_quoted || self.label.unknown.is_some() {
            let by_entries = self.by_entries();
            // Such as "With `kind` set, these arguments are supported too". A block that the export lacks
            // may well have a `name` and a `description` too, so those alone prove nothing.
            let is_distinctive = self.entries.iter().any(|entry| entry.paths[0][0].contains('_'));
            let is_condition =
                (is_distinctive || is_first) && self.best_fit(&around) * 4 >= self.entries.len().max(2) * 3;
            return if by_entries.is_empty() && is_condition { around } else { by_entries };
        }
        let near = if self.best_fit(&previous) > self.best_fit(&around) { previous } else { around };
        let fit = self.best_fit(&near);
        if self.entries.is_empty() || fit == self.entries.len() || (self.label.is_generic && fit > 0) {
            return near;
        }
        match self.by_entries() {
            other if self.best_fit(&other) > fit => other,
            _ if fit * 2 > self.entries.len() || self.label.is_generic => near,
            _ => Vec::new(),
        }
    }

    /// The nodes that the label names and the entries suit.
    fn named(&self, mentioned: &BTreeSet<usize>) -> Vec<usize> {
        let all: Vec<usize> = self.label.named.iter().flatten().copied().collect();
        let best = self.best_fit(&all);
        let suits = |node: usize| {
            let fit = self.fit(node);
            self.entries.is_empty() || (fit > 0 && (fit * 2 > best || fit == self.tree.nodes[node].slots.len()))
        };
        // In "the `b` block of `a`", `a` only says which `b` is meant.
        let qualifies = |node: usize, own: &[usize]| {
            let mut inner = all.iter().filter(|other| !own.contains(other) && self.fit(**other) >= self.fit(node));
            inner.any(|other| self.tree.outwards(*other).any(|outer| outer == node))
        };
        let subjects: Vec<Vec<usize>> = (self.label.named.iter())
            .map(|own| own.iter().copied().filter(|node| suits(*node) && !qualifies(*node, own)).collect())
            .collect();
        let subject_names: BTreeSet<&str> = subjects.iter().flatten().map(|node| self.tree.name(*node)).collect();
        let context = |node: &usize| {
            let outer = self.tree.outwards(*node).filter(|outer| !subject_names.contains(self.tree.name(*outer)));
            outer.filter(|outer| mentioned.contains(outer)).count()
        };
        let mut nodes = BTreeSet::new();
        for subject in &subjects {
            let closest = subject.iter().map(context).max();
            nodes.extend(subject.iter().filter(|node| Some(context(node)) == closest));
        }
        nodes.into_iter().collect()
    }

    /// For a label that names no block: the one kind of block that has nearly all of the entries.
    fn by_entries(&self) -> Vec<usize> {
        let names = self.entries.iter().flat_map(|entry| &entry.paths).filter_map(|path| path.first());
        let having: BTreeSet<usize> = names.flat_map(|name| self.tree.named(name)).map(|place| place.node).collect();
        let having: Vec<usize> = having.into_iter().filter(|node| *node != ROOT).collect();
        let best = self.best_fit(&having);
        let mut nodes: Vec<usize> = having.into_iter().filter(|node| self.fit(*node) == best).collect();
        let is_alike = |node: &usize| {
            let name = key(self.tree.name(*node));
            self.label.unknown.as_ref().is_some_and(|unknown| {
                name.contains(unknown) || unknown.contains(&name) || strsim::damerau_levenshtein(&name, unknown) <= 2
            })
        };
        let has_alike = nodes.iter().any(is_alike);
        nodes.retain(|node| !has_alike || is_alike(node));
        let is_one_kind = nodes.windows(2).all(|pair| self.tree.name(pair[0]) == self.tree.name(pair[1]));
        let is_whole = nodes.iter().all(|node| best * 2 > self.tree.nodes[*node].slots.len());
        let is_convincing = best * 4 >= self.entries.len() * 3 && (has_alike || (best >= 2 && is_whole));
        if is_one_kind && is_convincing { nodes } else { Vec::new() }
    }
}

/// Shares out the blocks that several groups lay claim to, as when a page has two "`resources` block"s.
/// Each such group takes the blocks whose parent has been described since the one before it.
fn settle(groups: &[Group], tree: &Tree, candidates: Vec<Vec<usize>>) -> Matches {
    let mut claimants: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (group, nodes) in candidates.iter().enumerate().filter(|(group, _)| groups[*group].entries().next().is_some()) {
        nodes.iter().for_each(|node| claimants.entry(*node).or_default().push(group));
    }
    let names = |group: usize| groups[group].entries().flat_map(|entry| &entry.paths);
    let rivals = |group: usize, node: usize| -> Vec<usize> {
        let overlaps = |other: usize| names(other).any(|path| names(group).any(|own| own == path));
        let others = claimants.get(&node).into_iter().flatten().copied().filter(|other| *other != group);
        others.filter(|other| groups[*other].section == groups[group].section && overlaps(*other)).collect()
    };
    let mut matches = Matches::default();
    let mut described = BTreeSet::from([ROOT]);
    for (group, nodes) in candidates.iter().enumerate() {
        let is_taken =
            |node: usize| rivals(group, node).iter().any(|r| matches.nodes.get(*r).is_some_and(|n| n.contains(&node)));
        let is_announced = |node: usize| {
            let mut outer = tree.outwards(node).skip(1);
            outer.find(|outer| claimants.contains_key(outer)).is_none_or(|parent| described.contains(&parent))
        };
        let is_ours = |node: &usize| {
            nodes.len() == 1 || rivals(group, *node).is_empty() || (is_announced(*node) && !is_taken(*node))
        };
        let ours: Vec<usize> = nodes.iter().copied().filter(is_ours).collect();
        // Nothing was left for this group, so the one before it took too much.
        if ours.is_empty() && nodes.iter().all(|node| is_taken(*node)) {
            let before = nodes.iter().flat_map(|node| rivals(group, *node)).filter(|rival| *rival < group).max();
            if let Some(taken) = before.map(|rival| &mut matches.nodes[rival]).filter(|taken| taken.len() > 1) {
                taken.retain(|node| !nodes.contains(node));
            }
        }
        described.extend(&ours);
        matches.nodes.push(ours);
    }
    claimants.retain(|node, groups| !groups.iter().any(|group| matches.nodes[*group].contains(node)));
    matches.disputed = claimants;
    matches
}
