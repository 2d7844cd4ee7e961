//! `TELOXIDE_PROXY`, through proxies on loopback that ask for a password.
//!
//! The bot is aimed at a port that is closed, so only a proxy can take its calls to the sandbox.

use std::{
    io,
    net::SocketAddr,
    sync::{Arc, Mutex},
};

use alenkin::testing::TOKEN;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, copy_bidirectional},
    net::{TcpListener, TcpStream},
};

use crate::harness::*;

/// The name `me` and the password `p@ss`: as in a URL, and as HTTP sends them.
const LOGIN: &str = "me:p%40ss";
const BASIC_LOGIN: &str = "Basic bWU6cEBzcw==";

type Client = BufReader<TcpStream>;

struct Proxy {
    address: SocketAddr,
    /// Where each connection has asked to go.
    targets: Arc<Mutex<Vec<String>>>,
}

impl Proxy {
    async fn to(process: &BotProcess) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let proxy = Self { address: listener.local_addr().unwrap(), targets: Arc::default() };
        let sandbox: SocketAddr = process.sandbox.url()["http://".len()..].parse().unwrap();
        let targets = proxy.targets.clone();
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(BufReader::new(client), sandbox, targets.clone()));
            }
        });
        proxy
    }

    fn has_only_gone_to(&self, start: &str) -> bool {
        let targets = self.targets.lock().unwrap();
        !targets.is_empty() && targets.iter().all(|target| target.starts_with(start))
    }
}

async fn relay(
    mut client: Client,
    to: SocketAddr,
    targets: Arc<Mutex<Vec<String>>>,
) -> io::Result<()> {
    let is_socks = client.fill_buf().await?.first() == Some(&5);
    let (target, unsent) = if is_socks {
        (socks(&mut client).await?, String::new())
    } else {
        http(&mut client).await?
    };
    targets.lock().unwrap().push(target);
    let mut server = TcpStream::connect(to).await?;
    server.write_all(unsent.as_bytes()).await?;
    copy_bidirectional(&mut client, &mut server).await.map(drop)
}

/// The request line, and what has been read that the server must get.
async fn http(client: &mut Client) -> io::Result<(String, String)> {
    let mut head = String::new();
    while client.read_line(&mut head).await? > "\r\n".len() {}
    let target = head.lines().next().unwrap_or_default().to_owned();
    if !head.contains(BASIC_LOGIN) {
        client.write_all(b"HTTP/1.1 407 Who are you\r\nContent-Length: 0\r\n\r\n").await?;
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    if target.starts_with("CONNECT") {
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
        head.clear();
    }
    Ok((target, head))
}

/// Reads a length byte, and then that many bytes.
async fn length_prefixed(client: &mut Client) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; client.read_u8().await?.into()];
    client.read_exact(&mut bytes).await.map(|_| bytes)
}

/// The greeting, the login and the request of RFC 1928 and RFC 1929.
async fn socks(client: &mut Client) -> io::Result<String> {
    client.read_u8().await?;
    length_prefixed(client).await?;
    client.write_all(&[5, 2]).await?;
    client.read_u8().await?;
    if [length_prefixed(client).await?, length_prefixed(client).await?] != [&b"me"[..], b"p@ss"] {
        client.write_all(&[1, 1]).await?;
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    client.write_all(&[1, 0]).await?;
    let host = match client.read_u32().await?.to_be_bytes() {
        [5, 1, 0, 1] => std::net::Ipv4Addr::from(client.read_u32().await?).to_string(),
        _ => String::from_utf8_lossy(&length_prefixed(client).await?).into(),
    };
    let port = client.read_u16().await?;
    client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).await?;
    Ok(format!("{host}:{port}"))
}

#[tokio::test(flavor = "multi_thread")]
async fn a_match_is_played_through_each_kind_of_proxy() {
    let closed = Port::new();
    let by_name = format!("localhost:{}", closed.address.port());
    for (scheme, server, target) in [
        ("http", closed.address.to_string(), format!("POST {}/bot", closed.url())),
        ("socks5", closed.address.to_string(), closed.address.to_string()),
        // Here the proxy looks the name up.
        ("socks5h", by_name.clone(), by_name),
    ] {
        let mut process = BotProcess::new().await;
        let proxy = Proxy::to(&process).await;
        process.start_with(&format!(
            "TELOXIDE_API_URL=http://{server}\nTELOXIDE_PROXY={scheme}://{LOGIN}@{}",
            proxy.address
        ));
        let (group, people) = process.friends_playing("/new 1").await;
        process.play(&people, 6, &mut Moved::new()).await;
        process.until(|world| world.messages(group).any(|message| message.photo.is_some())).await;
        assert!(proxy.has_only_gone_to(&target), "{:?}", proxy.targets);
        assert!(!process.log().contains("p@ss") && !process.log().contains(LOGIN));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn https_goes_through_a_tunnel_and_a_wrong_password_is_put_down_to_the_proxy() {
    let (process, closed) = (BotProcess::new().await, Port::new());
    let (proxy, server) = (Proxy::to(&process).await, closed.address);
    // The sandbox speaks no TLS, so even the right password gets no further than the tunnel.
    for login in [&format!("http://{LOGIN}"), "http://me:wrong", "socks5://me:wrong"] {
        process.save(format!(
            "TELOXIDE_TOKEN={TOKEN}\nTELOXIDE_API_URL=https://{server}\nTELOXIDE_PROXY={login}@{}",
            proxy.address
        ));
        let (passes, report) = process.run(&["check"]).await;
        assert!(!passes && report.contains("the proxy in TELOXIDE_PROXY"), "{report}");
        assert!(!report.contains(":wrong") && !report.contains(TOKEN), "{report}");
    }
    assert_eq!(*proxy.targets.lock().unwrap(), [format!("CONNECT {server} HTTP/1.1")]);
}
