//! `bouton serve`.

use std::io::{ErrorKind, IsTerminal};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::time::Duration;

use bouton::PackedSolver;
use serde_json::json;

use crate::output::{Failure, note, print};
use crate::{arguments, server};

const USUAL_PORT: u16 = 1901;

#[derive(clap::Args)]
pub struct Arguments {
    /// The port on 127.0.0.1; 0 takes any free one [default: 1901 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// The most time for one request
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds, default_value = "120")]
    timeout: Duration,
    /// The most memory for the tables and the proof of one request
    #[arg(long, value_name = "SIZE", value_parser = arguments::bytes, default_value = "1G")]
    memory: u64,
    /// The static site whose solver a large playable figure carries [default: $BOUTON_SITE]
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
    /// Answer one request from standard input, as the server has a process of its own do for each
    #[arg(long, value_name = "ROUTE", hide = true)]
    answer: Option<String>,
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        if let Some(route) = &self.answer {
            return server::answer(route, self.timeout, self.memory, self.site.as_deref());
        }
        PackedSolver::find(self.site.as_deref())?;
        let (listener, port) = self.listen()?;
        let address = format!("http://127.0.0.1:{port}/");
        print(&if json { json!({ "address": address }).to_string() } else { address.clone() })?;
        note("The page is at this address, for this computer only. Ctrl-C stops it.");
        let _ = ctrlc::set_handler(|| std::process::exit(0));
        if !self.no_open && !json && std::io::stdout().is_terminal() {
            // With no browser to open, the address is there to copy.
            let _ = open::that_detached(&address);
        }
        server::serve(&listener, port);
        Ok(())
    }

    fn listen(&self) -> Result<(TcpListener, u16), Failure> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let port = self.port.unwrap_or(USUAL_PORT);
        let listener = match bind(port) {
            Err(error) if self.port.is_none() && error.kind() == ErrorKind::AddrInUse => bind(0),
            bound => bound,
        };
        listener.and_then(|listener| listener.local_addr().map(|address| (listener, address.port()))).map_err(
            |error| {
                Failure::Input(format!(
                    "cannot listen on port {port}: {error}\nhelp: --port 0 takes any free one"
                ))
            },
        )
    }
}
