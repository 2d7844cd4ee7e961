//! That imports point down the Modules table of `docs/architecture.md`.
//!
//! - A module may import those in later rows, and those named after it in its own row. That is one
//!   order over all of them, so there can be no cycle.
//! - The table names every top-level module, once. Only `sandbox` stands apart.
//! - Only `cli` and `testing` import `sandbox`, which imports only `clock`.
//! - Only `store` knows sqlx, and [`BARRED`] lists what else a module must not know.
//!
//! Modules under `#[cfg(test)]` are no part of the program, and may import anything.

use std::{fs, path::Path};

/// Modules, and the crates and modules that they must not know wherever the table puts them.
const BARRED: [(&[&str], &[&str]); 3] = [
    (&["game", "ai", "table", "figures", "screen"], &["tokio", "teloxide"]),
    (&["host", "store", "history", "people"], &["teloxide"]),
    (&["host"], &["screen"]),
];
/// Each stands for its family too, as tokio does for `tokio_util`.
const CRATES: [&str; 3] = ["tokio", "sqlx", "teloxide"];
/// What the items of `lib.rs` itself are said to belong to.
const ROOT: &str = "lib.rs";

/// The modules that the table's first column names, from the top.
fn order(document: &str) -> Vec<&str> {
    let section = document.lines().skip_while(|line| line.trim() != "## Modules").skip(1);
    let rows = section.skip_while(|line| !line.starts_with('|'));
    let cells = rows.map_while(|row| row.strip_prefix('|')?.split('|').next());
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect()
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The length of the comment or literal with which a text starts, if it does.
fn inert(text: &str) -> Option<usize> {
    let through = |end: &str, from: usize| Some(from + text[from..].find(end)? + end.len());
    let raw = text.trim_start_matches(['b', 'c']).strip_prefix('r');
    if text.starts_with("//") {
        through("\n", 2).or(Some(text.len()))
    } else if text.starts_with("/*") {
        let mut at = 2;
        while !text[at..].starts_with("*/") {
            let nested = text[at..].starts_with("/*").then(|| inert(&text[at..])).flatten();
            at += nested.or(text[at..].chars().next().map(char::len_utf8))?;
        }
        Some(at + 2)
    } else if let Some(raw) = raw.filter(|raw| raw.trim_start_matches('#').starts_with('"')) {
        let hashes = raw.find('"')?;
        through(&format!("\"{}", &raw[..hashes]), text.len() - raw.len() + hashes + 1)
    } else if let Some(quoted) = text.strip_prefix('"') {
        let mut is_escaped = false;
        let end = quoted.find(|character| {
            let ends = character == '"' && !is_escaped;
            is_escaped = character == '\\' && !is_escaped;
            ends
        });
        Some(end? + 2)
    } else if text.starts_with("'\\") {
        through("'", 3)
    } else {
        // A lifetime has no closing quote.
        let length = 1 + text.strip_prefix('\'')?.chars().next()?.len_utf8();
        text[length..].starts_with('\'').then_some(length + 1)
    }
}

/// The words and signs of some code, and the line of each.
fn tokens(mut code: &str) -> (Vec<&str>, Vec<usize>) {
    let (mut tokens, mut lines, mut line) = (Vec::new(), Vec::new(), 1);
    while let Some(first) = code.chars().next() {
        let skipped = inert(code).or(first.is_whitespace().then_some(first.len_utf8()));
        let (piece, rest) = code.split_at(match skipped {
            Some(length) => length,
            None if code.starts_with("::") => 2,
            None if is_in_word(first) => code.find(|c| !is_in_word(c)).unwrap_or(code.len()),
            None => first.len_utf8(),
        });
        if skipped.is_none() {
            tokens.push(piece);
            lines.push(line);
        }
        line += piece.matches('\n').count();
        code = rest;
    }
    (tokens, lines)
}

/// How many tokens the group in braces takes with which these start.
fn group_length(tokens: &[&str]) -> usize {
    let mut depth = 0;
    let end = tokens.iter().position(|&token| {
        depth += i32::from(token == "{") - i32::from(token == "}");
        depth == 0
    });
    end.expect("a closing brace") + 1
}

/// The top-level names to which a path, or a `use` tree, leads from the module `from`.
fn targets<'a>(from: &[&'a str], tree: &[&'a str]) -> Vec<&'a str> {
    match tree {
        ["crate", "::", rest @ ..] => targets(&[], rest),
        ["self", "::", rest @ ..] => targets(from, rest),
        ["super", "::", rest @ ..] => targets(&from[..from.len().saturating_sub(1)], rest),
        ["{", ..] => {
            let (mut found, mut at, end) = (Vec::new(), 1, group_length(tree) - 1);
            while at < end {
                if matches!(tree[at - 1], "{" | ",") {
                    found.extend(targets(from, &tree[at..end]));
                }
                at += if tree[at] == "{" { group_length(&tree[at..]) } else { 1 };
            }
            found
        }
        _ => Vec::from_iter(from.first().or(tree.first()).copied()),
    }
}

/// Whether the item that follows these tokens is under `#[cfg(test)]`.
fn is_for_tests(before: &[&str]) -> bool {
    let heading = before.rsplit(|token| matches!(*token, ";" | "{" | "}")).next();
    heading.unwrap_or_default().windows(5).any(|five| five == ["[", "cfg", "(", "test", ")"])
}

struct Import {
    /// The file and the line.
    place: String,
    by: String,
    /// A top-level name, or one of [`CRATES`].
    of: String,
}

/// What a library declares and imports, found by following its `mod` items from `lib.rs`.
struct Survey<'a> {
    read: &'a dyn Fn(&str) -> Option<String>,
    modules: Vec<String>,
    imports: Vec<Import>,
}

