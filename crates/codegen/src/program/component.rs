//! A Terraform module as a Pulumi component: what its callers see, and what its own program starts from.

use std::sync::Arc;

use model::Token;

use super::{Expr, Id, Ty};

#[derive(Debug, PartialEq, Eq)]
pub struct Interface {
    /// Its name is that of the class.
    pub token: Token,
    pub parameters: Vec<Port>,
    pub outputs: Vec<Port>,
}

/// A value that goes into a component, or comes out of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Port {
    /// Such as `var.size` or `provider.acme.west`, or an output's name.
    pub terraform: String,
    /// As the language spells it.
    pub name: String,
    pub ty: Ty,
    pub is_eventual: bool,
}

/// What makes a program the body of a component.
#[derive(Debug, Clone)]
pub struct Component {
    pub interface: Arc<Interface>,
    /// The logical name of the instance, with which those of its children start.
    pub name: Id,
    /// In the order of the interface's.
    pub parameters: Vec<Parameter>,
}

#[derive(Debug, Clone)]
pub struct Parameter {
    pub id: Id,
    pub default: Option<Expr>,
    pub comment: Vec<String>,
}

impl Interface {
    pub fn output(&self, name: &str) -> Option<&Port> {
        self.outputs.iter().find(|output| output.name == name)
    }
}
