//! The one HTTP client: proxies, private CAs, retries with backoff, and no credential in any message.

mod proxies;
mod request;
mod response;
#[cfg(test)]
mod tests;

use std::env;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use base::{Context, Error, Result};
use ureq::Agent;
use ureq::tls::{PemItem, RootCerts, TlsConfig};
use url::{Host, Url};

use self::proxies::Proxies;
use self::request::Body;
pub use self::request::Request;
pub use self::response::Response;

const ATTEMPTS: u32 = 4;
const FIRST_DELAY: Duration = Duration::from_millis(500);
const LONGEST_DELAY: Duration = Duration::from_secs(60);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(20);
const SILENCE_TIMEOUT: Duration = Duration::from_secs(120);
const MAX_REDIRECTS: usize = 10;
const MAX_BODY_IN_MEMORY: u64 = 256 << 20;
const MAX_DOWNLOAD: u64 = 8 << 30;

/// Told the bytes received so far, and the total if the server gave it.
pub type OnProgress<'a> = &'a dyn Fn(u64, Option<u64>);

/// Sends requests, follows redirects, and tries again after a passing fault.
#[derive(Clone)]
pub struct Client {
    direct: Agent,
    for_http: Agent,
    for_https: Agent,
    proxies: Arc<Proxies>,
    first_delay: Duration,
}

enum Failure {
    Passing(Error),
    Lasting(Error),
}

impl Client {
    /// With the proxy and the certificates that the environment names.
    pub fn new() -> Result<Self> {
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but cross-compiles small and with zig alone"
        )]
        let cryptography = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(Arc::new(cryptography))
            .root_certs(root_certificates()?)
            .build();
        let agent = |proxy| {
            let config = Agent::config_builder()
                .user_agent(concat!("bridgegen/", env!("CARGO_PKG_VERSION")))
                .tls_config(tls.clone())
                .proxy(proxy)
                .http_status_as_error(false)
                .allow_non_standard_methods(true)
                .max_redirects(0)
                .timeout_connect(Some(CONNECT_TIMEOUT))
                .timeout_per_read(Some(SILENCE_TIMEOUT))
                .timeout_per_write(Some(SILENCE_TIMEOUT));
            config.build().new_agent()
        };
        let proxies = Proxies::new(|name| env::var(name).ok())?;
        let delay = env::var("BRIDGEGEN_HTTP_RETRY_MS").ok().and_then(|text| text.parse().ok());
        Ok(Self {
            direct: agent(None),
            for_http: agent(proxies.http.clone()),
            for_https: agent(proxies.https.clone()),
            proxies: Arc::new(proxies),
            first_delay: delay.map_or(FIRST_DELAY, Duration::from_millis),
        })
    }

    /// Any final status is an answer; [`Response::success`] insists on a good one.
    pub fn send(&self, request: &Request<'_>) -> Result<Response> {
        self.repeat(request, || self.attempt(request, None))
    }

    /// As [`Self::send`], but the body of a good answer goes into `file`, which is then rewound.
    pub fn download(&self, request: &Request<'_>, file: &mut File, on_progress: OnProgress<'_>) -> Result<Response> {
        let response = self.repeat(request, || self.attempt(request, Some((file, on_progress))))?;
        file.rewind().context("cannot read the download")?;
        Ok(response)
    }

    fn repeat(
        &self,
        request: &Request<'_>,
        mut attempt: impl FnMut() -> Result<Response, Failure>,
    ) -> Result<Response> {
        let mut left = if request.may_repeat { ATTEMPTS } else { 1 };
        let mut delay = self.first_delay;
        loop {
            left -= 1;
            let asked = match attempt() {
                Ok(response) if left > 0 && response.is_passing_fault() => {
                    response.header("Retry-After").and_then(|seconds| seconds.parse().ok()).map(Duration::from_secs)
                }
                Ok(response) => return Ok(response),
                Err(Failure::Passing(_)) if left > 0 => None,
                Err(Failure::Passing(error) | Failure::Lasting(error)) => return Err(error.at(redacted(&request.url))),
            };
            std::thread::sleep(asked.unwrap_or(delay).min(LONGEST_DELAY));
            delay = delay.saturating_mul(3);
        }
    }

    fn attempt(&self, request: &Request<'_>, sink: Option<(&mut File, OnProgress<'_>)>) -> Result<Response, Failure> {
        let (url, answer) = self.follow_redirects(request)?;
        let (head, body) = answer.into_parts();
        let mut response = Response { status: head.status.as_u16(), url, body: Vec::new(), headers: head.headers };
        match sink.filter(|_| response.is_success()) {
            Some((file, on_progress)) => {
                file.set_len(0)
                    .and_then(|()| file.rewind())
                    .context("cannot store the download")
                    .map_err(Failure::Lasting)?;
                receive(body, file, MAX_DOWNLOAD, on_progress)?;
            }
            None => receive(body, &mut response.body, MAX_BODY_IN_MEMORY, &|_, _| ())?,
        }
        Ok(response)
    }

    fn follow_redirects(&self, request: &Request<'_>) -> Result<(Url, ureq::http::Response<ureq::Body>), Failure> {
        let first = Url::parse(&request.url).context("not a URL").map_err(Failure::Lasting)?;
        let mut url = first.clone();
        for _ in 0..MAX_REDIRECTS {
            let answer = self.exchange(request, &url, url.origin() == first.origin())?;
            let follows = match answer.status().as_u16() {
                301..=303 => matches!(request.method.as_str(), "GET" | "HEAD"),
                status => matches!(status, 307 | 308),
            };
            let location = answer.headers().get("Location").and_then(|value| url.join(value.to_str().ok()?).ok());
            match location.filter(|_| follows) {
                Some(next) if url.scheme() == "https" && next.scheme() != "https" => {
                    let message = format!("refusing a redirect from https to {}", redacted(next.as_str()));
                    return Err(Failure::Lasting(Error::network(message)));
                }
                Some(next) => url = next,
                None => return Ok((url, answer)),
            }
        }
        Err(Failure::Lasting(Error::network("the server redirects in a circle")))
    }

    fn exchange(
        &self,
        request: &Request<'_>,
        url: &Url,
        with_secrets: bool,
    ) -> Result<ureq::http::Response<ureq::Body>, Failure> {
        let agent = match url.scheme() {
            _ if self.proxies.are_bypassed_for(url) => &self.direct,
            "https" => &self.for_https,
            _ => &self.for_http,
        };
        let headers = request.headers.iter().chain(request.secret_headers.iter().filter(|_| with_secrets));
        let start = ureq::http::Request::builder().method(request.method.as_str()).uri(url.as_str());
        let head = headers.fold(start, |head, (name, value)| head.header(name, value));
        let answer = match &request.body {
            Body::Empty => head.body(()).map(|request| agent.run(request)),
            Body::Text(text) => head.body(text).map(|request| agent.run(request)),
            Body::File(path) => {
                let file = File::open(path).on_file("read", path).map_err(Failure::Lasting)?;
                head.body(file).map(|request| agent.run(request))
            }
        };
        answer.context("cannot make the request").map_err(Failure::Lasting)?.map_err(explain)
    }
}

