//! An HTTP server for the open internet. Unlike `axum::serve`, it limits its connections and hangs up on
//! slow clients.

use std::{
    collections::BTreeMap,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use parking_lot::Mutex;
use tokio::{
    net::{TcpListener, TcpStream},
    task::JoinSet,
};
use tokio_util::sync::CancellationToken;

const MOST_CONNECTIONS: usize = 10_000;
/// Left for the database and the calls to Telegram.
const SPARE_FILES: usize = 256;
/// It also closes a connection that has been idle for this long.
const HEAD_WITHIN: Duration = Duration::from_secs(10);
const LARGEST_HEAD: usize = 16 << 10;

/// How many connections this process can hold. It raises the limit on open files as far as it may.
pub fn most_connections() -> usize {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        let wanted = maximum.unwrap_or(u64::MAX).min((MOST_CONNECTIONS + SPARE_FILES) as u64);
        if current.is_some_and(|current| current < wanted) {
            let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum });
        }
        if let Some(files) = getrlimit(Resource::Nofile).current.map(|files| files as usize) {
            return files.saturating_sub(SPARE_FILES).max(files / 2).min(MOST_CONNECTIONS);
        }
    }
    MOST_CONNECTIONS
}

/// The connections that have no request in hand, by when they last had one. Each token closes its own.
#[derive(Default)]
struct Idle {
    connections: Mutex<BTreeMap<u64, CancellationToken>>,
    next_key: AtomicU64,
}

struct Connection {
    idle: Arc<Idle>,
    key: AtomicU64,
    evicted: CancellationToken,
}

impl Connection {
    fn note_idle(&self) {
        let key = self.idle.next_key.fetch_add(1, Ordering::Relaxed);
        self.key.store(key, Ordering::Relaxed);
        self.idle.connections.lock().insert(key, self.evicted.clone());
    }

    fn note_busy(&self) {
        self.idle.connections.lock().remove(&self.key.load(Ordering::Relaxed));
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.note_busy();
    }
}

/// Serves until `stop`, and then finishes the requests in hand. A connection past `most` takes the place
/// of the one that has been idle longest, so that silent clients cannot lock others out.
pub async fn serve(listener: TcpListener, router: Router, most: usize, stop: CancellationToken) {
    let (idle, mut connections) = (Arc::new(Idle::default()), JoinSet::new());
    // Builds the routes once, rather than for each request.
    let router = router.with_state(());
    while let Some(accepted) = stop.run_until_cancelled(listener.accept()).await {
        let Ok((stream, _)) = accepted else {
            // The process may be out of files, which takes time to pass.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        while connections.try_join_next().is_some() {}
        if connections.len() >= most {
            let Some((_, longest_idle)) = idle.connections.lock().pop_first() else { continue };
            longest_idle.cancel();
            connections.join_next().await;
        }
        let connection =
            Connection { idle: idle.clone(), key: 0.into(), evicted: CancellationToken::new() };
        connection.note_idle();
        connections.spawn(converse(stream, router.clone(), connection.into(), stop.clone()));
    }
    drop(listener);
    while connections.join_next().await.is_some() {}
}

async fn converse(
    stream: TcpStream,
    router: Router,
    connection: Arc<Connection>,
    stop: CancellationToken,
) {
    let _ = stream.set_nodelay(true);
    let (router, evicted) = (TowerToHyperService::new(router), connection.evicted.clone());
    let service = service_fn(move |request| {
        connection.note_busy();
        let (connection, response) = (connection.clone(), router.call(request));
        async move {
            let response = response.await;
            connection.note_idle();
            response
        }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_WITHIN).max_buf_size(LARGEST_HEAD);
    let mut serving = pin!(http.serve_connection(TokioIo::new(stream), service));
    tokio::select! {
        _ = &mut serving => return,
        () = evicted.cancelled() => return,
        () = stop.cancelled() => serving.as_mut().graceful_shutdown(),
    }
    let _ = serving.await;
}

#[cfg(test)]
mod tests {
    use axum::routing::get;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    async fn start(most: usize) -> std::net::SocketAddr {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (address, router) = (listener.local_addr().unwrap(), Router::new());
        tokio::spawn(serve(listener, router.route("/", get("hello")), most, Default::default()));
        address
    }

    async fn rest_of(mut stream: TcpStream) -> String {
        let mut text = String::new();
        let _ = stream.read_to_string(&mut text).await;
        text
    }

    #[tokio::test]
    async fn silent_clients_make_way_for_one_who_asks() {
        let address = start(2).await;
        let oldest = TcpStream::connect(address).await.unwrap();
        let mut older = TcpStream::connect(address).await.unwrap();
        let mut newest = TcpStream::connect(address).await.unwrap();
        let request = b"GET / HTTP/1.1\r\nconnection: close\r\n\r\n";
        newest.write_all(request).await.unwrap();
        assert!(rest_of(newest).await.ends_with("hello"));
        assert_eq!(rest_of(oldest).await, "");
        older.write_all(request).await.unwrap();
        assert!(rest_of(older).await.ends_with("hello"));
    }

    #[tokio::test(start_paused = true)]
    async fn a_request_that_never_ends_is_cut_off() {
        let mut stream = TcpStream::connect(start(2).await).await.unwrap();
        stream.write_all(b"GET / HTTP/1.1\r\n").await.unwrap();
        assert!(!rest_of(stream).await.contains("hello"));
    }
}
