//! The one gRPC connection to a provider.

use std::ffi::OsString;
use std::io;
use std::sync::Arc;

use base::{Context, Error, Result};
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, AsyncWrite};
use tonic::client::Grpc;
use tonic::codegen::http::uri::PathAndQuery;
use tonic::transport::{Channel, Endpoint};
use tonic::{Request, Status, Streaming};
use tonic_prost::ProstCodec;

use super::output::{Lines, Output};
use crate::wire::{Protocol, proto};

/// Schemas and states can be far larger than tonic's default of 4 MiB.
const MAX_MESSAGE: usize = 400 << 20;
const WINDOW: u32 = 16 << 20;

#[derive(Debug, PartialEq, Eq)]
pub struct Greeting {
    pub protocol: Protocol,
    pub address: Address,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Address {
    Unix(String),
    Tcp(String),
}

impl Greeting {
    pub fn parse(line: &str) -> Result<Self> {
        let unsupported = |what: &str| {
            Error::provider(format!("the provider speaks {what}, and only protocols 5 and 6 over gRPC are supported"))
                .remedy("use a release of the provider for Terraform 0.12 or later")
        };
        let fields: Vec<&str> = line.split('|').collect();
        let ["1", version, network @ ("unix" | "tcp"), address, ref rest @ ..] = fields[..] else {
            let start: String = line.chars().take(200).collect();
            return Err(Error::provider(format!(
                "not a Terraform provider: it printed {start:?} in place of a handshake"
            ))
            .remedy("name the provider's executable, such as terraform-provider-NAME_v1.2.3"));
        };
        let protocol = match version {
            "5" => Protocol::Five,
            "6" => Protocol::Six,
            _ => return Err(unsupported(&format!("protocol {version}"))),
        };
        if rest.first() != Some(&"grpc") {
            return Err(unsupported("net/rpc"));
        }
        let address = if network == "unix" { Address::Unix(address.into()) } else { Address::Tcp(address.into()) };
        Ok(Self { protocol, address })
    }
}

/// A folder that only this user can enter, for the provider's socket. It is needed only until we connect.
pub struct SocketFolder(tempfile::TempDir);

impl SocketFolder {
    /// A socket's whole path must fit in about 104 bytes, or the provider exits without a word.
    fn usual_place_fits() -> bool {
        let usual = std::env::temp_dir();
        cfg!(windows) || usual.as_os_str().len() <= 64 && usual.is_dir()
    }

    pub fn new() -> Result<Self> {
        let parent = if Self::usual_place_fits() { std::env::temp_dir() } else { "/tmp".into() };
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Ok(Self(builder.prefix("bridgegen").tempdir_in(&parent).on_file("make a folder for a socket", &parent)?))
    }

    pub fn environment(&self) -> Vec<(&'static str, OsString)> {
        let mut variables = vec![("PLUGIN_UNIX_SOCKET_DIR", self.0.path().into())];
        if !Self::usual_place_fits() {
            // Old providers know no other way to place their socket.
            variables.push(("TMPDIR", "/tmp".into()));
        }
        variables
    }
}

#[derive(Clone)]
pub struct Connection(Grpc<Channel>);

impl Connection {
    pub async fn open(address: &Address) -> Result<Self> {
        match address {
            Address::Tcp(address) => {
                let stream = tokio::net::TcpStream::connect(address).await.context("cannot connect")?;
                stream.set_nodelay(true).context("cannot connect")?;
                Self::over(stream).await
            }
            #[cfg(unix)]
            Address::Unix(path) => {
                Self::over(tokio::net::UnixStream::connect(path).await.context("cannot connect")?).await
            }
            #[cfg(not(unix))]
            Address::Unix(path) => Err(Error::system(format!("cannot connect to the Unix socket {path}"))),
        }
    }

    async fn over(stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static) -> Result<Self> {
        let mut stream = Some(TokioIo::new(stream));
        let once = tower::service_fn(move |_| {
            std::future::ready(stream.take().ok_or_else(|| io::Error::other("the connection is closed")))
        });
        let endpoint = Endpoint::from_static("http://localhost")
            .initial_stream_window_size(WINDOW)
            .initial_connection_window_size(WINDOW);
        let channel = endpoint.connect_with_connector(once).await.context("cannot connect")?;
        Ok(Self(Grpc::new(channel).max_decoding_message_size(MAX_MESSAGE)))
    }

    async fn ready(&self) -> Result<Grpc<Channel>, Status> {
        let mut grpc = self.0.clone();
        grpc.ready().await.map_err(|error| Status::unavailable(error.to_string()))?;
        Ok(grpc)
    }

    pub async fn call<Q, A>(&self, path: &'static str, request: Q) -> Result<A, Status>
    where
        Q: prost::Message + 'static,
        A: prost::Message + Default + 'static,
    {
        let path = PathAndQuery::from_static(path);
        Ok(self.ready().await?.unary(Request::new(request), path, ProstCodec::default()).await?.into_inner())
    }

    pub async fn stream<Q, A>(&self, path: &'static str, request: Q) -> Result<Streaming<A>, Status>
    where
        Q: prost::Message + 'static,
        A: prost::Message + Default + 'static,
    {
        let path = PathAndQuery::from_static(path);
        Ok(self.ready().await?.server_streaming(Request::new(request), path, ProstCodec::default()).await?.into_inner())
    }

    /// After the handshake the provider's own prints come this way, and block it while unread. An error
    /// means that the provider is too old to have the stream, or has exited.
    pub async fn drain_prints(self, output: Arc<Output>) -> Result<(), Status> {
        let mut stream = self.stream::<_, proto::Printed>("/plugin.GRPCStdio/StreamStdio", proto::Nothing {}).await?;
        let mut lines = Lines::default();
        while let Some(printed) = stream.message().await? {
            output.take(lines.split(&printed.data)).await;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_handshake_line_decides_protocol_and_address() {
        let unix = Greeting { protocol: Protocol::Five, address: Address::Unix("/tmp/plugin1".into()) };
        assert_eq!(Greeting::parse("1|5|unix|/tmp/plugin1|grpc|").unwrap(), unix);
        let tcp = Greeting { protocol: Protocol::Six, address: Address::Tcp("127.0.0.1:10000".into()) };
        assert_eq!(Greeting::parse("1|6|tcp|127.0.0.1:10000|grpc||true").unwrap(), tcp);
    }

    #[test]
    fn other_programs_and_protocols_are_named() {
        let message = |line| Greeting::parse(line).unwrap_err().message;
        assert!(message("Usage: terraform").contains("not a Terraform provider"));
        assert!(message("1|4|unix|/tmp/p|netrpc").contains("speaks protocol 4"));
        assert!(message("1|5|unix|/tmp/p").contains("speaks net/rpc"));
    }
}
