//! The provider's process: starting it, reaching it, and telling what became of it.

mod connection;
mod logging;
mod output;
mod running;
mod tether;

use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use base::{Context, Error, Result};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::process::{Child, ChildStdout, Command};
use tokio::sync::{Notify, watch};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tonic::{Status, Streaming};

use self::connection::{Address, Connection, Greeting, SocketFolder};
pub use self::logging::{Level, Logging};
use self::output::Output;
pub use self::running::Running;
use self::tether::Tether;
use crate::wire::{Method, Protocol, proto};

/// A provider refuses to run without it, to tell people that it is not a command.
const COOKIE: &str = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
const START_LIMIT: Duration = Duration::from_secs(120);
/// Pulumi gives the plugin itself five seconds to exit.
const EXIT_LIMIT: Duration = Duration::from_secs(2);

/// What a provider sees of the user's machine.
#[derive(Clone, Copy)]
pub enum Surroundings<'a> {
    /// Our own variables and folder, as under Terraform.
    Inherited,
    /// None of our variables, and this folder as its home and its working folder.
    Bare(&'a Path),
}

pub struct Process {
    pub protocol: Protocol,
    connection: Connection,
    /// `None` for a provider that someone else has started.
    watched: Option<Watched>,
}

/// The answers to one call, as they come. Dropping it cancels the call.
pub struct Answers<'a, A> {
    process: &'a Process,
    path: &'static str,
    stream: Streaming<A>,
}

impl<A> Answers<'_, A> {
    pub async fn next(&mut self) -> Result<Option<A>> {
        let answer = self.stream.message().await;
        self.process.explained(self.path, answer).await
    }
}

/// A child that a task waits for. Dropping this kills it.
struct Watched {
    output: Arc<Output>,
    kill: Arc<Notify>,
    /// How it ended, once its last output is in.
    ended: watch::Receiver<Option<String>>,
}

impl Process {
    pub async fn start(binary: &Path, logging: Option<Logging>, surroundings: Surroundings<'_>) -> Result<Self> {
        let sockets = SocketFolder::new()?;
        let mut command = Command::new(std::path::absolute(binary).on_file("find", binary)?);
        if let Surroundings::Bare(folder) = surroundings {
            // Windows cannot open a socket without `SystemRoot`.
            command
                .env_clear()
                .envs(std::env::var_os("SystemRoot").filter(|_| cfg!(windows)).map(|root| ("SystemRoot", root)));
            command.current_dir(folder).env("HOME", folder).env("USERPROFILE", folder);
            command.envs(logging::levels(binary, None));
        }
        command
            .env("TF_PLUGIN_MAGIC_COOKIE", COOKIE)
            .env("PLUGIN_PROTOCOL_VERSIONS", "5,6")
            .env_remove("PLUGIN_CLIENT_CERT")
            .env_remove("PLUGIN_MULTIPLEX_GRPC")
            .envs(sockets.environment())
            .envs(logging::environment(binary, logging.as_ref().map(|logging| logging.level)))
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true);
        let (mut child, tether) = Tether::spawn(&mut command).on_file("run", binary).map_err(|error| {
            error.remedy("name a Terraform provider's executable, unzipped and built for this platform")
        })?;

