//! Listens on loopback, and hands over the problems in the order in which they come.

use crate::companion::http::{Refusal, read_json, reply};
use crate::companion::problem::Problem;
use crate::error::Result;
use crate::process::signals;
use crate::ui;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

/// The ports to which the extension sends JSON.
const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];

const PAUSE: Duration = Duration::from_millis(20);

pub struct Server {
    pub port: u16,
    problems: Receiver<Problem>,
}

impl Server {
    /// Takes `port`, or else the first of the extension's that is free.
    pub fn start(port: Option<u16>) -> Result<Server> {
        let listeners = match port {
            Some(port) => {
                bind(port).map_err(|error| format!("cannot listen on port {port}: {error}"))?
            }
            None => PORTS.into_iter().find_map(|port| bind(port).ok()).ok_or(
                "the extension's ports are all taken: \
                 add one in its options, and give it with --port",
            )?,
        };
        let port = listeners[0].local_addr()?.port();
        let (sender, problems) = mpsc::channel();
        for listener in listeners {
            let sender = sender.clone();
            thread::spawn(move || accept(&listener, &sender));
        }
        Ok(Server { port, problems })
    }

    /// Waits for the next problem.
    pub fn next(&self) -> Result<Problem> {
        loop {
            signals::check()?;
            match self.problems.recv_timeout(PAUSE) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return Ok(received?),
            }
        }
    }
}

/// A browser may try either loopback address first, so the port must be ours on both.
fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let version_4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, version_4.local_addr()?.port())) {
        Ok(version_6) => Ok(vec![version_4, version_6]),
        // The system's choice was free on one address only. While we hold it, it picks another.
        Err(error) if error.kind() == ErrorKind::AddrInUse && port == 0 => bind(0),
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
        // This machine has no IPv6.
        Err(_) => Ok(vec![version_4]),
    }
}

fn accept(listener: &TcpListener, problems: &Sender<Problem>) {
    for stream in listener.incoming() {
        let problems = problems.clone();
        // A thread for each client, so that a silent one holds up nobody.
        let served = stream
            .and_then(|stream| thread::Builder::new().spawn(move || serve(&stream, &problems)));
        if served.is_err() {
            // Out of threads or descriptors, until some client's time is up.
            thread::sleep(PAUSE);
        }
    }
}

/// The extension gives up after half a second, so the reply does not wait for the work.
fn serve(stream: &TcpStream, problems: &Sender<Problem>) {
    let parse = |body: Vec<u8>| serde_json::from_slice(&body).map_err(Refusal::bad_request);
    match read_json(stream).and_then(|body| body.map(parse).transpose()) {
        Ok(Some(problem)) => {
            let _ = problems.send(problem);
            reply(stream, "200 OK");
        }
        Ok(None) => {}
        Err(refusal) => {
            ui::warn(format!("ignored a request: {}", ui::one_line(&refusal.reason)));
            reply(stream, refusal.status);
        }
    }
}
