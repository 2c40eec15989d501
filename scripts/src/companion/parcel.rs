//! Lets the cph-submit extension fetch one submission. It asks every 3 s, and submits whatever it
//! gets without a question, so a second reply would be a second submission.

use crate::companion::http::{is_extensions_get, reply};
use crate::companion::loopback::{PAUSE, bind, serve_all};
use crate::error::{Result, bail};
use crate::process::signals;
use crate::ui::note;
use serde_json::json;
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

const PORT: u16 = 27121;
const PATIENCE: Duration = Duration::from_secs(15);

/// The extension may act on no mirror.
const SITE: &str = "codeforces.com";

/// A page from which the extension can tell the problem. From any other, it would submit with no
/// problem chosen.
#[derive(Debug, PartialEq)]
pub struct Destination {
    url: String,
    /// Such as `1850A`.
    name: String,
}

impl Destination {
    pub fn of(url: &str) -> Option<Destination> {
        let address = url.split(['?', '#']).next()?.rsplit("://").next()?;
        let path = address.strip_prefix(SITE)?.strip_prefix('/')?.trim_end_matches('/');
        let (round, letter) = match Vec::from_iter(path.split('/'))[..] {
            ["contest" | "gym", round, "problem", letter]
            | ["problemset", "problem" | "gymProblem", round, letter]
            | ["problemsets", "acmsguru", "problem", round, letter]
            | ["group", _, "contest", round, "problem", letter]
            | [
                "edu",
                "course",
                _,
                "lesson",
                _,
                _,
                "practice",
                "contest",
                round,
                "problem",
                letter,
            ] => (round, letter),
            _ => return None,
        };
        // The site takes a small letter too, but its form has only capitals to choose from.
        let (start, letter) = (path.strip_suffix(letter)?, letter.to_uppercase());
        let is_plain =
            round.parse::<u32>().is_ok() && letter.chars().all(|c| c.is_ascii_alphanumeric());
        let url = format!("https://{SITE}/{start}{letter}");
        is_plain.then(|| Destination { url, name: format!("{round}{letter}") })
    }

    /// Returns once the extension has fetched the source.
    pub fn hand_over(&self, source: &str, language: u32) -> Result {
        let listeners = bind(PORT).map_err(|error| {
            format!(
                "cannot listen on port {PORT}, where cph-submit asks: {error}. Nothing was sent. \
                 Close what holds the port, such as an editor with cph, or use `judge bundle --copy`"
            )
        })?;
        note("note: waiting for cph-submit to fetch the bundle");
        offer(listeners, self.parcel(source, language), PATIENCE)
    }

    fn parcel(&self, source: &str, language: u32) -> String {
        let Destination { url, name } = self;
        let parcel = json!({
            "empty": false, "url": url, "problemName": name, "sourceCode": source,
            "languageId": language,
        });
        parcel.to_string()
    }
}

