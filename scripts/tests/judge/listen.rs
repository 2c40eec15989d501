//! `judge listen`, on loopback.

use crate::project::{Finished, JUDGE, PATIENCE, Project, assert_has, verdicts, wait_until};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};

/// `judge listen --once`, on a free port.
struct Listener {
    child: Child,
    stdout: BufReader<ChildStdout>,
    address: String,
}

impl Listener {
    fn start(project: &Project) -> Listener {
        let mut command = project.command(JUDGE);
        let mut child = command
            .args(["listen", "--once", "--port", "0"])
            .stdout(Stdio::piped())
            .stderr(std::fs::File::create(project.path("said")).unwrap())
            .spawn()
            .unwrap();
        let (mut stdout, mut line) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        stdout.read_line(&mut line).unwrap();
        let address = line.split(' ').nth(2).unwrap().trim_end_matches('.').to_string();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Listener { child, stdout, address }
    }

    /// The status of the reply.
    fn request(&self, head: &str, body: &str) -> u16 {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        write!(stream, "{head}\r\n\r\n{body}").unwrap();
        std::io::read_to_string(stream).unwrap().split(' ').nth(1).unwrap().parse().unwrap()
    }

    fn post(&self, fields: &str, body: &str) -> u16 {
        self.request(
            &format!("POST / HTTP/1.1\r\n{fields}\r\nContent-Length: {}", body.len()),
            body,
        )
    }

    fn send(&self, problem: &Value) {
        assert_eq!(
            self.post(
                "Origin: moz-extension://a\r\nContent-Type: application/json",
                &problem.to_string()
            ),
            200
        );
    }

