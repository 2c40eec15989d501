//! A server that only this machine can reach.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

pub const PAUSE: Duration = Duration::from_millis(20);

/// A browser may try either loopback address first, so the port must be ours on both.
pub fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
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

/// Lets `serve` answer each client, until the tool ends.
pub fn serve_all(listeners: Vec<TcpListener>, serve: impl Fn(&TcpStream) + Clone + Send + 'static) {
    for listener in listeners {
        let serve = serve.clone();
        thread::spawn(move || accept(&listener, serve));
    }
}

fn accept(listener: &TcpListener, serve: impl Fn(&TcpStream) + Clone + Send + 'static) {
    for stream in listener.incoming() {
        let serve = serve.clone();
        // A thread for each client, so that a silent one holds up nobody.
        let served = stream.and_then(|stream| thread::Builder::new().spawn(move || serve(&stream)));
        if served.is_err() {
            // Out of threads or descriptors, until some client's time is up.
            thread::sleep(PAUSE);
        }
    }
}
