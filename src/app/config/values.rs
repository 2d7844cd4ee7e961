//! Parsers for the settings' values. Each returns `None` for a text that it cannot use.

use std::net::{Ipv4Addr, SocketAddr};

use reqwest::Proxy;
use url::Url;

/// The token becomes part of every URL, so it must have no character that is special in a URL.
pub fn token(text: &str) -> Option<String> {
    let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || ":_-".contains(c));
    is_plain.then(|| text.to_owned())
}

pub fn web_url(text: &str) -> Option<Url> {
    let url: Url = text.trim_end_matches('/').parse().ok()?;
    matches!(url.scheme(), "http" | "https").then_some(url)
}

/// Telegram refuses a whole message if its button's address is not HTTPS, or has a host with no dot.
pub fn app_url(text: &str) -> Option<Url> {
    let mut url = web_url(text)?;
    let path = match url.path().trim_end_matches('/') {
        "" => "/app/".to_owned(),
        path => format!("{path}/"),
    };
    url.set_path(&path);
    let is_bare = url.username().is_empty() && url.query().is_none() && url.fragment().is_none();
    (url.scheme() == "https" && url.host_str()?.contains('.') && is_bare).then_some(url)
}

/// sqlx would take another database's URL for a file name, and one in memory would lose every match.
pub fn database(text: &str) -> Option<String> {
    let is_other = text.contains("://") && !text.starts_with("sqlite:");
    let is_in_memory = text.contains(":memory:") || text.contains("mode=memory");
    let is_nameless = text.trim_start_matches("sqlite:").trim_start_matches('/').is_empty();
    (!is_other && !is_in_memory && !is_nameless).then(|| text.to_owned())
}

pub fn proxy(text: &str) -> Option<Proxy> {
    let url: Url = text.parse().ok()?;
    let is_known = matches!(url.scheme(), "http" | "https" | "socks5" | "socks5h");
    (is_known && url.has_host()).then(|| Proxy::all(url).ok())?
}

pub fn switch(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "on" => Some(true),
        "off" => Some(false),
        _ => None,
    }
}

/// A port with no address means loopback.
pub fn listening_address(text: &str) -> Option<SocketAddr> {
    let text = text.to_lowercase();
    match text.strip_prefix("localhost:").unwrap_or(&text).parse::<u16>() {
        Ok(port) => Some((Ipv4Addr::LOCALHOST, port).into()),
        Err(_) => text.parse().ok(),
    }
}

pub fn webhook_secret(text: &str) -> Option<String> {
    let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    (is_plain && text.len() <= 256).then(|| text.to_owned())
}

/// Separated by commas, semicolons or spaces.
pub fn chat_ids(text: &str) -> Option<Vec<i64>> {
    let words = text.split(|c: char| c.is_whitespace() || ",;".contains(c));
    let ids: Option<Vec<_>> =
        words.filter(|word| !word.is_empty()).map(|id| id.parse().ok()).collect();
    ids.filter(|ids| !ids.is_empty())
}

/// A group's id is negative, and would make every member an owner.
pub fn person_ids(text: &str) -> Option<Vec<i64>> {
    chat_ids(text).filter(|ids| ids.iter().all(|&id| id > 0))
}
