use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::thread::JoinHandle;

use super::*;

/// Gives each answer to one connection, and returns the requests' heads.
fn serve(answers: Vec<String>) -> (String, JoinHandle<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/file", listener.local_addr().unwrap());
    let reply = move |answer: String| {
        let (mut stream, _) = listener.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
        stream.write_all(answer.as_bytes()).unwrap();
        head
    };
    (url, std::thread::spawn(move || answers.into_iter().map(reply).collect()))
}

fn answer(status: &str, length: usize, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}")
}

fn client() -> Client {
    Client { first_delay: Duration::ZERO, ..Client::new().unwrap() }
}

#[test]
fn a_download_outlasts_a_busy_server_and_a_cut_connection() {
    let (url, _) =
        serve(vec![answer("503 x", 0, ""), answer("200 x", 99, "a longer start"), answer("200 x", 5, "whole")]);
    let mut file = tempfile::tempfile().unwrap();
    client().download(&Request::get(&url), &mut file, &|_, _| ()).unwrap();
    assert_eq!(std::io::read_to_string(file).unwrap(), "whole");
}

#[test]
fn a_credential_does_not_follow_a_redirect_to_another_server() {
    let (other, other_requests) = serve(vec![answer("401 x", 0, "")]);
    let (url, requests) = serve(vec![answer(&format!("302 x\r\nLocation: {other}?signature=hunter2"), 0, "")]);
    let error = client().send(&Request::get(&url).bearer("hunter1")).unwrap().success().err().unwrap();
    assert!(requests.join().unwrap()[0].contains("Bearer hunter1"));
    assert!(!other_requests.join().unwrap()[0].contains("hunter1"));
    assert_eq!((error.message.as_str(), error.place), ("the server answered 401 Unauthorized", Some(other)));
}

#[test]
fn urls_are_shown_without_credentials() {
    assert_eq!(redacted("https://me:p@ss@example.com/@a/b?key=1"), "https://example.com/@a/b");
    assert_eq!(redacted("https://me:p/s#s@example.com/b"), "https://example.com/b");
}
