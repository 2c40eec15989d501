//! Listens on loopback, and hands over the problems in the order in which they come.

use crate::companion::http::{Refusal, read_json, reply};
use crate::companion::loopback::{PAUSE, bind, serve_all};
use crate::companion::problem::Problem;
use crate::error::Result;
use crate::process::signals;
use crate::ui;
use std::net::TcpStream;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};

/// The ports to which the extension sends JSON.
const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];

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
        serve_all(listeners, move |stream| serve(stream, &sender));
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

/// The extension gives up after half a second, so the reply does not wait for the work.
fn serve(stream: &TcpStream, problems: &Sender<Problem>) {
    let parse = |body: Vec<u8>| serde_json::from_slice(&body).map_err(Refusal::bad_request);
    match read_json(stream).and_then(|body| body.map(parse).transpose()) {
        Ok(Some(problem)) => {
            let _ = problems.send(problem);
            let _ = reply(stream, "200 OK", "");
        }
        Ok(None) => {}
        Err(refusal) => {
            ui::warn(format!("ignored a request: {}", ui::one_line(&refusal.reason)));
            let _ = reply(stream, refusal.status, "");
        }
    }
}
