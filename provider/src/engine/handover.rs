//! In the run that upgrades a package, the engine starts both releases. It asks the old one which dependents a
//! replacement takes with it, and has it make the deletes, but only the new one knows what the run has made. So the
//! process that the program uses leaves its port in a file, and one that the program does not use passes those calls on.

use std::ffi::OsString;
use std::net::Ipv4Addr;
use std::sync::Once;

use terraform::Value;
use tonic::client::Grpc;
use tonic::transport::Endpoint;
use tonic::{Code, Request, Response, Status};
use tonic_prost::ProstCodec;

use super::run_file::RunFile;

const PASSED_ON: &str = "bridgegen-passed-on";

pub struct Handover {
    file: RunFile,
    port: u16,
    offer: Once,
}

impl Handover {
    /// Only processes of one run that reach the same server as the same user get the same file.
    pub fn new(engine: &str, package: &str, settings: &Value, port: u16) -> Self {
        let mut settings = settings.clone();
        // Another release may have more of them.
        settings.transform(&|value| {
            if let Value::Map(entries) = value {
                entries.retain(|_, value| !value.is_null() && !value.is_empty_collection());
            }
        });
        let is_the_users = |(name, _): &(OsString, OsString)| !name.as_encoded_bytes().starts_with(b"PULUMI_");
        let mut variables: Vec<_> = std::env::vars_os().filter(is_the_users).collect();
        variables.sort();
        let settings = serde_json::to_string(&settings).unwrap_or_default();
        Self { file: RunFile::new(engine, &format!("{package} {settings} {variables:?}")), port, offer: Once::new() }
    }

    /// For a process that the program uses.
    pub fn offer(&self) {
        self.offer.call_once(|| self.file.append(&self.port.to_string()));
    }

    pub fn is_offered(&self) -> bool {
        self.offer.is_completed()
    }

    pub fn withdraw(&self) {
        self.file.remove();
    }

    /// `None` if there is no successor, or it declines.
    pub async fn pass_on<A, B>(&self, method: &str, message: A) -> Option<Result<Response<B>, Status>>
    where
        A: prost::Message + 'static,
        B: prost::Message + Default + 'static,
    {
        let port: u16 = self.file.lines().first()?.parse().ok()?;
        let endpoint = Endpoint::from_shared(format!("http://{}:{port}", Ipv4Addr::LOCALHOST)).ok()?;
        let mut grpc = Grpc::new(endpoint.connect().await.ok()?);
        grpc.ready().await.ok()?;
        let mut request = Request::new(message);
        request.metadata_mut().insert(PASSED_ON, 1.into());
        let path = format!("/pulumirpc.ResourceProvider/{method}").try_into().ok()?;
        match grpc.unary(request, path, ProstCodec::default()).await {
            Ok(reply) => Some(Ok(Response::new(reply.into_inner()))),
            Err(status) if status.code() == declined().code() => None,
            Err(status) => Some(Err(Status::new(status.code(), status.message()))),
        }
    }
}

pub fn was_passed_on<T>(request: &Request<T>) -> bool {
    request.metadata().contains_key(PASSED_ON)
}

/// The successor's answer when it cannot read the resource's state, as after a downgrade.
pub fn declined() -> Status {
    Status::new(Code::FailedPrecondition, "declined")
}