fn receive(body: ureq::Body, sink: &mut dyn Write, limit: u64, on_progress: OnProgress<'_>) -> Result<(), Failure> {
    let total = body.content_length();
    let mut reader = body.into_reader();
    let (mut buffer, mut received) = (vec![0; 128 << 10], 0);
    loop {
        let length = reader.read(&mut buffer).map_err(|cause| {
            let error = Error::network(format!("the download was cut off after {received} bytes: {cause}"));
            Failure::Passing(error.remedy("check the connection, and run the command again"))
        })?;
        if length == 0 {
            return Ok(());
        }
        received += length as u64;
        if received > limit {
            return Err(Failure::Lasting(Error::network(format!("the answer is larger than {} MiB", limit >> 20))));
        }
        sink.write_all(&buffer[..length]).context("cannot store the download").map_err(Failure::Lasting)?;
        on_progress(received, total);
    }
}

fn explain(cause: ureq::Error) -> Failure {
    let unreachable = |cause: &dyn std::fmt::Display| {
        Error::network(format!("cannot reach the server: {cause}"))
            .remedy("check the address, the network and HTTPS_PROXY")
    };
    let tls = match &cause {
        ureq::Error::Rustls(tls) => Some(tls),
        ureq::Error::Io(io) => io.get_ref().and_then(|inner| inner.downcast_ref::<rustls::Error>()),
        _ => None,
    };
    if let Some(tls) = tls {
        let error = Error::network(format!("cannot make a secure connection: {tls}"));
        return Failure::Lasting(
            error.remedy("for a private certificate authority, set SSL_CERT_FILE to its PEM file"),
        );
    }
    match &cause {
        // These quote the URL, which may hold a password or a signature.
        ureq::Error::BadUri(_) | ureq::Error::RequireHttpsOnly(_) => {
            Failure::Lasting(Error::input("not an HTTP address"))
        }
        // A machine that is offline should say so at once.
        ureq::Error::HostNotFound => Failure::Lasting(unreachable(&cause)),
        ureq::Error::Io(io) if io.to_string().contains("lookup address") => Failure::Lasting(unreachable(io)),
        ureq::Error::Io(io) => Failure::Passing(unreachable(io)),
        _ => Failure::Passing(unreachable(&cause)),
    }
}

fn root_certificates() -> Result<RootCerts> {
    let Some(path) = env::var_os("SSL_CERT_FILE").filter(|path| !path.is_empty()) else { return Ok(RootCerts::WebPki) };
    let path = Path::new(&path);
    let remedy = |error: Error| error.remedy("SSL_CERT_FILE must name a file of PEM certificates");
    let pem = std::fs::read(path).on_file("read", path).map_err(remedy)?;
    let certificates: Vec<_> = ureq::tls::parse_pem(&pem)
        .map_while(|item| item.ok())
        .filter_map(|item| if let PemItem::Certificate(certificate) = item { Some(certificate) } else { None })
        .collect();
    if certificates.is_empty() {
        return Err(remedy(Error::input("holds no certificate").at(path.display())));
    }
    Ok(certificates.into())
}

/// Whether the address is on this machine.
pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// A URL for messages: without its user, password and query, any of which may be a credential.
pub fn redacted(url: &str) -> String {
    let (scheme, rest) = url.split_at(url.find("://").map_or(0, |start| start + 3));
    // In a malformed URL, a password may hold any character.
    let authority = if Url::parse(url).is_ok() { rest.split(['/', '?', '#']).next().unwrap_or(rest) } else { rest };
    let rest = &rest[authority.rfind('@').map_or(0, |at| at + 1)..];
    format!("{scheme}{}", rest.split(['?', '#']).next().unwrap_or(rest))
}
