//! A provider that its author has started under a debugger, as `TF_REATTACH_PROVIDERS` describes it.

use std::collections::BTreeMap;

use base::{Error, Result};
use serde::Deserialize;

use super::connection::{Address, Greeting};
use crate::wire::Protocol;

/// Where a provider that is already running listens.
#[derive(Debug, PartialEq, Eq)]
pub struct Running(pub(super) Greeting);

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Entry {
    protocol: Option<String>,
    protocol_version: Option<u8>,
    addr: Place,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Place {
    network: String,
    string: String,
}

impl Running {
    /// The variable that a provider prints when it is started for debugging.
    pub const VARIABLE: &str = "TF_REATTACH_PROVIDERS";

    /// The entry of the variable's `value` for the provider of this type, such as `random`. Hosts and namespaces are
    /// not compared, since a provider in development seldom has the address that it is published under.
    pub fn find(value: &str, provider: &str) -> Result<Option<Self>> {
        let fault = |problem: String| {
            Error::input(problem).at(Self::VARIABLE).remedy("set it exactly as the provider printed it, or unset it")
        };
        let entries: BTreeMap<String, Entry> = serde_json::from_str(value).map_err(|error| fault(error.to_string()))?;
        let is_ours =
            |address: &str| address.rsplit('/').next().is_some_and(|name| name.eq_ignore_ascii_case(provider));
        let mut ours = entries.into_iter().filter(|(address, _)| is_ours(address));
        let Some((first, entry)) = ours.next() else { return Ok(None) };
        if let Some((second, _)) = ours.next() {
            return Err(fault(format!("both {first} and {second} could be this provider")));
        }
        let protocol = match (entry.protocol.as_deref(), entry.protocol_version) {
            // Providers from before protocol 6 state no version.
            (None | Some("grpc"), None | Some(0 | 5)) => Protocol::Five,
            (None | Some("grpc"), Some(6)) => Protocol::Six,
            _ => return Err(fault(format!("{first} does not speak protocol 5 or 6 over gRPC"))),
        };
        let address = match entry.addr.network.as_str() {
            "unix" => Address::Unix(entry.addr.string),
            "tcp" => Address::Tcp(entry.addr.string),
            other => return Err(fault(format!("{first} listens on the unknown network {other:?}"))),
        };
        Ok(Some(Self(Greeting { protocol, address })))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENTRY: &str = r#"{"Protocol":"grpc","ProtocolVersion":6,"Pid":1,"Addr":{"Network":"unix","String":"/p"}}"#;

    #[test]
    fn only_the_entry_of_this_provider_counts() {
        let value = format!(r#"{{"example.com/dev/acme":{ENTRY}}}"#);
        let expected = Running(Greeting { protocol: Protocol::Six, address: Address::Unix("/p".into()) });
        assert_eq!(Running::find(&value, "acme").unwrap(), Some(expected));
        assert_eq!(Running::find(&value, "me").unwrap(), None);
    }

    #[test]
    fn a_faulty_value_is_refused_by_name() {
        let cases = [
            (format!(r#"'{{"acme":{ENTRY}}}'"#), "line 1 column 1"),
            (format!(r#"{{"a/acme":{ENTRY},"b/acme":{ENTRY}}}"#), "both a/acme and b/acme"),
            (format!(r#"{{"acme":{}}}"#, ENTRY.replace("grpc", "netrpc")), "protocol 5 or 6"),
            (format!(r#"{{"acme":{}}}"#, ENTRY.replace("unix", "pipe")), "unknown network"),
        ];
        for (value, cause) in cases {
            let error = Running::find(&value, "acme").unwrap_err().to_string();
            assert!(error.contains(cause) && error.contains(Running::VARIABLE), "{error}");
        }
    }
}
