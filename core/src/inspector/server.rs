//! The server's thread and its connections.

use std::convert::Infallible;
use std::io;
use std::net::Ipv4Addr;
use std::prelude::rust_2024::*;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{self, Runtime};
use tokio::sync::oneshot;
use tokio::task;
use tokio::time::{sleep, timeout};

use super::queue::Queue;
use super::site::{READ_TIME, Site};

/// A browser opens six.
const MAX_CONNECTIONS: usize = 64;
/// Roomy, as a browser sends along the cookies of every other server on `127.0.0.1`.
const MAX_HEAD_BYTES: usize = 64 << 10;
const LINGER_TIME: Duration = Duration::from_secs(1);
const ACCEPT_RETRY_TIME: Duration = Duration::from_millis(50);

/// The "bad ports" of the Fetch standard, which browsers keep for other protocols.
const BLOCKED_PORTS: &[u16] = &[
    1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102,
    103, 104, 109, 110, 111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389, 427, 465,
    512, 513, 514, 515, 526, 530, 531, 532, 540, 548, 554, 556, 563, 587, 601, 636, 989, 990, 993,
    995, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668,
    6669, 6679, 6697, 10080,
];

/// Serves until it is dropped.
pub(super) struct Server {
    url: String,
    running: Option<(oneshot::Sender<Infallible>, JoinHandle<()>)>,
}

impl Server {
    pub(super) fn start(port: u16, queue: Arc<Queue>) -> io::Result<Self> {
        if BLOCKED_PORTS.contains(&port) {
            let reason = "browsers refuse to open that port; choose another, or 0 for a free one";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, reason));
        }
        let (stop, stopped) = oneshot::channel();
        let (report, reported) = mpsc::channel();
        // The runtime lives on the new thread alone, as the caller's may be inside another one.
        let serve = move || match launch(port, queue) {
            Ok((runtime, url)) => {
                report.send(Ok(url)).ok();
                // Dropping the runtime then drops every task, and with them the sockets.
                runtime.block_on(stopped).ok();
            }
            Err(error) => drop(report.send(Err(error))),
        };
        let thread = thread::Builder::new().name("inspector".into()).spawn(serve)?;
        let url = reported.recv().map_err(io::Error::other)??;
        Ok(Self { url, running: Some((stop, thread)) })
    }

    pub(super) fn url(&self) -> &str {
        &self.url
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            thread.join().ok();
        }
    }
}

fn launch(port: u16, queue: Arc<Queue>) -> io::Result<(Runtime, String)> {
    let runtime = runtime::Builder::new_current_thread().enable_io().enable_time().build()?;
    let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)))?;
    let site = Site::new(listener.local_addr()?, queue)?;
    let url = site.url();
    runtime.spawn(accept(listener, Arc::new(site)));
    Ok((runtime, url))
}

struct Connection {
    task: task::JoinHandle<()>,
    /// Whether it has sent a request with the token.
    admitted: Arc<AtomicBool>,
}

/// When there are too many connections an old one goes, so stuck clients can't lock anyone out.
async fn accept(listener: TcpListener, site: Arc<Site>) {
    let mut connections = Vec::<Connection>::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely the process is out of file descriptors, which may pass.
            sleep(ACCEPT_RETRY_TIME).await;
            continue;
        };
        connections.retain(|connection| !connection.task.is_finished());
        if connections.len() == MAX_CONNECTIONS {
            // Not among the newer half, which may not have had the time to show the token.
            let stranger = connections[..MAX_CONNECTIONS / 2]
                .iter()
                .position(|connection| !connection.admitted.load(Ordering::Relaxed));
            connections.remove(stranger.unwrap_or(0)).task.abort();
        }
        let admitted = Arc::new(AtomicBool::new(false));
        let task = task::spawn(converse(stream, Arc::clone(&site), Arc::clone(&admitted)));
        connections.push(Connection { task, admitted });
        task::yield_now().await;
    }
}

async fn converse(mut stream: TcpStream, site: Arc<Site>, admitted: Arc<AtomicBool>) {
    stream.set_nodelay(true).ok();
    let service =
        service_fn(|request| async { Ok::<_, Infallible>(site.respond(request, &admitted).await) });
    // An error is the client's: hyper has answered it if that was possible.
    http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(READ_TIME)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(&mut stream), service)
        .await
        .ok();
    // Closing with unread input resets the connection, and the client might never see why its
    // request was refused.
    stream.shutdown().await.ok();
    timeout(LINGER_TIME, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await.ok();
}
