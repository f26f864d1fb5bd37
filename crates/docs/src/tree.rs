//! One member's properties at every depth, under their Terraform names.

use std::sync::OnceLock;

use foldhash::HashMap;
use mapping::{Field, Mapping};
use model::{Package, Property, Token};

pub const ROOT: usize = 0;

/// Each object type is one node, so folded recursion makes a cycle. Parents come before children.
pub struct Tree<'a> {
    pub nodes: Vec<Node<'a>>,
    /// Every place, sorted by its name.
    by_name: OnceLock<Vec<Place>>,
}

pub struct Node<'a> {
    /// `None` for the member itself.
    pub token: Option<&'a Token>,
    /// Sorted by name.
    pub slots: Vec<Slot<'a>>,
    /// The properties of this type, the outermost first.
    pub owners: Vec<Place>,
}

pub struct Slot<'a> {
    pub name: &'a str,
    pub property: &'a Property,
    pub child: Option<usize>,
    field: &'a Field,
}

/// One property of one node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub node: usize,
    pub slot: usize,
}

impl<'a> Tree<'a> {
    pub fn new(
        package: &'a Package,
        mapping: &'a Mapping,
        fields: impl IntoIterator<Item = (&'a String, &'a Field)>,
        properties: &'a [Property],
    ) -> Self {
        let mut nodes = vec![Node::new(None, fields, properties)];
        let mut by_token: HashMap<&Token, usize> = HashMap::default();
        let mut node = ROOT;
        while node < nodes.len() {
            for slot in 0..nodes[node].slots.len() {
                let Slot { property, field, .. } = nodes[node].slots[slot];
                let Some(token) = property.ty.token() else { continue };
                let fields = field.object.as_ref().and_then(|object| mapping.objects.get(object));
                let (Some(fields), Some(object)) = (fields, package.object(token)) else { continue };
                let child = *by_token.entry(token).or_insert_with(|| {
                    nodes.push(Node::new(Some(token), fields, &object.properties));
                    nodes.len() - 1
                });
                nodes[child].owners.push(Place { node, slot });
                nodes[node].slots[slot].child = Some(child);
            }
            node += 1;
        }
        Self { nodes, by_name: OnceLock::new() }
    }

    pub fn slot(&self, place: Place) -> &Slot<'a> {
        &self.nodes[place.node].slots[place.slot]
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        let counts = self.nodes.iter().map(|node| node.slots.len()).enumerate();
        counts.flat_map(|(node, count)| (0..count).map(move |slot| Place { node, slot }))
    }

    pub fn find(&self, node: usize, name: &str) -> Option<Place> {
        let slot = self.nodes[node].slots.binary_search_by(|slot| slot.name.cmp(name)).ok()?;
        Some(Place { node, slot })
    }

    /// The property at the end of a path of names.
    pub fn walk(&self, node: usize, path: &[impl AsRef<str>]) -> Option<Place> {
        let (first, rest) = path.split_first()?;
        let first = self.find(node, first.as_ref())?;
        rest.iter().try_fold(first, |place, name| self.find(self.slot(place).child?, name.as_ref()))
    }

    /// Every property of this name, at any depth.
    pub fn named(&self, name: &str) -> &[Place] {
        let by_name = self.by_name.get_or_init(|| {
            let mut places: Vec<Place> = self.places().collect();
            places.sort_by_key(|place| self.slot(*place).name);
            places
        });
        let from_name = &by_name[by_name.partition_point(|place| self.slot(*place).name < name)..];
        &from_name[..from_name.partition_point(|place| self.slot(*place).name == name)]
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        self.nodes[node].owners.first().map(|owner| owner.node)
    }

    /// The node and those around it, out to the root.
    pub fn outwards(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |node| self.parent(*node))
    }

    /// The name of the block that a node stands for; empty for the root.
    pub fn name(&self, node: usize) -> &'a str {
        self.nodes[node].owners.first().map_or("", |owner| self.slot(*owner).name)
    }

    /// The dotted Terraform path of a property.
    pub fn path(&self, place: Place) -> String {
        let outer = self.outwards(place.node).filter(|node| *node != ROOT).map(|node| self.name(node));
        let mut names: Vec<&str> = std::iter::once(self.slot(place).name).chain(outer).collect();
        names.reverse();
        names.join(".")
    }
}

impl<'a> Node<'a> {
    fn new(
        token: Option<&'a Token>,
        fields: impl IntoIterator<Item = (&'a String, &'a Field)>,
        properties: &'a [Property],
    ) -> Self {
        let property_of = |field: &Field| {
            let sorted = properties.binary_search_by(|property| property.name.cmp(&field.name)).ok();
            // A function's parameters are in their own order.
            sorted.map(|index| &properties[index]).or_else(|| properties.iter().find(|found| found.name == field.name))
        };
        let slot = |(name, field): (&'a String, &'a Field)| {
            Some(Slot { name, property: property_of(field)?, child: None, field })
        };
        let mut slots: Vec<Slot> = fields.into_iter().filter_map(slot).collect();
        slots.sort_by_key(|slot| slot.name);
        Self { token, slots, owners: Vec::new() }
    }
}

/// The names in a path such as `disk.0.size`, `disk[*].size` or `disk.#.size`, if it is one.
pub fn split_path(text: &str) -> Option<Vec<&str>> {
    let is_placeholder = |part: &str| part.starts_with(['{', '<']) || matches!(part, "N" | "X");
    let is_index =
        |part: &&str| is_placeholder(part) || part.bytes().all(|b| b.is_ascii_digit() || b"*#%".contains(&b));
    let names: Vec<&str> = text.split(['.', '[', ']']).filter(|part| !is_index(part)).collect();
    let is_name = |name: &&str| name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_' || b == b'-');
    (!names.is_empty() && text.starts_with(names[0]) && names.iter().all(is_name)).then_some(names)
}
