//! The server's life: it runs until a signal comes or the engine dies, and then stops the provider.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use base::{Context, Result};
use tokio::sync::oneshot;
use tonic::transport::Server;
use tonic::transport::server::TcpIncoming;

use crate::launch::Launch;
use crate::lifecycle::Plugin;
use crate::service::Service;

/// For the last answers to reach the engine, if it does not close the connection first.
const FLUSH_TIME: Duration = Duration::from_millis(500);

/// One thread serves every call: they spend their time waiting for the provider. It is also the thread
/// that the provider's life is tied to.
pub fn serve(listener: std::net::TcpListener, launch: Launch) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().context("cannot start")?;
    let result = runtime.block_on(serve_until_told(listener, launch));
    // A download of the provider may still be running.
    runtime.shutdown_background();
    result.context("cannot serve")
}

async fn serve_until_told(listener: std::net::TcpListener, launch: Launch) -> io::Result<()> {
    let mut signals = Signals::new()?;
    let engine_died = engine_death(launch.engine.is_some());
    let plugin = Arc::new(Plugin::new(launch));
    let service = Service::new(plugin.clone());
    let mut calls = service.calls_in_flight();

    listener.set_nonblocking(true)?;
    let incoming = TcpIncoming::from(tokio::net::TcpListener::from_std(listener)?).with_nodelay(Some(true));
    let (close, closing) = oneshot::channel::<()>();
    let server = Server::builder().max_concurrent_streams(None);
    let server = server.serve_with_incoming_shutdown(service.into_server(), incoming, async { _ = closing.await });
    let server = tokio::spawn(server);

    tokio::select! {
        () = signals.next() => {}
        () = engine_died => {}
    }
    // An apply that is under way must still report what it made. A second signal ends the wait.
    if *calls.borrow() > 0 {
        plugin.interrupt();
    }
    tokio::select! {
        () = signals.next() => {}
        () = async { _ = calls.wait_for(|count| *count == 0).await } => {}
    }
    drop(close);
    let _ = tokio::join!(tokio::time::timeout(FLUSH_TIME, server), plugin.shut_down());
    Ok(())
}

/// The engine holds our standard input open for as long as it lives.
fn engine_death(has_engine: bool) -> impl Future<Output = ()> {
    let (died, death) = oneshot::channel();
    if has_engine && input_is_open_pipe() {
        std::thread::spawn(move || {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            let _ = died.send(());
        });
    }
    async {
        if death.await.is_err() {
            std::future::pending().await
        }
    }
}

/// Other launchers give us `/dev/null` or a closed pipe, which must not be taken for a death.
#[cfg(unix)]
fn input_is_open_pipe() -> bool {
    use std::io::IsTerminal;

    let mut input = libc::pollfd { fd: libc::STDIN_FILENO, events: libc::POLLIN, revents: 0 };
    // SAFETY: one valid `pollfd` is passed, and the call does not wait.
    let is_silent = unsafe { libc::poll(&raw mut input, 1, 0) } == 0;
    is_silent && !io::stdin().is_terminal()
}

#[cfg(windows)]
fn input_is_open_pipe() -> bool {
    use std::io::IsTerminal;

    !io::stdin().is_terminal()
}

#[cfg(unix)]
struct Signals(tokio::signal::unix::Signal, tokio::signal::unix::Signal);

#[cfg(windows)]
struct Signals(tokio::signal::windows::CtrlC, tokio::signal::windows::CtrlBreak);

impl Signals {
    #[cfg(unix)]
    fn new() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};

        Ok(Self(signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?))
    }

    #[cfg(windows)]
    fn new() -> io::Result<Self> {
        Ok(Self(tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_break()?))
    }

    async fn next(&mut self) {
        tokio::select! {
            _ = self.0.recv() => {}
            _ = self.1.recv() => {}
        }
    }
}