    fn finish(mut self) -> Finished {
        wait_until(|| self.child.try_wait().unwrap().is_some());
        let mut stdout = String::new();
        self.stdout.read_to_string(&mut stdout).unwrap();
        Finished { code: self.child.wait().unwrap().code(), stdout, stderr: String::new() }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

fn problem(name: &str, url: &str, batch_size: usize) -> Value {
    json!({
        "name": name, "group": "A judge", "url": url, "timeLimit": 1500, "memoryLimit": 256,
        "tests": [{ "input": "7\n", "output": "7 \n" }],
        "input": { "type": "stdin" }, "output": { "type": "stdout" },
        "batch": { "id": "one", "size": batch_size },
    })
}

#[test]
fn a_round_arrives_and_may_arrive_again() {
    let project = Project::empty();
    let listener = Listener::start(&project);
    let mut interactive = problem("B. Two", "https://codeforces.com/contest/1850/problem/B", 3);
    interactive["interactive"] = true.into();
    interactive["input"] = json!({ "type": "file", "fileName": "two.in" });
    listener.send(&problem("A. One", "https://codeforces.com/contest/1850/problem/A", 3));
    listener.send(&interactive);
    listener.send(&problem("Three", "https://open.kattis.com/problems/2048", 3));
    assert_has(
        &listener.finish().succeeds(),
        &[
            "cf1850a: cf1850a/src/main.rs, 1 sample\n",
            "is interactive",
            "the file two.in",
            "kattis-2048: ",
        ],
    );
    assert_has(
        &project.read("cf1850a/Cargo.toml"),
        &["judge = \"codeforces\"", "time-limit = 1.5", "memory-limit = 256", "problem/A"],
    );

    project.write("cf1850a/src/main.rs", "fn main() { print!(\"7\") }");
    project.write("samples/cf1850a/2.in", "mine");
    project.write("samples/cf1850a/2.ans", "7");
    let mut again = problem("A. One", "https://codeforces.com/problemset/problem/1850/A", 1);
    again["tests"].as_array_mut().unwrap().push(json!({ "input": "new\n", "output": "7\n" }));
    let listener = Listener::start(&project);
    listener.send(&again);
    assert_has(&listener.finish().succeeds(), &["cf1850a: already in", "1 new sample"]);
    assert_eq!(project.read("samples/cf1850a/2.in"), "mine");
    assert_eq!(verdicts(&project.judge("test cf1850a").succeeds()), ["AC 1", "AC 2", "AC 3"]);
}

#[test]
fn a_problem_waits_until_the_workspace_is_mended() {
    let project = Project::with_main("");
    let listener = Listener::start(&project);
    let manifest = project.read("app/Cargo.toml");
    project.write("app/Cargo.toml", "[");
    listener.send(&problem("A", "https://codeforces.com/contest/1/problem/A", 1));
    wait_until(|| project.read("said").contains("A will be added as soon as"));
    project.write("app/Cargo.toml", manifest);
    assert_has(&listener.finish().succeeds(), &["cf1a: "]);
}

#[test]
fn only_the_extensions_requests_are_taken_and_their_text_is_only_text() {
    let project = Project::with_main("");
    let listener = Listener::start(&project);
    let _silent = TcpStream::connect(&listener.address).unwrap();
    let url = "https://example.com/\"\n[lib]\nproc-macro = true\n#";
    let mut odd = problem("../../App\u{1b}[2J", url, 1);
    odd["timeLimit"] = (-1).into();
    let (body, json) = (odd.to_string(), "Content-Type: application/json");
    assert_eq!(listener.request("GET / HTTP/1.1", ""), 405);
    assert_eq!(listener.post("Content-Type: text/plain", &body), 415);
    assert_eq!(listener.post(&format!("{json}\r\nOrigin: https://example.com"), &body), 403);
    assert_eq!(listener.post(&format!("{json}\r\norigin: null"), &body), 403);
    assert_eq!(listener.post(json, "{}"), 400);
    assert_eq!(listener.request(&format!("POST / HTTP/1.1\r\n{json}"), ""), 411);
    assert_eq!(
        listener.request(
            &format!("POST / HTTP/1.1\r\n{json}\r\nContent-Length: {}", (16 << 20) + 1),
            ""
        ),
        413
    );
    assert!(!project.path("samples").exists());

    listener.send(&odd);
    assert_has(&listener.finish().succeeds(), &["app-2j: app-2j/src/main.rs"]);
    let manifest = project.read("app-2j/Cargo.toml");
    assert!(
        manifest.contains(&format!("url = {url:?}\n")) && !manifest.contains("time-limit"),
        "{manifest}"
    );
}

/// Sends the problems as one batch. Each is a title, a URL and the input of its one sample.
fn receive_all(project: &Project, problems: &[(&str, &str, &str)]) -> String {
    let listener = Listener::start(project);
    for (name, url, input) in problems {
        let tests = json!([{ "input": input, "output": "" }]);
        let batch = json!({ "id": "a", "size": problems.len() });
        listener.send(&json!({ "name": name, "url": url, "tests": tests, "batch": batch }));
    }
    listener.finish().succeeds()
}

#[test]
fn each_problem_gets_a_solver_of_its_own_and_is_known_again() {
    let project = Project::empty();
    let problems = [
        ("Задача А", "https://example.com/tour.pdf", "1"),
        ("Задача Б", "https://example.com/tour.pdf", "1"),
        ("A. One", "https://codeforces.com/contest/1/problems", "1"),
        ("B2. Two", "https://codeforces.com/contest/1/problems", "1"),
        ("C. Three", "https://codeforc.es/contest/1/problem/C", "1"),
        ("3 Sums", "https://example.com/sums", "1"),
        ("두 수", "https://example2.com/problem/1000", "1"),
        ("3D", "https://open.kattis.com/problems/3dprinter", "1"),
    ];
    let names = [
        "problem",
        "problem-2",
        "cf1a",
        "cf1b2",
        "cf1c",
        "problem-3-sums",
        "problem-1000",
        "kattis-3dprinter",
    ];
    for expected in ["src", "already in"] {
        let report = receive_all(&project, &problems);
        let lines = report.lines().map(|line| line.split_once(": ").unwrap());
        assert!(lines.clone().all(|(_, rest)| rest.contains(expected)), "{report}");
        assert!(lines.map(|(name, _)| name).eq(names), "{report}");
    }
    let report = project.judge("bundle kattis-3dprinter --no-samples").succeeds();
    assert_has(&report, &["submissions/3dprinter.rs"]);
    assert!(project.path("target/submissions/kattis-3dprinter.rs").exists());
}

#[test]
fn a_problem_that_version_2_stored_is_known_again() {
    let project = Project::empty();
    let problems = [
        ("a-one", "A. One", "https://codeforces.com/contest/1/problems"),
        ("c-three", "C. Three", "https://codeforc.es/contest/1/problem/C"),
        ("cf3-sums", "3 Sums", "https://example.com/sums"),
        ("problem", "Задача А", "https://example.com/tour.pdf"),
    ];
    for (name, _, url) in problems {
        project.judge(&format!("new {name} --url {url}")).succeeds();
        project.write(&format!("samples/{name}/1.in"), "1");
    }
    let report = receive_all(&project, &problems.map(|(_, title, url)| (title, url, "1")));
    for (name, ..) in problems {
        assert_has(&report, &[&format!("{name}: already in")]);
    }
    let other = receive_all(&project, &[("Задача Б", "https://example.com/tour.pdf", "2")]);
    assert_has(&other, &["problem-2: "]);
}

#[test]
fn a_new_solver_uses_the_files_that_its_problem_really_names() {
    let project = Project::empty();
    let listener = Listener::start(&project);
    let output = json!({ "type": "file", "fileName": "a.out" });
    for (name, input) in [
        ("Cup", json!({ "type": "regex", "pattern": "cup_.*input[.]txt" })),
        ("Both", json!({ "type": "file", "fileName": "a.in" })),
        ("One", json!({ "type": "stdin" })),
    ] {
        let mut problem = problem(name, "https://example.com/", 3);
        (problem["input"], problem["output"]) = (input, output.clone());
        problem["tests"] = json!([{ "input": "2\n1 2\n", "output": "2 1\n" }]);
        listener.send(&problem);
    }
    listener.finish().succeeds();
    assert!(!project.read("cup/Cargo.toml").contains("a.out"));
    assert_has(&project.read("both/src/main.rs"), &["open(\"a.in\")", "create(\"a.out\")"]);
    let finished = project.judge("test");
    assert!(!finished.stderr.contains("warning"), "{}", finished.stderr);
    assert_eq!(verdicts(&finished.succeeds()), ["AC 1"; 3]);
    project.judge("bundle both --copy").fails(&["still the template"]);
}

#[test]
fn the_port_is_ours_on_both_loopback_addresses() {
    let project = Project::empty();
    // A machine without IPv6 has only the one.
    let Ok(rival) = std::net::TcpListener::bind("[::1]:0") else { return };
    let port = rival.local_addr().unwrap().port();
    project.judge(&format!("listen --once --port {port}")).fails(&["cannot listen"]);

    let mut listener = Listener::start(&project);
    listener.address = listener.address.replace("127.0.0.1", "[::1]");
    let input = json!({ "type": "file", "fileName": "a.in" });
    let output = json!({ "type": "file", "fileName": "../a.out" });
    listener.send(
        &json!({ "name": "A", "tests": [], "interactive": true, "input": input, "output": output }),
    );
    listener.finish().succeeds();
    let manifest = project.read("a/Cargo.toml");
    assert_has(&manifest, &["input-file = \"a.in\"", "interactive = true"]);
    assert!(!manifest.contains("a.out"), "{manifest}");
}
