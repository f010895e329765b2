//! `bouton repl`.

use std::io::{self, BufRead, IsTerminal};
use std::path::{Path, PathBuf};

use bouton::{
    Compare, Comparison, Evaluate, EvaluateLoopy, EvaluateMisere, Expression, Finding, Inspect, Inspection,
    LoopyValue, Position, Proof, Valuation, Variables,
};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor, Helper, Highlighter, Hinter, Validator};
use serde_json::json;

use super::compare::meaning;
use super::loopy;
use super::misere;
use super::relation::{self, Relation};
use super::value::{Drawing, EXPRESSION_HELP, UNPROVED_PROPERTY, figures};
use crate::output::{Failure, note, print, unchecked};
use crate::work::Work;

const HELP: &str = "  EXPRESSION               its value, which is then called _
  NAME = EXPRESSION        the same, kept under a name (:= works too)
  G ? H                    the relation: <, >, = or ||
  G <= H                   true or false; also ==, !=, <, >, >=, <> (confused), <| and |>
  G.LeftOptions            a list; also RightOptions, Followers and more, and their .Size
  :details EXPRESSION      mean, temperature, stops, atomic weight and more
  :explain EXPRESSION      each option that is dropped or bypassed
  :tex EXPRESSION          the value as TeX
  :draw FILE EXPRESSION    the thermograph, in a .svg, .tikz or .tex file
  :vars  :help  :quit      Tab completes a word, and Ctrl-C stops a computation";

const COMMANDS: [&str; 7] = [":details", ":draw", ":explain", ":help", ":quit", ":tex", ":vars"];

#[derive(clap::Args)]
#[command(after_help = format!("Lines:\n{HELP}"))]
pub struct Arguments {
    /// Keep the lines typed in this file [default: ~/.bouton_history]
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
    /// Calculate with impartial games, where the player with no move wins
    #[arg(long)]
    misere: bool,
    #[command(flatten)]
    work: Work,
}

#[derive(Helper, Highlighter, Hinter, Validator)]
struct Calculator {
    variables: Variables,
    work: Work,
    json: bool,
    misere: bool,
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        let mut calculator =
            Calculator { variables: Variables::default(), work: self.work, json, misere: self.misere };
        if io::stdin().is_terminal() {
            let history = self.history.or_else(|| Some(std::env::home_dir()?.join(".bouton_history")));
            return converse(calculator, history.as_deref())
                .map_err(|error| Failure::Input(format!("cannot read the terminal: {error}")));
        }
        // A script goes on after a failure, and ends with the status of its last.
        let mut failure = None;
        for line in io::stdin().lock().split(b'\n') {
            let line =
                line.map_err(|error| crate::commands::unreadable(Path::new("standard input"), &error))?;
            match calculator.line(&String::from_utf8_lossy(&line)) {
                Ok(true) => {}
                Ok(false) => break,
                Err(new) => failure = Some(new.report(json)),
            }
        }
        failure.map_or(Ok(()), |status| Err(Failure::Reported(status)))
    }
}

fn converse(calculator: Calculator, history: Option<&Path>) -> rustyline::Result<()> {
    let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List);
    let mut editor =
        Editor::<Calculator, FileHistory>::with_config(config.max_history_size(10_000)?.build())?;
    // The editor rewrites a file that is not in its own format, so such a file is left alone.
    let is_ours =
        |path: &&Path| std::fs::read(path).map_or(true, |old| old.is_empty() || old.starts_with(b"#V2"));
    let mut kept = history.filter(is_ours);
    if let (Some(path), None) = (history, kept) {
        note(&format!("note: {} is no history file, so the history is not kept", path.display()));
    }
    let _ = kept.map(|path| editor.load_history(path));
    let trust = if calculator.work.proves() {
        "Each answer is proved and checked, unless it says otherwise."
    } else {
        "No value is checked (--no-proof)."
    };
    note(&format!("Type a game, such as domineering 3x3 + ^*, or :help. {trust}"));
    editor.set_helper(Some(calculator));
    loop {
        let line = match editor.readline("> ") {
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            line => line?,
        };
        if let Some(Err(error)) = kept.map(|path| editor.append_history(path)) {
            note(&format!("note: the history is not kept: {error}"));
            kept = None;
        }
        let Some(calculator) = editor.helper_mut() else { return Ok(()) };
        match calculator.line(&line) {
            Ok(true) => {}
            Ok(false) => return Ok(()),
            Err(failure) => drop(failure.report(calculator.json)),
        }
    }
}

/// The first word of a text, and the rest.
fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