fn offer(listeners: Vec<TcpListener>, parcel: String, patience: Duration) -> Result {
    // Whoever takes it first decides: a client gets it, or we withdraw it.
    let parcel = Arc::new(Mutex::new(Some(parcel)));
    let take = move || parcel.lock().ok()?.take();
    let (withdraw, (sender, delivery)) = (take.clone(), mpsc::channel());
    serve_all(listeners, move |stream: &TcpStream| {
        if !is_extensions_get(stream, "/getSubmit", "cph-submit") {
            let _ = reply(stream, "403 Forbidden", "");
        } else if let Some(parcel) = take() {
            let _ = sender.send(reply(stream, "200 OK", &parcel));
        } else {
            let _ = reply(stream, "200 OK", r#"{"empty":true}"#);
        }
    });
    let deadline = Instant::now() + patience;
    loop {
        if let Ok(result) = delivery.recv_timeout(PAUSE) {
            let advice = "Look at your submissions before you try again";
            return Ok(result.map_err(|error| format!("cph-submit broke off: {error}. {advice}"))?);
        }
        let is_over = Instant::now() > deadline || signals::check().is_err();
        if is_over && withdraw().is_some() {
            bail!(
                "cph-submit did not ask within {patience:?}, so nothing was sent. \
                 Open a browser that has this extension, or use `judge bundle --copy`"
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Destination, bind, offer};
    use serde_json::{Value, json};
    use std::io::{Read, Write};
    use std::net::TcpStream;
    use std::thread;
    use std::time::Duration;

    const PAGE: &str = "https://codeforces.com/contest/1850/problem/A";
    const REQUEST: &str = "GET /getSubmit HTTP/1.1\r\nHost: localhost:1\r\ncph-submit: true\r\n";

    /// No test may use the real port, where a developer's own browser would submit what it got.
    fn listen() -> (Vec<std::net::TcpListener>, impl Fn(&str) -> String + Copy + Send) {
        let listeners = bind(0).unwrap();
        let address = listeners[0].local_addr().unwrap();
        let ask = move |request: &str| {
            let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
            write!(stream, "{request}\r\n").unwrap();
            stream.read_to_string(&mut reply).unwrap();
            reply.split_once("\r\n\r\n").unwrap().1.to_string()
        };
        (listeners, ask)
    }

    #[test]
    fn only_a_page_that_names_the_problem_will_do() {
        for url in [PAGE, "codeforces.com/contest/1850/problem/a/?locale=en"] {
            let expected = Destination { url: PAGE.into(), name: "1850A".into() };
            assert_eq!(Destination::of(url), Some(expected));
        }
        for path in ["gym/1/problem/B2", "problemset/problem/1/B2", "group/x/contest/1/problem/B2"]
        {
            assert_eq!(
                Destination::of(&format!("https://codeforces.com/{path}")).unwrap().name,
                "1B2"
            );
        }
        for url in [
            "https://codeforces.com/contest/1850",
            "https://codeforces.com/contest/1850/problem/",
            "https://codeforces.com/contest/x/problem/A",
            "https://m1.codeforces.com/contest/1850/problem/A",
            "https://codeforces.com.invalid/contest/1850/problem/A",
        ] {
            assert_eq!(Destination::of(url), None, "{url}");
        }
    }

    #[test]
    fn only_the_extension_gets_the_source_and_only_once() {
        let ((listeners, ask), source) = (listen(), "fn main() { \"é\\n\"; }\r\n");
        let parcel = Destination::of(PAGE).unwrap().parcel(source, 75);
        let server = thread::spawn(|| offer(listeners, parcel, Duration::from_secs(60)).is_ok());
        for request in [
            REQUEST.replace("cph-submit", "other"),
            REQUEST.replace("GET", "OPTIONS"),
            REQUEST.replace("getSubmit", "other"),
            REQUEST.replace("localhost", "page.invalid"),
            format!("{REQUEST}Origin: https://page.invalid\r\n"),
        ] {
            assert_eq!(ask(&request), "", "{request}");
        }
        let clients = [(); 8].map(|()| thread::spawn(move || ask(REQUEST)));
        let replies = clients.map(|it| serde_json::from_str::<Value>(&it.join().unwrap()).unwrap());
        let expected = json!({
            "empty": false, "url": PAGE, "problemName": "1850A", "sourceCode": source, "languageId": 75,
        });
        assert_eq!(Vec::from_iter(replies.iter().filter(|it| it["empty"] != true)), [&expected]);
        assert!(server.join().unwrap());
    }

    #[test]
    fn nobody_gets_the_source_after_the_time_is_up() {
        let (listeners, ask) = listen();
        let error = offer(listeners, "source".into(), Duration::ZERO).unwrap_err();
        assert!(error.to_string().contains("nothing was sent"), "{error}");
        assert_eq!(ask(REQUEST), r#"{"empty":true}"#);
    }
}
