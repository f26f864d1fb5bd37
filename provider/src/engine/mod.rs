//! The rest of the run: messages for the person at the terminal, by way of the engine, and the run's other plugins.

pub mod handover;
mod run_file;

use std::collections::HashSet;
use std::io::Write;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use tonic::client::Grpc;
use tonic::codegen::http::uri::PathAndQuery;
use tonic::transport::{Channel, Endpoint};
use tonic_prost::ProstCodec;

pub use self::handover::Handover;
pub use self::run_file::RunFile;
use crate::pulumi::proto::Severity;
use crate::pulumi::{Urn, proto};
use crate::secrecy::Masker;

const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Engine {
    pub masker: Masker,
    address: OnceLock<String>,
    channel: OnceLock<Option<Channel>>,
    said: Mutex<HashSet<(String, String)>>,
}

impl Engine {
    pub fn attach(&self, address: &str) {
        if !address.is_empty() {
            self.address.get_or_init(|| address.to_owned());
        }
    }

    pub async fn warn(&self, urn: Urn<'_>, message: &str) {
        self.log_once(Severity::Warning, urn, message).await;
    }

    pub async fn explain(&self, urn: Urn<'_>, message: &str) {
        self.log_once(Severity::Info, urn, message).await;
    }

    /// Once for each resource, although a change is planned more than once.
    async fn log_once(&self, severity: Severity, urn: Urn<'_>, message: &str) {
        let key = (urn.0.to_owned(), message.to_owned());
        if self.said.lock().unwrap_or_else(PoisonError::into_inner).insert(key) {
            self.log(severity, urn, message).await;
        }
    }

    pub async fn inform(&self, urn: Urn<'_>, message: &str) {
        self.log(Severity::Info, urn, message).await;
    }

    async fn log(&self, severity: Severity, urn: Urn<'_>, message: &str) {
        let message = self.masker.mask(message);
        let request = proto::LogRequest { severity: severity.into(), message: message.clone(), urn: urn.0.to_owned() };
        if self.send(request).await.is_none() {
            let _ = writeln!(
                std::io::stderr(),
                "{}{message}",
                if severity == Severity::Warning { "warning: " } else { "" }
            );
        }
    }

    async fn send(&self, request: proto::LogRequest) -> Option<proto::Nothing> {
        let address = self.address.get()?;
        let connect =
            || Some(Endpoint::from_shared(format!("http://{address}")).ok()?.timeout(PATIENCE).connect_lazy());
        let mut grpc = Grpc::new(self.channel.get_or_init(connect).clone()?);
        grpc.ready().await.ok()?;
        let path = PathAndQuery::from_static("/pulumirpc.Engine/Log");
        Some(grpc.unary(tonic::Request::new(request), path, ProstCodec::default()).await.ok()?.into_inner())
    }
}
