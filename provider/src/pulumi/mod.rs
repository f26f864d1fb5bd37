//! Pulumi's side of the bridge: its values, its names for things, and the protobuf edge.

pub mod path;
mod property;
pub mod wire;

pub use property::{Properties, Property, SECRET, SIGNATURE};

#[allow(dead_code)]
pub mod proto {
    include!(concat!(env!("OUT_DIR"), "/pulumirpc.rs"));
}

/// `urn:pulumi:<stack>::<project>::<parent types$type>::<name>`.
#[derive(Clone, Copy)]
pub struct Urn<'a>(pub &'a str);

impl<'a> Urn<'a> {
    pub fn token(self) -> &'a str {
        self.part(2).rsplit('$').next().unwrap_or_default()
    }

    pub fn name(self) -> &'a str {
        self.part(3)
    }

    fn part(self, index: usize) -> &'a str {
        self.0.splitn(4, "::").nth(index).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_may_contain_the_separator() {
        let urn = super::Urn("urn:pulumi:dev::app::my:index:Parent$acme:index/disk:Disk::a::b$c");
        assert_eq!((urn.token(), urn.name()), ("acme:index/disk:Disk", "a::b$c"));
    }
}