impl Survey<'_> {
    fn file(&mut self, module: &[&str]) {
        let files = match module.join("/") {
            path if path.is_empty() => vec!["src/lib.rs".to_owned()],
            path => vec![format!("src/{path}.rs"), format!("src/{path}/mod.rs")],
        };
        let found = files.iter().find_map(|file| Some((file, (self.read)(file)?)));
        let (file, code) = found.unwrap_or_else(|| panic!("cannot read any of {files:?}"));
        let (tokens, lines) = tokens(&code);
        self.body(file, module, &tokens, &lines);
    }

    fn body(&mut self, file: &str, module: &[&str], tokens: &[&str], lines: &[usize]) {
        let mut at = 0;
        while at < tokens.len() {
            let (before, rest) = tokens.split_at(at);
            if let ["mod", name, end @ (";" | "{"), ..] = *rest {
                let length = if end == "{" { 2 + group_length(&rest[2..]) } else { 3 };
                if !is_for_tests(before) {
                    let inner = [module, &[name]].concat();
                    self.modules.extend(module.is_empty().then(|| name.to_owned()));
                    match end {
                        "{" => self.body(file, &inner, &rest[3..length - 1], &lines[at + 3..]),
                        _ => self.file(&inner),
                    }
                }
                at += length;
                continue;
            }
            let found = match *rest {
                [word, ..] if let Some(name) = crate_named(word) => vec![name],
                _ if before.last() == Some(&"::") => Vec::new(),
                ["crate" | "self" | "super", "::", ..] => targets(module, rest),
                // In `lib.rs` a module is in reach with no prefix.
                ["sandbox", "::", ..] if module.is_empty() => vec!["sandbox"],
                _ => Vec::new(),
            };
            let (place, by) =
                (|| format!("{file}:{}", lines[at]), *module.first().unwrap_or(&ROOT));
            let import = |of: &str| Import { place: place(), by: by.into(), of: of.into() };
            self.imports.extend(found.into_iter().filter(|&of| of != by).map(import));
            at += 1;
        }
    }
}

fn crate_named(word: &str) -> Option<&'static str> {
    CRATES.into_iter().find(|name| word.split('_').next() == Some(name))
}

