//! Keeps the page in step with the server: its types, its list of files and its words.

use std::{collections::BTreeSet, env, fs};

use regex::Regex;
use ts_rs::{Config, TS};

use super::{advice, command, daily, error, files, game, history, home, league, stats, view};
use crate::{i18n, table::Language};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn the_pages_types_are_those_of_the_api() {
    let config = Config::new().with_large_int("number");
    let declarations = [
        view::View::decl,
        view::Player::decl,
        command::Command::decl,
        command::Choice::decl,
        game::Game::decl,
        game::Round::decl,
        game::Trick::decl,
        game::Score::decl,
        game::Clock::decl,
        game::Vote::decl,
        game::Remark::decl,
        game::Lesson::decl,
        game::Ending::decl,
        home::Home::decl,
        home::Listing::decl,
        advice::Hint::decl,
        advice::Review::decl,
        advice::Mistake::decl,
        advice::Retry::decl,
        advice::Outcome::decl,
        advice::Consequences::decl,
        history::History::decl,
        history::PastMatch::decl,
        history::Replay::decl,
        history::OpenRound::decl,
        stats::Stats::decl,
        stats::BidShares::decl,
        stats::RatingChart::decl,
        league::League::decl,
        league::Tab::decl,
        league::Leader::decl,
        league::Honour::decl,
        daily::Daily::decl,
        daily::DailyResult::decl,
        daily::Try::decl,
        daily::DailyHand::decl,
        error::Refusal::decl,
    ];
    let types = declarations.map(|declare| format!("\nexport {}\n", declare(&config))).concat();
    let types =
        format!("// Generated from src/web by `UPDATE_TYPES=1 cargo test --lib types`.\n{types}");
    let types: String = types.lines().map(|line| format!("{}\n", line.trim_end())).collect();
    if env::var_os("UPDATE_TYPES").is_some() {
        return fs::write(format!("{ROOT}/assets/app/types.d.ts"), types).unwrap();
    }
    assert!(files::TYPES.lines().eq(types.lines()), "run UPDATE_TYPES=1 cargo test --lib types");
}

fn files_in(folder: &str) -> Vec<(String, String)> {
    let paths = fs::read_dir(format!("{ROOT}/{folder}")).unwrap().map(|file| file.unwrap().path());
    let name = |path: &std::path::Path| path.file_name().unwrap().to_str().unwrap().to_owned();
    paths.map(|path| (name(&path), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_script_and_style_is_embedded() {
    let names = files_in("assets/app").into_iter().map(|(name, _)| name);
    let names: BTreeSet<_> =
        names.filter(|name| name.ends_with(".js") || name.ends_with(".css")).collect();
    assert_eq!(names, files::SOURCES.iter().map(|(name, _)| name.to_string()).collect());
}

#[test]
fn the_page_uses_each_of_its_messages_and_none_that_is_missing() {
    let sources = [files_in("assets/app"), files_in("src/web")].concat();
    let code: String = sources.into_iter().map(|(_, text)| text).collect();
    let found = |pattern| -> BTreeSet<_> {
        let pattern = Regex::new(pattern).unwrap();
        pattern.captures_iter(&code).map(|found| found.get(1).unwrap().as_str()).collect()
    };
    let keys: BTreeSet<_> =
        i18n::catalog::catalog(Language::Russian).into_iter().map(|m| m.0).collect();
    let keys: BTreeSet<_> = keys.iter().map(String::as_str).collect();
    let own: BTreeSet<_> = keys.iter().copied().filter(|key| key.starts_with("app-")).collect();
    assert_eq!(Vec::from_iter(own.symmetric_difference(&found(r#""(app-[a-z-]+)""#))), [&""; 0]);
    let shared = found(r#"(?:\bsay\(|\brich\(|language, )"([a-z-]+)""#);
    assert_eq!(Vec::from_iter(shared.difference(&keys)), [&""; 0]);
}