        let output = Arc::new(Output::new(logging));
        let (stdout, stderr) = child.stdout.take().zip(child.stderr.take()).expect("both are piped");
        let watched = Watched::new(child, tether, tokio::spawn(output.clone().drain(stderr)), output.clone());
        let greeting = watched.greeting(stdout).await.map_err(|error| error.at(binary.display()))?;
        let connection = match Connection::open(&greeting.address).await {
            Ok(connection) => connection,
            Err(error) => return Err(watched.explain("while it was starting", &error.message).await),
        };
        // The connection outlives the file. Without it nobody else can reach a provider that holds credentials, and
        // nothing is left behind however we end.
        if let Address::Unix(path) = &greeting.address {
            let _ = std::fs::remove_file(path);
        }
        tokio::spawn(connection.clone().drain_prints(output));
        Ok(Self { protocol: greeting.protocol, connection, watched: Some(watched) })
    }

    /// Its socket, its output and its life stay its author's.
    pub async fn attach(Running(greeting): &Running) -> Result<Self> {
        let connection = Connection::open(&greeting.address).await.map_err(|error| {
            error.at(Running::VARIABLE).remedy("start the provider again and set what it prints, or unset the variable")
        })?;
        Ok(Self { protocol: greeting.protocol, connection, watched: None })
    }

    /// A provider reports its errors in the reply, so a failed call means that it crashed or broke off.
    pub async fn call<Q, A>(&self, method: Method, request: Q) -> Result<A>
    where
        Q: prost::Message + 'static,
        A: prost::Message + Default + 'static,
    {
        let path = method.path(self.protocol);
        self.explained(path, self.connection.call(path, request).await).await
    }

    pub async fn stream<Q, A>(&self, method: Method, request: Q) -> Result<Answers<'_, A>>
    where
        Q: prost::Message + 'static,
        A: prost::Message + Default + 'static,
    {
        let path = method.path(self.protocol);
        let stream = self.explained(path, self.connection.stream(path, request).await).await?;
        Ok(Answers { process: self, path, stream })
    }

    async fn explained<T>(&self, path: &str, answer: Result<T, Status>) -> Result<T> {
        let status = match answer {
            Ok(answer) => return Ok(answer),
            Err(status) => status,
        };
        let during = format!("during {}", path.rsplit('/').next().unwrap_or(path));
        Err(match &self.watched {
            Some(watched) => watched.explain(&during, status.message()).await,
            None => Error::provider(format!("the attached Terraform provider failed {during}: {}", status.message())),
        })
    }

    pub async fn shut_down(&self) {
        let Some(watched) = &self.watched else { return };
        let politely = async {
            // The provider exits before it answers.
            let _: Result<proto::Nothing, _> =
                self.connection.call("/plugin.GRPCController/Shutdown", proto::Nothing {}).await;
            watched.end().await
        };
        if timeout(EXIT_LIMIT, politely).await.is_err() {
            self.kill().await;
        }
    }

    pub async fn kill(&self) {
        if let Some(watched) = &self.watched {
            watched.kill.notify_one();
            watched.end().await;
        }
    }
}

impl Watched {
    fn new(mut child: Child, tether: Tether, draining: JoinHandle<()>, output: Arc<Output>) -> Self {
        let (report, ended) = watch::channel(None);
        let kill = Arc::new(Notify::new());
        let killed = kill.clone();
        tokio::spawn(async move {
            let status = {
                let _until_it_ends = tether;
                tokio::select! {
                    status = child.wait() => status,
                    () = killed.notified() => {
                        let _ = child.start_kill();
                        child.wait().await
                    }
                }
            };
            // A process that the provider started may keep the pipe open for ever.
            let _ = timeout(EXIT_LIMIT / 4, draining).await;
            report.send_replace(Some(status.map_or_else(|error| error.to_string(), |status| status.to_string())));
        });
        Self { output, kill, ended }
    }

    async fn end(&self) -> String {
        let mut ended = self.ended.clone();
        let how = ended.wait_for(Option::is_some).await;
        how.ok().and_then(|how| how.clone()).unwrap_or_default()
    }

    /// Reads the line on which the provider says how to reach it.
    async fn greeting(&self, stdout: ChildStdout) -> Result<Greeting> {
        let mut stdout = BufReader::new(stdout);
        let mut line = Vec::new();
        let read = timeout(START_LIMIT, (&mut stdout).take(16 << 10).read_until(b'\n', &mut line)).await;
        tokio::spawn(self.output.clone().drain(stdout));
        let problem = match read {
            Ok(_) if !line.is_empty() => return Greeting::parse(String::from_utf8_lossy(&line).trim()),
            Ok(_) => "it printed no handshake".to_owned(),
            Err(_) => format!("it printed no handshake in {} seconds", START_LIMIT.as_secs()),
        };
        let error = self.explain("while it was starting", &problem).await;
        Err(error.remedy("check that this is a Terraform provider, built for this platform"))
    }

    async fn explain(&self, when: &str, problem: &str) -> Error {
        let message = match timeout(EXIT_LIMIT, self.end()).await {
            Ok(how) => format!("the Terraform provider exited {when} ({how})"),
            Err(_) => format!("the Terraform provider failed {when}: {problem}"),
        };
        match self.output.last_words() {
            words if words.is_empty() => Error::provider(message),
            words => Error::provider(format!("{message}. Its last output:\n{words}")),
        }
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        self.kill.notify_one();
    }
}