/// The rule that an import breaks, if any.
fn objection(order: &[&str], by: &str, of: &str) -> Option<&'static str> {
    let rank = |module| order.iter().position(|&listed| listed == module);
    let is_barred = BARRED.iter().any(|(who, what)| who.contains(&by) && what.contains(&of));
    match (by, of) {
        _ if is_barred => Some("which it must not know"),
        (_, "sqlx") => (by != "store").then_some("which only store may know"),
        _ if CRATES.contains(&of) => None,
        ("cli" | "testing", "sandbox") | ("sandbox", "clock") => None,
        (_, "sandbox") => Some("which only cli and testing may"),
        ("sandbox", _) => Some("and may import only clock"),
        (ROOT | "testing", _) => None,
        _ => match (rank(by)?, rank(of)) {
            (_, None) => Some("which is not in the table"),
            (own, Some(other)) => (other < own).then_some("which comes before it in the table"),
        },
    }
}

/// `read` gives a file of the package by its path.
fn violations(read: &dyn Fn(&str) -> Option<String>) -> Vec<String> {
    let document = read("docs/architecture.md").expect("the architecture page");
    let order = order(&document);
    let mut survey = Survey { read, modules: Vec::new(), imports: Vec::new() };
    survey.file(&[]);

    let mut found = Vec::new();
    for module in &survey.modules {
        match order.iter().filter(|&listed| listed == module).count() {
            0 if module == "sandbox" || module == "testing" => {}
            0 => found.push(format!("the table lacks {module}")),
            1 => {}
            _ => found.push(format!("the table repeats {module}")),
        }
    }
    let gone = order.iter().filter(|&listed| !survey.modules.iter().any(|own| own == listed));
    found.extend(gone.map(|listed| format!("the table names {listed}, which is no module")));
    found.extend(survey.imports.iter().filter_map(|Import { place, by, of }| {
        Some(format!("{place}: {by} imports {of}, {}", objection(&order, by, of)?))
    }));
    found
}

#[test]
fn imports_point_down_the_table_of_modules() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let found = violations(&|file| fs::read_to_string(package.join(file)).ok());
    assert!(found.is_empty(), "see Modules in docs/architecture.md:\n{}", found.join("\n"));
}

const SAMPLE_DOCUMENT: &str = "
| `elsewhere` | another table |

## Modules

About `game`.

| Module | Its job |
| --- | --- |
| `cli` | wires `game` up |
| `screen` | |
| `host` | |
| `history`, `people` | |
| `store` | |
| `clock` | |
| `game` | |

| `elsewhere` | another table |
";
const SAMPLE_ROOT: &str = "mod cli; mod screen; mod host; mod history; mod people; mod store; mod clock; pub mod game; mod sandbox;";

/// The violations of a small package whose modules are empty, but for these files.
fn sample(files: &[(&str, &str)]) -> Vec<String> {
    let defaults = [("docs/architecture.md", SAMPLE_DOCUMENT), ("src/lib.rs", SAMPLE_ROOT)];
    violations(&|wanted| {
        let given = files.iter().chain(&defaults).find(|(file, _)| *file == wanted);
        let is_top_level = wanted.ends_with("/mod.rs") && wanted.matches('/').count() == 2;
        given.map(|(_, text)| (*text).to_owned()).or(is_top_level.then(String::new))
    })
}

fn in_module(module: &str, code: &str) -> Vec<String> {
    sample(&[(&format!("src/{module}.rs"), code)])
}

