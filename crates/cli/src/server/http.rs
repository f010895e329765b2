//! The little of HTTP that the page needs: one request a connection, within limits on its size and time.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use crate::output::size;

const LARGEST_HEAD: u64 = 64 << 10;

/// How long a client may take over a request, or leave a reply unread.
const PATIENCE: Duration = Duration::from_secs(20);

const GUARDS: &str = "Content-Security-Policy: default-src 'self'; base-uri 'none'; form-action 'none'; \
                      frame-ancestors 'none'\r\nX-Content-Type-Options: nosniff\r\n\
                      Cross-Origin-Resource-Policy: same-origin\r\nCache-Control: no-store\r\nConnection: close\r\n";

pub struct Head {
    pub method: String,
    pub path: String,
    headers: Vec<(String, String)>,
}

pub struct Refusal {
    status: &'static str,
    why: String,
}

impl Refusal {
    pub fn new(status: &'static str, why: impl Into<String>) -> Refusal {
        Refusal { status, why: why.into() }
    }
}

impl Head {
    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.headers
            .iter()
            .filter(move |(key, _)| key.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.trim())
    }
}

/// A connection that can be read until a deadline, however slowly its bytes come.
struct Timed<'a>(&'a TcpStream, Instant);

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.1.checked_duration_since(Instant::now()).ok_or(io::ErrorKind::TimedOut)?;
        self.0.set_read_timeout(Some(left))?;
        self.0.read(buffer)
    }
}

pub struct Input<'a>(BufReader<Timed<'a>>);

impl Input<'_> {
    pub fn new(stream: &TcpStream) -> io::Result<Input<'_>> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(PATIENCE))?;
        Ok(Input(BufReader::new(Timed(stream, Instant::now() + PATIENCE))))
    }

    pub fn head(&mut self) -> io::Result<Result<Head, Refusal>> {
        let mut bytes = Vec::new();
        let mut input = self.0.by_ref().take(LARGEST_HEAD);
        while !bytes.ends_with(b"\n\r\n") && !bytes.ends_with(b"\n\n") {
            match input.read_until(b'\n', &mut bytes)? {
                0 if input.limit() > 0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                0 => {
                    return Ok(Err(Refusal::new(
                        "431 Request Header Fields Too Large",
                        "the headers pass 64 KiB",
                    )));
                }
                _ => {}
            }
        }
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        let is_whole = request.parse(&bytes).is_ok_and(|status| status.is_complete());
        let (true, Some(method), Some(path)) = (is_whole, request.method, request.path) else {
            return Ok(Err(Refusal::new("400 Bad Request", "this is no request of HTTP")));
        };
        let header =
            |header: &httparse::Header| (header.name.into(), String::from_utf8_lossy(header.value).into());
        Ok(Ok(Head {
            method: method.into(),
            path: path.into(),
            headers: request.headers.iter().map(header).collect(),
        }))
    }

    pub fn body(&mut self, head: &Head, largest: u64) -> io::Result<Result<Vec<u8>, Refusal>> {
        let Some(length) = head.all("content-length").next().and_then(|length| length.parse::<u64>().ok())
        else {
            return Ok(Err(Refusal::new("411 Length Required", "the request must state its length")));
        };
        if length > largest {
            let why = format!("{} is past the page's limit of {}", size(length), size(largest));
            return Ok(Err(Refusal::new("413 Content Too Large", why)));
        }
        let mut body = vec![0; length as usize];
        self.0.read_exact(&mut body)?;
        Ok(Ok(body))
    }

    /// Whatever the client still sends is then dropped, since closing on unread bytes would lose the reply.
    pub fn refuse(mut self, Refusal { status, why }: Refusal) -> io::Result<()> {
        let mut stream = self.0.get_ref().0;
        start(stream, status, "text/plain; charset=utf-8", Some(why.len()))?;
        stream.write_all(why.as_bytes())?;
        stream.shutdown(Shutdown::Write)?;
        io::copy(&mut self.0, &mut io::sink()).map(drop)
    }
}

/// Writes the head of a reply. One with no length ends when the connection does.
pub fn start(mut stream: &TcpStream, status: &str, kind: &str, length: Option<usize>) -> io::Result<()> {
    let length = length.map(|length| format!("Content-Length: {length}\r\n")).unwrap_or_default();
    stream.write_all(format!("HTTP/1.1 {status}\r\nContent-Type: {kind}\r\n{length}{GUARDS}\r\n").as_bytes())
}
