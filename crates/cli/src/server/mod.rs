//! The server of `bouton serve`. Its routes are the page's own, and no public interface.
//!
//! `GET` gives the files of the page. `POST /ask/ROUTE` is answered by a process of its own, so that no input can
//! pass the limits or bring the server down, and so that a closed connection ends the work at once.

mod http;
mod worker;

use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use http::{Head, Refusal};
pub use worker::answer;

const MOST_CONNECTIONS: usize = 64;
const MOST_WORKERS: usize = 4;
const LARGEST_REQUEST: u64 = 256 << 10;
const LARGEST_PROOF: u64 = 64 << 20;

/// One of a limited number of places, held until it is dropped.
struct Place<'a>(&'a AtomicUsize);

impl Place<'_> {
    fn take(taken: &AtomicUsize, most: usize) -> Option<Place<'_>> {
        taken.fetch_update(Relaxed, Relaxed, |count| (count < most).then_some(count + 1)).ok()?;
        Some(Place(taken))
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

pub fn serve(listener: &TcpListener, port: u16) {
    let connections = &AtomicUsize::new(0);
    let workers = &AtomicUsize::new(0);
    std::thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            let place = loop {
                match Place::take(connections, MOST_CONNECTIONS) {
                    Some(place) => break place,
                    None => std::thread::sleep(Duration::from_millis(10)),
                }
            };
            // A connection that breaks, or that gets no thread, concerns nobody else.
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                let _ = converse(&stream, port, workers);
                drop(place);
            });
        }
    });
}

fn converse(mut stream: &TcpStream, port: u16, workers: &AtomicUsize) -> io::Result<()> {
    let mut input = http::Input::new(stream)?;
    let head = match input.head()?.and_then(|head| admit(head, port)) {
        Ok(head) => head,
        Err(refusal) => return input.refuse(refusal),
    };
    let path = head.path.split('?').next().unwrap_or_default();
    match (head.method.as_str(), bouton_page::file(path), path.strip_prefix("/ask/")) {
        (method @ ("GET" | "HEAD"), Some((kind, text)), _) => {
            http::start(stream, "200 OK", kind, Some(text.len()))?;
            stream.write_all(if method == "GET" { text.as_bytes() } else { b"" })
        }
        ("POST", _, Some(route))
            if !route.is_empty() && route.bytes().all(|byte| byte.is_ascii_lowercase()) =>
        {
            let largest = if matches!(route, "check" | "show") { LARGEST_PROOF } else { LARGEST_REQUEST };
            let body = match input.body(&head, largest)? {
                Ok(body) => body,
                Err(refusal) => return input.refuse(refusal),
            };
            http::start(stream, "200 OK", "application/octet-stream", None)?;
            let _place = loop {
                match Place::take(workers, MOST_WORKERS) {
                    Some(place) => break place,
                    None => stream.write_all(b"{\"progress\":{\"waiting\":true}}\n")?,
                }
                std::thread::sleep(Duration::from_millis(50));
            };
            worker::relay(route, body, stream)
        }
        (_, None, None) | ("POST", _, Some(_)) => {
            input.refuse(Refusal::new("404 Not Found", "there is no such page"))
        }
        _ => input.refuse(Refusal::new("405 Method Not Allowed", "this method is not for this address")),
    }
}

/// Lets in only what this computer's browser sends for the page itself. A foreign `Host` is how another site reaches a
/// local server under its own name, and a foreign `Origin` is how it posts to one.
fn admit(head: Head, port: u16) -> Result<Head, Refusal> {
    let is_ours = |host: &str| {
        let name = host.strip_suffix(&format!(":{port}")).or((port == 80).then_some(host));
        name.is_some_and(|name| name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
    };
    let is_local = matches!(head.all("host").collect::<Vec<_>>()[..], [host] if is_ours(host));
    if !is_local {
        return Err(Refusal::new(
            "403 Forbidden",
            format!("this server answers only to 127.0.0.1:{port} and localhost:{port}"),
        ));
    }
    if !head.all("origin").all(|origin| origin.strip_prefix("http://").is_some_and(is_ours)) {
        return Err(Refusal::new("403 Forbidden", "this server answers only its own page"));
    }
    Ok(head)
}
