//! Another program as a player in the arena, asked by the engine protocol.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use parking_lot::Mutex;

use crate::{
    ai::{FastRng, arena::Player},
    app::cli::engine::{Answer, JsonMove, LONGEST_LINE},
    game::{Move, Position, SeatView},
};

const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub struct Program {
    command: String,
    words: Vec<String>,
    /// The protocol keeps nothing between lines, so any copy can answer for any match.
    idle: Mutex<Vec<Process>>,
}

impl Program {
    /// `command` is split into words as a shell would, but no shell runs it.
    pub fn new(command: String) -> Result<Self, String> {
        match shlex::split(&command) {
            None => Err(format!("{command}: a quote is not closed")),
            Some(words) if words.is_empty() => Err("run: must be followed by a command".into()),
            Some(words) => Ok(Self { command, words, idle: Mutex::default() }),
        }
    }
}

impl Player for Program {
    fn name(&self) -> &str {
        &self.command
    }

    fn choose(&self, view: &SeatView, _: &mut FastRng) -> Result<Move, String> {
        let idle = self.idle.lock().pop();
        let process = idle.map_or_else(|| Process::start(&self.words), Ok)?;
        let line = process.ask(&Position::of(view), LONGEST_WAIT)?;
        self.idle.lock().push(process);
        read_move(&line)
    }
}

fn read_move(line: &str) -> Result<Move, String> {
    let line = line.trim_start_matches('\u{feff}').trim();
    match serde_json::from_str(line) {
        Ok(Answer::Move { r#move: JsonMove::Bid(bid), .. }) => Ok(Move::Bid(bid)),
        Ok(Answer::Move { r#move: JsonMove::Play(play), .. }) => {
            play.parse().map_err(|e| format!("{e}"))
        }
        Ok(Answer::Error { error }) => Err(format!("it refused a position: {error}")),
        Err(_) => Err(format!("its answer holds no move: {line:.200}")),
    }
}

struct Process {
    child: Child,
    /// A thread does the writing and reading, since either can wait for ever.
    questions: Sender<String>,
    answers: Receiver<String>,
}

impl Process {
    fn start(words: &[String]) -> Result<Self, String> {
        let mut child = Command::new(&words[0])
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| format!("cannot start it: {error}"))?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("two pipes");
        let ((questions, asked), (answer, answers)) = (mpsc::channel::<String>(), mpsc::channel());
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            asked.iter().try_for_each(|question| {
                input.write_all(question.as_bytes()).ok()?;
                let mut line = Vec::new();
                let read = output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
                read.ok().filter(|&length| length > 0)?;
                answer.send(String::from_utf8_lossy(&line).into_owned()).ok()
            })
        });
        Ok(Self { child, questions, answers })
    }

    fn ask(&self, position: &Position, wait: Duration) -> Result<String, String> {
        let line = serde_json::to_string(position).expect("only strings and numbers");
        // If the thread has ended, the wait below says so.
        drop(self.questions.send(line + "\n"));
        self.answers.recv_timeout(wait).map_err(|error| match error {
            RecvTimeoutError::Timeout => {
                format!("no answer in {} s. Does it flush each line?", wait.as_secs())
            }
            RecvTimeoutError::Disconnected => "it ended without an answer".into(),
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        drop(self.child.kill().and_then(|()| self.child.wait()));
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_silent_program_is_given_up() {
        let process = Process::start(&["sleep".into(), "600".into()]).unwrap();
        let position = r#"{"round":1,"seat":0,"dealer":2,"hand":["AS"]}"#;
        let answer = process.ask(&serde_json::from_str(position).unwrap(), Duration::ZERO);
        assert!(answer.unwrap_err().starts_with("no answer in"));
    }
}
