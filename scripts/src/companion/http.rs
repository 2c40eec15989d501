//! Just enough HTTP to take a POST of JSON, and to answer a GET.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

const LONGEST_HEAD: u64 = 64 << 10;
const LONGEST_BODY: u64 = 16 << 20;

/// For a whole request.
const PATIENCE: Duration = Duration::from_secs(10);

/// Why a request is turned away.
pub struct Refusal {
    pub status: &'static str,
    pub reason: String,
}

impl Refusal {
    pub fn bad_request(reason: impl ToString) -> Refusal {
        Refusal { status: "400 Bad Request", reason: reason.to_string() }
    }
}

/// A stream whose reads fail after a deadline, however slowly the bytes trickle.
struct Deadline<'a> {
    stream: &'a TcpStream,
    end: Instant,
}

impl Read for Deadline<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left =
            self.end.checked_duration_since(Instant::now()).ok_or(io::ErrorKind::TimedOut)?;
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

/// The body of the request, or nothing if the client leaves without a word.
pub fn read_json(mut stream: &TcpStream) -> Result<Option<Vec<u8>>, Refusal> {
    let mut reader = BufReader::new(Deadline { stream, end: Instant::now() + PATIENCE });
    if !matches!(reader.fill_buf(), Ok([_, ..])) {
        return Ok(None);
    }
    let head = Head::read(&mut reader).map_err(Refusal::bad_request)?;
    let len = head.check()?;
    if head.field("expect").eq(["100-continue"]) {
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").map_err(Refusal::bad_request)?;
    }
    let mut body = Vec::new();
    reader.take(len).read_to_end(&mut body).map_err(Refusal::bad_request)?;
    if body.len() as u64 == len {
        Ok(Some(body))
    } else {
        Err(Refusal::bad_request("its body is cut short"))
    }
}

/// Whether the client is an extension that asks for `path` on this machine, with this `header`.
pub fn is_extensions_get(stream: &TcpStream, path: &str, header: &str) -> bool {
    let reader = BufReader::new(Deadline { stream, end: Instant::now() + PATIENCE });
    let Ok(head) = Head::read(reader) else { return false };
    // A page whose own name leads to this machine may set any header, and it names no origin.
    let hosts = head.field("host").map(|host| host.rsplit_once(':').map_or(host, |(name, _)| name));
    head.starts_with(&format!("get {path} ").to_lowercase())
        && matches!(Vec::from_iter(hosts)[..], ["localhost" | "127.0.0.1" | "[::1]"])
        && head.field(header).eq(["true"])
        && !head.is_from_page()
}

/// Sends a reply, whose body is JSON or empty.
pub fn reply(mut stream: &TcpStream, status: &str, body: &str) -> io::Result<()> {
    let head = format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close", body.len());
    stream.set_write_timeout(Some(PATIENCE))?;
    stream
        .write_all(format!("{head}\r\nContent-Type: application/json\r\n\r\n{body}").as_bytes())?;
    let _ = stream.shutdown(std::net::Shutdown::Write);
    // Closing with bytes unread would reset the connection, and the reply could be lost.
    let rest = Deadline { stream, end: Instant::now() + Duration::from_secs(1) };
    let _ = io::copy(&mut rest.take(2 * LONGEST_BODY), &mut io::sink());
    Ok(())
}

/// The lines before the body, in lower case.
struct Head(Vec<String>);

impl Head {
    fn read(reader: impl BufRead) -> io::Result<Head> {
        let mut lines = Vec::new();
        for line in reader.take(LONGEST_HEAD).lines() {
            match line? {
                line if line.is_empty() => return Ok(Head(lines)),
                line => lines.push(line.to_lowercase()),
            }
        }
        Err(io::Error::other("its headers do not end"))
    }

    fn field(&self, name: &str) -> impl Iterator<Item = &str> {
        let fields = self.0.iter().skip(1).filter_map(|line| line.split_once(':'));
        fields.filter(move |(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    }

    fn starts_with(&self, start: &str) -> bool {
        self.0.first().is_some_and(|line| line.starts_with(start))
    }

    /// A browser names the origin of a request to another site, and a page cannot change it.
    fn is_from_page(&self) -> bool {
        let is_extension = |origin: &str| {
            origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
        };
        !self.field("origin").all(is_extension)
    }

    /// The length of the body, if the request is one that the extension could have sent.
    fn check(&self) -> Result<u64, Refusal> {
        let refuse = |status, reason: &str| Err(Refusal { status, reason: reason.into() });
        let media_types = self
            .field("content-type")
            .map(|value| value.split(';').next().unwrap_or_default().trim());
        if !self.starts_with("post ") {
            return refuse("405 Method Not Allowed", "it is not a POST");
        } else if self.is_from_page() {
            return refuse("403 Forbidden", "it comes from a web page");
        } else if !media_types.eq(["application/json"]) {
            return refuse("415 Unsupported Media Type", "it is not JSON");
        }
        match Vec::from_iter(self.field("content-length").map(str::parse))[..] {
            [Ok(len @ ..=LONGEST_BODY)] => Ok(len),
            [Ok(_)] => refuse("413 Content Too Large", "it has more than 16 MiB"),
            _ => refuse("411 Length Required", "it does not state its length"),
        }
    }
}
