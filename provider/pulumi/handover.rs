//! In the run that upgrades a package, the engine starts both releases. It asks the old one which dependents a
//! replacement takes with it, and has it make the deletes, but only the new one knows what the run has made. So the
//! process that the program uses leaves its port in a file, and one that the program does not use passes those calls on.

use std::ffi::OsString;
use std::fs::File;
use std::io::Write;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::OnceLock;

use sha2::{Digest, Sha256};
use tonic::client::Grpc;
use tonic::transport::Endpoint;
use tonic::{Code, Request, Response, Status};
use tonic_prost::ProstCodec;

use crate::terraform::Value;

const PASSED_ON: &str = "bridgegen-passed-on";

pub struct Handover {
    path: PathBuf,
    port: u16,
    /// Set once the program uses this process: whether the file is its own.
    wrote_file: OnceLock<bool>,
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
        let digest = Sha256::digest(format!("{engine} {} {package} {settings} {variables:?}", parent_id()));
        let path = std::env::temp_dir().join(format!("bridgegen-{}.port", hex::encode(&digest[..16])));
        Self { path, port, wrote_file: OnceLock::new() }
    }

    /// Without the file, the other process just answers for itself.
    pub fn offer(&self) {
        let write = || {
            // A temporary file is private to its user, and appears whole.
            let mut file = tempfile::NamedTempFile::new()?;
            write!(file, "{}", self.port)?;
            file.persist_noclobber(&self.path).map_err(|failure| failure.error)
        };
        self.wrote_file.get_or_init(|| write().is_ok());
    }

    pub fn is_offered(&self) -> bool {
        self.wrote_file.get().is_some()
    }

    pub fn withdraw(&self) {
        if self.wrote_file.get() == Some(&true) {
            let _ = std::fs::remove_file(&self.path);
        }
    }

    /// `None` if there is no successor, or it declines.
    pub(super) async fn pass_on<A, B>(&self, method: &str, message: A) -> Option<Result<Response<B>, Status>>
    where
        A: prost::Message + 'static,
        B: prost::Message + Default + 'static,
    {
        let file = File::open(&self.path).ok().filter(is_our_users)?;
        let port: u16 = std::io::read_to_string(file).ok()?.parse().ok()?;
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

pub(super) fn was_passed_on<T>(request: &Request<T>) -> bool {
    request.metadata().contains_key(PASSED_ON)
}

/// The successor's answer when it cannot read the resource's state, as after a downgrade.
pub(super) fn declined() -> Status {
    Status::new(Code::FailedPrecondition, "declined")
}

#[cfg(unix)]
fn parent_id() -> u32 {
    std::os::unix::process::parent_id()
}

/// The folder is shared, and another user must not be able to name the port that gets a resource's secrets.
#[cfg(unix)]
fn is_our_users(file: &File) -> bool {
    use std::os::unix::fs::MetadataExt;

    // SAFETY: the call takes nothing and cannot fail.
    let user = unsafe { libc::geteuid() };
    file.metadata().is_ok_and(|metadata| metadata.uid() == user)
}

#[cfg(windows)]
fn parent_id() -> u32 {
    0
}

/// Each user has a temporary folder of their own.
#[cfg(windows)]
fn is_our_users(_: &File) -> bool {
    true
}
