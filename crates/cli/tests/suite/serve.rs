//! The guards and the limits of `bouton serve`. The page itself is tested in a browser, in `web/tests`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::{command, run};

/// A search that no limit here lets finish.
const ENDLESS: &str = "clobber 8x9";

struct Server {
    process: Child,
    /// `127.0.0.1:PORT`.
    host: String,
    folder: tempfile::TempDir,
}

impl Server {
    fn start(flags: &str) -> Server {
        let folder = tempfile::tempdir().unwrap();
        let mut command = command(folder.path(), format!("serve --port 0 {flags}").trim());
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let port = address.strip_prefix("http://127.0.0.1:").unwrap().strip_suffix("/\n").unwrap();
        Server { process, host: format!("127.0.0.1:{port}"), folder }
    }

    fn send(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn status(&self, request: &str) -> u32 {
        let mut reply = String::new();
        self.send(request).read_to_string(&mut reply).unwrap();
        reply[9..12].parse().unwrap()
    }

    /// The lines of JSON that answer a question, as they come.
    fn post(&self, route: &str, body: &str) -> impl Iterator<Item = Value> + use<> {
        let head =
            format!("POST /ask/{route} HTTP/1.1\r\nHost: {}\r\nContent-Length: {}", self.host, body.len());
        let lines = BufReader::new(self.send(&format!("{head}\r\n\r\n{body}"))).lines().map(Result::unwrap);
        lines.skip_while(|line| !line.is_empty()).skip(1).map(|line| serde_json::from_str(&line).unwrap())
    }

    fn ask(&self, route: &str, body: Value) -> Value {
        self.post(route, &body.to_string()).find(|line| line["progress"].is_null()).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn only_the_page_itself_is_answered() {
    let server = Server::start("");
    let host = &server.host;
    let local = server.host.replace("127.0.0.1", "localhost");
    for (line, headers, status) in [
        ("GET /", format!("Host: {host}"), 200),
        ("GET /board.js", format!("Host: {local}\r\nOrigin: http://{local}"), 200),
        ("GET /", "Accept: */*".into(), 403),
        ("GET /", format!("Host: {}", host.replace("127.0.0.1", "elsewhere.invalid")), 403),
        ("GET /", format!("Host: {}", host.replace(':', ".elsewhere.invalid:")), 403),
        ("GET /", format!("Host: {host}\r\nHost: elsewhere.invalid"), 403),
        ("GET /", "Host: 127.0.0.1".into(), 403),
        ("POST /ask/look", format!("Host: {host}\r\nOrigin: http://elsewhere.invalid"), 403),
        ("POST /ask/look", format!("Host: {host}\r\nOrigin: http://127.0.0.1"), 403),
        ("POST /ask/look", format!("Host: {host}\r\nOrigin: null"), 403),
        ("GET /../Cargo.toml", format!("Host: {host}"), 404),
        ("POST /ask/--help", format!("Host: {host}"), 404),
        ("GET /ask/look", format!("Host: {host}"), 405),
        ("POST /ask/look", format!("Host: {host}"), 411),
        ("POST /ask/look", format!("Host: {host}\r\nContent-Length: 300000"), 413),
        ("POST /ask/check", format!("Host: {host}\r\nContent-Length: 99999999999"), 413),
        ("GET /", format!("Host: {host}\r\nCookie: {}", "x".repeat(70_000)), 431),
        ("what is this", format!("Host: {host}"), 400),
    ] {
        assert_eq!(
            server.status(&format!("{line} HTTP/1.1\r\n{headers}\r\n\r\n")),
            status,
            "{line} {headers:.80}"
        );
    }
    assert!(
        server.post("look", "{").next().unwrap()["error"]["message"]
            .as_str()
            .unwrap()
            .contains("cannot read the request")
    );
    let taken = run(&format!("serve --port {}", host.split(':').nth(1).unwrap()));
    assert!(taken.status == 2 && taken.err.contains("cannot listen"), "{}", taken.err);
}

#[test]
fn a_position_names_no_file() {
    let server = Server::start("");
    for (name, text) in [("own.rules", "both . -> #"), ("board", "..\n.."), ("graph", "A-1,1-B")] {
        std::fs::write(server.folder.path().join(name), text).unwrap();
    }
    // A long text is read on a thread of its own.
    let long = format!("{}domineering @board", "0 + ".repeat(100));
    let named =
        ["@own.rules 2x2", "domineering @board", "{(cram @board)|}", "snort @graph", "link @graph", &long];
    for position in
        named.into_iter().chain(["point @graph", "geography @graph from A", "hex @board", "col @-"])
    {
        let reply = server.ask("look", json!({ "position": position }));
        let message = reply["error"]["message"].as_str().unwrap_or_default();
        assert!(message.contains("the page reads no files"), "{position}: {reply}");
    }
    let reply =
        server.ask("judge", json!({ "position": "@my.rules 1x3", "rules": "\u{feff}both . -> #\r\n" }));
    assert_eq!(reply["result"]["winner"], "left");
}

#[test]
fn a_limit_makes_the_answer_unknown() {
    for (flags, limit) in [("--timeout 0.05", "time"), ("--memory 1M", "memory")] {
        let reply = Server::start(flags).ask("solve", json!({ "position": ENDLESS }));
        assert_eq!(reply["unknown"], format!("the {limit} limit was reached"));
    }
}

#[test]
fn work_that_the_library_does_not_meter_is_held_to_the_limits_too() {
    // Drawing is not metered, and this is gigabytes of it.
    let games = Value::from(vec![json!({ "position": "link 17x17" }); 9000]);
    for (flags, limit) in [("--timeout 0", "time"), ("--memory 1M", "memory")] {
        let reply = Server::start(flags).ask("gallery", games.clone());
        assert_eq!(reply["unknown"], format!("the {limit} limit was reached"));
    }
}

#[test]
fn requests_wait_their_turn_and_end_with_their_connections() {
    let server = Server::start("");
    let endless = json!({ "position": ENDLESS }).to_string();
    let mut running: Vec<_> = (0..4).map(|_| server.post("solve", &endless)).collect();
    running.iter_mut().for_each(|lines| assert!(lines.next().unwrap()["progress"]["nodes"].is_u64()));
    let mut fifth = server.post("judge", r#"{"position": "nim 1"}"#);
    assert_eq!(fifth.next().unwrap()["progress"]["waiting"], true);
    drop(running);
    let reply = fifth.take(1000).find(|line| line["progress"].is_null()).expect("the others were ended");
    assert_eq!(reply["result"]["best"], "1->0");
}