#[test]
fn an_upward_import_is_caught_however_it_is_written() {
    for code in [
        "use crate::host::Host;",
        "use crate::host as other;",
        "fn f() { crate::host::run::<u8>() }",
        "macro_rules! m { () => { $crate::host::run() } }",
        "use crate::{game::{cards::{A, B}, C}, host};",
        "use crate::{clock, {game, host::{self, Host}},};",
        "use super::host::Host;",
        "use super::{game::Card, host::Host};",
        "use self::super::host;",
        "mod inner { use super::super::host; }",
        "mod inner { use super::{Own, super::{game, host}}; }",
        "#[cfg(test)] mod tests {} use crate::host;",
        "#[cfg(not(test))] mod real { use crate::host; }",
        r##"fn f<'a>(_: &'a u8) { ('"', '\'', '\\', "\\", r#"\"#, "//", crate::host::X) }"##,
    ] {
        let due = "src/store.rs:1: store imports host, which comes before it in the table";
        assert_eq!(in_module("store", code), [due], "{code}");
    }
    let nested = sample(&[
        ("src/store/mod.rs", "mod save;"),
        ("src/store/save.rs", "/* one\ntwo */ use super::host;\nuse super::super::host;"),
    ]);
    assert_eq!(
        nested,
        ["src/store/save.rs:3: store imports host, which comes before it in the table"]
    );
}

#[test]
fn what_only_looks_like_a_violation_passes() {
    for code in [
        "use crate::{game::{host, cli::{screen}}, store::Own}; use sqlx::query; use tokio::sync;",
        "pub(crate) fn host() {} pub(super) struct Cli;",
        "mod host {} mod inner { use super::host; use super::{cli, screen::X}; }",
        "// crate::host\n/// [`crate::host`]\n/* /* teloxide */ crate::host */",
        r###"const TEXTS: [&str; 2] = ["\" crate::host", r##" "# crate::host "##];"###,
        "#[cfg(test)] mod tests { use crate::{host, sandbox}; use teloxide::Bot; }",
        "#[cfg(test)] pub(crate) mod tests;",
    ] {
        assert_eq!(in_module("store", code), [""; 0], "{code}");
    }
}

#[test]
fn within_a_row_imports_point_to_the_right() {
    assert_eq!(in_module("history", "use crate::people;"), [""; 0]);
    assert_eq!(
        in_module("people", "use crate::history;"),
        ["src/people.rs:1: people imports history, which comes before it in the table"]
    );
}

#[test]
fn each_other_kind_of_forbidden_import_is_caught() {
    for (module, code, due) in [
        ("game", "use tokio::time;", "tokio, which it must not know"),
        ("screen", "fn f(_: ::tokio_util::Token) {}", "tokio, which it must not know"),
        ("people", "use {std::fmt, teloxide as t};", "teloxide, which it must not know"),
        ("cli", "#[derive(sqlx::FromRow)] struct Row;", "sqlx, which only store may know"),
        ("host", "use crate::screen::Content;", "screen, which it must not know"),
        ("host", "use crate::sandbox::World;", "sandbox, which only cli and testing may"),
        ("sandbox", "use crate::{clock::Clock, game::Card};", "game, and may import only clock"),
        // What `lib.rs` exports would be a way round the order.
        ("store", "use crate::testing::App;", "testing, which is not in the table"),
        ("store", "use super::*;", "*, which is not in the table"),
    ] {
        assert_eq!(in_module(module, code), [format!("src/{module}.rs:1: {module} imports {due}")]);
    }
}

#[test]
fn only_cli_and_testing_import_the_sandbox() {
    let root = |more| sample(&[("src/lib.rs", &format!("{SAMPLE_ROOT} {more}"))]);
    assert_eq!(in_module("cli", "use crate::sandbox::World;"), [""; 0]);
    assert_eq!(root("pub use cli::run; mod testing { use crate::{host, sandbox::*}; }"), [""; 0]);
    assert_eq!(
        root("pub use sandbox::World;"),
        ["src/lib.rs:1: lib.rs imports sandbox, which only cli and testing may"]
    );
}

#[test]
fn the_table_must_name_each_module_once_and_nothing_else() {
    let root = format!("{SAMPLE_ROOT} mod extra; #[cfg(test)] mod properties;");
    let document = SAMPLE_DOCUMENT.replace("`clock`", "`clock`, `store`, `gone`");
    assert_eq!(
        sample(&[("src/lib.rs", &root), ("docs/architecture.md", &document)]),
        [
            "the table repeats store",
            "the table lacks extra",
            "the table names gone, which is no module"
        ]
    );
}
