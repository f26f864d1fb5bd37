//! A provider's source address, `host/namespace/type`.

use std::fmt::{self, Display};

use base::{Error, Result};

pub const TERRAFORM_HOST: &str = "registry.terraform.io";
/// The registry of OpenTofu.
pub const OPENTOFU_HOST: &str = "registry.opentofu.org";

/// In lower case, and safe as part of a path or a URL.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Address {
    pub host: String,
    pub namespace: String,
    /// What Terraform calls the type, such as `random`.
    pub kind: String,
}

impl Address {
    /// From a `source`, as Terraform takes it.
    pub fn parse(text: &str) -> Result<Self> {
        let is_made_of = |part: &str, marks: &str| {
            part.starts_with(|letter: char| letter.is_ascii_alphanumeric())
                && part.chars().all(|letter| letter.is_ascii_alphanumeric() || marks.contains(letter))
        };
        let lower = text.trim().to_lowercase();
        let (host, namespace, kind) = match lower.split('/').collect::<Vec<_>>()[..] {
            [namespace, kind] => (TERRAFORM_HOST, namespace, kind),
            [host, namespace, kind] => (host, namespace, kind),
            _ => ("", "", ""),
        };
        if !is_made_of(host, "-.:") || !is_made_of(namespace, "-_") || !is_made_of(kind, "-_") {
            return Err(Error::input(format!("{text:?} is not a provider's source address"))
                .remedy("write NAMESPACE/TYPE or HOST/NAMESPACE/TYPE, as in Terraform's `required_providers`"));
        }
        if let Some(kind) = kind.strip_prefix(super::release::EXECUTABLE_PREFIX) {
            return Err(Error::input(format!("{text:?} names the provider's repository, not its source address"))
                .remedy(format!("write {namespace}/{kind}")));
        }
        Ok(Self { host: host.into(), namespace: namespace.into(), kind: kind.into() })
    }

    /// Whether a pattern of the Terraform CLI config, such as `example.com/*/*`, covers this provider.
    /// One without a host stands for either public registry.
    pub fn matches(&self, pattern: &str) -> bool {
        let pattern = pattern.to_lowercase();
        let fits = |part: &str, own: &str| part == "*" || part == own;
        match pattern.split('/').collect::<Vec<_>>()[..] {
            [namespace, kind] => self.is_public() && fits(namespace, &self.namespace) && fits(kind, &self.kind),
            [host, namespace, kind] => {
                fits(host, &self.host) && fits(namespace, &self.namespace) && fits(kind, &self.kind)
            }
            _ => false,
        }
    }

    /// Whether both are what `namespace/type` means to Terraform or to OpenTofu, or are simply equal.
    pub fn is_like(&self, other: &Self) -> bool {
        let same_host = self.host == other.host || (self.is_public() && other.is_public());
        same_host && (&self.namespace, &self.kind) == (&other.namespace, &other.kind)
    }

    /// Whether its host is Terraform's or OpenTofu's registry.
    pub fn is_public(&self) -> bool {
        [TERRAFORM_HOST, OPENTOFU_HOST].contains(&self.host.as_str())
    }
}

impl Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.host, self.namespace, self.kind)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_completed_and_checked() {
        assert_eq!(Address::parse("Acme/Cloud").unwrap().to_string(), format!("{TERRAFORM_HOST}/acme/cloud"));
        assert_eq!(Address::parse("localhost:8443/a/b").unwrap().host, "localhost:8443");
        for bad in ["cloud", "../a/b", "a/b/c/d", "https://a/b", "a/b c", "acme/terraform-provider-cloud"] {
            assert!(Address::parse(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_pattern_without_a_host_covers_only_the_public_registries() {
        let private = Address::parse("example.com/acme/cloud").unwrap();
        assert!(private.matches("*/*/*") && private.matches("example.com/Acme/*"));
        assert!(!private.matches("acme/*") && !private.matches("example.com/other/*"));
        assert!(Address::parse("acme/cloud").unwrap().matches("acme/*"));
    }
}