impl Calculator {
    /// Does what a line asks, and says whether to go on.
    fn line(&mut self, line: &str) -> Result<bool, Failure> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let text = match first_word(line) {
            _ if line.is_empty() || line.starts_with("//") => return Ok(true),
            (":quit" | ":q" | "quit" | "exit", "") => return Ok(false),
            (":help" | "help" | "?", "") => {
                let examples = EXPRESSION_HELP.split_once('\n').unwrap_or_default().1;
                self.plain(format!("{HELP}\n\nExpressions:\n{examples}"))
            }
            (":vars", "") => {
                let lines: Vec<String> =
                    self.variables.iter().map(|(name, value)| format!("{name} = {value}")).collect();
                self.plain(if lines.is_empty() {
                    "There are no variables yet.".into()
                } else {
                    lines.join("\n")
                })
            }
            (word, _) if self.misere && word.starts_with(':') => {
                return Err(Failure::Input("under --misere the commands are :help :quit :vars".into()));
            }
            (":details", text) if let Some(game) = self.if_loopy(text) => {
                self.loopy(&game, |value| format!("{value}\n{}", loopy::figures(value)))?.1
            }
            (":tex", text) if let Some(game) = self.if_loopy(text) => {
                self.loopy(&game, |value| value.tex().into())?.1
            }
            (":details", text) => {
                self.value(
                    text,
                    |question| question.details(true),
                    |value| format!("{value}\n{}", figures(value)),
                )?
                .1
            }
            (":explain", text) => {
                self.value(
                    text,
                    |question| question.explain(true),
                    |value| format!("{}\n{value}", value.explanation().unwrap_or_default().join("\n")),
                )?
                .1
            }
            (":tex", text) => self.value(text, |question| question, |value| value.tex().into())?.1,
            (":draw", rest) => {
                let (path, text) = first_word(rest);
                let drawing = Drawing::new(Path::new(path))?;
                self.work.protect(self.variables.parse(text)?.files(), [&PathBuf::from(path)])?;
                let (value, text) =
                    self.value(text, |question| question, |_| format!("The thermograph is in {path}."))?;
                drawing.write(&value, Default::default()).map(|()| text)?
            }
            (word, _) if word.starts_with(':') => {
                return Err(Failure::Input(format!(
                    "cannot read this command; the commands are {}",
                    COMMANDS.join(" ")
                )));
            }
            _ => self.statement(line)?,
        };
        print(&text).map(|()| true)
    }

    fn plain(&self, text: String) -> String {
        if self.json { json!({ "text": text }).to_string() } else { text }
    }

    fn statement(&mut self, line: &str) -> Result<String, Failure> {
        let assignment =
            line.split_once('=').map(|(name, text)| (name.trim_end_matches(':').trim_end(), text));
        let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if let Some((name, text)) = assignment.filter(|(name, text)| is_name(name) && !text.starts_with('='))
        {
            if self.misere {
                return self.evaluate_misere(&self.variables.parse(text.trim())?, Some(name));
            }
            if let Some(game) = self.if_loopy(text.trim()) {
                let (value, text) = self.loopy(&game, |value| format!("{name} = {value}"))?;
                return Ok(self.variables.set_loopy(name, &value).map(|()| text)?);
            }
            let (value, text) =
                self.value(text.trim(), |question| question, |value| format!("{name} = {value}"))?;
            return Ok(self.variables.set(name, &value).map(|()| text)?);
        }
        // A board may hold these signs, so without spaces around it a relation is the last resort.
        if let Some((g, relation, h)) = relation::split(line, true) {
            return self.compare(g, relation, h);
        }
        match (self.variables.parse(line), relation::split(line, false)) {
            (Ok(expression), _) if self.misere => self.evaluate_misere(&expression, None),
            (Ok(expression), _) if expression.property().is_some() => self.inspect(&expression),
            (Ok(expression), _) if expression.is_loopy() => {
                Ok(self.loopy(&expression, LoopyValue::to_string)?.1)
            }
            (Ok(expression), _) => {
                Ok(self.evaluate(&expression, |question| question, Valuation::to_string)?.1)
            }
            (Err(_), Some((g, relation, h))) => self.compare(g, relation, h),
            (Err(mistake), None) => Err(mistake.into()),
        }
    }

    fn inspect(&mut self, expression: &Expression) -> Result<String, Failure> {
        crate::output::note_readings(expression);
        self.work.protect(expression.files(), None)?;
        let inspection =
            self.work.run(|settings| Inspect::new(expression).run(settings), Inspection::proof)?;
        if self.json {
            return Ok(inspection.to_json());
        }
        let mut text = inspection.fact().to_string();
        if inspection.proof().is_some() && !inspection.is_proved() {
            text += &format!("\n{UNPROVED_PROPERTY}");
        }
        Ok(with_caveats(text, inspection.proof(), inspection.unchecked_operations()))
    }

    fn compare(&mut self, g: &str, relation: Relation, h: &str) -> Result<String, Failure> {
        let g = self.variables.parse(g.trim())?;
        let h = self.variables.parse(h.trim())?;
        [&g, &h].into_iter().for_each(crate::output::note_readings);
        self.work.protect(&[g.files(), h.files()].concat(), None)?;
        if self.misere {
            let comparison = misere::compared(&g, &h, &self.work)?;
            let found = [comparison.relation(), misere::meaning(&comparison)];
            return Ok(self.related(
                [&g, &h],
                relation,
                found,
                &comparison,
                comparison.unchecked_operations(),
            ));
        }
        let comparison = self.work.run(|settings| Compare::new(&g, &h).run(settings), Comparison::proof)?;
        let sentence = meaning(&comparison);
        let found = [comparison.relation(), sentence.as_str()];
        Ok(self.related([&g, &h], relation, found, &comparison, comparison.unchecked_operations()))
    }

    /// What to print of the relation that was found, and its meaning, when `asked` was the question.
    fn related(
        &self,
        [g, h]: [&Expression; 2],
        asked: Relation,
        [relation, meaning]: [&str; 2],
        comparison: &impl Finding,
        operations: &[&str],
    ) -> String {
        let holds = asked.holds(relation);
        if self.json {
            let mut object = json!(comparison);
            if let Some(holds) = holds {
                object["holds"] = holds.into();
            }
            return object.to_string();
        }
        let found = format!("{g}  {relation}  {h}");
        let text = match holds {
            Some(holds) => format!("{holds}\n{found}"),
            None => format!("{found}\n{meaning}"),
        };
        with_caveats(text, comparison.proof(), operations)
    }

    /// The misère value of an expression, which becomes `_` if it is short enough to be a position.
    fn evaluate_misere(&mut self, expression: &Expression, name: Option<&str>) -> Result<String, Failure> {
        crate::output::note_readings(expression);
        self.work.protect(expression.files(), None)?;
        let position = Position::try_from(expression)?;
        let value = self.work.find(|settings| EvaluateMisere::new(&position).run(settings))?;
        let _ = self.variables.set_misere("_", &value);
        if let Some(name) = name {
            self.variables.set_misere(name, &value)?;
        }
        if self.json {
            return Ok(value.to_json());
        }
        let name = name.map(|name| format!("{name} = ")).unwrap_or_default();
        let text = format!("{name}{}\n{}", misere::shown(&value), misere::figures(&value));
        Ok(with_caveats(text, value.proof(), value.unchecked_operations()))
    }

    /// The value of an expression, which becomes `_`, and what to print of it.
    fn value(
        &mut self,
        text: &str,
        ask: fn(Evaluate) -> Evaluate,
        show: impl FnOnce(&Valuation) -> String,
    ) -> Result<(Valuation, String), Failure> {
        self.evaluate(&self.variables.parse(text)?, ask, show)
    }

    fn if_loopy(&self, text: &str) -> Option<Expression> {
        self.variables.parse(text).ok().filter(Expression::is_loopy)
    }

    /// The same for an expression in which play may repeat.
    fn loopy(
        &mut self,
        expression: &Expression,
        show: impl FnOnce(&LoopyValue) -> String,
    ) -> Result<(LoopyValue, String), Failure> {
        crate::output::note_readings(expression);
        self.work.protect(expression.files(), None)?;
        let value = self.work.find(|settings| EvaluateLoopy::new(expression).run(settings))?;
        self.variables.set_loopy("_", &value)?;
        let text = if self.json {
            value.to_json()
        } else {
            with_caveats(show(&value), value.proof(), value.unchecked_operations())
        };
        Ok((value, text))
    }

    fn evaluate(
        &mut self,
        expression: &Expression,
        ask: fn(Evaluate) -> Evaluate,
        show: impl FnOnce(&Valuation) -> String,
    ) -> Result<(Valuation, String), Failure> {
        if expression.is_loopy() {
            return Err(loopy::refusal());
        }
        crate::output::note_readings(expression);
        self.work.protect(expression.files(), None)?;
        let value =
            self.work.run(|settings| ask(Evaluate::new(expression)).run(settings), Valuation::proof)?;
        self.variables.set("_", &value)?;
        let text = if self.json {
            value.to_json()
        } else {
            with_caveats(show(&value), value.proof(), value.unchecked_operations())
        };
        Ok((value, text))
    }
}

/// An answer, followed by whatever in it was not checked.
fn with_caveats(text: String, proof: Option<&Proof>, operations: &[&str]) -> String {
    let caveat =
        if proof.is_some() { unchecked(operations) } else { Some("Not checked (--no-proof).".into()) };
    [text].into_iter().chain(caveat).collect::<Vec<_>>().join("\n")
}

impl Completer for Calculator {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let before = &line[..cursor];
        let is_command = before.starts_with(':') && !before.contains(' ');
        let start = if is_command {
            0
        } else {
            before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_').len()
        };
        let words = if is_command { COMMANDS.to_vec() } else { self.variables.words().collect() };
        let fits = |word: &&str| {
            word.get(..cursor - start).is_some_and(|its| its.eq_ignore_ascii_case(&before[start..]))
        };
        Ok((start, words.into_iter().filter(fits).map(String::from).collect()))
    }
}
